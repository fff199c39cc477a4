"""Notices a sub-agent that was served another model than the one it asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.evidence import Agent
from aw_contract.evidence.engines.model_names import family_of, model_name
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT
from aw_contract.sentences import listed
from aw_contract.spend.parts import AgentUsage

# Claude Code's own aliases name a line of models.
_CLAUDE_ALIASES = ("haiku", "sonnet", "opus")


def check_served_models(run: RecordedRun, rows: Iterable[AgentUsage], log: FindingLog) -> None:
    invocations: defaultdict[str | None, list[Agent]] = defaultdict(list)
    for agent in run.engine.subagents.values():
        invocations[agent.name].append(agent)
    for row in rows:
        if row.agent_type == "subagent" and row.agent_name:
            for asked, served in _mismatches(run, row, invocations[row.agent_name]):
                message = f"{row.caller} asked for {listed(asked)}, but was served {listed(served)}"
                log.add("model-served", run.run.path, None, "", message)


def _mismatches(
    run: RecordedRun, row: AgentUsage, invocations: list[Agent]
) -> Iterable[tuple[list[str], list[str]]]:
    # The ledger does not tell a sub-agent's invocations apart, so any of their models will do.
    asked = {each.requested_model for each in invocations} - {None}
    asked = asked or {run.subagent_models.get(row.agent_name or "")}
    resolved = [each.resolved_model for each in invocations if each.resolved_model]
    patterns = [_patterns(each, resolved, run) for each in asked]
    told = (each.model for each in run.engine.pi_requests if each.agent in invocations)
    if all(patterns) and (
        other := _other_models({*row.models, *told}, [p for e in patterns for p in e])
    ):
        return [(sorted(filter(None, asked)), other)]
    # The proxy itself says when it fell back to another model.
    pairs = {
        (each.requested_model, each.model)
        for each in run.phases[AGENT].requests
        if each.requested_model and each.label.caller == row.caller
    }
    return [
        ([first], other)
        for first, model in sorted(pairs, key=str)
        if (other := _other_models({model}, [first]))
    ]


def _patterns(asked: str | None, resolved: list[str], run: RecordedRun) -> list[str]:
    """The models that a spelling allows. Empty if that is not known."""
    if not asked or family_of(asked):
        return [asked] if asked else []
    if asked in _CLAUDE_ALIASES:
        return [f"*{asked}*"]
    patterns = run.aliases.get(asked, [])
    # An alias can stand for further aliases, which the run's files do not expand.
    is_expanded = all(family_of(each) or "*" in each for each in patterns)
    return [*patterns, *filter(family_of, resolved)] if is_expanded else []


def _other_models(served: set[str | None], patterns: list[str]) -> list[str]:
    families = set(filter(None, map(family_of, served)))
    return sorted(f for f in families if not any(model_name(p).matches(f, None) for p in patterns))
