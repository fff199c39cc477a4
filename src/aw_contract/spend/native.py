"""Copilot's own per-agent figures, as rows of a report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import accumulate, pairwise
from typing import Any

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.evidence import MAIN_AGENT, EngineEvidence
from aw_contract.evidence.engines.totals import (
    agent_in_snapshot,
    credits_in,
    figures_by_model,
    last_snapshots,
)
from aw_contract.requests.figures import CREDIT_DECIMALS, NOTHING, Figures, add_up, rounded
from aw_contract.requests.request import Request, figures_of, models_of
from aw_contract.spend.parts import AgentUsage, join_rows
from aw_contract.values import Json, as_object


def native_rows(
    labelled: Sequence[AgentUsage], engine: EngineEvidence, may_be_main: bool
) -> list[AgentUsage]:
    """What the engine counted for each agent beyond its labelled requests."""
    known = {row.caller: row.figures for row in labelled}
    # An agent known only by its display name may be one of those that are declared.
    needs_definition = any(r.agent_type == "subagent" and "declared" in r.basis for r in labelled)
    return [
        replace(row, figures=rest)
        for row in join_rows(_entries(engine, needs_definition))
        if (rest := _remainder(row.figures, known.get(row.caller)))
        and (may_be_main or row.caller != MAIN)
    ]


def _entries(engine: EngineEvidence, needs_definition: bool) -> Iterator[AgentUsage]:
    for attempt, snapshot in last_snapshots(engine):
        for key, entry in snapshot.items():
            agent = agent_in_snapshot(engine, attempt, key, as_object(entry))
            if agent is MAIN_AGENT:
                yield _row(MAIN, as_object(entry))
            elif agent.definition or not needs_definition:
                yield _row(Caller("subagent", agent.name), as_object(entry))


def _row(caller: Caller, entry: Json) -> AgentUsage:
    models = figures_by_model(entry.get("modelMetrics"))
    figures = add_up(models.values()) if entry.get("modelMetrics") != {} else NOTHING
    # An alias can hold the requests while its model holds the credits, so the agent's own figure
    # comes first.
    if (credits := credits_in(entry)) is not None:
        figures = figures._replace(aic=rounded(credits))
    used = sorted(name for name, each in models.items() if each.requests or each.aic)
    return AgentUsage(*caller, figures, (*used,), ("native",))


def _remainder(native: Figures, labelled: Figures | None) -> Figures | None:
    """None if the engine counted no more requests."""
    if labelled is None:
        return native
    if native.requests is None or native.requests <= (labelled.requests or 0):
        return None
    return _less(native, labelled)


def _less(whole: Figures, part: Figures) -> Figures:
    rest: list[Any] = [
        None if w is None else max(0, w - (p or 0)) for w, p in zip(whole, part, strict=True)
    ]
    figures = Figures(*rest)
    return figures if figures.aic is None else figures._replace(aic=rounded(figures.aic))


def stand_ins(native: Sequence[AgentUsage], unattributed: list[Request]) -> list[AgentUsage]:
    """Rows that add up to the unattributed requests: the engine's, and one for what they leave.

    The engine prices and counts in its own way. So its figures are scaled down where they come to
    more than the proxy recorded for as many requests as the engine counted.
    """
    if not unattributed:
        return []
    whole = figures_of(unattributed)
    native = [row for row in native if row.requests or row.aic]
    counts = [row.requests for row in native]
    covered = (
        len(unattributed) if None in counts else min(sum(filter(None, counts)), len(unattributed))
    )
    most = _largest_figures(unattributed, covered)._asdict()
    fitted: list[dict[str, Any]] = [{} for _ in native]
    for name, ceiling in most.items():
        values = [getattr(row.figures, name) for row in native]
        # If the engine counted every request, all the tokens are its agents'. Its prices say less.
        fills = covered == len(unattributed) and name != "aic"
        if fills and not any(values):
            values = counts  # The engine left this figure out, so it goes by their requests.
        digits = CREDIT_DECIMALS if name == "aic" else None
        for figures, value in zip(fitted, _scaled(values, ceiling, fills, digits), strict=True):
            figures[name] = value
    rows = [replace(row, figures=Figures(**each)) for row, each in zip(native, fitted, strict=True)]
    rest = _less(whole, add_up(row.figures for row in rows))
    return [*rows, AgentUsage(*NOBODY, rest, models_of(unattributed))] if any(rest) else rows


def _largest_figures(requests: list[Request], count: int) -> Figures:
    """The most that any `count` of the requests can have used."""
    columns = zip(*((1, *each.counts, each.aic) for each in requests), strict=True)
    known = [[value for value in column if value is not None] for column in columns]
    sums: list[Any] = [sum(nlargest(count, each)) if each else None for each in known]
    return Figures(*sums)


def _scaled(values: list[Any], ceiling: float | None, fills: bool, digits: int | None) -> list[Any]:
    """The values, scaled to add up to the ceiling if they pass it or must fill it."""
    total = sum(filter(None, values))
    if ceiling is None:
        return [None] * len(values)
    if not total or (total <= ceiling and not fills):
        return values
    # Rounding the running sums keeps the total exact.
    steps = [
        round(each * ceiling / total, digits)
        for each in accumulate((v or 0 for v in values), initial=0)
    ]
    return [
        None if value is None else round(after - before, digits)
        for value, (before, after) in zip(values, pairwise(steps), strict=True)
    ]
