"""Counts each request's whole prompt, which takes knowing whether its input includes the cache."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from aw_contract.attribution.readings import (
    Route,
    exact_readings,
    route_of,
)
from aw_contract.attribution.reported_requests import find_matches
from aw_contract.attribution.targets import joined_totals
from aw_contract.caller import MAIN, Caller
from aw_contract.evidence.engines.facts import EngineFacts, Usage
from aw_contract.evidence.engines.model_names import input_includes_cache, may_be_same_model
from aw_contract.requests.labels import Label
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request


def count_prompts(run: RecordedRun, find_labels: Callable[[], Mapping[Request, Label]]) -> None:
    """Sets `prompt_tokens`, wherever it is known.

    An engine counts for each agent, so this may need the labels that a report is to leave out.
    """
    routes: defaultdict[tuple[str | None, Route], list[Request]] = defaultdict(list)
    for phase in run.phases.values():
        for request in phase.requests:
            routes[request.provider, route_of(request)].append(request)
    by_engine = None
    for (provider, route), requests in routes.items():
        includes_cache = _by_records(provider, requests)
        if includes_cache is None and any(each.counts.cached_tokens for each in requests):
            by_engine = _by_engine(run, find_labels()) if by_engine is None else by_engine
            includes_cache = by_engine.get(route)
        for request in requests:
            request.prompt_tokens = _prompt(request, includes_cache)


def _prompt(request: Request, includes_cache: bool | None) -> int | None:
    given, _, read, written = request.identity.counts
    if includes_cache or read == written == 0:
        return given
    if includes_cache is None or given is None or read is None or written is None:
        return None
    return given + read + written


def _by_records(provider: str | None, requests: Sequence[Request]) -> bool | None:
    """Whether these requests' input includes the cache. None if they do not say."""
    every = (each.identity.counts for each in requests)
    if any(
        each.input_tokens is not None and each.cached_tokens > each.input_tokens for each in every
    ):
        return False
    return input_includes_cache(provider)


def _by_engine(run: RecordedRun, labels: Mapping[Request, Label]) -> dict[Route, bool]:
    """The routes on which all of the engine's counts that the records meet say the same."""
    own_labels = ((each, labels.get(each, each.label)) for each in run.phases[AGENT].requests)
    callers = {each: label.caller for each, label in own_labels if each.is_agents}
    verdicts: defaultdict[Route, set[bool]] = defaultdict(set)
    for own, usage in _counted_by(run.engine, callers):
        if usage.prompt_tokens is not None:
            readings = list(exact_readings(own, usage))
            for route in {route_of(each) for each in own if each.counts.cached_tokens}:
                if len(found := {route in reading for reading in readings}) == 1:
                    verdicts[route] |= found
    return {route: min(found) for route, found in verdicts.items() if len(found) == 1}


def _counted_by(
    engine: EngineFacts, callers: Mapping[Request, Caller]
) -> Iterator[tuple[Sequence[Request], Usage]]:
    """Records, with what the engine may have counted for just those."""
    requests = list(callers)
    for reported, records, _ in find_matches(engine.requests, requests):
        yield from ((records, each.usage) for each in reported if len(records) == 1)
    by_caller: defaultdict[Caller, list[Request]] = defaultdict(list)
    for request in requests:
        by_caller[callers[request]].append(request)
    # Main's totals can be met by its own requests together with those that have no caller.
    others = [each for each in requests if callers[each].agent_type != "subagent"]
    for caller, usage, model, _ in joined_totals(engine.totals, requests):
        for own in (by_caller[caller], *[others] * (caller == MAIN)):
            yield [each for each in own if may_be_same_model(model, each.model)], usage
    yield from ((requests, each) for each in engine.run_totals)
