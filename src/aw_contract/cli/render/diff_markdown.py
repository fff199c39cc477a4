"""The report of `diff`, as a pull-request comment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aw_contract.cli.output import markdown_row
from aw_contract.cli.render import diff_wording as wording
from aw_contract.cli.render.escaping import markdown_code, markdown_prose

if TYPE_CHECKING:
    from aw_contract.compatibility import DiffReport, SchemaDiff

# GitHub refuses a comment of more than 65,536 characters.
_ROOM = 60_000
_CUT = "The rest does not fit in a comment. Run `aw-contract diff` to see it."


def markdown_lines(report: DiffReport) -> Iterator[str]:
    used = 0
    for block in _blocks(report):
        used += len(block) + 1
        if used > _ROOM:
            yield f"\n{_CUT}"
            return
        yield block


def _blocks(report: DiffReport) -> Iterator[str]:
    """Pieces of Markdown, after any of which the comment may end."""
    yield f"## {wording.heading(report)}\n"
    sides = f"From {markdown_code(report.old)} (OLD) to {markdown_code(report.new)} (NEW)."
    yield " ".join([sides, *wording.advice(report)])
    yield "\n| Schema | Backward | Forward | Bump |\n|---|---|---|---|"
    for schema in report.schemas:
        yield markdown_row(
            markdown_code(schema.name), schema.backward, schema.forward, wording.bump(schema)
        )
    for schema in report.schemas:
        if schema.bump != "none" or schema.notes:
            yield from _schema(schema, report.audience)


def _schema(schema: SchemaDiff, audience: str) -> Iterator[str]:
    yield f"\n### {markdown_code(schema.name)}"
    yield from (f"\n{markdown_prose(remark)}" for remark in wording.remarks(schema, audience))
    for direction, value in schema.witness.items():
        yield _example(f"{wording.SIDES[direction]}:", wording.record(value))
    if schema.changes:
        yield "\n| Field | Rule | Change |\n|---|---|---|"
    for change in schema.changes:
        rule = f"`{change.rule}`{' **breaking**' * change.breaking}"
        yield markdown_row(
            markdown_code(wording.place(change)), rule, markdown_prose(change.message)
        )
    examples = [
        _example(f"{markdown_code(wording.place(c))} `{c.rule}`. {wording.SIDES[side]}:", text)
        for c, records in wording.further_examples(schema)
        for side, text in records.items()
    ]
    if examples:
        yield "\n".join(["\n<details><summary>More records</summary>", *examples, "\n</details>"])


def _example(caption: str, record: str) -> str:
    # A record is one line of JSON, which cannot start with the backticks that would end the fence.
    return f"\n{caption}\n\n```json\n{record}\n```"
