"""Reads an event's time as the collector does."""

from __future__ import annotations

import re
from datetime import datetime

_DATE_TIME = re.compile(
    r"\d\d\d\d-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(?:\.\d+|)(?:Z|z|[+-]\d\d:\d\d)", re.ASCII
).fullmatch
# Looking a class method up makes a new object each time.
_parse = datetime.fromisoformat


def epoch_ms(timestamp: object) -> float | None:
    """Epoch milliseconds of a zoned date and time, or of a number of milliseconds; else None."""
    if isinstance(timestamp, str):
        if not _DATE_TIME(timestamp):
            return None
        try:
            return _parse(timestamp.upper()).timestamp() * 1000
        except ValueError:
            return None
    return timestamp if type(timestamp) in (int, float) else None  # type: ignore[return-value]
