"""Splits the agent phase into a row for each caller, by the ledger alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.facts import Roster
from aw_contract.requests.completeness import RecordedPhase
from aw_contract.requests.figures import NOTHING, UNKNOWN
from aw_contract.requests.labels import Label
from aw_contract.requests.request import Request, figures_of, models_of
from aw_contract.spend.parts import AgentUsage, join_rows


def caller_rows(phase: RecordedPhase, roster: Roster) -> tuple[AgentUsage, ...]:
    """Those with requests, and those that only the engine knows of."""
    by_label: defaultdict[Label, list[Request]] = defaultdict(list)
    for request in phase.requests:
        by_label[request.label].append(request)
    rows = [_row(label, requests) for label, requests in by_label.items()]
    return join_rows([*rows, *_invocations(phase, roster, {row.caller for row in rows})])


def _row(label: Label, requests: list[Request]) -> AgentUsage:
    figures, basis = figures_of(requests), (label.basis,) if label.basis else ()
    return AgentUsage(*label.caller, figures, models_of(requests), basis, proxy=figures)


def _invocations(
    phase: RecordedPhase, roster: Roster, callers: set[Caller]
) -> Iterator[AgentUsage]:
    """Rows that hold only counts of invocations, to be joined with those that hold figures."""
    if roster.attempts and MAIN in callers:
        yield AgentUsage(*MAIN, UNKNOWN, instance_count=roster.attempts)
    is_all_attributed = phase.status == "measured" and NOBODY not in callers
    busy = {each.agent_name for each in callers if each.agent_type == "subagent"}
    busy |= {each.name for each in roster.subagents if not each.is_idle}
    for agent in roster.subagents:
        if agent.is_started:
            # A sub-agent made no request only if every request is known to be another's.
            yield AgentUsage(
                "subagent",
                agent.name,
                NOTHING if is_all_attributed and agent.name not in busy else UNKNOWN,
                instance_count=1,
                completed_count=int(agent.outcome == "completed"),
                failed_count=int(agent.outcome == "failed"),
            )
