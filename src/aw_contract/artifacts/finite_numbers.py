"""Hooks for Python's JSON parser, which would read NaN and numbers beyond a double."""

from __future__ import annotations

import math
from typing import Any


class NotFinite(ValueError):
    """A number that other JSON readers cannot hold."""


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise NotFinite(f"{text[:20]} is not a number that JSON readers can hold")
    return number


def _whole(text: str) -> int:
    _finite(text)
    return int(text)


ONLY_FINITE: dict[str, Any] = {
    "parse_float": _finite,
    "parse_constant": _finite,
    "parse_int": _whole,
}
