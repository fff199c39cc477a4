"""What a search can end in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any


@dataclass(frozen=True)
class Found:
    """A value that satisfies the goal."""

    value: Any


class NoValue(Enum):
    """EMPTY is a proof: every case was ruled out. In any doubt, the answer is UNKNOWN."""

    EMPTY = "empty"
    UNKNOWN = "unknown"


EMPTY, UNKNOWN = NoValue.EMPTY, NoValue.UNKNOWN
Outcome = Found | NoValue


def first_found(cases: Iterable[Outcome]) -> Outcome:
    """The first value of any case; EMPTY only if every case is."""
    failure = EMPTY
    for outcome in cases:
        if isinstance(outcome, Found):
            return outcome
        if outcome is UNKNOWN:
            failure = UNKNOWN
    return failure
