"""The six figures of a report. Unknown is None, never 0."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import fsum
from typing import Any, NamedTuple

# An engine counts in billionths of a credit.
CREDIT_DECIMALS = 9
# The proxy rounds to millionths.
CREDIT_TOLERANCE = 1e-6
LARGEST_FIGURE = 2**53 - 1


class Figures(NamedTuple):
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
    *counts, credits = zip(UNKNOWN, *rows, strict=True)
    return Figures._make((*map(sum_known, counts), sum_credits(credits)))


def sum_credits(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return rounded(fsum(known)) if known else None


def sum_known(values: Iterable[int | None]) -> int | None:
    known = [value for value in values if value is not None]
    return sum(known) if known else None


def rounded(credits: float) -> float:
    return round(credits, CREDIT_DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.


def as_count(value: Any) -> int | None:
    """`value` if it is a count, else None."""
    return int(value) if as_credits(value) is not None and value % 1 == 0 else None


def as_credits(value: Any) -> float | None:
    is_number = type(value) is float or type(value) is int
    return value if is_number and 0 <= value <= LARGEST_FIGURE else None


def as_text(value: Any) -> str | None:
    return value if type(value) is str and value else None


def as_object(value: Any) -> dict[str, Any]:
    return value if type(value) is dict else {}


def as_list(value: Any) -> list[Any]:
    return value if type(value) is list else []
