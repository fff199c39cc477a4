"""Checks a session's provenance: paths, clocks, order, and the collector's own counts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from aw_contract.findings import FindingLog
from aw_contract.session_format import SESSION_PATH, is_safe_path
from aw_contract.times import epoch_ms

SourceKey = tuple[str, str, str]
_NEVER = float("-inf")


@dataclass(slots=True)
class _Source:
    is_safe: bool
    sorts_by_own_time: bool
    events: int = 0
    untimed: int = 0
    index: float = 0
    latest: float = _NEVER


class Timeline:
    def __init__(self, file: str, log: FindingLog) -> None:
        self._file, self._log = file, log
        self._sources: dict[SourceKey, _Source] = {}
        self._last_key = _NEVER

    def follow(self, number: int, key: SourceKey, index: int, stated: Any, timestamp: Any) -> None:
        """Take in one event: its source, and its `index`, `timestampMs` and `timestamp`."""
        source = self._sources.get(key)
        if source is None:
            source = self._sources[key] = _Source(is_safe_path(key[2]), key[0] == "otel")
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

    def check_collection(self, number: int, collection: dict[str, Any]) -> None:
        """Compare a valid `session.collection` payload with the events that were followed."""
        for pointer, message in self._miscounts(collection):
            self._log.add("collection-counts", self._file, number, pointer, message)

    def _miscounts(self, collection: dict[str, Any]) -> Iterator[tuple[str, str]]:
        # Grader events are appended after the collector has counted.
        counted = {
            key: source
            for key, source in self._sources.items()
            if key[0] not in ("collector", "grader")
        }
        listed = set()
        for at, entry in enumerate(collection["sources"]):
            key = (entry["component"], entry["phase"], entry["path"])
            listed.add(key)
            found = counted[key].events if key in counted else 0
            if entry["events"] != found and key[0] != "grader":
                message = f"sources[{at}].events is not {found}, the number in this file"
                yield f"/data/sources/{at}/events", message
        if any(key not in listed and key[2] != SESSION_PATH for key in counted):
            yield "/data/sources", "sources leaves out a source that has events in this file"
        surely = sum(source.untimed for key, source in counted.items() if key in listed)
        perhaps = sum(each.untimed for key, each in self._sources.items() if key[0] != "collector")
        if not surely <= collection["untimedEvents"] <= perhaps:
            yield "/data/untimedEvents", f"untimedEvents is not {surely}, the number in this file"


def _in_other_unit(timestamp: Any, stated: float) -> bool:
    """The firewall's audit log counts seconds, and OpenTelemetry nanoseconds."""
    if type(timestamp) in (int, float):
        return bool(abs(timestamp * 1000.0 - stated) < 1)
    is_digits = isinstance(timestamp, str) and timestamp.isascii() and timestamp.isdigit()
    return is_digits and abs(float(timestamp) / 1e6 - stated) < 1
