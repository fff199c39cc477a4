"""Reads an event's time as the collector does."""

from __future__ import annotations

import re
from datetime import datetime

_DATE_TIME = re.compile(
    r"\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(?:\.\d+)?(?:[Zz]|[+-]\d\d:\d\d)", re.ASCII
).fullmatch


def epoch_ms(timestamp: object) -> float | None:
    """Epoch milliseconds of a zoned date and time, or of a number of milliseconds; else None."""
    if isinstance(timestamp, str):
        if not _DATE_TIME(timestamp):
            return None
        try:
            return datetime.fromisoformat(timestamp.upper()).timestamp() * 1000
        except ValueError:
            return None
    return timestamp if type(timestamp) in (int, float) else None  # type: ignore[return-value]
