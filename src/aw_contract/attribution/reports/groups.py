"""Groups every phase's spend by any of its keys. The groups always add up to the total."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from operator import attrgetter
from typing import TypeVar

from aw_contract.artifacts.identity import repository_key
from aw_contract.attribution.model_names import model_name
from aw_contract.attribution.reports.parts import AgentUsage, Group, join_phases
from aw_contract.attribution.reports.selection import Names, as_names
from aw_contract.attribution.reports.values import Audit
from aw_contract.contract import Contract
from aw_contract.errors import InvalidOption, NeedsNewerContract
from aw_contract.requests.completeness import RecordedPhase, Status
from aw_contract.requests.figures import UNKNOWN, Figures
from aw_contract.requests.labels import NOBODY
from aw_contract.requests.request import AGENT, Request, figures_of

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
_KEYS_OF_1_0 = ("agent", "model", "workflow", "run", "day")
_REQUEST_KEYS = ("model", "family", *TIME_KEYS)
_NEED_A_REQUEST = frozenset({"agent", "model", "family"})

Item = TypeVar("Item")
Key = TypeVar("Key")
Values = dict[str, str | None]
Cell = tuple[tuple[str, str | None], ...]
"""The keys that can differ between requests, each with a request's value."""


@dataclass(frozen=True)
class Grouping:
    """What to group by."""

    keys: tuple[str, ...] = ("agent",)
    zone: tzinfo = UTC


def grouping_of(by: Names, zone: tzinfo, contract: Contract) -> Grouping:
    keys = tuple(dict.fromkeys(key.strip() for each in as_names(by) for key in each.split(",")))
    if not keys or not set(keys) <= set(KEYS):
        raise InvalidOption("by", f"must be one or more of {', '.join(KEYS)}")
    if not contract.includes("1.1.0") and (len(keys) > 1 or keys[0] not in _KEYS_OF_1_0):
        raise NeedsNewerContract(f"grouping by {','.join(keys)}", "1.1.0", contract.version)
    return Grouping(keys, zone)


def groups_of_run(
    audit: Audit, phases: Mapping[str, RecordedPhase], time_ms: float | None, grouping: Grouping
) -> tuple[Group, ...]:
    """A run's part of each group. `time_ms` places a phase that has no requests."""
    of_run = {key: getattr(audit, key) for key in ("workflow", "repository", "run", "engine")}
    groups = []
    for name, phase in phases.items():
        shared: Values = of_run | {
            "phase": name,
            "agent": str(NOBODY) if name == AGENT else f"phase/{name}",
        }
        for part in _parts(audit, name, phase, time_ms, grouping):
            keys = {key: (shared | dict(part.keys)).get(key) for key in grouping.keys}
            # A session that is cut may have lost any part of its run.
            status: Status = (
                "partial" if audit.total_reasons and part.status == "measured" else part.status
            )
            groups.append(replace(part, key=_joined_key(keys), keys=keys, status=status))
    return tuple(_joined(each, runs=1) for each in _by_keys(groups))


def _parts(
    audit: Audit, name: str, phase: RecordedPhase, time_ms: float | None, grouping: Grouping
) -> Iterator[Group]:
    """The phase, split by those of the keys that differ from one request to another."""
    varying = [key for key in grouping.keys if key in _REQUEST_KEYS]
    by_caller = name == AGENT and "agent" in grouping.keys
    cells = _cells(phase.requests, varying, grouping)
    # Copilot's own figures cannot be split by model or day, so they serve only an undivided phase.
    # Under a 1.0 pin they also serve a phase with no records.
    if by_caller and (len(cells) == 1 or (not cells and any(row.requests for row in audit.billed))):
        rows = (row for row in audit.billed if row.requests or row.aic or not varying)
        callers = _split(phase.requests, attrgetter("label.caller"))
        for row in rows:
            yield _of_row(row, next(iter(cells), ()), callers.get(row.caller, []), phase)
    elif not cells and (phase.status == "unknown" or _NEED_A_REQUEST.isdisjoint(grouping.keys)):
        keys = dict(_values(None, time_ms, varying, grouping))
        yield Group(None, audit.phases[name].figures, keys, status=phase.status)
    else:
        for values, requests in cells.items():
            for caller, own in _split(
                requests, lambda each: each.label.caller if by_caller else None
            ).items():
                keys = dict(values) | ({"agent": str(caller)} if caller else {})
                yield _of_requests(keys, figures_of(own), own, phase)


