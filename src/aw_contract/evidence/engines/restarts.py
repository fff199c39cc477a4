"""An engine's running totals overlap, except where its counters restarted."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from aw_contract.requests.matching import Counts

_FIRST_CLAUDE_TO_CARRY_TOTALS = (2, 1, 277)


class Total(NamedTuple):
    """One of a session's running totals."""

    counts: Counts
    has_restarted: bool = False
    """It is known to start from zero, even if it is higher than the one before."""


def restarts_on_resume(claude_version: object) -> bool:
    found = re.match(r"v?(\d{1,9})\.(\d{1,9})\.(\d{1,9})", str(claude_version))
    return bool(found and tuple(map(int, found.groups())) < _FIRST_CLAUDE_TO_CARRY_TOTALS)


def last_before_restarts(totals: Iterable[Total]) -> list[Counts]:
    """The totals that add up to the whole. One with less output than the last has restarted."""
    chosen: list[Counts] = []
    for counts, has_restarted in totals:
        if output := counts.output_tokens:
            if chosen and not has_restarted and output >= (chosen[-1].output_tokens or 0):
                chosen.pop()
            chosen.append(counts)
    return chosen


def output_of(totals: Iterable[Total]) -> int:
    return sum(each.output_tokens or 0 for each in last_before_restarts(totals))
