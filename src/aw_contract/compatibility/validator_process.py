"""The child process that runs the two validators: one JSON question a line, one answer a line.

Set operations can stall, and so can a pattern that backtracks. Here that costs one answer.
"""

from __future__ import annotations

import ctypes
import faulthandler
import json
import os
import re
import signal
import sys
from contextlib import suppress
from typing import Any

_MEMORY = 2 * 2**30
_PR_SET_PDEATHSIG = 1


def subtract(first: Any, second: Any) -> bool | None:
    """Whether `first` accepts a value that `second` rejects; None if that is undecided."""
    from jsonschema_rs import Draft202012, canonical, canonicalize

    one, other = (canonicalize(each, draft=Draft202012, offline=True) for each in (first, second))
    answer = one.subtract(other).satisfiability()
    if isinstance(answer, canonical.Satisfiability):
        return answer == canonical.Satisfiability.YES
    return None


_validators: dict[int, Any] = {}


def accepts(key: int, uri: str, documents: dict[str, Any] | None, value: Any) -> bool:
    """The verdict of python-jsonschema on the files as written, which are sent once for a key."""
    from jsonschema.validators import validator_for
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT202012

    if documents is not None:
        registry: Registry[Any] = Registry().with_resources(
            (name, Resource.from_contents(each, DRAFT202012)) for name, each in documents.items()
        )
        validator = validator_for(documents[uri.partition("#")[0]])
        _validators[key] = validator({"$ref": uri}, registry=registry.crawl())
    return bool(_validators[key].is_valid(value))


def matches(pattern: str, text: str) -> bool:
    try:
        return re.search(pattern, text) is not None
    except (re.error, OverflowError):  # Only ECMA-262 can read it.
        from jsonschema_rs import is_valid

        return is_valid({"pattern": pattern}, text)


_QUESTIONS: dict[str, Any] = {"subtract": subtract, "accepts": accepts, "matches": matches}


def main() -> None:
    if sys.platform == "linux":  # End with the parent, however that ends, even in mid-answer.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != int(sys.argv[1]):
            return
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    for line in sys.stdin:
        question, seconds, arguments = json.loads(line)
        # This watchdog needs no interpreter lock, so it also ends a stall in native code.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            answer = _QUESTIONS[question](*arguments)
        except Exception:  # Whatever a validator cannot do is undecided.
            answer = None
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
