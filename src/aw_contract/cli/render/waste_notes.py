"""The lines that open a report whose runs wasted something. They are not yet escaped."""

from __future__ import annotations

from collections.abc import Iterator

from aw_contract.cli.render.tables import amount_cell
from aw_contract.sentences import counted, counted_with_verb, listed
from aw_contract.spend.values import Audit, Logs
from aw_contract.spend.waste import FAILED

_ENDINGS = {"failure": "failed", "timed_out": "timed out", "cancelled": "was cancelled"}


def waste_notes(report: Audit | Logs) -> Iterator[str]:
    waste, runs = report.waste, report.runs if isinstance(report, Logs) else (report,)
    if failed := [run for run in runs if run.outcome in FAILED]:
        yield f"{_who_failed(report, failed)}, {_at_a_cost(waste.failed_aic, failed)}."
    if waste.replaced_aic:
        yield f"Attempts that a re-run replaced cost {amount_cell(waste.replaced_aic)} credits."
    if waste.refused_requests:
        yield f"{counted_with_verb(waste.refused_requests, 'request', 'was', 'were')} refused."
    if credits := report.total.fallback_aic:
        why = "because the proxy had no price for the model"
        yield f"{amount_cell(credits)} credits rest on a fallback price, {why}."
    if stopped := [run for run in runs if run.has_reached_limit]:
        yield _on_limits(report, stopped)


def _who_failed(report: Audit | Logs, failed: list[Audit]) -> str:
    outcomes = {run.outcome for run in failed}
    ending = " or ".join(text for outcome, text in _ENDINGS.items() if outcome in outcomes)
    where = f" in {counted(len(failed), 'run')}" if isinstance(report, Logs) else ""
    return f"The agent job {ending}{where}"


def _at_a_cost(credits: float | None, runs: list[Audit]) -> str:
    if credits is None:
        return "at an unknown cost"
    is_whole = all(run.total.status == "measured" for run in runs)
    return f"at a cost of {amount_cell(credits)} credits{'' if is_whole else ' or more'}"


def _on_limits(report: Audit | Logs, stopped: list[Audit]) -> str:
    if isinstance(report, Audit):
        limit = f" of {report.credit_limit:,.12g}" if report.credit_limit else ""
        return f"The agent reached its own credit limit{limit}, so its work may be unfinished."
    runs = counted_with_verb(len(stopped), "run", "reached its", "reached their")
    return f"{runs} own credit limit: {listed([run.name for run in stopped])}."
