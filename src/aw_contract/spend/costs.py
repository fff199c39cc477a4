"""The least and the most that something could have cost. Every gate asks here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from heapq import nlargest
from math import inf
from typing import Literal, NamedTuple, TypeVar

from aw_contract.caller import NOBODY
from aw_contract.requests.figures import NOTHING, Figures, rounded
from aw_contract.requests.request import AGENT
from aw_contract.spend.values import Audit, Logs, Spend

PHASE_PREFIX = "phase/"
Item = TypeVar("Item")


class Cost(NamedTuple):
    """In credits, by the ledger's figures alone."""

    least: float
    most: float
    """Infinite if anything may be missing."""
    doubt: str | None = None
    """Why the two differ."""

    def against(self, limit: float) -> Literal["passed", "failed", "unsettled"]:
        if self.least > limit:
            return "failed"
        return "passed" if self.most <= limit and self.most != inf else "unsettled"


def cost_of(report: Audit | Logs, caller: str | None = None) -> Cost:
    """Of the total; or of a caller, such as `subagent/reader`, `unattributed` or `phase/evals`."""
    if caller is None:
        is_measured = report.total.status == "measured"
        return _cost(report.total.aic, None if is_measured else "not all spend was measured")
    if caller.startswith(PHASE_PREFIX):
        name = caller.removeprefix(PHASE_PREFIX)
        known = report.phases[name].aic if name in report.phases else None
        return _cost(known, _doubt_about_phase(report, name))
    in_ledger = callers_in_ledger(report)
    own, nobodys = (in_ledger.get(each, NOTHING).aic or 0 for each in (caller, str(NOBODY)))
    if doubt := _doubt_about_phase(report, AGENT):
        return _cost(own, doubt)
    if caller == str(NOBODY) or not nobodys:
        return _cost(own, None)
    return Cost(own, rounded(own + nobodys), f"{nobodys:.6f} credits have no known caller")


def _cost(known: float | None, doubt: str | None) -> Cost:
    return Cost(known or 0, inf if doubt else known or 0, doubt)


def costliest(
    number: int, items: Iterable[Item], credits_of: Callable[[Item], float | None]
) -> tuple[Item, ...]:
    """Those whose cost is unknown come last."""
    return (*nlargest(number, items, key=lambda e: -1 if (aic := credits_of(e)) is None else aic),)


def callers_in_ledger(spend: Spend) -> dict[str, Figures]:
    """The figures of each caller that has requests."""
    return {str(row.caller): row.figures for row in spend.callers if row.requests}


def _doubt_about_phase(report: Audit | Logs, name: str) -> str | None:
    if name in report.phases and (status := report.phases[name].status) != "measured":
        return f"the {name} phase is {status}"
    if name == AGENT or report.total.status == "measured":
        return None
    runs = report.runs if isinstance(report, Logs) else (report,)
    # A whole session would show a phase that ran.
    is_shown = all(name in e.phases or e.has_whole_session or not cost_of(e).doubt for e in runs)
    if is_shown and not (report.skipped or report.may_lack_runs):
        return None
    return f"the files do not show all of the {name} phase"
