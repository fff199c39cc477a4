"""Reads the proxy's records as an engine would count them.

A record does not say whether its input includes the cache. That is the same for all the requests
to one model at one endpoint, so each such route can be read in two ways at most.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from aw_contract.evidence.engines.facts import Usage, total_of
from aw_contract.evidence.engines.model_names import leaves_out_reasoning
from aw_contract.requests.figures import sum_known
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import Request

Route = tuple[str | None, str | None]
Reading = Collection[Route]
"""The routes whose input includes the cache."""
_MOST_READINGS = 256


def as_usage(counts: Counts, includes_cache: bool, requests: int = 1) -> Usage:
    prompt, output, read, written = counts
    if prompt is not None and not includes_cache:
        prompt += _cached(counts)
    return Usage(requests, prompt, output, read, written)


def readings_of(requests: Iterable[Request]) -> Iterator[Reading]:
    """Those that the records allow, if they make a difference."""
    routes = [
        route
        for route, own in _by_route(requests).items()
        if any(_cached(each.counts) for each in own)
        and all(_cached(each.counts) <= (each.counts.input_tokens or 0) for each in own)
    ]
    for choices in product((True, False), repeat=len(routes)):
        yield {route for route, is_inside in zip(routes, choices, strict=True) if is_inside}


def recorded_usage(request: Request, reading: Reading) -> Usage:
    return as_usage(request.counts, (request.model, request.endpoint) in reading)


def recorded_sums(requests: Sequence[Request]) -> Iterator[Usage]:
    """What the requests add up to, under each reading."""
    sums = {route: (_summed(own), len(own)) for route, own in _by_route(requests).items()}
    for reading in islice(readings_of(requests), _MOST_READINGS):
        yield total_of(as_usage(counts, at in reading, n) for at, (counts, n) in sums.items())


def as_recorded(usage: Usage, requests: Iterable[Request]) -> Usage:
    """The engine's figures, with the output counted as the proxy counts it for these requests."""
    lacks_reasoning = usage.reasoning_tokens and any(map(leaves_out_reasoning, requests))
    return usage.without_reasoning() if lacks_reasoning else usage


def agrees(reported: Usage, recorded: Usage) -> bool:
    """In every figure that the engine gives. Either side may see no cache writes."""
    writes = reported.cache_write_tokens, recorded.cache_write_tokens
    return (
        reported.requests in (None, recorded.requests)
        and reported.prompt_tokens in (None, recorded.prompt_tokens)
        and reported.output_tokens in (None, recorded.output_tokens)
        and reported.cache_read_tokens in (None, recorded.cache_read_tokens)
        and (not all(writes) or writes[0] == writes[1])
    )


def add_up_to(requests: Sequence[Request], reported: Usage) -> bool:
    wanted = as_recorded(reported, requests)
    return any(agrees(wanted, each) for each in recorded_sums(requests))


def _summed(requests: list[Request]) -> Counts:
    return Counts._make(map(sum_known, zip(*[each.counts for each in requests], strict=True)))


def _cached(counts: Counts) -> int:
    return (counts.cache_read_tokens or 0) + (counts.cache_write_tokens or 0)


def _by_route(requests: Iterable[Request]) -> dict[Route, list[Request]]:
    routes: defaultdict[Route, list[Request]] = defaultdict(list)
    for each in requests:
        routes[each.model, each.endpoint].append(each)
    return routes
