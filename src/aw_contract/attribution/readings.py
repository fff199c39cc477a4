"""Reads the proxy's records as an engine would count them.

A record does not say whether its input includes the cache. That is the same for all the requests
to one model at one endpoint, so each such route can be read in two ways at most.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from aw_contract.evidence.engines.facts import Usage, as_recorded, total_of
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import Request, counts_of, figures_of

Route = tuple[str | None, str | None]
Reading = Collection[Route]
"""The routes whose input includes the cache."""
_MOST_READINGS = 256


def route_of(request: Request) -> Route:
    return request.model, request.endpoint


def as_usage(counts: Counts, includes_cache: bool, requests: int = 1) -> Usage:
    prompt, output, read, written = counts
    if prompt is not None and not includes_cache:
        prompt += counts.cached_tokens
    return Usage(requests, prompt, output, read, written)


def readings_of(requests: Iterable[Request]) -> Iterator[Reading]:
    """Those that the records allow, if they make a difference."""
    routes = [
        route
        for route, own in _by_route(requests).items()
        if any(each.counts.cached_tokens for each in own)
        and all(each.counts.cached_tokens <= (each.counts.input_tokens or 0) for each in own)
    ]
    for choices in product((True, False), repeat=len(routes)):
        yield {route for route, is_inside in zip(routes, choices, strict=True) if is_inside}


def recorded_usage(request: Request, reading: Reading) -> Usage:
    return as_usage(request.counts, route_of(request) in reading)


def recorded_sums(requests: Sequence[Request]) -> Iterator[Usage]:
    """What the requests add up to, under each reading."""
    sums = {at: (counts_of(figures_of(own)), len(own)) for at, own in _by_route(requests).items()}
    for reading in islice(readings_of(requests), _MOST_READINGS):
        yield total_of(as_usage(counts, at in reading, n) for at, (counts, n) in sums.items())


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
    return next(exact_readings(requests, reported), None) is not None


def exact_readings(requests: Sequence[Request], reported: Usage) -> Iterator[Reading]:
    """Those under which the requests add up to the engine's figures."""
    wanted = as_recorded(reported, requests)
    pairs = zip(readings_of(requests), recorded_sums(requests), strict=False)
    return (reading for reading, recorded in pairs if agrees(wanted, recorded))


def _by_route(requests: Iterable[Request]) -> dict[Route, list[Request]]:
    routes: defaultdict[Route, list[Request]] = defaultdict(list)
    for each in requests:
        routes[route_of(each)].append(each)
    return routes
