"""Compares the branches of conditionals and unions.

An object is compared again for each value of each field that a branch tests, however the branches
are written. Only the branches that no one field selects are paired, by their Jaccard similarity.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import product

from aw_contract.compatibility.changes.edits import Edit, Link, Step
from aw_contract.compatibility.changes.names import event_edit
from aw_contract.compatibility.changes.views import Position, Values, View, names_in
from aw_contract.compatibility.changes.wording import case_step, written
from aw_contract.compatibility.graph import Node, every, opposite
from aw_contract.compatibility.solving.cases import FieldCase, field_cases
from aw_contract.compatibility.values import value_key

# The body of each branch, with the condition under which it applies. A union's member is its own.
Branches = dict[Node, Node]


def branch_changes(position: Position) -> tuple[list[Edit | Link], set[str]]:
    """The changes, and the fields that every case of some split compares."""
    was, now = (_open_branches(v, position.affected_parts) for v in (position.old, position.new))
    found: list[Edit | Link] = []
    split: set[str] = set()
    may_split = position.depth == 1 and position.old.assumed_kinds == {"object"}
    for name, old_values, new_values in _tested_fields(position) if may_split else ():
        cases = field_cases(name, (new_values | old_values).values())
        # Values that select the same branches are compared together.
        groups: dict[Hashable, Position] = {}
        for case in cases:
            inner = position.given(case)
            selected = [body for body in inner.old.parts if was.pop(body, None)]
            selected += [body for body in inner.new.parts if now.pop(body, None)]
            key = value_key(case.values[0]) if case.is_tag else None
            is_one_sided = (key in old_values) != (key in new_values)
            if is_one_sided and (edit := event_edit(position, case, cases, key in new_values)):
                found.append(edit)
            elif inner.old.kinds and inner.new.kinds:
                group = (*inner.parts, case.is_tag or case)
                if group in groups and (earlier := groups[group].old.case):
                    inner = position.given(FieldCase(name, earlier.values + case.values))
                groups[group] = inner
            elif case.is_tag and selected and not _is_relisted(position, name, key):
                step, is_added = case_step(case), bool(inner.new.kinds)
                matching = step.everywhere(opposite(every(selected)))
                found.append(_alternative(str(step.when), matching, is_added, inner.location))
        inners = groups.values()
        found += [Link(case_step(p.old.case), p) for p in inners if p.old.case and p.affected_parts]
        affected = [set(names_in(inner.affected_parts, "properties")) for inner in inners]
        split |= set.intersection(*affected or [set()])
        views = (view for inner in inners for view in (inner.old, inner.new))
        if all(v.nodes == v.candidates and not _open_branches(v, set(v.parts)) for v in views):
            break  # This field is the discriminator, so the others can add nothing.
    return [*found, *_paired(position, was, now)], split


def _is_relisted(position: Position, name: str, value: Hashable) -> bool:
    """Whether the field's own list gained or lost the value, which is reported at the field."""
    was, now = (view.of_field(name).values for view in (position.old, position.new))
    return was is not None and now is not None and (value in was) != (value in now)


def _tested_fields(position: Position) -> list[tuple[str, Values, Values]]:
    """The fields that a branch tests, with the values that each side names, the most first."""
    views = position.old, position.new

    def is_changed(name: str) -> bool:
        was, now = ([*map(position.verbatim.get, view.descriptions(name))] for view in views)
        return was != now

    changed = set(filter(is_changed, names_in(position.differing_parts, "properties")))
    tested: set[Node] = set()
    for view in views:
        for node in view.candidates:
            parts = view.of(node).possible_parts
            # Ruling out a mere candidate matters only to the fields that it names.
            if node in view.nodes or changed.intersection(names_in(parts, "properties")):
                tested |= {*parts} & {*view.possible_parts} - {*view.parts}
    required = names_in(tested, "required")
    # The top-level `type` is the event type, even where no branch tests it.
    names = sorted({*required, *names_in(tested, "properties"), *["type"] * position.is_top})
    named = (
        (n, views[0].of_field(n).named_values, views[1].of_field(n).named_values) for n in names
    )
    found = [(name, was, now) for name, was, now in named if was or now or name in required]
    return sorted(found, key=lambda each: -len(each[1] | each[2]))


def _open_branches(view: View, among: set[Node]) -> Branches:
    branches: Branches = {}
    for part in (part for part in view.parts if part in among):
        if (guard := part.keywords.get("if")) and view.truth(guard) is None:
            branches |= dict.fromkeys(part.children({"then"}), guard)
            branches |= dict.fromkeys(part.children({"else"}), opposite(guard))
        for members in (view.live_members(part, keyword) for keyword in ("anyOf", "oneOf")):
            # A union of bare types or values is compared as a list of them.
            if len(members) > 1 and any(view.of(m).keywords - {"type", "enum"} for m in members):
                branches |= {member: member for member in members}
    return branches


def _paired(position: Position, was: Branches, now: Branches) -> Iterator[Edit | Link]:
    def traits(body: Node) -> set[Hashable]:
        view = position.old.of(body)
        tags = ((name, *(view.of_field(name).values or ())) for name in view.fields)
        return {view.kinds, *view.keywords, *names_in(view.parts, "required"), *tags}

    def link(old: list[Node], new: list[Node], guard: Node) -> Link:
        where = (new or old)[0].target.location.partition("#")[2]
        step = Step.where(guard, f"branch {where} applies")
        return Link(step, position.including(old, new))

    verbatim, meaning = position.verbatim, position.old.meaning
    keys = {body: (verbatim[body], meaning(guard)) for body, guard in (was | now).items()}
    shared = {keys[body] for body in was} & {keys[body] for body in now}
    old, new = ({b: traits(b) for b in side if keys[b] not in shared} for side in (was, now))
    similarity = {(a, b): len(old[a] & new[b]) / len(old[a] | new[b]) for a, b in product(old, new)}
    for one, other in sorted(similarity, key=similarity.__getitem__, reverse=True):
        if one in old and other in new and (was[one] is one) == (now[other] is other):
            del old[one], new[other]
            if was[one] is not one and meaning(was[one]) != meaning(now[other]):
                message = f"the condition {written(was[one])} became {written(now[other])}"
                rules = Node({"if": was[one], "then": one}), Node({"if": now[other], "then": other})
                yield Edit("condition-changed", message, *rules)
            joint = "anyOf" if was[one] is one else "allOf"
            yield link([one], [other], Node({joint: [was[one], now[other]]}))
    for body in [*old, *new]:
        guard, rival = (now[body], position.old) if body in new else (was[body], position.new)
        if guard is not body:
            yield link([body] * (body in old), [body] * (body in new), guard)
        else:
            unmatched = Node({"anyOf": [opposite(body), rival.node]})
            yield _alternative(written(body), unmatched, body in new, body.location)


def _alternative(text: str, demand: Node, is_added: bool, location: str | None) -> Edit:
    if is_added:
        return Edit(
            "alternative-added", f"new alternative: {text}", before=demand, location=location
        )
    return Edit("alternative-removed", f"lost an alternative: {text}", after=demand)
