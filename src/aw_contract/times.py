"""Reads times, and says which day each belongs to."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

_DATE_TIME = re.compile(
    r"\d\d\d\d-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(?:\.\d+|)(?:Z|z|[+-]\d\d:\d\d)", re.ASCII
).fullmatch
# Looking a class method up makes a new object each time.
_parse = datetime.fromisoformat
# From 1973 to 9000. A smaller number counts seconds, and a larger one microseconds or less.
_EARLIEST_MS, _LATEST_MS = 1e11, 2.2e14


def epoch_ms(timestamp: object) -> float | None:
    """An event's time as the collector reads it, in epoch milliseconds; else None."""
    if isinstance(timestamp, str):
        if not _DATE_TIME(timestamp):
            return None
        try:
            return _parse(timestamp.upper()).timestamp() * 1000
        except ValueError:
            return None
    return timestamp if type(timestamp) in (int, float) else None  # type: ignore[return-value]


def request_ms(timestamp: object) -> int | None:
    """A request's time in whole epoch milliseconds. None unless its zone or its unit is sure."""
    if isinstance(timestamp, str):
        try:
            moment = _parse(timestamp.strip().upper())
        except ValueError:
            return None
        time_ms = moment.timestamp() * 1000 if moment.tzinfo else 0
    else:
        time_ms = timestamp if isinstance(timestamp, int | float) else 0
    # A finer time is cut, as JavaScript cuts it. The small step undoes the float's error.
    return int(time_ms + 0.0005) if _EARLIEST_MS < time_ms < _LATEST_MS else None


def start_of_day(day: date, zone: tzinfo) -> datetime:
    """If the clocks skip midnight, it is when they jump. If it comes twice, it is the first."""
    return datetime.combine(day, time.min, zone)


def end_of_day(day: date, zone: tzinfo) -> datetime:
    """The last moment before the next day begins, whatever the clocks then show."""
    if day == date.max:
        return datetime.combine(day, time.max, zone)
    following = start_of_day(day + timedelta(days=1), zone)
    return (following.astimezone(UTC) - timedelta.resolution).astimezone(zone)


def day_of(time_ms: float, zone: tzinfo) -> date:
    """The day that has begun by then. Some clocks have gone back from one day to the one before."""
    shown = datetime.fromtimestamp(time_ms / 1000, zone).date()
    following = shown + timedelta(days=1)
    return following if time_ms >= start_of_day(following, zone).timestamp() * 1000 else shown
