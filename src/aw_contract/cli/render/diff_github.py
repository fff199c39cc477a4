"""The report of `diff`, as GitHub annotations on the lines that were edited."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aw_contract.cli.render import diff_wording as wording
from aw_contract.cli.render.diff_lines import lines_by_pointer
from aw_contract.cli.render.diff_rows import every_change, every_edit
from aw_contract.cli.render.escaping import workflow_command
from aw_contract.compatibility import DiffReport
from aw_contract.compatibility.reading.trees import Disk, Revision

_COMMANDS = {"breaking": "error", "undecided": "error", "warning": "warning", "other": "notice"}


class _File(NamedTuple):
    """A schema file, by its path from the top of the repository."""

    path: str | None = None
    lines: Mapping[str, int] = {}


def github_lines(report: DiffReport, show_all: bool, is_allowed: bool) -> Iterator[str]:
    """GitHub shows only the first few of each level, so the gravest come first."""
    commands = _COMMANDS | ({"breaking": "warning"} if is_allowed else {})
    is_failure = report.bump == "major" and not is_allowed
    summary = " ".join([f"{wording.headline(report)}.", *wording.advice(report)])
    yield workflow_command("error" if is_failure else "notice", summary, title="aw-contract diff")
    records, read = wording.Records(report, show_all), cache(_read)
    for row in every_change(report) if show_all else every_edit(report):
        file = read(row.source.file) if row.source else _File()
        examples = (f"{caption}: {text}" for caption, text in records.of_row(row).items())
        yield workflow_command(
            commands[row.level],
            ". ".join([f"{row.place}: {row.message}", *examples]),
            file=file.path,
            line=row.source and file.lines.get(row.source.pointer),
            title=f"aw-contract {row.rule}{f' ({row.level})' * (row.level in wording.MARKED)}",
        )
    for schema in report.schemas:
        for remark in wording.remarks(schema):
            yield workflow_command("warning", f"{schema.name}: {remark}", title="aw-contract diff")


def _read(label: str) -> _File:
    if label.startswith("git:"):
        _, revision, path = label.split(":", 2)
        return _File(path, lines_by_pointer(Revision.named(revision).read(Revision.ROOT / path)))
    file = Path(label).resolve()
    # A pipe cannot be read again.
    if not file.is_file():
        return _File()
    top = next((each for each in file.parents if (each / ".git").exists()), None)
    top = top or Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    path = (file.relative_to(top) if file.is_relative_to(top) else file).as_posix()
    return _File(path, lines_by_pointer(Disk().read(file)))
