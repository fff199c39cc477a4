"""Groups every phase's spend by any of its keys. The groups always add up to the total."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TypeVar

from aw_contract.artifacts.identity import repository_key
from aw_contract.caller import NOBODY, Caller
from aw_contract.errors import InvalidOption
from aw_contract.evidence.engines.model_names import model_name
from aw_contract.requests.completeness import RecordedPhase, Status
from aw_contract.requests.figures import UNKNOWN
from aw_contract.requests.request import AGENT, Request, figures_of, models_of
from aw_contract.spend.costs import PHASE_PREFIX
from aw_contract.spend.parts import Cell, Group, GroupPart, Keys, join_phases
from aw_contract.spend.selection import Names, as_names
from aw_contract.spend.values import Audit
from aw_contract.times import day_of
from aw_contract.values import interned

TIME_KEYS = ("day", "week", "month")
_RUN_KEYS = ("workflow", "repository", "run", "engine", "outcome")
KEYS = ("agent", "model", "family", "provider", "phase", *_RUN_KEYS, *TIME_KEYS)
UNKNOWN_KEY = "(unknown)"
_REQUEST_KEYS = frozenset({"model", "family", "provider", *TIME_KEYS})
_NEED_A_REQUEST = frozenset({"agent", "model", "family", "provider"})
# Every zone's days begin at a quarter of an hour, so no key divides one.
_QUARTER_HOUR_MS = 15 * 60_000

Item = TypeVar("Item")
Key = TypeVar("Key")


@dataclass(frozen=True)
class Grouping:
    """What to group by."""

    keys: tuple[str, ...] = ("agent",)
    zone: tzinfo = UTC

    @cached_property
    def divides_callers(self) -> bool:
        """Whether a caller's requests in one run can fall into several groups."""
        return not _REQUEST_KEYS.isdisjoint(self.keys)


def grouping_of(by: Names, zone: tzinfo) -> Grouping:
    keys = tuple(dict.fromkeys(key.strip() for each in as_names(by) for key in each.split(",")))
    if not keys or not set(keys) <= set(KEYS):
        raise InvalidOption("by", f"must be one or more of {', '.join(KEYS)}")
    return Grouping(keys, zone)


def cells_of(phases: Mapping[str, RecordedPhase], is_divided: bool) -> tuple[Cell, ...]:
    """One for each caller of each phase. If `is_divided`, one for each value of every key."""
    cells = []
    for name, phase in phases.items():
        for caller, requests in _by_caller(name, phase.requests).items():
            if not is_divided:
                figures, status = figures_of(requests), _status(requests, phase)
                cells.append(Cell(name, caller, models_of(requests), figures, status))
                continue
            for (_, provider, time_ms), own in _split(requests, _cell_key).items():
                figures, status = figures_of(own), _status(own, phase)
                cells.append(
                    Cell(name, caller, models_of(own[:1]), figures, status, provider, time_ms)
                )
    return tuple(cells)


def _by_caller(phase: str, requests: Iterable[Request]) -> dict[str, list[Request]]:
    by_caller = defaultdict[str, list[Request]](list)
    for label, own in _split(requests, attrgetter("label")).items():
        by_caller[_caller_in(phase, label.caller)] += own
    return by_caller


def _cell_key(request: Request) -> tuple[str | None, str | None, int | None]:
    time_ms = request.identity.time
    quarter = time_ms and time_ms - time_ms % _QUARTER_HOUR_MS
    return request.model, request.provider, quarter


def _caller_in(phase: str, caller: Caller) -> str:
    return str(caller) if phase == AGENT else PHASE_PREFIX + phase


def _status(requests: Sequence[Request], phase: RecordedPhase) -> Status:
    is_measured = phase.status == "measured" or (
        not phase.may_lack_requests and all(each.is_whole for each in requests)
    )
    return "measured" if is_measured else "partial"


def groups_of_run(
    audit: Audit, cells: Sequence[Cell], time_ms: int | None, grouping: Grouping
) -> tuple[GroupPart, ...]:
    """A run's parts of the groups. `time_ms` places a phase that has no requests."""
    of_run = {key: getattr(audit, key) for key in grouping.keys if key in _RUN_KEYS}
    parts, seen, zone = list[GroupPart](), set[Keys](), grouping.zone
    for cell in (*cells, *_without_requests(audit, time_ms, grouping)):
        keys = tuple([(key, of_run.get(key) or _value(key, cell, zone)) for key in grouping.keys])
        # A session that is cut may have lost any part of its run.
        is_doubtful = audit.total_reasons and cell.status == "measured"
        status: Status = "partial" if is_doubtful else cell.status
        models = interned(cell.models)
        parts.append(GroupPart(interned(keys), cell.figures, status, models, keys not in seen))
        seen.add(keys)
    return tuple(parts)


def _without_requests(audit: Audit, time_ms: int | None, grouping: Grouping) -> Iterator[Cell]:
    """The phases and the sub-agents that have no request, where the keys have a place for them."""
    for name, phase in audit.phases.items():
        if not phase.requests:
            if phase.status == "unknown" or _NEED_A_REQUEST.isdisjoint(grouping.keys):
                caller = _caller_in(name, NOBODY)
                yield Cell(name, caller, (), phase.figures, phase.status, time_ms=time_ms)
        elif name == AGENT and "agent" in grouping.keys and not grouping.divides_callers:
            for row in audit.callers:
                if not row.figures.requests:
                    status: Status = "unknown" if row.figures == UNKNOWN else phase.status
                    yield Cell(name, str(row.caller), (), row.figures, status)


def _split(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    cells: defaultdict[Key, list[Item]] = defaultdict(list)
    for item in items:
        cells[key(item)].append(item)
    return cells


def _value(key: str, cell: Cell, zone: tzinfo) -> str | None:
    if key == "agent":
        return cell.caller
    if key in TIME_KEYS:
        return None if cell.time_ms is None else _period(key, cell.time_ms, zone)
    if key in ("model", "family") and cell.models:
        (model,) = cell.models
        return model if key == "model" else model_name(model).identity
    return getattr(cell, key, None)


@lru_cache(maxsize=1024)
def _period(key: str, time_ms: int, zone: tzinfo) -> str:
    day = day_of(time_ms, zone)
    if key == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    return day.isoformat()[: None if key == "day" else len("2026-11")]


def _by_keys(parts: Iterable[GroupPart]) -> Iterable[list[GroupPart]]:
    return _split(parts, lambda part: _comparable(part.keys)).values()


@lru_cache(maxsize=1024)
def _comparable(keys: Keys) -> tuple[str | None, ...]:
    return tuple(repository_key(value) if key == "repository" else value for key, value in keys)


def _group(parts: list[GroupPart]) -> Group:
    whole, keys = join_phases(parts), dict(parts[0].keys)
    shown = " / ".join(UNKNOWN_KEY if value is None else value for value in keys.values())
    key = None if set(keys.values()) == {None} else shown
    runs = sum(part.is_first_of_run for part in parts)
    models = frozenset(model for part in parts for model in part.models)
    return Group(key, whole.figures, keys, runs, whole.status, models)


def join_groups(parts: Iterable[GroupPart], grouping: Grouping) -> tuple[Group, ...]:
    """The costliest first, unless the first key is a time or a run, which come in order."""
    joined = list(map(_group, _by_keys(parts)))
    joined.sort(key=lambda group: (-(group.aic or 0), group.key is None, group.key or ""))
    if (first := grouping.keys[0]) in (*TIME_KEYS, "run"):
        joined.sort(key=lambda group: (group.keys[first] is None, group.keys[first] or ""))
    return tuple(joined)
