"""Groups every phase's spend by any of its keys. The groups always add up to the total."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import TypeVar

from aw_contract.artifacts.identity import repository_key
from aw_contract.caller import NOBODY, Caller
from aw_contract.errors import InvalidOption
from aw_contract.evidence.engines.model_names import model_name
from aw_contract.requests.completeness import RecordedPhase, Status
from aw_contract.requests.figures import UNKNOWN, Figures
from aw_contract.requests.request import AGENT, Request, figures_of, models_of
from aw_contract.spend.costs import PHASE_PREFIX
from aw_contract.spend.parts import AgentUsage, Group, GroupPart, Keys, join_phases
from aw_contract.spend.selection import Names, as_names
from aw_contract.spend.values import Audit
from aw_contract.times import day_of

KEYS = (
    "agent",
    "model",
    "family",
    "workflow",
    "repository",
    "run",
    "phase",
    "engine",
    "day",
    "month",
)
TIME_KEYS = ("day", "month")
UNKNOWN_KEY = "(unknown)"
_REQUEST_KEYS = ("model", "family", *TIME_KEYS)
_NEED_A_REQUEST = frozenset({"agent", "model", "family"})

Item = TypeVar("Item")
Key = TypeVar("Key")


@dataclass(frozen=True)
class Grouping:
    """What to group by."""

    keys: tuple[str, ...] = ("agent",)
    zone: tzinfo = UTC


def grouping_of(by: Names, zone: tzinfo) -> Grouping:
    keys = tuple(dict.fromkeys(key.strip() for each in as_names(by) for key in each.split(",")))
    if not keys or not set(keys) <= set(KEYS):
        raise InvalidOption("by", f"must be one or more of {', '.join(KEYS)}")
    return Grouping(keys, zone)


def groups_of_run(
    audit: Audit, phases: Mapping[str, RecordedPhase], time_ms: float | None, grouping: Grouping
) -> tuple[GroupPart, ...]:
    """A run's part of each group. `time_ms` places a phase that has no requests."""
    of_run = {key: getattr(audit, key) for key in ("workflow", "repository", "run", "engine")}
    parts = []
    for name, phase in phases.items():
        shared = of_run | {
            "phase": name,
            "agent": str(NOBODY) if name == AGENT else PHASE_PREFIX + name,
        }
        for part in _parts(audit, name, phase, time_ms, grouping):
            values = shared | dict(part.keys)
            keys = tuple([(key, values.get(key)) for key in grouping.keys])
            # A session that is cut may have lost any part of its run.
            is_doubtful = audit.total_reasons and part.status == "measured"
            status: Status = "partial" if is_doubtful else part.status
            parts.append(GroupPart(keys, part.figures, status, part.models))
    return tuple(map(_joined, _by_keys(parts)))


def _parts(
    audit: Audit, name: str, phase: RecordedPhase, time_ms: float | None, grouping: Grouping
) -> Iterator[GroupPart]:
    """The phase, split by those of the keys that differ from one request to another."""
    varying = [key for key in grouping.keys if key in _REQUEST_KEYS]
    by_caller = name == AGENT and "agent" in grouping.keys
    cells = _cells(phase.requests, varying, grouping)
    if not cells and (phase.status == "unknown" or _NEED_A_REQUEST.isdisjoint(grouping.keys)):
        keys = _values(None, time_ms, varying, grouping)
        yield GroupPart(keys, audit.phases[name].figures, phase.status, ())
    elif by_caller and cells and not varying:
        # The run's rows have these sums already, and the sub-agents that have no request too.
        callers = _by_caller(phase.requests) if phase.status != "measured" else {}
        yield from (_of_row(row, callers.get(row.caller, []), phase) for row in audit.callers)
    elif by_caller:
        for keys, requests in cells.items():
            for caller, own in _by_caller(requests).items():
                yield _of_requests((*keys, ("agent", str(caller))), own, phase)
    else:
        yield from (_of_requests(keys, requests, phase) for keys, requests in cells.items())


