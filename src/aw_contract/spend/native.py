"""`agent_usage`, where an engine's own figures for an agent take the place of the ledger's.

That is what `gh aw audit` reports. No table, group or gate uses it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.requests.request import Request
from aw_contract.spend.parts import AgentUsage, join_rows


def with_native_rows(
    rows: tuple[AgentUsage, ...], requests: Sequence[Request], engine: EngineFacts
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
    if main and engine.roster.attempts:
        by_caller[MAIN] = replace(main, instance_count=engine.roster.attempts)
    return join_rows(by_caller.values())


def _native_rows(requests: Sequence[Request], engine: EngineFacts) -> list[AgentUsage]:
    """One for each agent for which the engine counted more than its declared requests."""
    if not engine.native:
        return []
    declared = Counter(e.label.caller for e in requests if e.label.evidence == "header")
    undeclared = [e.label for e in requests if e.is_agents and e.label.evidence != "header"]
    if requests and not undeclared:
        return []
    # An agent known only by its display name may be one of those that are declared.
    needs_definition = any(each.agent_type == "subagent" for each in declared)
    may_be_main = not requests or not all(each.doubt for each in undeclared)
    entries = (
        AgentUsage(*each.caller, each.figures, each.models, ("native",))
        for each in engine.native
        if not (needs_definition and each.has_only_display_name)
    )
    return [
        row
        for row in join_rows(entries)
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
