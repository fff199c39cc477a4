"""`agent_usage`, where an engine's own figures for an agent take the place of the ledger's.

That is what `gh aw audit` reports. No table, group or gate uses it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.evidence import MAIN_AGENT, EngineEvidence
from aw_contract.evidence.engines.totals import (
    agent_in_snapshot,
    credits_in,
    figures_by_model,
    last_snapshots,
)
from aw_contract.requests.figures import NOTHING, add_up, rounded
from aw_contract.requests.request import Request
from aw_contract.spend.parts import AgentUsage, join_rows
from aw_contract.values import Json, as_object


def with_native_rows(
    rows: tuple[AgentUsage, ...], requests: Sequence[Request], engine: EngineEvidence
) -> tuple[AgentUsage, ...]:
    by_caller = {row.caller: row for row in rows}
    native = _native_rows(requests, engine)
    if not native:
        return rows
    if _count_all_unattributed(native, by_caller):
        del by_caller[NOBODY]
    for own in native:
        row = by_caller.get(own.caller, own)
        if own.requests or own.aic or not row.proxy:
            by_caller[own.caller] = replace(
                row, figures=own.figures, models=own.models, basis=own.basis
            )
    main = by_caller.get(MAIN)
    if main and engine.attempts:
        by_caller[MAIN] = replace(main, instance_count=len(engine.attempts))
    return join_rows(by_caller.values())


def _native_rows(requests: Sequence[Request], engine: EngineEvidence) -> list[AgentUsage]:
    """One for each agent for which the engine counted more than its declared requests."""
    if not engine.snapshots:
        return []
    declared = Counter(e.label.caller for e in requests if e.label.evidence == "header")
    undeclared = [each.label for each in requests if each.label.evidence != "header"]
    if requests and not undeclared:
        return []
    # An agent known only by its display name may be one of those that are declared.
    needs_definition = any(each.agent_type == "subagent" for each in declared)
    may_be_main = not requests or not all(each.doubt for each in undeclared)
    return [
        row
        for row in join_rows(_entries(engine, needs_definition))
        if row.caller not in declared or (row.requests or 0) > declared[row.caller]
        if row.caller != MAIN or may_be_main
    ]


def _count_all_unattributed(native: list[AgentUsage], rows: dict[Caller, AgentUsage]) -> bool:
    """If so, a row for those requests would repeat what the native rows hold."""
    used = [each for each in native if each.requests or each.aic]
    if NOBODY not in rows or not used:
        return False
    if any(each.requests is None for each in used):
        return True
    labelled = {caller: row.requests or 0 for caller, row in rows.items()}
    beyond = sum(max(0, (e.requests or 0) - labelled.get(e.caller, 0)) for e in used)
    return beyond >= labelled[NOBODY]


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
