"""The report of `diff`, as a pull-request comment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aw_contract.cli.output import markdown_row
from aw_contract.cli.render import diff_wording as wording
from aw_contract.cli.render.diff_rows import Row, every_change, folded_edits
from aw_contract.cli.render.escaping import markdown_code, markdown_prose
from aw_contract.compatibility import DiffReport
from aw_contract.sentences import counted, listed

# GitHub refuses a comment of more than 65,536 characters. No character is shorter than a byte.
_ROOM_IN_BYTES = 60_000
_LONGEST_CELL = 600
_NOUNS = {
    "breaking": "breaking change",
    "undecided": "undecided change",
    "warning": "warning",
    "other": "other change",
}


class _Block(NamedTuple):
    """A piece of Markdown, after which the comment may end."""

    text: str
    # What to call it if it is left out.
    noun: str = ""


def markdown_lines(report: DiffReport, show_all: bool = False) -> Iterator[str]:
    used, left_out = 0, Counter[str]()
    for block in _blocks(report, show_all):
        used += len(block.text.encode()) + 1
        if used <= _ROOM_IN_BYTES:
            yield block.text
        elif block.noun:
            left_out[block.noun] += 1
    if left_out:
        rest = ", ".join(counted(number, noun) for noun, number in left_out.items())
        yield f"\n**The rest does not fit in a comment: {rest}.** Run `aw-contract diff` to see it."


def _blocks(report: DiffReport, show_all: bool) -> Iterator[_Block]:
    """The most important come first, since the end may be cut."""
    yield _Block(f"## {wording.headline(report)}\n")
    sides = f"From {_code(report.old)} (OLD) to {_code(report.new)} (NEW)."
    rows = every_change(report) if show_all else folded_edits(report)
    yield _Block(" ".join([sides, *wording.advice(report), *wording.unlisted(report, rows)]))
    for level, alike in groupby(rows, lambda row: row.level):
        yield _Block(f"\n### {wording.TITLES[level]}\n\n| Place | Rule | Change |\n|---|---|---|")
        yield from (_Block(_row(row), _NOUNS[level]) for row in alike)
    yield from _verdicts(report, show_all)
    yield from _records(report, rows, show_all)


def _row(row: Row) -> str:
    mark = f" **{row.level}**" if row.level in wording.MARKED else ""
    return markdown_row(_code(row.place), f"`{row.rule}`{mark}", _prose(row.message))


def _verdicts(report: DiffReport, show_all: bool) -> Iterator[_Block]:
    names: dict[tuple[str, ...], list[str]] = {}
    for schema in report.schemas:
        cells = (wording.bump(schema), *wording.verdicts(schema, show_all).values())
        names.setdefault(cells, []).append(_code(schema.name))
    yield _Block("\n### Verdicts\n\n| Schema | Bump | Backward | Forward |\n|---|---|---|---|")
    for cells, alike in names.items():
        yield _Block(markdown_row(listed(alike, len(alike) if show_all else 20), *cells), "verdict")
    for schema in report.schemas:
        for remark in wording.remarks(schema):
            yield _Block(f"\n{_code(schema.name)}: {_prose(remark)}", "note")


def _records(report: DiffReport, rows: Sequence[Row], show_all: bool) -> Iterator[_Block]:
    records = wording.Records(report, show_all)
    shown = [(row.place, records.of_row(row)) for row in rows]
    shown += [(schema.name, records.of_schema(schema)) for schema in report.schemas]
    for place, own in shown:
        for caption, text in own.items():
            # One line of JSON cannot start with the backticks that would end the fence.
            yield _Block(f"\n{_code(place)}. {caption}:\n```json\n{text}\n```", "record")


def _code(text: str) -> str:
    return markdown_code(_shortened(text))


def _prose(text: str) -> str:
    return markdown_prose(_shortened(text))


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_CELL:
        return text
    return f"{text[:_LONGEST_CELL]}... ({len(text) - _LONGEST_CELL:,} more characters)"
