"""What the proxy's running total says: the credits of a request, and of those that are missing."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from aw_contract.contract.findings import FindingLog
from aw_contract.requests.figures import CREDIT_TOLERANCE, rounded
from aw_contract.requests.request import Request, in_time_order

# Two totals and a cost are each rounded.
_STEP_TOLERANCE = 3 * CREDIT_TOLERANCE


def rises_in_total(requests: list[Request]) -> dict[Request, float]:
    """How far the total rose with each unpriced request. It puts the requests in time order."""
    if all(request.aic is not None for request in requests):
        return {}
    requests[:] = in_time_order(requests)
    rises, running = {}, 0.0
    for request in requests:
        total = request.running_total
        if request.aic is None and total is not None:
            has_restarted = total < running - CREDIT_TOLERANCE
            rises[request] = total if has_restarted else max(0.0, rounded(total - running))
        running = total if total is not None else running + (request.aic or 0)
    return rises


def price_from_rises(requests: list[Request], rises: dict[Request, float], log: FindingLog) -> None:
    for request in [each for each in requests if each.aic is None]:
        request.aic = rises.get(request)
        if request.aic is None:
            message = "the request has no recorded credits; its tokens count, its cost is unknown"
            log.add("credits-recorded", request.file, request.line, "", message)


class _Total(NamedTuple):
    """A running total, and the request that brought it there."""

    credits: float
    reached_by: Request | None


class _Jump(NamedTuple):
    """A request that does not carry on from the one before it."""

    total_before: float
    request: Request


def missing_credits(requests: list[Request], log: FindingLog) -> float:
    """By how much the running total rose beyond what the records explain.

    Each request carries on from a total that another reached, or from zero after a restart.
    Requests that end together can be logged out of order, so any unused total will do.
    """
    jumps, unused_totals = _jumps(requests)
    missing = 0.0
    for total_before, request in sorted(jumps, key=lambda jump: jump.total_before):
        at = bisect_right(unused_totals, total_before + _STEP_TOLERANCE, key=_credits)
        # A free request ends where it began, but cannot carry on from itself.
        at -= bool(at) and unused_totals[at - 1].reached_by is request
        gap = total_before - (unused_totals.pop(at - 1).credits if at else 0)
        if gap > _STEP_TOLERANCE:
            missing += gap
            message = "the running total rose by more than this request cost"
            log.add("running-total", request.file, request.line, "", message)
    return rounded(missing)


def _jumps(requests: list[Request]) -> tuple[list[_Jump], list[_Total]]:
    jumps, unused_totals, running = [], [], 0.0
    reached_by = None
    for request in in_time_order(requests):
        total, cost = request.running_total, request.aic
        if total is None:
            running += cost or 0
            continue
        if cost is not None and not running <= total <= running + cost + _STEP_TOLERANCE:
            unused_totals.append(_Total(running, reached_by))
            if total - cost > _STEP_TOLERANCE:
                jumps.append(_Jump(total - cost, request))
            reached_by = request
        elif cost != 0:
            reached_by = request
        running = total
    return jumps, sorted([*unused_totals, _Total(running, reached_by)], key=_credits)


def _credits(total: _Total) -> float:
    return total.credits
