"""The figures of a report. Unknown is None, never 0."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress
from math import fsum
from typing import Any, NamedTuple

# An engine counts in billionths of a credit.
CREDIT_DECIMALS = 9
# The proxy rounds to millionths.
CREDIT_TOLERANCE = 1e-6
_RATE_DECIMALS = 9


class Figures(NamedTuple):
    """What some requests used: how many they were, their tokens, and their AI credits."""

    requests: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None
    aic: float | None = None
    prompt_tokens: int | None = None
    """All of the input, with the cache. `input_tokens` has the cache for some providers only."""
    fallback_aic: float | None = None
    """The credits that rest on a fallback price, because the proxy had none for the model."""

    @property
    def cache_hit_rate(self) -> float | None:
        """The part of the prompt that was read from the cache."""
        if not self.prompt_tokens or self.cache_read_tokens is None:
            return None
        return round(self.cache_read_tokens / self.prompt_tokens, _RATE_DECIMALS)

    def to_json(self) -> dict[str, Any]:
        requests, given, output, read, written, aic, prompt, fallback = self
        return {
            "requests": requests,
            "input_tokens": given,
            "output_tokens": output,
            "cache_read_tokens": read,
            "cache_write_tokens": written,
            "aic": aic,
            "prompt_tokens": prompt,
            "cache_hit_rate": self.cache_hit_rate,
            "fallback_aic": fallback,
        }


UNKNOWN = Figures()
NOTHING = Figures(0, 0, 0, 0, 0, 0.0, 0, 0.0)


def add_up(rows: Iterable[Figures]) -> Figures:
    """A figure that no row knows stays unknown."""
    if len(every := list(rows)) < 2:
        return every[0] if every else UNKNOWN
    requests, *counts, credits, prompts, fallbacks = zip(*every, strict=True)
    fallback = sum_if_sure(list(compress(fallbacks, requests)) or fallbacks)
    # No status says that a prompt is unknown, so a part of the sum must not pass for all of it.
    prompt = None if None in compress(prompts, requests) else sum_known(prompts)
    sums = map(sum_known, (requests, *counts))
    return Figures._make((*sums, sum_credits(credits), prompt, fallback))


def sum_credits(values: Iterable[float | None]) -> float | None:
    known = _known(values)
    return rounded(fsum(known)) if known else None


def sum_if_sure(values: Sequence[Any]) -> Any:
    """For what is usually zero. A sum of zero is unknown unless every part of it is known."""
    total = sum_credits(values) if float in map(type, values) else sum_known(values)
    return total or (None if None in values else total)


def sum_known(values: Iterable[int | None]) -> int | None:
    known = _known(values)
    return sum(known) if known else None


def _known(values: Iterable[Any]) -> Sequence[Any]:
    every = tuple(values)
    return [value for value in every if value is not None] if None in every else every


def usd_of(credits: float | None) -> float | None:
    """An estimate from a price list, and not an invoice. One credit is a cent."""
    return None if credits is None else round(credits / 100, CREDIT_DECIMALS + 2)


def rounded(credits: float) -> float:
    return round(credits, CREDIT_DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.
