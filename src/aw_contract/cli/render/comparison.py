"""The report of `compare`, for a terminal and in Markdown."""

from __future__ import annotations

from collections.abc import Iterator

import click

from aw_contract.cli.render.escaping import markdown_prose
from aw_contract.cli.render.findings import (
    gate_lines,
    markdown_ending,
    opening_sentence,
    text_findings,
)
from aw_contract.cli.render.spend_notes import total_clause
from aw_contract.cli.render.tables import (
    UNKNOWN_CELL,
    Column,
    Table,
    amount_cell,
    markdown_table,
    text_table,
    wrapped,
)
from aw_contract.spend.comparison import Comparison, CreditChange, is_same_workflow, of_workflow

_WORDS = {"tokens": "tokens per request", "output tokens": "output per request"}


def table_lines(report: Comparison) -> Iterator[str]:
    yield from (click.style(line, bold=True) for line in wrapped(f"{_headline(report)}."))
    yield from ("", *text_table(_table(report)))
    if moved := [line for sentence in _movements(report) for line in wrapped(sentence)]:
        yield from ("", *moved)


def text_lines(report: Comparison) -> Iterator[str]:
    yield from table_lines(report)
    for lines in (list(text_findings(report.findings)), list(gate_lines(report.gates))):
        yield from ["", *lines] if lines else []


def markdown_lines(report: Comparison) -> Iterator[str]:
    yield opening_sentence(_headline(report), report.gates)
    yield from ("", *markdown_table(_table(report)), "")
    yield from (f"- {markdown_prose(sentence)}" for sentence in _movements(report))
    yield from markdown_ending(report.gates, report.findings)


def _headline(report: Comparison) -> str:
    base, choice = report.base, ""
    if report.is_from_tree:
        runs = f"median of {report.base_runs:,} measured runs"
        choice = (
            f", the {runs if report.base_runs > 1 else 'only measured run'} {of_workflow(base)}"
        )
    elif not is_same_workflow(base, report.run):
        choice = f", which is of another workflow: it is a run {of_workflow(base)}"
    doubt = "" if base.total.status == "measured" else f", and its total is {base.total.status}"
    return f"{total_clause(report.run)}; the base is run {base.run}{choice}{doubt}"


def _table(report: Comparison) -> Table:
    rows = [*report.callers, report.total]
    return [
        Column("Caller", [*(each.caller for each in report.callers), "total"], is_foreign=True),
        Column("Base", [amount_cell(row.base_aic) for row in rows], 1, True),
        Column("Credits", [amount_cell(row.aic) for row in rows], is_number=True),
        Column("Change", list(map(_change_cell, rows)), is_number=True),
        Column("Percent", list(map(_percent_cell, rows)), 2, True),
    ]


def _change_cell(row: CreditChange) -> str:
    return UNKNOWN_CELL if row.change_aic is None else f"{row.change_aic:+,.2f}"


def _percent_cell(row: CreditChange) -> str:
    if row.change_percent is None:
        return UNKNOWN_CELL if row.change_aic is None else "new" if row.aic else ""
    return f"{row.change_percent:+,.0f}%"


def _movements(report: Comparison) -> Iterator[str]:
    for change in report.callers:
        if moved := [
            f"{_WORDS.get(m.what, m.what)} from {m.base} to {m.run}" for m in change.moved
        ]:
            yield f"{change.caller}: {'; '.join(moved)}."
