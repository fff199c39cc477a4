"""The report of `validate`, as text and as GitHub annotations."""

from __future__ import annotations

from collections.abc import Iterator

import click

from aw_contract.cli.render.escaping import plain
from aw_contract.cli.render.findings import annotation, finding_line
from aw_contract.contract.findings import Repeats
from aw_contract.sentences import counted, listed
from aw_contract.validation import ValidationReport


def text_lines(report: ValidationReport) -> Iterator[str]:
    for repeats in report.repeats:
        yield from _lines(repeats)
    yield from summary_lines(report)


def github_lines(report: ValidationReport) -> Iterator[str]:
    yield from (annotation(each.summary()) for each in report.repeats)
    yield from summary_lines(report)


def _lines(repeats: Repeats) -> Iterator[str]:
    yield finding_line(repeats.first)
    if repeats.count > 1:
        others = ", ".join(map(str, repeats.lines[1:]))
        ellipsis = ", ..." if repeats.count > len(repeats.lines) else ""
        yield f"  {repeats.count:,} times in all; also on line {others}{ellipsis}"


def summary_lines(report: ValidationReport) -> Iterator[str]:
    unlisted = report.errors + report.warnings - sum(each.count for each in report.repeats)
    if unlisted:
        yield f"{counted(unlisted, 'more finding')} not listed; --max-findings 0 lists all."
    if report.left_out:
        yield f"Left out, as other runs' data: {plain(listed(report.left_out, most=3))}"
    word, colour = ("Valid", "green") if report.valid else ("Not valid", "red")
    yield (
        f"{click.style(word, fg=colour, bold=True)}: {counted(report.files, 'file')},"
        f" {counted(report.records, 'record')}, {counted(report.errors, 'error')},"
        f" {counted(report.warnings, 'warning')} (contract {report.contract})"
    )
    if report.counts:
        counts = (
            f"{rule} {count:,}" + (" (ignored)" if rule in report.ignored else "")
            for rule, count in report.counts.items()
        )
        yield f"By rule: {', '.join(counts)}"
    if report.repeats:
        yield f"Run `aw-contract rules {report.repeats[0].first.rule}` to read a rule."
