"""The audit and logs reports for a job summary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aw_contract.cli.render.escaping import markdown_prose, mermaid_label
from aw_contract.cli.render.findings import findings_of, markdown_ending, opening_sentence
from aw_contract.cli.render.spend_notes import notes_on, total_clause
from aw_contract.cli.render.spend_tables import tables_of
from aw_contract.cli.render.tables import markdown_table
from aw_contract.cli.render.waste_notes import waste_notes
from aw_contract.spend.groups import TIME_KEYS, UNKNOWN_KEY
from aw_contract.spend.parts import Group, known_credits
from aw_contract.spend.values import Audit, Logs

_MOST_SLICES = 11


def render(report: Audit | Logs) -> Iterator[str]:
    yield opening_sentence(total_clause(report), report.gates)
    if waste := [f"- {markdown_prose(note)}" for note in waste_notes(report)]:
        yield from ("", *waste)
    for table in tables_of(report):
        yield from ("", *markdown_table(table))
    for note in notes_on(report):
        yield from ("", markdown_prose(note))
    yield from _chart(report.groups)
    yield from markdown_ending(report.gates, findings_of(report))


def _chart(groups: Sequence[Group]) -> Iterator[str]:
    """The groups cover every phase."""
    if priced := [group for group in groups if group.aic]:
        time_key = next((key for key in priced[0].keys if key in TIME_KEYS), None)
        yield from (
            "",
            "```mermaid",
            *(_bars(priced, time_key) if time_key else _pie(priced)),
            "```",
        )


def _pie(groups: Sequence[Group]) -> Iterator[str]:
    costliest = sorted(groups, key=lambda group: -(group.aic or 0))
    yield f"pie title Credits by {' and '.join(groups[0].keys)}"
    for group in costliest[:_MOST_SLICES]:
        yield f'    "{mermaid_label(group.key or UNKNOWN_KEY)}" : {group.aic:.6f}'
    if rest := costliest[_MOST_SLICES:]:
        yield f'    "{len(rest)} others" : {known_credits(rest):.6f}'


def _bars(groups: Sequence[Group], key: str) -> Iterator[str]:
    credits: defaultdict[str, float] = defaultdict(float)
    for group in groups:
        credits[group.keys[key] or "unknown"] += group.aic or 0
    labels = ", ".join(f'"{label}"' for label in sorted(credits))
    yield "xychart-beta"
    yield f'    title "Credits by {key}"'
    yield f"    x-axis [{labels}]"
    yield f'    y-axis "Credits" 0 --> {max(credits.values()):.6f}'
    yield f"    bar [{', '.join(f'{credits[label]:.6f}' for label in sorted(credits))}]"
