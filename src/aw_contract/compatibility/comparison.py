"""Compares one pair of schemas, and applies the versioning policy."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from aw_contract.compatibility.changes.edits import ANNOTATION_RULES, LEAST_BUMP, Edit, Rule
from aw_contract.compatibility.changes.places import Tools
from aw_contract.compatibility.changes.survey import Located, Survey
from aw_contract.compatibility.graph import ANYTHING, Node, every, reachable, twins
from aw_contract.compatibility.inclusion import Answer, Inclusion
from aw_contract.compatibility.reading.references import ABSENT, Schema
from aw_contract.compatibility.referee import Referee
from aw_contract.compatibility.report import Bump, Change, SchemaDiff, Upgrade, Verdict, largest
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.patterns import Dialect
from aw_contract.compatibility.values import value_key

_MOST_EXAMPLES = 20
_UPGRADE: dict[tuple[Verdict, Verdict], Upgrade] = {
    ("compatible", "compatible"): "either",
    ("compatible", "incompatible"): "consumers",
    ("incompatible", "compatible"): "producers",
    ("incompatible", "incompatible"): "together",
}


def compare(name: str, old: Schema, new: Schema, referee: Referee) -> SchemaDiff:
    inclusion = Inclusion(old, new, referee)
    verbatim = twins([old.root, new.root], verbatim=True)
    survey = Survey(old.root, new.root, Tools(inclusion.twins, verbatim, Automaton(Dialect.ECMA)))
    backward, forward = inclusion.decide(old, new), inclusion.decide(new, old)

    # The policy asks `backward` again, of the records that use nothing newly described.
    familiar = survey.without_novelties()
    by_policy = backward
    if backward.verdict != "compatible" and familiar is not ANYTHING:
        by_policy = inclusion.decide(old, new, within=familiar)
        if by_policy.witness or (by_policy.verdict == "incompatible" and not backward.witness):
            backward = by_policy

    def explained(located: Located) -> Change:
        edit, found = located.edit, {}
        failing = located.failing(edit.after)
        is_breaking = False
        if backward.witness and not edit.after.accepts_all:
            if by_policy.witness:
                found["backward"] = inclusion.example(old, new, every([familiar, failing]))
                is_breaking = found["backward"] is not None
            if not is_breaking and familiar is not ANYTHING:
                found["backward"] = inclusion.example(old, new, failing)
        if forward.witness and not edit.before.accepts_all:
            found["forward"] = inclusion.example(new, old, located.failing(edit.before))
        witness = {direction: each.value for direction, each in found.items() if each}
        return _change(located, is_breaking, witness)

    is_same = backward.verdict == forward.verdict == "compatible"
    edits = list(_edits(old, new, survey, inclusion, is_same))
    changes = [*map(explained, edits[:_MOST_EXAMPLES])]
    changes += [_change(each, False, {}) for each in edits[_MOST_EXAMPLES:]]
    decided = "unknown" not in (backward.verdict, forward.verdict, by_policy.verdict)
    strict: Bump = "none" if is_same else "minor"
    if by_policy.verdict == "incompatible" or not decided:
        strict = "major"
    return SchemaDiff(
        name=name,
        backward=backward.verdict,
        forward=forward.verdict,
        bump=largest([strict, *(LEAST_BUMP.get(change.rule, "none") for change in changes)]),
        upgrade_first=_UPGRADE.get((by_policy.verdict, forward.verdict), "unknown"),
        decided=decided,
        witness=_witnesses(backward=backward, forward=forward),
        changes=tuple(changes),
        notes=tuple(_notes(old, new, backward=backward, forward=forward)),
    )


def _edits(
    old: Schema, new: Schema, survey: Survey, inclusion: Inclusion, is_same: bool
) -> Iterator[Located]:
    if old is ABSENT or new is ABSENT:
        rule = Rule.SCHEMA_ADDED if old is ABSENT else Rule.SCHEMA_REMOVED
        message = "the schema is new" if old is ABSENT else "the schema is gone"
        yield Located(Edit(rule, message, old.root, new.root))
        return
    found = survey.edits(lambda one, other: is_same or inclusion.are_equivalent(one, other))
    distinct = {(each.edit.rule, each.pointer, each.message): each for each in found}
    # Wording goes last, so that it never uses up the examples.
    edits = sorted(distinct.values(), key=lambda each: each.edit.rule in ANNOTATION_RULES)
    if not is_same and all(each.edit.rule in ANNOTATION_RULES for each in edits):
        message = "the constraints differ in a way that no other rule names"
        yield Located(Edit(Rule.CONSTRAINT_CHANGED, message, old.root, new.root))
    elif not edits and _wording(old.root) != _wording(new.root):
        yield Located(Edit(Rule.ANNOTATION_CHANGED, "the wording of a subschema changed"))
    yield from edits


def _change(located: Located, is_breaking: bool, witness: dict[str, Any]) -> Change:
    rule = located.edit.rule.value
    return Change(rule, located.pointer, located.message, located.location, is_breaking, witness)


def _witnesses(**answers: Answer) -> dict[str, Any]:
    return {name: answer.witness.value for name, answer in answers.items() if answer.witness}


def _notes(old: Schema, new: Schema, **answers: Answer) -> Iterator[str]:
    if _only_defines(old) and _only_defines(new):
        yield (
            "Both schemas accept every value. Definitions are compared only where they are "
            "referred to; name one as FILE#/$defs/NAME."
        )
    for direction, answer in answers.items():
        if answer.is_python_only:
            yield (
                f"The {direction} break affects only Python's validators, in whose patterns $ "
                "also matches before a final newline, and \\d, \\w and \\s know Unicode."
            )
        elif answer.verdict == "incompatible" and not answer.witness:
            yield f"The {direction} break is proved, but no small record was found to show it."


def _wording(root: Node) -> set[Hashable]:
    return {(k, value_key(v)) for node in reachable([root]) for k, v in node.annotations.items()}


def _only_defines(schema: Schema) -> bool:
    files = (each for each in schema.documents.values() if isinstance(each, dict))
    return schema.root.accepts_all and any({"$defs", "definitions"} & file.keys() for file in files)
