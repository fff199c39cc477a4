"""Checks a session's provenance: paths, clocks, order, and the collector's own counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from aw_contract.contract.findings import FindingLog
from aw_contract.contract.session_format import SESSION_PATH, is_safe_path
from aw_contract.times import epoch_ms

_NEVER = float("-inf")


class SourceKey(NamedTuple):
    """Where the collector found some events."""

    component: str
    phase: str
    path: str


@dataclass(slots=True)
class _SourceState:
    key: SourceKey
    is_safe: bool
    sorts_by_own_time: bool
    events: int = 0
    untimed: int = 0
    index: float = 0
    latest: float = _NEVER


class Timeline:
    """Follows a session's events, to check their order and the collector's counts."""

    def __init__(self, file: str, log: FindingLog) -> None:
        self._file, self._log = file, log
        self._sources: dict[tuple[str, str, str], _SourceState] = {}
        self._last_key = _NEVER

    def follow(self, number: int, provenance: dict[str, Any], timestamp: Any) -> SourceKey:
        """Take in an event that has this valid provenance, and give its source."""
        index, stated = provenance["index"], provenance.get("timestampMs")
        names = provenance["component"], provenance["phase"], provenance["path"]
        source = self._sources.get(names)
        if source is None:
            key = SourceKey(*names)
            source = _SourceState(key, is_safe_path(key.path), key.component == "otel")
            self._sources[key] = source
        source.events += 1
        if not source.is_safe:
            message = "provenance.path must be a relative path inside the run, without .."
            self._log.add("provenance-path", self._file, number, "/provenance/path", message)
        if index < source.index and not source.sorts_by_own_time:
            message = "provenance.index is lower than that of the source's previous event"
            self._log.add("event-order", self._file, number, "/provenance/index", message)
        source.index = index

        time = epoch_ms(timestamp)
        if stated is not None:
            if (time is None or not -1 < time - stated < 1) and not _in_other_unit(
                timestamp, stated
            ):
                message = "provenance.timestampMs is not the time that timestamp gives"
                self._log.add(
                    "timestamp-ms", self._file, number, "/provenance/timestampMs", message
                )
            else:
                time = stated
        elif type(timestamp) is not str:
            time = None  # Only the collector knows a number's unit.
        if time is None:
            source.untimed += 1
        elif time > source.latest or source.sorts_by_own_time:
            source.latest = time
        if source.latest != _NEVER and (time is not None or not source.sorts_by_own_time):
            if source.latest < self._last_key - 0.001:
                message = "the event belongs before the previous one, by its source's latest time"
                self._log.add("event-order", self._file, number, "/timestamp", message)
            self._last_key = source.latest
        return source.key

    def check_collection(
        self, number: int, collection: dict[str, Any], lists_attempts: bool
    ) -> None:
        """Compare a valid `session.collection` payload with the events that were followed."""
        for pointer, message in self._miscounts(collection, lists_attempts):
            self._log.add("collection-counts", self._file, number, pointer, message)

    def _miscounts(
        self, collection: dict[str, Any], lists_attempts: bool
    ) -> Iterator[tuple[str, str]]:
        # Grader events are appended after the collector has counted.
        counted = {
            source.key: source
            for source in self._sources.values()
            if source.key.component not in ("collector", "grader")
        }
        keys = [SourceKey(e["component"], e["phase"], e["path"]) for e in collection["sources"]]
        # A retried engine's source is listed once for each attempt, with that attempt's count.
        listed: Counter[SourceKey] = Counter()
        for key, entry in zip(keys, collection["sources"], strict=True):
            listed[key] += entry["events"]
        for at, (key, entry) in enumerate(zip(keys, collection["sources"], strict=True)):
            found = counted[key].events if key in counted else 0
            if (
                listed[key] if lists_attempts else entry["events"]
            ) != found and key.component != "grader":
                message = f"sources[{at}].events is not {found}, the number in this file"
                yield f"/data/sources/{at}/events", message
        if any(key not in listed and key.path != SESSION_PATH for key in counted):
            yield "/data/sources", "sources leaves out a source that has events in this file"
        surely = sum(source.untimed for key, source in counted.items() if key in listed)
        perhaps = sum(
            each.untimed for each in self._sources.values() if each.key.component != "collector"
        )
        if not surely <= collection["untimedEvents"] <= perhaps:
            yield "/data/untimedEvents", f"untimedEvents is not {surely}, the number in this file"


def _in_other_unit(timestamp: Any, stated: float) -> bool:
    """The firewall's audit log counts seconds, and OpenTelemetry nanoseconds."""
    if type(timestamp) in (int, float):
        return bool(abs(timestamp * 1000.0 - stated) < 1)
    is_digits = isinstance(timestamp, str) and timestamp.isascii() and timestamp.isdigit()
    return is_digits and abs(float(timestamp) / 1e6 - stated) < 1
