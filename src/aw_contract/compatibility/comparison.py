"""Compares one pair of schemas, and applies the versioning policy."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from aw_contract.compatibility.changes.edits import Edit, Located, Walk, distinct
from aw_contract.compatibility.changes.keywords import annotations_of
from aw_contract.compatibility.changes.positions import compare_at
from aw_contract.compatibility.changes.sources import new_unknown_keywords, source_of
from aw_contract.compatibility.changes.views import Position, View
from aw_contract.compatibility.errors import GaveUp, OutOfTime
from aw_contract.compatibility.graph import ANYTHING, Node, canonical_nodes, every, subschemas
from aw_contract.compatibility.inclusion import Answer, Direction, Inclusion
from aw_contract.compatibility.reading.references import ABSENT, Schema
from aw_contract.compatibility.report import Audience, Bump, Change, SchemaDiff, Upgrade, largest
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome
from aw_contract.compatibility.validators import Validators
from aw_contract.sentences import listed

DROPPED_NAMES = frozenset({"field-removed", "event-type-removed"})
NAME_RULES = DROPPED_NAMES | {"field-added", "event-type-added"}
# These count even when both schemas accept the same records. The others are then only layout.
LEAST_BUMP: dict[str, Bump] = {
    **dict.fromkeys((*NAME_RULES, "schema-added", "projection-changed"), "minor"),
    "schema-removed": "major",
    "format-changed": "patch",
    "annotation-changed": "patch",
}
_MOST_EXAMPLES = 20
_READERS_LOSE = "Readers lose a field or an event type: with --for readers, this is major."
_UPGRADE: dict[tuple[str, str], Upgrade] = {
    ("compatible", "compatible"): "either",
    ("compatible", "incompatible"): "consumers",
    ("incompatible", "compatible"): "producers",
    ("incompatible", "incompatible"): "together",
}


class SchemaComparison:
    """What is known so far of one pair of schemas. It can be reported at any point."""

    def __init__(self, name: str, audience: Audience = "writers") -> None:
        self._name, self._audience = name, audience
        # "writers" is `backward` again, asked of the records that use nothing newly described.
        self._answers = dict.fromkeys(("backward", "forward", "writers"), Answer("unknown"))
        self._unfinished = ["names", "changes"]
        self._changes: list[Change] = []
        self._notes: list[str] = []
        self._unknown = ABSENT.unknown

    def run(self, old: Schema, new: Schema, validators: Validators) -> SchemaDiff:
        """Does as much as the time limit allows, the verdicts first."""
        self._notes += _reading_notes(old, new)
        self._unknown = new_unknown_keywords(old, new)
        with suppress(OutOfTime, GaveUp):
            self._compare(old, new, validators)
        return self.report()

    def _compare(self, old: Schema, new: Schema, validators: Validators) -> None:
        answers, inclusion = self._answers, Inclusion(old, new, validators)
        answers["backward"] = backward = inclusion.decide("backward")
        if backward.verdict == "compatible":
            answers["writers"] = backward
        answers["forward"] = inclusion.decide("forward")
        was, now = (View(inclusion.search, (side.root,), (side.root,)) for side in (old, new))
        verbatim = canonical_nodes([old.root, new.root], verbatim=True)
        walk = Walk(Position(was, now, verbatim, is_top=True), compare_at)
        old_names = walk.without_new_names()
        if backward.verdict != "compatible":
            policy = backward if old_names is ANYTHING else inclusion.decide("backward", old_names)
            answers["writers"] = policy
            if policy.witness or (policy.verdict == "incompatible" and not backward.witness):
                answers["backward"] = policy

        def add(*edits: Located) -> None:
            for each in edits:
                if change := self._change(each, inclusion, old_names):
                    source = source_of(each, old) or new.root.source or old.root.source
                    self._changes.append(replace(change, source=source))

        edits = distinct(walk.edits())
        if ABSENT in (old, new):
            rule, state = ("schema-added", "new") if old is ABSENT else ("schema-removed", "gone")
            add(Located(Edit(rule, f"the schema is {state}", after=new.root)))
            edits = []
        add(*(each for each in edits if each.edit.rule in NAME_RULES))
        self._unfinished.remove("names")
        add(*(each for each in edits if each.edit.rule not in LEAST_BUMP))
        is_unexplained = answers["writers"].witness and not any(c.breaking for c in self._changes)
        if not self._changes or (is_unexplained and self._audience == "writers"):
            message = "the constraints differ in a way that no other rule names"
            add(Located(Edit("constraint-changed", message, old.root, new.root)))
        add(*(each for each in edits if each.edit.rule in LEAST_BUMP.keys() - NAME_RULES))
        wording = [annotations_of(subschemas(side.root)) for side in (old, new)]
        if not self._changes and wording[0] != wording[1]:
            add(Located(Edit("annotation-changed", "the wording of a subschema changed")))
        self._unfinished.clear()

    def _change(self, located: Located, inclusion: Inclusion, old_names: Node) -> Change | None:
        """A name or an annotation is there to be read. Any other edit needs a record to show it."""
        edit, message = located.edit, located.message
        needs_record, is_shown = edit.rule not in LEAST_BUMP, len(self._changes) < _MOST_EXAMPLES

        def example(question: str, direction: Direction, within: Node) -> Outcome:
            is_possible = self._answers[question].verdict != "compatible"
            is_sought = is_possible and (needs_record or is_shown or question == "writers")
            return inclusion.example(direction, within, is_shown) if is_sought else EMPTY

        def verdict(outcome: Outcome, direction: Direction, within: Node) -> str:
            if outcome is UNKNOWN and needs_record:
                return inclusion.decide(direction, within).verdict
            return "incompatible" if isinstance(outcome, Found) else "compatible"

        narrowed, widened = located.failing(edit.after), located.failing(edit.before)
        major = backward = example("writers", "backward", every([old_names, narrowed]))
        if not isinstance(major, Found) and old_names is not ANYTHING:
            backward = example("backward", "backward", narrowed)
        forward = example("forward", "forward", widened)
        outcomes = {"backward": backward, "forward": forward}
        found = {name: each.value for name, each in outcomes.items() if isinstance(each, Found)}
        if needs_record and not found:
            if backward is forward is EMPTY:
                return None
            message += " (as written; no record was found to show it)"
        if self._audience == "writers":
            own = verdict(major, "backward", every([old_names, narrowed]))
        else:
            is_dropped = edit.rule in DROPPED_NAMES
            own = "incompatible" if is_dropped else verdict(forward, "forward", widened)
        return Change(
            rule=edit.rule,
            pointer=located.pointer,
            message=message,
            location=located.location,
            breaking=own == "incompatible",
            witness=found if is_shown else {},
            summary=edit.message,
            decided=own != "unknown",
        )

    def report(self) -> SchemaDiff:
        answers = {name: self._answers[name] for name in ("backward", "forward")}
        backward, forward, writers = (answer.verdict for answer in self._answers.values())
        rules = {change.rule for change in self._changes}
        undecided = [name for name, answer in answers.items() if answer.verdict == "unknown"]
        undecided += ["writers"] * (writers == "unknown" != backward) + self._unfinished
        least: Bump = "none" if backward == forward == "compatible" else "minor"
        bump = largest([least, *(LEAST_BUMP.get(rule, "none") for rule in rules)])

        def needed(breaks: bool, *questions: str) -> Bump | None:
            # A change that is still unlisted can raise the bump to minor, but no further.
            is_open = {*questions} & {*undecided} or (least == "none" and self._unfinished)
            return None if is_open else "major" if breaks else bump

        # Nobody reads a schema that is new.
        as_read = "compatible" if "schema-added" in rules else forward
        readers = "incompatible" if rules & DROPPED_NAMES else as_read
        bumps: dict[Audience, Bump | None] = {
            "writers": needed(writers == "incompatible", "backward", "forward", "writers"),
            "readers": needed(readers == "incompatible", "forward", "names"),
        }
        for_writers = self._audience == "writers"
        return SchemaDiff(
            name=self._name,
            backward=backward,
            forward=forward,
            bump=bumps[self._audience] or "major",
            upgrade_first=_UPGRADE.get((writers, as_read if for_writers else readers), "unknown"),
            decided=bumps[self._audience] is not None,
            witness={name: each.witness.value for name, each in answers.items() if each.witness},
            changes=tuple(sorted(self._changes, key=lambda change: not change.breaking)),
            notes=(
                *self._notes,
                *(each.note for each in answers.values() if each.note),
                *[_READERS_LOSE] * (for_writers and bool(rules & DROPPED_NAMES)),
            ),
            undecided=tuple(undecided),
            bumps=bumps,
            unknown_keywords=self._unknown,
        )


def _reading_notes(old: Schema, new: Schema) -> Iterator[str]:
    if _only_defines(old) and _only_defines(new):
        yield (
            "Both schemas accept every value. Definitions are compared only where they are "
            "referred to; name one as FILE#/$defs/NAME."
        )
    for side, ignored in (("OLD", old.ignored), ("NEW", new.ignored)):
        if places := listed(ignored):
            yield f"Up to draft 7, keywords beside a $ref are ignored. {side} has {places}."


def _only_defines(schema: Schema) -> bool:
    files = (each for each in schema.documents.values() if isinstance(each, dict))
    return schema.root.accepts_all and any({"$defs", "definitions"} & file.keys() for file in files)
