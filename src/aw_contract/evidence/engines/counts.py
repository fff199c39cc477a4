"""Token counts as an engine writes them, and how its running totals add up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from aw_contract.evidence.engines.facts import Usage
from aw_contract.values import Json, as_count

CountKeys = tuple[str, str, str, str]
"""The names of input, output, cache reads and cache writes."""
REQUEST_KEYS = ("inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens")
RESULT_KEYS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
MESSAGE_KEYS = (
    *("input_tokens", "output_tokens"),
    *("cache_read_input_tokens", "cache_creation_input_tokens"),
)


class EngineCounts(NamedTuple):
    """Engines leave out a count that is zero."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0
    includes_cache: bool | None = None
    """Whether the input includes the cache, if the event says."""

    @property
    def tokens(self) -> int:
        cached = self.cache_read_tokens + self.cache_write_tokens
        return self.input_tokens + self.output_tokens + cached

    def usage(self, includes_cache: bool, requests: int | None = None) -> Usage:
        """`includes_cache` is what the engine does when an event does not say."""
        is_inside = includes_cache if self.includes_cache is None else self.includes_cache
        read, written = self.cache_read_tokens, self.cache_write_tokens
        prompt = self.input_tokens + (0 if is_inside else read + written)
        return Usage(requests, prompt, self.output_tokens, read, written, self.reasoning_tokens)


def counts_in(usage: Json, keys: CountKeys) -> EngineCounts:
    counts = [as_count(usage.get(key)) or 0 for key in keys]
    reasoning = as_count(usage.get("reasoningOutputTokens") or usage.get("reasoningTokens")) or 0
    flag = usage.get("inputTokensIncludeCache")
    return EngineCounts._make((*counts, reasoning, flag if type(flag) is bool else None))


class RunningTotal(NamedTuple):
    """One of the totals that an engine gives as it goes."""

    counts: EngineCounts
    has_restarted: bool = False
    """It is known to start from zero, even if it is higher than the one before."""


def last_before_restarts(totals: Iterable[RunningTotal]) -> list[EngineCounts]:
    """The totals that cannot overlap. One with less output than the last has restarted."""
    chosen: list[EngineCounts] = []
    for counts, has_restarted in totals:
        if counts.output_tokens:
            if chosen and not has_restarted and counts.output_tokens >= chosen[-1].output_tokens:
                chosen.pop()
            chosen.append(counts)
    return chosen


def output_of(totals: Iterable[RunningTotal]) -> int:
    return sum(each.output_tokens for each in last_before_restarts(totals))
