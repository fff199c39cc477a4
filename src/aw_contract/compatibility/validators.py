"""Puts questions to jsonschema-rs and python-jsonschema, in a child process with a time limit."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.errors import GaveUp
from aw_contract.compatibility.graph import Node, subschemas, to_schema
from aw_contract.compatibility.reading.references import Schema

_SCRIPT = Path(__file__).with_name("validator_process.py")
_CONFIRMATION_SECONDS = 10.0
_SUBTRACTION_SECONDS = 5.0
_MATCH_SECONDS = 2.0


class Validators(AbstractContextManager["Validators"]):
    """The child process. It starts when it is first needed, and again after a stall."""

    def __init__(self) -> None:
        self._sent: dict[Schema, int] = {}
        self._process: subprocess.Popen[bytes] | None = None

    def __exit__(self, *_: object) -> None:
        self._stop()

    def subtract(self, first: Node, second: Node) -> bool | None:
        """Whether `first` accepts a value that `second` rejects; None if that is undecided."""
        kinds = (node.keywords.get("type", ()) for node in subschemas(first, second))
        if any("integer" in each and "whole" not in each for each in kinds):
            return None  # 2020-12 has no word for the integer of draft 4.
        try:
            return self._ask("subtract", _SUBTRACTION_SECONDS, to_schema(first), to_schema(second))
        except RecursionError:
            return None

    def confirms(self, value: Any, accepting: Schema, rejecting: Schema) -> bool:
        return self._accepts(accepting, value) is True and self._accepts(rejecting, value) is False

    def matches(self, pattern: str, text: str) -> bool:
        if (found := self._ask("matches", _MATCH_SECONDS, pattern, text)) is None:
            raise GaveUp
        return found

    def _accepts(self, schema: Schema, value: Any) -> bool | None:
        documents = None if schema in self._sent else schema.documents
        key = self._sent.setdefault(schema, len(self._sent))
        return self._ask("accepts", _CONFIRMATION_SECONDS, key, schema.uri, documents, value)

    def _ask(self, question: str, seconds: float, *arguments: Any) -> bool | None:
        seconds = min(seconds, seconds_left())
        if self._process is None:
            # Not multiprocessing: that would run the caller's script again.
            self._process = subprocess.Popen(
                [sys.executable, "-P", _SCRIPT, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            )
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps([question, seconds, arguments]).encode() + b"\n")
            self._process.stdin.flush()
        if line := self._process.stdout.readline():
            answer: bool | None = json.loads(line)
            return answer
        self._stop()
        seconds_left()
        return None

    def _stop(self) -> None:
        if self._process is not None:
            with suppress(BrokenPipeError), self._process as process:
                process.kill()
            self._process = None
            self._sent.clear()
