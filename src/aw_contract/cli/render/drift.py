"""The report of `drift`, as text, as Markdown and as GitHub annotations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

import click

from aw_contract.artifacts import Kind
from aw_contract.cli.render.escaping import markdown_code, plain, workflow_command
from aw_contract.cli.render.findings import annotation, markdown_findings, text_findings, unread
from aw_contract.drifting import Change, DriftReport
from aw_contract.drifting.tally import MOST_OF_A_KIND
from aw_contract.drifting.walking import ChangeKind
from aw_contract.sentences import counted, counted_with_verb

Quote = Callable[[str], str]
"""Keeps a name from an artifact inert."""

_HEADINGS = {
    ChangeKind.FIELD_GONE: "Fields that are no longer written",
    ChangeKind.EVENT_TYPE_NEW: "New event types",
    ChangeKind.VALUE_NEW: "New values",
    ChangeKind.FIELD_NEW: "New fields",
}


def text_lines(report: DriftReport) -> Iterator[str]:
    for kind, changes in groupby(report.changes, lambda change: change.kind):
        yield click.style(_HEADINGS[kind], bold=True)
        yield from (f"  {plain(_sentence(change, str))}" for change in changes)
        yield ""
    yield from text_findings(unread(report.skipped))
    yield from summary_lines(report)


def markdown_lines(report: DriftReport) -> Iterator[str]:
    yield from ("### Drift", "", " ".join(summary_lines(report)))
    for kind, changes in groupby(report.changes, lambda change: change.kind):
        yield from ("", f"#### {_HEADINGS[kind]}", "")
        yield from (f"- {_sentence(change, markdown_code)}" for change in changes)
    if report.skipped:
        yield from ("", "#### Not read", "", *markdown_findings(unread(report.skipped)))


def github_lines(report: DriftReport, strict: bool) -> Iterator[str]:
    yield from map(annotation, unread(report.skipped))
    yield from (_annotation(change, strict) for change in report.changes)
    yield from summary_lines(report)


def brief_annotations(report: DriftReport, strict: bool) -> Iterator[str]:
    """GitHub shows few annotations, so one stands for all the changes that an old pin causes."""
    yield from (_annotation(each, strict) for each in report.changes if not each.described_by)
    for advice in _advice_on_pin(report):
        yield workflow_command(_level(strict), advice, title="aw-contract drift")


def _annotation(change: Change, strict: bool) -> str:
    title = f"aw-contract {change.kind}"
    return workflow_command(_level(strict), _sentence(change, str), title=title)


def _level(strict: bool) -> str:
    return "error" if strict else "warning"


def summary_lines(report: DriftReport) -> Iterator[str]:
    """They hold nothing from an artifact, so they need no escaping."""
    count = counted(len(report.changes), "change")
    found = f"Drift: {count}" if report.changes else "No drift"
    where = f"{counted(report.lines, 'line')} of {counted(report.runs, 'run')}"
    yield f"{found} in {where} (contract {report.contract})."
    if report.truncated:
        yield f"There are more: only {MOST_OF_A_KIND} of each kind are listed."
    yield from _advice_on_pin(report)
    if report.bad_lines:
        lines = counted_with_verb(report.bad_lines, "line", "is", "are")
        yield f"{lines} not JSON and could not be checked; `aw-contract validate` says where."


def _advice_on_pin(report: DriftReport) -> Iterator[str]:
    if newer := [change.described_by for change in report.changes if change.described_by]:
        yield f"Pin contract {newer[0]}, which describes {len(newer):,} of the changes."


def _sentence(change: Change, quote: Quote) -> str:
    writer = "gh-aw" if change.place.schema is Kind.SESSION else "AWF"
    since = f", since {writer} {change.first_seen}" if change.first_seen else ""
    where = f"{counted(change.lines, 'line')} of {counted(change.runs, 'run')}{since}"
    if change.kind is ChangeKind.EVENT_TYPE_NEW:
        return f"{quote(change.event_type or '')}: in {where}"
    line = quote(change.event_type) if change.event_type else _lines_of(change)
    subject = f"{line} {quote(change.pointer)} ({' or '.join(change.types) or 'any'})"
    if change.kind is ChangeKind.FIELD_GONE:
        hint = f"; {quote(change.renamed_to)} looks like its new name" if change.renamed_to else ""
        return f"{subject}: missing from {where}{hint}"
    if change.kind is ChangeKind.VALUE_NEW:
        value = "a value that is not shown" if change.value is None else quote(str(change.value))
        return f"{subject}: {value} in {where}"
    return f"{subject}: in {where}"


def _lines_of(change: Change) -> str:
    return "any event" if change.place.schema is Kind.SESSION else "record"
