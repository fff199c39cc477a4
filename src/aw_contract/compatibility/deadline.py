"""The time limit of one comparison. Every loop that can run long calls `seconds_left`."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from aw_contract.compatibility.errors import OutOfTime
from aw_contract.errors import InvalidOption

_DEADLINE = ContextVar("deadline", default=math.inf)


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    if isinstance(seconds, bool) or not (isinstance(seconds, int | float) and 0 < seconds < 1e9):
        raise InvalidOption("time_limit", f"must be a positive number of seconds, not {seconds!r}")
    token = _DEADLINE.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _DEADLINE.reset(token)


def seconds_left() -> float:
    """Raises `OutOfTime` if there are none."""
    if (left := _DEADLINE.get() - time.monotonic()) <= 0:
        raise OutOfTime
    return left
