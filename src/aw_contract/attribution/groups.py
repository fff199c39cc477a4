"""Groups every phase's spend by agent, model, workflow, run or day."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Literal

from aw_contract.attribution.figures import Figures, add_up
from aw_contract.attribution.labels import Label
from aw_contract.attribution.ledger import Request, figures_of
from aw_contract.attribution.report import Group, Spend
from aw_contract.attribution.run import AuditedRun

Grouping = Literal["agent", "model", "workflow", "run", "day"]


def groups_of_run(run: AuditedRun, by: Grouping) -> list[Group]:
    """A run's part of each group. Agents are grouped later, from the joined rows."""
    if by == "agent":
        return []
    if by in ("workflow", "run"):
        return [Group(getattr(run.audit, by), run.audit.total.figures)]
    requests: defaultdict[str | None, list[Request]] = defaultdict(list)
    for phase in run.requests.values():
        for request in phase:
            requests[request.model if by == "model" else _day(request)].append(request)
    return [Group(key, figures_of(each)) for key, each in requests.items()]


def agent_groups(spend: Spend) -> Iterator[Group]:
    for row in spend.agent_usage:
        yield Group(Label(row.agent_type, row.agent_name).caller, row.figures)
    for name, phase in spend.phases.items():
        if name != "agent":
            yield Group(f"phase/{name}", phase.figures)


def join_groups(groups: Iterable[Group], by: Grouping) -> tuple[Group, ...]:
    """Days and runs in order; the rest with the dearest first."""
    parts: defaultdict[str | None, list[Figures]] = defaultdict(list)
    for group in groups:
        parts[group.key].append(group.figures)
    joined = [Group(key, add_up(figures)) for key, figures in parts.items()]
    joined.sort(key=lambda group: (group.key is None, group.key or ""))
    if by not in ("day", "run"):
        joined.sort(key=lambda group: -(group.aic or 0))
    return tuple(joined)


def _day(request: Request) -> str | None:
    time = request.epoch_ms
    try:
        return None if time is None else datetime.fromtimestamp(time / 1000, UTC).date().isoformat()
    except (OverflowError, OSError, ValueError):
        return None
