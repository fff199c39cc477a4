"""A table of figures, and how it is laid out for a terminal and in Markdown."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import click

from aw_contract.cli.output import markdown_row
from aw_contract.cli.render.escaping import markdown_code, plain

UNKNOWN_CELL = "?"
ESSENTIAL = 100
_GAP = "  "
_SHORTEST_NAME = 10


class Column(NamedTuple):
    """One column. On a narrow terminal, those of the lowest `priority` go first."""

    heading: str
    cells: Sequence[str]
    priority: int = ESSENTIAL
    is_number: bool = False
    is_foreign: bool = False
    """Its text comes from the artifacts, so it must be escaped, and may be shortened."""
    is_drawing: bool = False


Table = Sequence[Column]


def terminal_width() -> int:
    """0 if the output goes to no terminal and COLUMNS is not set."""
    return shutil.get_terminal_size((0, 0)).columns


def text_table(table: Table) -> list[str]:
    columns = [c._replace(cells=list(map(plain, c.cells))) if c.is_foreign else c for c in table]
    widths = {id(c): max(map(_width, [c.heading, *c.cells])) for c in columns}
    room = terminal_width()

    def excess() -> int:
        return sum(widths[id(c)] + len(_GAP) for c in columns) - len(_GAP) - room if room else 0

    while excess() > 0:
        longest = max((c for c in columns if c.is_foreign), key=lambda c: widths[id(c)])
        least = min(columns, key=lambda column: column.priority)
        # A very long name gives way before any figure does, and the rest only after them.
        if widths[id(longest)] > (room // 2 if least.priority < ESSENTIAL else _SHORTEST_NAME):
            widths[id(longest)] -= 1
        elif least.priority < ESSENTIAL:
            columns = [column for column in columns if column is not least]
        else:
            break
    cells = (
        [_fitted(e, widths[id(c)], c.is_number) for e in [c.heading, *c.cells]] for c in columns
    )
    heading, *rows = (_GAP.join(row).rstrip() for row in zip(*cells, strict=True))
    shown = {column.heading for column in columns}
    cut = [each.heading for each in table if not (each.heading in shown or each.is_drawing)]
    if any(widths[id(c)] < max(map(_width, [c.heading, *c.cells])) for c in columns):
        cut.append("the middle of long names")
    note = wrapped(f"Left out to fit: {', '.join(cut)}.") if cut else ()
    return [click.style(heading, bold=True), *rows, *note]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _fitted(text: str, width: int, is_number: bool) -> str:
    """Names often differ at either end, so a long one loses its middle."""
    head, tail = text[: len(text) // 2], text[len(text) // 2 :]
    while _width(text) > width:
        head, tail = (head[:-1], tail) if len(head) > len(tail) else (head, tail[1:])
        text = f"{head}..{tail}"
    padding = " " * (width - _width(text))
    return padding + text if is_number else text + padding


def wrapped(sentence: str) -> Iterator[str]:
    """A sentence that may hold text from the artifacts, in lines that fit the terminal."""
    text, room = plain(sentence), terminal_width()
    options = {"subsequent_indent": "  ", "break_long_words": False, "break_on_hyphens": False}
    return map(plain, textwrap.wrap(text, room, **options) if room else [text])  # type: ignore[arg-type]


def markdown_table(table: Table) -> Iterator[str]:
    columns = [column for column in table if not column.is_drawing]
    yield markdown_row(*(column.heading for column in columns))
    yield markdown_row(*("---:" if column.is_number else "---" for column in columns))
    cells = ([markdown_code(e) if c.is_foreign and e else e for e in c.cells] for c in columns)
    yield from (markdown_row(*row) for row in zip(*cells, strict=True))


def count_cell(count: int | None) -> str:
    return UNKNOWN_CELL if count is None else f"{count:,}"


def percent_cell(part: float | None, decimals: int = 1) -> str:
    return UNKNOWN_CELL if part is None else f"{part:.{decimals}%}"


def amount_cell(amount: float | None, decimals: int = 2) -> str:
    """Rounded for the eye, but never to zero."""
    if amount is None:
        return UNKNOWN_CELL
    # As a decimal, so that credits and dollars with the same digits round alike.
    text = f"{Decimal(str(amount)):,.{decimals}f}"
    return f"<{10**-decimals:.{decimals}f}" if amount and not text.strip("0.") else text


def usd_cells(amounts: Sequence[float | None]) -> list[str]:
    """One run costs cents, and a month dollars."""
    decimals = 2 if any(each and each >= 10 for each in amounts) else 4
    return [amount_cell(each, decimals) for each in amounts]
