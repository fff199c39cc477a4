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
from aw_contract.attribution.targets import STEPS, Target, owners_of, targets_of
from aw_contract.evidence.engines.facts import ReportedTotals
from aw_contract.requests.request import Request


def withdraw_doubtful(
    candidates: Candidates, totals: Sequence[ReportedTotals], may_lack_requests: bool
) -> None:
    # With nothing lost, sums that fall short only leave some of their caller's requests out.
    checked = [
        each
        for each in totals
        if not each.may_overlap and (may_lack_requests or each.usage.requests is not None)
    ]
    budget, doubtful = Budget(STEPS), set[Request]()
    confirmed: set[Request] = set()
    for target in targets_of(candidates, checked) if checked else ():
        if add_up_to(target.own, target.usage):
            confirmed.update(target.own)
        else:
            doubtful |= _needed_from_others(target, budget)
            doubtful.update(target.own if _has_only_the_input(target) else ())
    # Where two callers' totals need one record, an id says whose it is.
    by_id = {each for each in doubtful if candidates.label(each).evidence == "request-id"}
    candidates.keep_only(doubtful - (by_id & confirmed), (), "engine-totals")


def _has_only_the_input(target: Target) -> bool:
    """Then a record that was matched without its output is not the request that it passed for."""
    usage = target.usage
    return usage.requests is None and add_up_to(target.own, usage._replace(output_tokens=None))


def _needed_from_others(target: Target, budget: Budget) -> set[Request]:
    """Other callers' records that can meet the target, if the caller's candidates cannot."""
    own, unsettled = target.own, target.unsettled
    others = [each for each in target.others if not each.label.evidence]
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
        anywhere = target._replace(unsettled=pool)
        owners = owners_of([[each] for each in pool], [anywhere], budget, given)
        return {request for request, callers in owners.items() if target.caller in callers}
    return set()
