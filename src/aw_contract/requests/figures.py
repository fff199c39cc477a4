"""The six figures of a report. Unknown is None, never 0."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import fsum
from typing import Any, NamedTuple

# An engine counts in billionths of a credit.
CREDIT_DECIMALS = 9
# The proxy rounds to millionths.
CREDIT_TOLERANCE = 1e-6


class Figures(NamedTuple):
    """What some requests used: how many they were, their tokens, and their AI credits."""

    requests: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None
    aic: float | None = None


UNKNOWN = Figures()
NOTHING = Figures(0, 0, 0, 0, 0, 0.0)


def add_up(rows: Iterable[Sequence[Any]]) -> Figures:
    """Sum rows of six figures. A figure that no row knows stays unknown."""
    if not (every := list(rows)):
        return UNKNOWN
    *counts, credits = zip(*every, strict=True)
    return Figures._make((*map(sum_known, counts), sum_credits(credits)))


def sum_credits(values: Iterable[float | None]) -> float | None:
    known = _known(values)
    return rounded(fsum(known)) if known else None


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
