"""The audit and logs reports for a job summary."""

from __future__ import annotations

from collections.abc import Iterator

from aw_contract.attribution.report import Audit, Logs
from aw_contract.cli.escaping import markdown_code, markdown_prose, mermaid_label
from aw_contract.cli.findings import place_of
from aw_contract.cli.output import markdown_row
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

_MOST_SLICES = 11


def render(report: Audit | Logs) -> Iterator[str]:
    yield f"## {markdown_prose(title_of(report))}"
    for table in tables_of(report):
        yield from ("", *_table(table))
        if table.subject == "Agent" and (sentence := unreconciled_sentence(report)):
            yield from ("", sentence)
        if table.has_shares:
            yield from _chart(table)
    if report.gates:
        yield from ("", "### Gates", "")
    for gate in report.gates:
        yield f"- {markdown_code(gate.gate)} **{gate.status}**: {gate.message}"
    if findings := findings_of(report):
        yield from ("", "### Findings", "")
    for each in findings[:MOST_FINDINGS]:
        place, message = markdown_code(place_of(each)), markdown_prose(each.message)
        yield f"- **{each.severity}** {place}: {message} (`{each.rule}`)"
    if sentence := unlisted_sentence(findings):
        yield f"- {sentence}"


def _table(table: Table) -> Iterator[str]:
    numbers = (*FIGURE_HEADINGS, *["Share"] * table.has_shares)
    notes = [table.note_heading] if table.note_heading else []
    yield markdown_row(table.subject, *numbers, *notes)
    yield markdown_row("---", *["---:"] * len(numbers), *["---"] * len(notes))
    for row in table.rows:
        share = [share_cell(row.share)] * table.has_shares
        note = [row.note] * len(notes)
        yield markdown_row(markdown_code(row.name), *figure_cells(row.figures), *share, *note)


def _chart(table: Table) -> Iterator[str]:
    slices = sorted(
        ((row.figures.aic, row.name) for row in table.rows if row.figures.aic), reverse=True
    )
    if not slices:
        return
    yield from ("", "```mermaid", f"pie title Credits by {table.subject.lower()}")
    for credits, name in slices[:_MOST_SLICES]:
        yield f'    "{mermaid_label(name)}" : {credits:.6f}'
    if rest := slices[_MOST_SLICES:]:
        yield f'    "{len(rest)} others" : {sum(credits for credits, _ in rest):.6f}'
    yield "```"
