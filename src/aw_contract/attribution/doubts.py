"""Withdraws labels that a caller's totals put in doubt.

Two agents can make requests with equal counts. If the proxy recorded only one of them, a match
looks certain, and only the totals of the agent that fell short show the second candidate.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.readings import add_up_to
from aw_contract.attribution.splits import Budget, GaveUp
from aw_contract.attribution.totals import (
    STEPS,
    Target,
    on_model,
    owners_of,
    settled_for,
    target_of,
)
from aw_contract.evidence.engines.facts import ReportedTotals
from aw_contract.requests.request import Request


def withdraw_doubtful(
    candidates: Candidates, totals: Sequence[ReportedTotals], may_lack_requests: bool
) -> None:
    budget, doubtful = Budget(STEPS), list[Request]()
    for each in totals:
        # With nothing lost, sums that fall short only leave some of their caller's requests out.
        if each.may_overlap or (each.usage.requests is None and not may_lack_requests):
            continue
        own = settled_for(candidates, each)
        if add_up_to(own, each.usage):
            continue
        doubtful += _needed_from_others(candidates, each, own, budget)
        # Requests that were matched without their output have all of the input, but not that.
        if each.usage.requests is None and add_up_to(own, each.usage._replace(output_tokens=None)):
            doubtful += own
    candidates.keep_only(doubtful, (), "engine-totals")


def _needed_from_others(
    candidates: Candidates, totals: ReportedTotals, own: list[Request], budget: Budget
) -> set[Request]:
    """Other callers' records that can meet these totals, if the caller's candidates cannot."""
    target, records = target_of(candidates, totals), on_model(candidates, totals)
    unsettled = [each for each in records if each in target.records and candidates.is_open(each)]
    others = [each for each in records if each not in target.records and not each.label.evidence]
    if not others or _needed(target, [], own + unsettled, budget):
        return set()
    # The last search covers the earlier ones, but gives up on a long run.
    return set(others) & (
        _needed(target, own + unsettled, others, budget)
        or _needed(target, own, unsettled + others, budget)
        or _needed(target, [], own + unsettled + others, budget)
    )


def _needed(
    target: Target, given: list[Request], pool: list[Request], budget: Budget
) -> set[Request]:
    """The records of the pool that can make up what `given` lacks of the target."""
    with suppress(GaveUp):
        anywhere = target._replace(records=frozenset(pool))
        owners = owners_of([[each] for each in pool], [anywhere], budget, given)
        return {request for request, callers in owners.items() if target.caller in callers}
    return set()
