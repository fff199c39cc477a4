"""The report of `diff`, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

import click

from aw_contract.cli.render import diff_wording as wording
from aw_contract.cli.render.diff_rows import Row, every_change, folded_edits
from aw_contract.cli.render.escaping import plain
from aw_contract.compatibility import DiffReport, SchemaDiff

_COLOURS = {"incompatible": "red", "unknown": "yellow"}


def text_lines(report: DiffReport, show_all: bool = False) -> Iterator[str]:
    records = wording.Records(report, show_all)
    yield click.style(wording.headline(report), bold=True)
    yield plain(f"From {report.old} to {report.new}")
    rows = every_change(report) if show_all else folded_edits(report)
    for level, alike in groupby(rows, lambda row: row.level):
        yield ""
        yield click.style(wording.TITLES[level], bold=True)
        for row in alike:
            yield f"  {_line(row)}"
            yield from (f"    {caption}: {text}" for caption, text in records.of_row(row).items())
    yield from wording.unlisted(report, rows)
    yield ""
    for schema in filter(wording.has_changed, report.schemas):
        yield _verdicts(schema, show_all)
        yield from (f"  {caption}: {text}" for caption, text in records.of_schema(schema).items())
        yield from (f"  {plain(remark)}" for remark in wording.remarks(schema))
    if same := [schema.name for schema in report.schemas if not wording.has_changed(schema)]:
        yield plain(f"Same meaning, compatible both ways: {', '.join(same)}")
    yield ""
    yield click.style(wording.conclusion(report), bold=True)
    yield from wording.advice(report)


def _line(row: Row) -> str:
    mark = click.style(f" ({row.level})", fg="red") if row.level in wording.MARKED else ""
    return f"{plain(row.place)}  {row.rule}{mark}: {plain(row.message)}"


def _verdicts(schema: SchemaDiff, show_all: bool) -> str:
    verdicts = (
        f"{direction}: {click.style(verdict, fg=_COLOURS.get(verdict, 'green'))}"
        for direction, verdict in wording.verdicts(schema, show_all).items()
    )
    return "; ".join([plain(f"{schema.name}: {wording.bump(schema)}"), *verdicts])
