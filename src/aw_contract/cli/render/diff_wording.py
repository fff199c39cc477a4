"""The sentences that the reports of `diff` share."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from aw_contract.cli.output import inert_json
from aw_contract.compatibility.report import Audience, largest

if TYPE_CHECKING:
    from aw_contract.cli.render.diff_rows import Level, Row
    from aw_contract.compatibility import DiffReport, SchemaDiff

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
_SIDES = {"backward": "OLD accepts, NEW rejects", "forward": "NEW accepts, OLD rejects"}
_BREAKING_DIRECTION = {"writers": "backward", "readers": "forward"}
MARKED = ("breaking", "undecided")
TITLES: dict[Level, str] = {
    "breaking": "Breaking changes",
    "undecided": "Undecided changes",
    "warning": "Warnings",
    "other": "Non-breaking changes",
}


def bump(compared: DiffReport | SchemaDiff) -> str:
    return compared.bump if compared.decided else f"{compared.bump} (undecided)"


def headline(report: DiffReport) -> str:
    def bump_for(audience: Audience) -> str:
        bumps = [schema.bumps[audience] for schema in report.schemas]
        return "major (undecided)" if None in bumps else largest(filter(None, bumps))

    return (
        f"Version bump needed: {bump_for('writers')} for writers, {bump_for('readers')} for readers"
    )


def conclusion(report: DiffReport) -> str:
    return f"Version bump needed{' for readers' * (report.audience == 'readers')}: {bump(report)}"


def advice(report: DiffReport) -> Iterator[str]:
    if report.bump != "none":
        yield _UPGRADE[report.upgrade_first]
    if report.bump == "minor" and any(map(_is_minor_by_policy, report.schemas)):
        yield "Only records that already use a newly described name can fail: minor by policy."
    if not report.decided:
        yield "What could be neither proved nor refuted counts as major."


def unlisted(report: DiffReport, rows: Sequence[Row]) -> Iterator[str]:
    changes = sum(len(schema.changes) for schema in report.schemas)
    if changes > len(rows):
        yield f"These lines stand for {changes:,} changes; --all lists each."


def _is_minor_by_policy(schema: SchemaDiff) -> bool:
    return schema.backward == "incompatible" and schema.bumps["writers"] == "minor"


def has_changed(schema: SchemaDiff) -> bool:
    return schema.bump != "none" or bool(schema.notes)


def verdicts(schema: SchemaDiff, show_all: bool) -> dict[str, str]:
    is_excused = _is_minor_by_policy(schema) and not show_all
    backward = "compatible except for new names" if is_excused else schema.backward
    return {"backward": backward, "forward": schema.forward}


def remarks(schema: SchemaDiff) -> Iterator[str]:
    yield from schema.notes
    if schema.undecided:
        yield f"Undecided: {'; '.join(_UNDECIDED[each] for each in schema.undecided)}."


class Records:
    """Chooses the records of a report, and gives each only once."""

    def __init__(self, report: DiffReport, show_all: bool) -> None:
        self._show_all, self._direction = show_all, _BREAKING_DIRECTION[report.audience]
        self._shown: set[tuple[str, str]] = set()

    def of_row(self, row: Row) -> dict[str, str]:
        """Each record under its caption."""
        return self._new(row.witness, row.level == "breaking")

    def of_schema(self, schema: SchemaDiff) -> dict[str, str]:
        is_explained = any(c.breaking and self._direction in c.witness for c in schema.changes)
        return self._new(schema.witness, schema.bump == "major" and not is_explained)

    def _new(self, witness: Mapping[str, Any], shows_break: bool) -> dict[str, str]:
        wanted = witness if self._show_all else [self._direction] * shows_break
        own = [(_SIDES[side], _record(witness[side])) for side in wanted if side in witness]
        new = dict(each for each in own if each not in self._shown)
        self._shown.update(own)
        return new


def _record(value: Any) -> str:
    """JSON that can be copied as it stands, and is no command to the Actions runner."""
    text = inert_json(json.dumps(value)).replace("\x7f", "\\u007f")
    if len(text) <= _LONGEST_RECORD:
        return text
    return f"{text[:_LONGEST_RECORD]}... ({len(text):,} characters; --format json has it whole)"
