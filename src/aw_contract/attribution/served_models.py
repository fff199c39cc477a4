"""Notices a request that was served another model than the one that its caller asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from aw_contract.caller import NOBODY, Caller
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.model_names import MODEL_LINES, family_of, model_name
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request
from aw_contract.sentences import listed


def check_served_models(run: RecordedRun, log: FindingLog) -> None:
    for message in dict.fromkeys([*_for_subagents(run), *_fallbacks(run)]):
        log.add("model-served", run.run.path, None, "", message)


def _message(who: object, asked: Iterable[str], served: Iterable[str]) -> str:
    return f"{who} asked for {listed(sorted(asked))}, but was served {listed(sorted(served))}"


def _for_subagents(run: RecordedRun) -> Iterator[str]:
    if not (run.engine.roster.subagents or run.subagent_models):
        return
    served: defaultdict[Caller, set[str | None]] = defaultdict(set)
    for request in run.phases[AGENT].requests:
        served[request.label.caller].add(request.model)
    for reported in run.engine.requests:
        served[reported.caller].add(reported.model)
    for caller in sorted(e for e in served if e.agent_type == "subagent" and e.agent_name):
        # The ledger does not tell a sub-agent's invocations apart, so any of their models will do.
        own = [each for each in run.engine.roster.subagents if each.name == caller.agent_name]
        asked = {each.requested_model for each in own if each.requested_model}
        asked = asked or set(filter(None, [run.subagent_models.get(caller.agent_name or "")]))
        resolved = [each.resolved_model for each in own if each.resolved_model]
        patterns = [_patterns(each, resolved, run) for each in asked]
        allowed = [pattern for each in patterns for pattern in each]
        if patterns and all(patterns) and (other := _other_models(served[caller], allowed)):
            yield _message(caller, asked, other)


def _patterns(asked: str, resolved: list[str], run: RecordedRun) -> list[str]:
    """The models that a spelling allows. Empty if that is not known."""
    if family_of(asked):
        return [asked]
    if asked in MODEL_LINES:
        return [f"*{asked}*"]
    patterns = run.aliases.get(asked, [])
    # An alias can stand for further aliases, which the run's files do not expand.
    is_expanded = all(family_of(each) or "*" in each for each in patterns)
    return [*patterns, *filter(family_of, resolved)] if is_expanded else []


def _other_models(served: Iterable[str | None], patterns: list[str]) -> set[str]:
    families = filter(None, map(family_of, served))
    return {each for each in families if not any(model_name(p).covers(each) for p in patterns)}


def _fallbacks(run: RecordedRun) -> list[str]:
    """The proxy itself says when it fell back to another model."""
    return sorted(
        _message(_who(each), [asked], [served])
        for phase in run.phases.values()
        for each in phase.requests
        if (asked := each.requested_model)
        and (served := model_name(each.model or "").identity or "another model")
        != model_name(asked).identity
    )


def _who(request: Request) -> str:
    if request.phase != AGENT:
        return f"the {request.phase} phase"
    caller = request.label.caller
    return "an unattributed request" if caller == NOBODY else str(caller)