def _cells(
    requests: Sequence[Request], keys: list[str], grouping: Grouping
) -> Mapping[Keys, Sequence[Request]]:
    if requests and not keys:
        return {(): requests}
    # Many requests share a model and a minute, and no zone's day begins within a minute.
    values = cache(partial(_values, keys=keys, grouping=grouping))
    return _split(requests, lambda each: values(each.model, _start_of_minute(each.identity.time)))


def _start_of_minute(time_ms: float | None) -> float | None:
    return time_ms and time_ms - time_ms % 60_000


def _by_caller(requests: Iterable[Request]) -> dict[Caller, list[Request]]:
    by_caller = defaultdict[Caller, list[Request]](list)
    for label, own in _split(requests, attrgetter("label")).items():
        by_caller[label.caller] += own
    return by_caller


def _of_row(row: AgentUsage, own: Sequence[Request], phase: RecordedPhase) -> GroupPart:
    status = _status(row.figures, own, phase)
    return GroupPart((("agent", str(row.caller)),), row.figures, status, row.models)


def _of_requests(keys: Keys, requests: Sequence[Request], phase: RecordedPhase) -> GroupPart:
    figures = figures_of(requests)
    return GroupPart(keys, figures, _status(figures, requests, phase), models_of(requests))


def _status(figures: Figures, requests: Sequence[Request], phase: RecordedPhase) -> Status:
    is_measured = phase.status == "measured" or (
        not phase.may_lack_requests and bool(requests) and all(each.is_whole for each in requests)
    )
    return "unknown" if figures == UNKNOWN else "measured" if is_measured else "partial"


def _split(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    cells: defaultdict[Key, list[Item]] = defaultdict(list)
    for item in items:
        cells[key(item)].append(item)
    return cells


def _values(model: str | None, time_ms: float | None, keys: list[str], grouping: Grouping) -> Keys:
    return tuple([(key, _value(key, model, time_ms, grouping.zone)) for key in keys])


def _value(key: str, model: str | None, time_ms: float | None, zone: tzinfo) -> str | None:
    if key not in TIME_KEYS:
        return model_name(model).identity if model and key == "family" else model
    day = None if time_ms is None else day_of(time_ms, zone).isoformat()
    return day and day[: None if key == "day" else len("2026-11")]


def _by_keys(parts: Iterable[GroupPart]) -> Iterable[list[GroupPart]]:
    return _split(parts, lambda part: _comparable(part.keys)).values()


@lru_cache(maxsize=1024)
def _comparable(keys: Keys) -> tuple[str | None, ...]:
    return tuple(repository_key(value) if key == "repository" else value for key, value in keys)


def _joined(parts: list[GroupPart]) -> GroupPart:
    if len(parts) == 1:
        return parts[0]
    whole = join_phases(parts)
    models = sorted({model for part in parts for model in part.models})
    return GroupPart(parts[0].keys, whole.figures, whole.status, (*models,))


def _group(parts: list[GroupPart]) -> Group:
    whole = _joined(parts)
    keys = dict(whole.keys)
    shown = " / ".join(UNKNOWN_KEY if value is None else value for value in keys.values())
    key = None if set(keys.values()) == {None} else shown
    return Group(key, whole.figures, keys, len(parts), whole.status, frozenset(whole.models))


def join_groups(parts: Iterable[GroupPart], grouping: Grouping) -> tuple[Group, ...]:
    """The costliest first, unless the first key is a day, a month or a run, which come in order."""
    joined = list(map(_group, _by_keys(parts)))
    joined.sort(key=lambda group: (-(group.aic or 0), group.key is None, group.key or ""))
    if (first := grouping.keys[0]) in (*TIME_KEYS, "run"):
        joined.sort(key=lambda group: (group.keys[first] is None, group.keys[first] or ""))
    return tuple(joined)
