"""Keeps the newest contract's version current in the output that the manual's examples show."""

from __future__ import annotations

import re

_CONSOLE = re.compile(r"^```console\n.*?^```$", re.DOTALL | re.MULTILINE)
_EXAMPLE = re.compile(r"^(\$ (?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)
_VERSION = r"[0-9]+\.[0-9]+\.[0-9]+"
_APPLIED = re.compile(rf'(?<=\(contract ){_VERSION}(?=\))|(?<="contract": "){_VERSION}')
_ACCEPTING = re.compile(rf"(?<=\(contract ){_VERSION}(?= accepts)")


def with_version(page: str, newest: str) -> str:
    def current(example: re.Match[str]) -> str:
        command, shown = example[1], _ACCEPTING.sub(newest, example[2])
        return command + (shown if "--contract" in command else _APPLIED.sub(newest, shown))

    return _CONSOLE.sub(lambda block: _EXAMPLE.sub(current, block[0]), page)
