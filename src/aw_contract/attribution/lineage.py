"""Chains a conversation's requests together by the prompt cache.

A request reads from the cache what the one before it in its conversation left there. A chain is a
hint and not a proof: it can break, and agents of one kind share the start of their prompts.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from aw_contract.requests.matching import Counts
from aw_contract.requests.request import Request

Chains = list[list[Request]]


class _LinkRule(NamedTuple):
    left_in_cache: Callable[[Counts], int]
    slack: int
    """How many fewer tokens than that the next request may read."""


class _End(NamedTuple):
    cached_tokens: int
    position: int


def _input(counts: Counts) -> int:
    return counts.input_tokens or 0


def _input_and_cache(counts: Counts) -> int:
    return _input(counts) + counts.cached_tokens


# The Messages API is exact. OpenAI's APIs cache the prompt less a few tokens, or in whole blocks.
# A request's path does not say which applies.
_RULES = (
    _LinkRule(attrgetter("cached_tokens"), 0),
    *(
        _LinkRule(prompt, slack)
        for slack in (8, 128, 256, 1024)
        for prompt in (_input, _input_and_cache)
    ),
)


def ways_to_chain(in_time_order: Sequence[Request]) -> Iterator[Chains]:
    """The chains under each rule that finds any link, the strictest rule first."""
    tried: list[dict[int, int]] = [{}]
    for rule in _RULES:
        if (links := _links(in_time_order, rule)) not in tried:
            tried.append(links)
            yield _chains(in_time_order, links)


def _links(requests: Sequence[Request], rule: _LinkRule) -> dict[int, int]:
    """Each request's successor, by position. A link that has two candidates is cut."""
    successors: dict[int, int] = {}
    open_ends: list[_End] = []
    linked_ends: list[_End] = []
    for position, request in enumerate(requests):
        if read := request.counts.cache_read_tokens:
            candidates = _between(open_ends, read, read + rule.slack)
            if len(candidates) == 1:
                (end,) = candidates
                successors[end.position] = position
                open_ends.pop(bisect_left(open_ends, end))
                insort(linked_ends, end)
            elif not candidates:
                for end in _between(linked_ends, read, read + rule.slack):
                    successors.pop(end.position, None)
        insort(open_ends, _End(rule.left_in_cache(request.counts), position))
    return successors


def _between(ends: list[_End], least: int, most: int) -> list[_End]:
    return ends[bisect_left(ends, (least,)) : bisect_right(ends, (most + 1,))]


def _chains(requests: Sequence[Request], successors: dict[int, int]) -> Chains:
    chains: Chains = []
    waiting: dict[int, list[Request]] = {}
    for position, request in enumerate(requests):
        if position not in waiting:
            chains.append([])
        chain = waiting.pop(position, chains[-1])
        chain.append(request)
        if position in successors:
            waiting[successors[position]] = chain
    return chains
