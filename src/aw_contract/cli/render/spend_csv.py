"""The audit and logs reports as CSV: one header row, and an empty cell for what is unknown."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TextIO

from aw_contract.cli.render.escaping import spreadsheet_cell
from aw_contract.spend.parts import LedgerRow
from aw_contract.spend.values import Audit, Logs

_FIGURES = (
    *("requests", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
    *("aic", "usd"),
)
_LATER_FIGURES = ("prompt_tokens", "cache_hit_rate", "fallback_aic")
# New columns come last.
_OF_GROUP = (*_FIGURES, "runs", "status", *_LATER_FIGURES, "aic_per_run")
_OF_RUN = (
    *("run", "attempt", "repository", "workflow", "engine", "outcome"),
    *(*_FIGURES, "status", *_LATER_FIGURES),
)


def render(report: Audit | Logs) -> str:
    """The groups; or the costliest requests or runs, if they were asked for."""
    output = io.StringIO()
    if isinstance(report, Audit) and report.top_requests:
        write_rows(output, [LedgerRow._fields, *report.top_requests])
    elif isinstance(report, Logs) and report.top_runs:
        briefs = (run.to_brief_json() for run in report.top_runs)
        write_rows(output, [_OF_RUN, *(map(each.get, _OF_RUN) for each in briefs)])
    else:
        keys = report.by.split(",") if isinstance(report, Logs) else ["agent"]
        rows = ([*g.keys.values(), *(getattr(g, e) for e in _OF_GROUP)] for g in report.groups)
        write_rows(output, [[*keys, *_OF_GROUP], *rows])
    return output.getvalue()


def write_rows(output: TextIO, rows: Iterable[Iterable[Any]]) -> None:
    csv.writer(output, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return plain_decimal(value)
    return spreadsheet_cell(value) if isinstance(value, str) else value


def plain_decimal(number: float | None) -> str:
    """All of its digits, and no exponent."""
    return "" if number is None else f"{Decimal(repr(number)):f}"
