"""Chooses whole runs by time, repository and workflow, so that no run is split between bills."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any

from aw_contract.artifacts.identity import repository_key
from aw_contract.errors import InvalidOption
from aw_contract.times import end_of_day, start_of_day

When = str | date | datetime | timedelta
"""A day, a moment, or how long ago. As text: `2026-11-30`, `2026-11-30T12:00` or `7d`."""
Names = str | Iterable[str]

_SPAN = re.compile(r"([0-9]+)([hdw])")
_UNITS = {"h": "hours", "d": "days", "w": "weeks"}
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


@dataclass(frozen=True)
class Filters:
    """Which runs to add up. Both ends of the window are inclusive."""

    since: datetime | None = None
    until: datetime | None = None
    repositories: tuple[str, ...] = ()
    workflows: tuple[str, ...] = ()

    def admit(
        self, repository: str | None, workflow: str | None, time_ms: float | None
    ) -> bool | None:
        """Whether a run is chosen. None if its files do not say enough to tell."""
        verdicts = []
        if self.repositories:
            wanted = map(repository_key, self.repositories)
            verdicts.append(None if repository is None else repository_key(repository) in wanted)
        if self.workflows:
            verdicts.append(None if workflow is None else workflow in self.workflows)
        if self.since or self.until:
            verdicts.append(None if time_ms is None else self._holds(time_ms))
        return False if False in verdicts else None if None in verdicts else True

    def _holds(self, time_ms: float) -> bool:
        is_early = self.since and time_ms < self.since.timestamp() * 1000
        is_late = self.until and time_ms > self.until.timestamp() * 1000
        return not (is_early or is_late)


@dataclass(frozen=True)
class Selection:
    """What the filters chose."""

    filters: Filters
    left_out: int
    unplaced: tuple[str, ...]
    """The paths of the runs that may or may not belong. They are not added up."""
    uncollected: frozenset[str] = frozenset()
    """The runs of these dates that `collect --since` passed over."""

    def to_json(self) -> dict[str, Any]:
        since, until = self.filters.since, self.filters.until
        return {
            "since": since and since.isoformat(),
            "until": until and until.isoformat(),
            "repositories": list(self.filters.repositories),
            "workflows": list(self.filters.workflows),
            "left_out": self.left_out,
            "unplaced": list(self.unplaced),
        }


def zone_named(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidOption(
            "timezone", f"{name!r} is no zone; name one such as Europe/Paris"
        ) from None


def filters_of(
    since: When | None, until: When | None, zone: tzinfo, repository: Names, workflow: Names
) -> Filters:
    now = datetime.now(UTC)
    first = None if since is None else _moment("since", since, start_of_day, zone, now)
    last = None if until is None else _moment("until", until, end_of_day, zone, now)
    if first and last and first.timestamp() > last.timestamp():
        raise InvalidOption("since", "is later than until, so no run could be chosen")
    return Filters(first, last, as_names(repository), as_names(workflow))


def as_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _moment(
    option: str, when: When, edge: Callable[[date, tzinfo], datetime], zone: tzinfo, now: datetime
) -> datetime:
    """`edge` says which end of a day is meant."""
    try:
        value = _parsed(when.strip()) if isinstance(when, str) else when
        if isinstance(value, timedelta):
            value = now - value
        elif not isinstance(value, datetime):
            return edge(value, zone)
        return value.astimezone(zone) if value.tzinfo else value.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        forms = "a date such as 2026-11-30, a time such as 2026-11-30T12:00, or a span such as 7d"
        raise InvalidOption(option, f"must be {forms}, and {str(when)!r} is none of them") from None


def _parsed(text: str) -> date | datetime | timedelta:
    if span := _SPAN.fullmatch(text):
        return timedelta(**{_UNITS[span[2]]: int(span[1])})
    if not _DAY.match(text):
        raise ValueError(text)
    return (
        date.fromisoformat(text) if _DAY.fullmatch(text) else datetime.fromisoformat(text.upper())
    )
