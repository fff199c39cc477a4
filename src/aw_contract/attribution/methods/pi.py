"""Labels a Pi run's requests by matching them with its sub-agents' own requests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from aw_contract.attribution.methods.claims import EQUAL_COUNTS, Claim, Obstacle, Outcome, Remark
from aw_contract.attribution.methods.counts import CACHE_BESIDE_INPUT, Matched, match_by_counts
from aw_contract.caller import MAIN, Caller
from aw_contract.evidence.engines.evidence import Agent, EngineRequest
from aw_contract.evidence.engines.model_names import looks_like_alias, model_name
from aw_contract.evidence.engines.totals import ways_to_add_results
from aw_contract.requests.labels import UNLABELLED
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request, in_time_order


def by_child_requests(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    if _applies(run):
        for children, records in _unmatched(run, requests):
            yield from _match(children, records)


def by_leftovers(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    """What is left, on a model that no sub-agent used, is main's."""
    if not _applies(run):
        return
    if not run.shows_every_subagent:
        yield Obstacle(
            "the session may have lost a sub-agent, so none is taken to be main's", requests
        )
    elif not _knows_every_subagent_model(run):
        yield Obstacle("a sub-agent's model is not known, so none is taken to be main's", requests)
    else:
        leftovers = _beyond_doubt(list(_leftovers(run, requests)), run, requests)
        yield from (Claim(each, MAIN, "leftover") for each in leftovers)
        yield Obstacle("they could be main's or a sub-agent's", requests)


def _applies(run: RecordedRun) -> bool:
    engine = run.engine
    names = {each.name for each in engine.subagents.values()}
    failed = {each.name for each in engine.subagents.values() if each.outcome == "failed"}
    return "pi" in engine.engines and bool(len(engine.pi_requests) or (names and names == failed))


def _name(child: EngineRequest) -> str | None:
    return child.agent.name if child.agent else None


def _unmatched(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Matched]:
    """The sub-agents' requests that no labelled record accounts for, with their candidates."""
    told = [each for each in run.engine.pi_requests if each.agent]
    told.sort(key=lambda child: (child.time or float("inf"), _name(child) or ""))
    unaccounted = Counter(map(_name, told))
    unaccounted.subtract(r.label.agent_name for r in requests if r.label.agent_type == "subagent")
    records = in_time_order(each for each in requests if each.model)
    for matched in match_by_counts(told, records, CACHE_BESIDE_INPUT):
        labelled = Counter(r.label.caller for r in matched.records)
        children = []
        for child in matched.told:
            if labelled[caller := Caller("subagent", _name(child))]:
                labelled[caller] -= 1
            elif unaccounted[_name(child)] > 0:
                children.append(child)
        if children:
            yield Matched(children, [each for each in matched.records if each.label.is_open])


def _match(children: list[EngineRequest], candidates: list[Request]) -> Iterator[Outcome]:
    """Pair sub-agent requests with the records of the same model and counts."""
    models = {model_name(child.model or "") for child in children}
    records = [each for each in candidates if any(model.allows(each.provider) for model in models)]
    if len(records) > len(children):
        # A record that is known to be some sub-agent's is not main's.
        records = [request for request in records if request.label.doubt == "nameless"] or records
    is_one_agent = len(set(map(_name, children))) == 1
    if records and (len(records) > len(children) or not is_one_agent):
        yield from _remarks(children, "cannot be told from another with the same model and counts")
        yield Obstacle(EQUAL_COUNTS, records)
        return
    for child, request in zip(children, records, strict=False):
        yield Claim(request, Caller("subagent", _name(child)), "token-counts")
    yield from _remarks(children[len(records) :], "matches no unlabelled proxy record")


def _remarks(children: Iterable[EngineRequest], fault: str) -> Iterator[Remark]:
    message = f"this sub-agent request {fault}, so it gets no credits"
    return (Remark("pi-correlation", message, child.file, child.line) for child in children)


def _knows_every_subagent_model(run: RecordedRun) -> bool:
    """If not, a leftover request may be a sub-agent's on a model that we never saw named."""
    return all(
        agent.is_idle or _has_known_model(agent, run) for agent in run.engine.subagents.values()
    )


def _has_known_model(agent: Agent, run: RecordedRun) -> bool:
    return any(run.aliases.get(model) or not looks_like_alias(model) for model in agent.models)


def _beyond_doubt(
    leftovers: list[Request], run: RecordedRun, requests: Sequence[Request]
) -> list[Request]:
    """The leftovers that no other sign in the session gives to another agent."""
    engine, subagents = run.engine, run.engine.subagents.values()
    if mains_totals := [each.output_tokens or 0 for each in ways_to_add_results(engine)]:
        # Then some are another's, such as those of a `pi` that an agent started from its shell.
        if _output(leftovers) > max(mains_totals):
            return []
    elif engine.called_names - {each.name for each in subagents} or (
        # A sub-agent that failed is taken to be idle, unless a second model hints at its work.
        len({model_name(each.model or "").identity for each in leftovers}) > 1
        and not all(_has_known_model(each, run) for each in subagents)
    ):
        return []
    # What the sub-agents used beyond the other records may have gone to a model that we never saw.
    used = sum(each.usage.output_tokens or 0 for each in subagents if each.usage)
    told = sum(each.counts.output_tokens or 0 for each in engine.pi_requests)
    others = _output(set(requests).difference(leftovers))
    unexplained = used - max(told, others)
    return [each for each in leftovers if unexplained <= 0 or _output([each]) > unexplained]


def _output(requests: Iterable[Request]) -> int:
    return sum(each.counts.output_tokens or 0 for each in requests)


def _leftovers(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Request]:
    spellings = {model for each in run.engine.subagents.values() for model in each.models}
    patterns = {model_name(each) for model in spellings for each in run.aliases.get(model, ())}
    spellings |= {r.model for r in requests if r.label.agent_type == "subagent" and r.model}
    identities = {model_name(spelling).identity for spelling in spellings}
    # A fallback model may have served a sub-agent's request.
    unmatched = [
        child._replace(model=None) for each in _unmatched(run, requests) for child in each.told
    ]
    suspect = {
        r for each in match_by_counts(unmatched, requests, CACHE_BESIDE_INPUT) for r in each.records
    }

    @cache
    def may_be_subagents(model: str, provider: str | None) -> bool:
        # The proxy writes a placeholder, such as the provider's name, when it saw no model.
        return (
            looks_like_alias(model)
            or model_name(model).identity in identities
            or any(pattern.matches(model, provider) for pattern in patterns)
        )

    for request in requests:
        if (
            request.label == UNLABELLED
            and not may_be_subagents(request.model or "", request.provider)
            and request not in suspect
            # Before routing, a request is the classifier's.
            and (run.routed_at is None or (request.epoch_ms or 0) > run.routed_at)
        ):
            yield request
