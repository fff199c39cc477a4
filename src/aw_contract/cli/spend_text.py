"""The audit and logs reports for a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from aw_contract.attribution.report import Audit, Logs
from aw_contract.cli.escaping import plain
from aw_contract.cli.findings import finding_line
from aw_contract.cli.output import table
from aw_contract.cli.spend_tables import (
    FIGURE_HEADINGS,
    MOST_FINDINGS,
    Table,
    figure_cells,
    findings_of,
    share_cell,
    tables_of,
    title_of,
    unlisted_sentence,
    unreconciled_sentence,
)

_BAR_WIDTH = 10
_GATE_COLOURS = {"passed": "green", "failed": "red", "unsettled": "yellow"}


def render(report: Audit | Logs) -> Iterator[str]:
    yield from render_tables(report)
    if findings := findings_of(report):
        yield ""
        yield from map(finding_line, findings[:MOST_FINDINGS])
        yield from filter(None, [unlisted_sentence(findings)])
    if report.gates:
        yield ""
    for gate in report.gates:
        status = click.style(gate.status, fg=_GATE_COLOURS[gate.status], bold=True)
        yield f"Gate {plain(gate.gate)} {status}: {gate.message}"


def render_tables(report: Audit | Logs) -> Iterator[str]:
    yield click.style(plain(title_of(report)), bold=True)
    for each in tables_of(report):
        yield ""
        yield from _table(each)
        if each.subject == "Agent":
            yield from filter(None, [unreconciled_sentence(report)])


def _table(source: Table) -> list[str]:
    shares = ("Share", "") if source.has_shares else ()
    heading = (source.subject, *FIGURE_HEADINGS, *shares, source.note_heading)
    rows = [
        (
            plain(row.name),
            *figure_cells(row.figures),
            *((share_cell(row.share), _bar(row.share)) if shares else ()),
            row.note,
        )
        for row in source.rows
    ]
    return table([heading, *rows], right=range(1, 1 + len(FIGURE_HEADINGS) + source.has_shares))


def _bar(share: float | None) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * round((share or 0) * _BAR_WIDTH)
