"""The lines of a review: one for each edit, with many harmless edits of one kind folded."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

from aw_contract.sentences import counted, listed

if TYPE_CHECKING:
    from aw_contract.compatibility import Change, DiffReport
    from aw_contract.compatibility.report import Source, UnknownKeyword

T = TypeVar("T")
Graded = TypeVar("Graded", "Row", "_Use")
Level = Literal["breaking", "undecided", "warning", "other"]

LEVELS: tuple[Level, ...] = get_args(Level)
_MOST_UNFOLDED = 5
_MOST_PLACES = 2
_RULES_OF_FIELDS = ("field-", "required-", "dependency-")
# Only the summary tells a deprecation from the rest.
_FOLDED_BY_SUMMARY = {"annotation-changed", "field-removed", "event-type-removed"}


@dataclass(frozen=True)
class Row:
    """One line of a review. Its texts are not yet escaped."""

    level: Level
    place: str
    rule: str
    message: str
    source: Source | None = None
    witness: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Use:
    """A change, with its schema's name if the report has several."""

    schema: str
    change: Change

    @property
    def place(self) -> str:
        return f"{self.schema} {self.change.pointer or '(root)'}".lstrip()

    @property
    def condition(self) -> str:
        return self.change.message.removeprefix(self.change.summary).lstrip(", ")

    @property
    def level(self) -> Level:
        return (
            "breaking" if self.change.breaking else "other" if self.change.decided else "undecided"
        )


# All the changes that come from one edit, the gravest first.
_Edit = Sequence[_Use]


def every_change(report: DiffReport) -> list[Row]:
    changes = [_row([use]) for use in _uses(report)]
    return _gravest_first([*changes, *(_warning([each]) for each in _unknown_keywords(report))])


def every_edit(report: DiffReport) -> list[Row]:
    warnings = _grouped(_unknown_keywords(report), lambda each: each.source)
    return _gravest_first([*map(_row, _edits(report)), *map(_warning, warnings)])


def folded_edits(report: DiffReport) -> list[Row]:
    rows: list[Row] = []
    for alike in _grouped(_without_copies(_edits(report)), _kind):
        is_folded = len(alike) > _MOST_UNFOLDED and alike[0][0].level == "other"
        rows += [_fold(alike)] if is_folded else map(_row, alike)
    warnings = _grouped(_unknown_keywords(report), lambda each: each.keyword)
    return _gravest_first([*rows, *map(_warning, warnings)])


def _uses(report: DiffReport) -> Iterator[_Use]:
    for schema in report.schemas:
        name = schema.name if len(report.schemas) > 1 else ""
        yield from (_Use(name, change) for change in schema.changes)


def _unknown_keywords(report: DiffReport) -> list[UnknownKeyword]:
    return list(dict.fromkeys(k for schema in report.schemas for k in schema.unknown_keywords))


def _edits(report: DiffReport) -> list[_Edit]:
    unknown = {each.source: each.keyword for each in _unknown_keywords(report)}
    names = set(unknown.values())

    def repeats_warnings(change: Change) -> bool:
        reworded = change.summary.removesuffix(" changed").split(", ")
        return change.source in unknown and names.issuperset(reworded)

    uses = (use for use in _uses(report) if not repeats_warnings(use.change))
    effects = _grouped(uses, lambda use: (_origin(use), _effect(use.change)))
    # One edit, such as another `$ref`, can have several effects in the same places.
    edits = _grouped(effects, lambda each: (_origin(each[0]), frozenset(use.place for use in each)))
    return [_gravest_first(chain(*edit)) for edit in edits]


def _without_copies(edits: Iterable[_Edit]) -> list[_Edit]:
    """Each bundle has its own copy of a definition, and so of an edit to it."""

    def original(edit: _Edit) -> Hashable:
        source, name = _origin(edit[0])
        if source and source.pointer.startswith(("/$defs/", "/definitions/")):
            return source.pointer, name, tuple(change.summary for change in _effects(edit))
        return id(edit)

    return [_gravest_first(chain(*copies)) for copies in _grouped(edits, original)]


def _origin(use: _Use) -> tuple[Source | None, str | None]:
    """Where the edit is written, and the name that it adds or drops there."""
    change = use.change
    if change.rule.startswith(_RULES_OF_FIELDS):
        return change.source, change.pointer.rpartition("/")[2]
    if change.rule.startswith(("event-type-", "schema-")):
        return change.source, f"{use.schema} {change.summary}"
    return change.source, None


def _effects(edit: _Edit) -> list[Change]:
    return [alike[0].change for alike in _grouped(edit, lambda use: _effect(use.change))]


def _effect(change: Change) -> Hashable:
    # Where a definition is one member of a union, the summary also names the others' types.
    is_type = change.source and change.source.pointer.endswith("/type")
    return "type" if is_type and change.rule.startswith("type-") else (change.rule, change.summary)


def _kind(edit: _Edit) -> Hashable:
    first = edit[0]
    summary = first.change.rule in _FOLDED_BY_SUMMARY and first.change.summary
    return first.level, first.schema, first.change.rule, summary


def _row(edit: _Edit) -> Row:
    first, places, effects = edit[0], _places(edit), _effects(edit)
    rule = ", ".join(dict.fromkeys(change.rule for change in effects))
    place, source = first.place, first.change.source
    if len(places) == 1:
        message = "; ".join([*(change.summary for change in effects[:-1]), effects[-1].message])
    else:
        message = "; ".join(change.summary for change in effects)
        message += f", in {counted(len(places), 'place')}: {listed(places, _MOST_PLACES)}"
        if source and any(use.place != place for use in edit):
            place = _location(source)
    shown = (use.change.witness for use in edit if use.level == first.level)
    return Row(first.level, place, rule, message, source, next(filter(None, shown), {}))


def _fold(edits: Sequence[_Edit]) -> Row:
    first = edits[0][0]
    summaries = {edit[0].change.summary for edit in edits}
    names = list(dict.fromkeys(edit[0].change.pointer or "(root)" for edit in edits))
    places = sum(len(_places(edit)) for edit in edits)
    message = f"{counted(len(edits), 'edit')} in {counted(places, 'place')}: {listed(names)}"
    if len(summaries) == 1:
        message = f"{first.change.summary}; {message}"
    return Row("other", f"{first.schema} (several)".lstrip(), first.change.rule, message)


def _warning(alike: Sequence[UnknownKeyword]) -> Row:
    first = alike[0]
    message = f'"{first.keyword}" is an unknown keyword in this draft, so validators ignore it'
    if others := [_location(each.source) for each in alike[1:]]:
        message += f", here and at {listed(others, _MOST_PLACES)}"
    if first.meant:
        message += f'; did you mean "{first.meant}"?'
    return Row("warning", _location(first.source), "unknown-keyword", message, first.source)


def _places(edit: _Edit) -> list[str]:
    places = (f"{use.place} ({use.condition})" if use.condition else use.place for use in edit)
    return list(dict.fromkeys(places))


def _location(source: Source) -> str:
    return f"{PurePath(source.file).name}#{source.pointer}"


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def _gravest_first(items: Iterable[Graded]) -> list[Graded]:
    return sorted(items, key=lambda each: LEVELS.index(each.level))
