"""The audit and logs reports for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import click

from aw_contract.cli.render.findings import findings_of, gate_lines, text_findings
from aw_contract.cli.render.spend_notes import notes_on, title_of
from aw_contract.cli.render.spend_tables import tables_of
from aw_contract.cli.render.tables import text_table, wrapped
from aw_contract.cli.render.waste_notes import waste_notes
from aw_contract.spend.values import Audit, Logs


def render(report: Audit | Logs) -> Iterator[str]:
    yield from render_tables(report)
    for lines in (list(text_findings(findings_of(report))), list(gate_lines(report.gates))):
        yield from ["", *lines] if lines else []


def render_tables(report: Audit | Logs) -> Iterator[str]:
    yield from (click.style(line, bold=True) for line in wrapped(title_of(report)))
    yield from _wrapped(waste_notes(report))
    for table in tables_of(report):
        yield from ("", *text_table(table))
    yield ""
    yield from _wrapped(notes_on(report))
    yield from wrapped("Dollars are an estimate, at USD 0.01 a credit.")


def render_remarks(report: Audit | Logs) -> Iterator[str]:
    """All but the tables, to go beside CSV."""
    yield from _wrapped(waste_notes(report))
    yield from _wrapped(notes_on(report))
    yield from text_findings(findings_of(report))
    yield from gate_lines(report.gates)


def _wrapped(notes: Iterable[str]) -> Iterator[str]:
    return (line for note in notes for line in wrapped(note))
