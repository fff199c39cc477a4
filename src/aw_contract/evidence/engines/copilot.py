"""Copilot's process log, which prints each reply under the proxy's id for its request."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from aw_contract.artifacts import Run, Source
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import read_chunks
from aw_contract.errors import UnreadablePath

# Text in a reply is escaped, so it cannot start a line that looks like one of these.
_LOG_LINE = rb"(?:\xef\xbb\xbf)?[0-9]{4}-[0-9T:.Z+-]+ "
_ANY_ENTRY = re.compile(_LOG_LINE + rb"(?!.{0,40}\] (?:data:|\{)\s*$)")
_HEADING = re.compile(_LOG_LINE + rb"(?:\[[^\]]*\] )+response \(Request-ID ([\w.-]+)\):\s*$")
_REPLY_ID = re.compile(rb'  "id": "([!#-~]+)"')
_OUTPUT_TOKENS = re.compile(rb'    "completion_tokens": ([0-9]{1,16})\b')


class Reply(NamedTuple):
    """A reply in the log."""

    request_id: str
    id: str
    """The provider's, which Copilot's events call `apiCallId`."""
    output_tokens: int | None


def replies_in_process_logs(run: Run) -> Iterator[Reply]:
    for source in run.sources_of(Role.COPILOT_LOG):
        with suppress(UnreadablePath):
            yield from _replies(source)


def _replies(source: Source) -> Iterator[Reply]:
    request_id: str | None = None
    reply_id: str | None = None
    output, has_body = None, False
    for line in (line for chunk in read_chunks(source) for line in io.BytesIO(chunk)):
        if line.startswith(b"}") or _ANY_ENTRY.match(line):
            if request_id and reply_id and line.startswith(b"}"):
                yield Reply(request_id, reply_id, output)
            # After two headings in a row, nothing says whose body comes first.
            heading = None if request_id and not has_body else _HEADING.match(line)
            has_body = False
            request_id, reply_id, output = heading[1].decode() if heading else None, None, None
        elif request_id and not has_body:
            has_body = line.rstrip().endswith(b"{")
        elif request_id and (found := _REPLY_ID.match(line)):
            # A second id means that two bodies have run together.
            request_id, reply_id = None if reply_id else request_id, found[1].decode()
        elif request_id and (found := _OUTPUT_TOKENS.match(line)):
            output = int(found[1])
