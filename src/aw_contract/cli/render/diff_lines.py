"""The line on which each value of a JSON file is written, which Python's parser does not keep."""

from __future__ import annotations

import json
import re

from aw_contract.contract.pointers import pointer_to

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{},\n]|[^][{},:"\s]+')


def lines_by_pointer(data: bytes) -> dict[str, int]:
    """`data` is valid JSON. A member of an object is on the line of its name."""
    lines: dict[str, int] = {}
    # The name or the index in each open object or array; None where a name comes next.
    path: list[str | int | None] = []
    line = 1
    for token in _TOKEN.findall(data.decode(json.detect_encoding(data), "surrogatepass")):
        if token == "\n":
            line += 1
        elif token in ("}", "]"):
            path.pop()
        elif token == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
        else:
            if path and path[-1] is None:
                path[-1] = json.loads(token)
            lines.setdefault(pointer_to(map(str, path)), line)
            if token in ("{", "["):
                path.append(None if token == "{" else 0)
    return lines