def _cells(
    requests: Sequence[Request], keys: list[str], grouping: Grouping
) -> Mapping[Cell, Sequence[Request]]:
    if requests and not keys:
        return {(): requests}
    # Many requests share a model and a minute, and no zone's day begins within a minute.
    values = cache(partial(_values, keys=keys, grouping=grouping))
    return _split(requests, lambda each: values(each.model, _start_of_minute(each.identity.time)))


def _start_of_minute(time_ms: float | None) -> float | None:
    return time_ms and time_ms - time_ms % 60_000


def _of_row(row: AgentUsage, values: Cell, own: Sequence[Request], phase: RecordedPhase) -> Group:
    group = _of_requests(dict(values) | {"agent": str(row.caller)}, row.figures, own, phase)
    return replace(group, models=frozenset(row.models))


def _of_requests(
    keys: Values, figures: Figures, requests: Sequence[Request], phase: RecordedPhase
) -> Group:
    is_whole = phase.status == "measured" or (
        not phase.may_lack_requests and bool(requests) and all(each.is_whole for each in requests)
    )
    status: Status = "unknown" if figures == UNKNOWN else "measured" if is_whole else "partial"
    models = frozenset(each.model for each in requests if each.model)
    return Group(None, figures, keys, status=status, models=models)


def _split(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    cells: defaultdict[Key, list[Item]] = defaultdict(list)
    for item in items:
        cells[key(item)].append(item)
    return cells


def _values(model: str | None, time_ms: float | None, keys: list[str], grouping: Grouping) -> Cell:
    return tuple([(key, _value(key, model, time_ms, grouping.zone)) for key in keys])


def _value(key: str, model: str | None, time_ms: float | None, zone: tzinfo) -> str | None:
    if key not in TIME_KEYS:
        return model_name(model).identity if model and key == "family" else model
    try:
        day = None if time_ms is None else datetime.fromtimestamp(time_ms / 1000, zone).date()
    except (OverflowError, OSError, ValueError):
        return None
    return None if day is None else day.isoformat()[: None if key == "day" else len("2026-11")]


def _joined_key(keys: Values) -> str | None:
    if all(value is None for value in keys.values()):
        return None
    return " / ".join(UNKNOWN_KEY if value is None else value for value in keys.values())


def _by_keys(groups: Iterable[Group]) -> Iterable[list[Group]]:
    return _split(groups, _comparable_keys).values()


def _comparable_keys(group: Group) -> tuple[str | None, ...]:
    keys = {**group.keys, "repository": repository_key(group.keys.get("repository"))}
    return tuple(keys.values())


def _joined(groups: list[Group], runs: int) -> Group:
    if len(groups) == 1:
        return groups[0]
    whole = join_phases(groups)
    models = frozenset[str]().union(*(group.models for group in groups))
    return replace(groups[0], figures=whole.figures, runs=runs, status=whole.status, models=models)


def join_groups(groups: Iterable[Group], grouping: Grouping) -> tuple[Group, ...]:
    """The dearest first, unless the first key is a day, a month or a run, which come in order."""
    joined = [_joined(each, sum(group.runs for group in each)) for each in _by_keys(groups)]
    joined.sort(key=lambda group: (-(group.aic or 0), group.key is None, group.key or ""))
    if (first := grouping.keys[0]) in (*TIME_KEYS, "run"):
        joined.sort(key=lambda group: (group.keys[first] is None, group.keys[first] or ""))
    return tuple(joined)
