"""The report of `diff`, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from aw_contract.cli.render import diff_wording as wording
from aw_contract.cli.render.escaping import plain

if TYPE_CHECKING:
    from aw_contract.compatibility import DiffReport, SchemaDiff

_COLOURS = {"compatible": "green", "incompatible": "red", "unknown": "yellow"}


def text_lines(report: DiffReport) -> Iterator[str]:
    yield plain(f"From {report.old} to {report.new}")
    changed = [schema for schema in report.schemas if schema.bump != "none" or schema.notes]
    for schema in changed:
        yield ""
        yield from _schema(schema, report.audience)
    yield ""
    if same := [schema.name for schema in report.schemas if schema not in changed]:
        yield plain(f"Same meaning, compatible both ways: {', '.join(same)}")
    yield click.style(wording.heading(report), bold=True)
    yield from wording.advice(report)


def _schema(schema: SchemaDiff, audience: str) -> Iterator[str]:
    yield click.style(plain(f"{schema.name}: {wording.bump(schema)}"), bold=True)
    for direction, verdict in wording.verdicts(schema).items():
        yield f"  {direction + ':':9} {click.style(verdict, fg=_COLOURS[verdict])}"
        if direction in schema.witness:
            yield f"    {wording.SIDES[direction]}: {wording.record(schema.witness[direction])}"
    yield from (f"  {plain(remark)}" for remark in wording.remarks(schema, audience))
    if schema.changes:
        yield ""
    for change, records in wording.further_examples(schema):
        mark = click.style(" (breaking)", fg="red") if change.breaking else ""
        yield f"  {plain(wording.place(change))}  {change.rule}{mark}: {plain(change.message)}"
        yield from (f"    {wording.SIDES[side]}: {text}" for side, text in records.items())
