"""The sentences that the text and Markdown reports of `diff` share."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from aw_contract.cli.output import inert_json

if TYPE_CHECKING:
    from aw_contract.compatibility import Change, DiffReport, SchemaDiff

_LONGEST_RECORD = 2_000
_UPGRADE = {
    "either": "Producers and consumers may upgrade in any order.",
    "consumers": "Consumers upgrade first: the old schema rejects some new records.",
    "producers": "Producers upgrade first: the new schema rejects some old records.",
    "together": "Producers and consumers upgrade together: neither schema covers the other.",
    "unknown": "Whether producers or consumers upgrade first is unknown.",
}
_UNDECIDED = {
    "backward": "whether NEW accepts all that OLD does",
    "forward": "whether OLD accepts all that NEW does",
    "writers": "whether a record that uses no newly described name can fail",
    "names": "which fields and event types were added or dropped",
    "changes": "the rest of the list of changes",
}
SIDES = {"backward": "OLD accepts, NEW rejects", "forward": "NEW accepts, OLD rejects"}


def bump(compared: DiffReport | SchemaDiff) -> str:
    return compared.bump if compared.decided else f"{compared.bump} (undecided)"


def heading(report: DiffReport) -> str:
    return f"Version bump needed{' for readers' * (report.audience == 'readers')}: {bump(report)}"


def advice(report: DiffReport) -> Iterator[str]:
    if report.bump != "none":
        yield _UPGRADE[report.upgrade_first]
    if not report.decided:
        yield "What could be neither proved nor refuted counts as major."


def remarks(schema: SchemaDiff, audience: str) -> Iterator[str]:
    yield from schema.notes
    if schema.undecided:
        yield f"Undecided: {'; '.join(_UNDECIDED[each] for each in schema.undecided)}."
    if audience == "writers" and schema.backward == "incompatible" and schema.bump == "minor":
        yield "Only records that already use a newly described name can fail: minor by policy."


def verdicts(schema: SchemaDiff) -> dict[str, str]:
    return {"backward": schema.backward, "forward": schema.forward}


def further_examples(schema: SchemaDiff) -> Iterator[tuple[Change, dict[str, str]]]:
    """Each change, with those of its records that have not been shown before it."""
    shown = {(direction, record(value)) for direction, value in schema.witness.items()}
    for change in schema.changes:
        own = [(direction, record(value)) for direction, value in change.witness.items()]
        yield change, dict(each for each in own if each not in shown)
        shown.update(own)


def record(value: Any) -> str:
    """JSON that can be copied as it stands, and is no command to the Actions runner."""
    text = inert_json(json.dumps(value)).replace("\x7f", "\\u007f")
    if len(text) <= _LONGEST_RECORD:
        return text
    return f"{text[:_LONGEST_RECORD]}... ({len(text):,} characters; --format json has it whole)"


def place(change: Change) -> str:
    return change.pointer or "(root)"
