"""Labels requests by the totals in Claude Code's and Pi's `session.result` events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from aw_contract.attribution.methods.claims import Claim, Obstacle, Outcome, caller_of
from aw_contract.attribution.methods.counts import CACHE_BESIDE_INPUT
from aw_contract.attribution.methods.totals import (
    NO_SPLIT,
    Splitter,
    Totals,
    Wanted,
    totals_by_caller,
)
from aw_contract.caller import MAIN, Caller
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.engines.model_names import may_be_same_model
from aw_contract.evidence.engines.totals import ways_to_add_results
from aw_contract.requests.matching import Counts
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request


def by_session_results(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    """A sub-agent's result may leave requests out. Those stay over, and are not main's."""
    engine, splitter = run.engine, Splitter()
    for wanted in ways_to_read_results(engine):
        outcomes = splitter.split(wanted, requests)
        has_no_split = any(isinstance(e, Obstacle) and e.reason == NO_SPLIT for e in outcomes)
        if outcomes and not has_no_split and not _gives_main_too_much(outcomes, requests, engine):
            served = _served_models(engine)
            yield from (
                each
                for each in outcomes
                if not isinstance(each, Claim) or _is_on(each.request, served[each.caller])
            )
            return


def ways_to_read_results(engine: EngineEvidence) -> Iterator[Wanted]:
    """The totals of main are not needed to place a sub-agent's, so the last way is without them."""
    if engine.engines.isdisjoint(("claude", "pi")) or not engine.shows_delegation:
        return
    subagents = totals_by_caller(
        (caller_of(each), _totals(each.usage, engine))
        for each in engine.subagents.values()
        if each.usage
    )
    for counts in ways_to_add_results(engine):
        yield subagents | {MAIN: _totals(counts, engine)}
    yield subagents


def _served_models(engine: EngineEvidence) -> defaultdict[Caller | None, set[str | None]]:
    """None stands for an invocation whose replies name no model."""
    served: defaultdict[Caller | None, set[str | None]] = defaultdict(set)
    for agent in engine.subagents.values():
        served[caller_of(agent)].update(agent.served_models or [None])
    return served


def _is_on(request: Request, models: Collection[str | None]) -> bool:
    return not models or any(may_be_same_model(each, request.model) for each in models)


def _totals(counts: Counts, engine: EngineEvidence) -> Totals:
    """Claude Code's output counts may not be final. Under Pi the proxy may miss cache writes."""
    shared = Totals(None, CACHE_BESIDE_INPUT.prompt_tokens(counts), None, counts.cache_read_tokens)
    if "claude" in engine.engines:
        return shared._replace(cache_write_tokens=counts.cache_write_tokens)
    return shared._replace(output_tokens=counts.output_tokens)


def _gives_main_too_much(
    outcomes: list[Outcome], requests: Sequence[Request], engine: EngineEvidence
) -> bool:
    """If nothing is left for a sub-agent that worked, main's totals include that sub-agent's."""
    mains = {each.request for each in outcomes if isinstance(each, Claim) and each.caller == MAIN}
    rest = [each for each in requests if each not in mains and each.label.caller != MAIN]
    busy = [each for each in engine.subagents.values() if not each.is_idle]
    if not rest:
        return bool(busy or not engine.subagents)
    return bool(mains) and any(
        not any(_is_on(each, agent.served_models or agent.models) for each in rest)
        for agent in busy
        if not agent.usage
    )
