"""The second pass, which gives main what nothing else explains."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.readings import add_up_to
from aw_contract.caller import MAIN
from aw_contract.evidence.engines.facts import EngineFacts, Usage, total_of
from aw_contract.evidence.engines.model_names import family_of, model_name
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request


def infer_no_delegation(candidates: Candidates, engine: EngineFacts) -> None:
    """Equal totals show that nothing called the proxy unseen, such as a second engine."""
    requests = candidates.requests
    if engine.roster.suggests_delegation or any(MAIN not in candidates.of(e) for e in requests):
        return
    totals = {*engine.run_totals, *engine.possible_totals}
    accounts = [each for each in totals if each.output_tokens and each.prompt_tokens is not None]
    if not (accounts and any(map(candidates.is_open, requests))):
        return
    if any(add_up_to(requests, each) for each in accounts):
        candidates.keep_only(requests, [MAIN], "no-delegation")
    reason = "the session shows no sub-agent, but its totals are not the proxy's"
    candidates.note_obstacle(requests, reason)


def infer_leftovers(candidates: Candidates, run: RecordedRun) -> None:
    """With no totals for main, what remains is main's if it is all on a model of its own."""
    engine = run.engine
    has_totals = any(each.caller == MAIN for each in engine.totals)
    if has_totals or not (engine.roster.subagents and engine.roster.is_closed):
        return
    others = [each for each in candidates.requests if MAIN not in candidates.of(each)]
    remaining = [
        each
        for each in candidates.requests
        if MAIN in candidates.of(each)
        # Before routing, a request is the classifier's.
        if run.routed_at is None or (each.epoch_ms or 0) > run.routed_at
    ]
    if (
        # If main's own requests were lost, the one model that remains could be anyone's.
        not run.phases[AGENT].may_lack_requests
        and _share_a_model_of_their_own(remaining, others, run)
        and _hold_subagents(others, engine)
    ):
        candidates.keep_only(remaining, [MAIN], "leftover")
    candidates.note_obstacle(remaining, "they could be main's or a sub-agent's")


def _share_a_model_of_their_own(
    remaining: Sequence[Request], others: Iterable[Request], run: RecordedRun
) -> bool:
    families = {family_of(each.requested_model or each.model) for each in remaining}
    if len(families) != 1 or not (family := families.pop()):
        return False
    used = {each.model for each in others if each.model}
    for subagent in run.engine.roster.subagents:
        known = {m for each in subagent.models for m in run.aliases.get(each, ())}
        known.update(filter(family_of, subagent.models))
        if not (known or subagent.is_idle):
            return False
        used |= known
    return not any(model_name(each).covers(family) for each in used)


def _hold_subagents(requests: Iterable[Request], engine: EngineFacts) -> bool:
    """Whether they have all that the sub-agents report. If not, a fallback model may have some."""
    output = sum(each.counts.output_tokens or 0 for each in requests)
    return output >= max(
        _output(each.usage for each in facts) for facts in (engine.requests, engine.totals)
    )


def _output(usages: Iterable[Usage]) -> int:
    return total_of(usages).without_reasoning().output_tokens or 0
