"""Writes reports to standard output."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any

import click
import orjson

from aw_contract.writing import replacing


class Exit(IntEnum):
    """The exit statuses that every command shares."""

    FINE = 0
    FAILED = 1
    COULD_NOT_RUN = 2
    NOT_MEASURED = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def print_lines(lines: Iterable[str], err: bool = False) -> None:
    """Print lines that are already escaped. Colour shows only on a terminal, without NO_COLOR."""
    click.echo("\n".join(lines), err=err, color=False if os.environ.get("NO_COLOR") else None)


def print_json(report: Any) -> None:
    click.echo(_indented(report))


def print_json_with_list(report: dict[str, Any], key: str, items: Iterable[Any]) -> None:
    """The list comes last. Its items are made and printed a few at a time, which saves memory."""
    opening, separator, items = _indented(report | {key: []}).removesuffix("]\n}"), "", iter(items)
    click.echo(opening, nl=False)
    while some := list(islice(items, 100)):
        # They are as deep in this wrapper as in the report.
        text = _indented([some]).removeprefix("[\n  [").removesuffix("\n  ]\n]")
        click.echo(separator + text, nl=False, color=True)
        separator = ","
    click.echo("\n  ]\n}" if separator else "]\n}")


def _indented(value: Any) -> str:
    """In ASCII. `json` is very slow to indent, so it gets only what orjson cannot do."""
    with suppress(orjson.JSONEncodeError):
        if (text := orjson.dumps(value, option=orjson.OPT_INDENT_2)).isascii():
            return inert_json(text.decode())
    return inert_json(json.dumps(value, indent=2))


def write_json_lines(lines: Iterable[Any], file: Path | None) -> None:
    """To `file`, whole or not at all. Without one, to standard output."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    with replacing(file) if file else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{inert_json(encode(line))}\n" for line in lines)
        stream.flush()


def inert_json(text: str) -> str:
    """The same JSON, in a spelling that the Actions runner cannot take for a command."""
    return text.replace("##[", "#\\u0023[")


def table(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Rows as aligned columns, the first in bold. The columns in `right` hold numbers."""
    numeric = set(right)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *body = (
        "  ".join(
            cell.rjust(width) if column in numeric else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
    return [click.style(heading, bold=True), *body]


def markdown_row(*cells: str) -> str:
    """One row of a Markdown table, from cells that are already escaped."""
    return f"| {' | '.join(cells)} |"
