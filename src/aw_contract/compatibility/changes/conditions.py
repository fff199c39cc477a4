"""Pairs the conditional rules of the old schema with those of the new, event types among them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from aw_contract.compatibility.changes.edits import Edit, Rule, Step
from aw_contract.compatibility.changes.keywords import only_field
from aw_contract.compatibility.changes.places import Finding, Link, Novelty, Place, Tools
from aw_contract.compatibility.changes.views import Context, View
from aw_contract.compatibility.changes.wording import condition, shown
from aw_contract.compatibility.graph import Node, every, opposite
from aw_contract.compatibility.values import value_key


@dataclass(frozen=True)
class Tag:
    """One value of a field that selects a branch."""

    name: str
    value: Any

    @property
    def node(self) -> Node:
        return Node(
            {"required": [self.name], "properties": {self.name: Node({"enum": [self.value]})}}
        )

    def is_unknown_to(self, context: Context, tools: Tools) -> bool:
        return not context.of_field(self.name, tools.patterns).knows_value(value_key(self.value))


@dataclass(frozen=True)
class _Branch:
    guard: Node
    when: str
    tag: Tag | None = None
    bodies: list[Node] = field(default_factory=list)

    def applying(self, body: Node) -> Node:
        return Node({"if": self.guard, "then": body})

    @property
    def node(self) -> Node:
        return self.applying(every(self.bodies))


Branches = dict[Hashable, _Branch]


def condition_findings(place: Place, tools: Tools) -> Iterator[Finding]:
    was, now = _branches(place.old, tools), _branches(place.new, tools)
    lost = {key: branch for key, branch in was.items() if key not in now}

    def link(branch: _Branch, old: list[Node], new: list[Node]) -> Link:
        rivals = [
            body
            for other in (*was.values(), *now.values())
            if branch.tag and other.tag and other.tag.name == branch.tag.name
            for body in other.bodies
        ]
        inner = place.inner(old, new, lambda context: context.without(rivals, [*old, *new]))
        return Link(Step(branch.applying, when=branch.when), inner)

    def meaning(branch: _Branch) -> set[Node]:
        return {tools.twins[body] for body in branch.bodies}

    for key, branch in now.items():
        if key in was:
            yield link(branch, was[key].bodies, branch.bodies)
        elif tag := _event_type(branch, place.old, place.old_context, was, tools):
            message = f"{shown(tag.value)} is now described"
            where = branch.bodies[0].location
            yield Edit(
                Rule.EVENT_TYPE_ADDED, message, after=branch.node, field=tag.name, location=where
            )
            yield Novelty(opposite(tag.node))
        elif same := [
            old_key
            for old_key, old in lost.items()
            if meaning(old) == meaning(branch)
            and not _event_type(old, place.new, place.new_context, now, tools)
        ]:
            old = lost.pop(same[0])
            message = f"a rule that applied when {old.when} now applies when {branch.when}"
            about = only_field([old.guard, branch.guard])
            yield Edit(Rule.CONDITION_CHANGED, message, old.node, branch.node, about)
        else:
            yield link(branch, [], branch.bodies)
    for branch in lost.values():
        if tag := _event_type(branch, place.new, place.new_context, now, tools):
            message = f"{shown(tag.value)} is no longer described"
            yield Edit(Rule.EVENT_TYPE_REMOVED, message, branch.node, field=tag.name)
        else:
            yield link(branch, branch.bodies, [])


def _event_type(
    branch: _Branch, other: View, context: Context, others: Branches, tools: Tools
) -> Tag | None:
    """The branch's tag, if it describes a kind of record of which the other side has not heard."""
    tag, fields = branch.tag, View(tuple(branch.bodies)).fields
    if tag is None or not fields or not tag.is_unknown_to(context, tools):
        return None
    selects = any(each.tag and each.tag.name == tag.name for each in others.values())
    if tag.name == "type":
        return tag if selects or fields.keys() == {"data"} else None
    return tag if selects and tag.name in other.required else None


def _branches(view: View, tools: Tools) -> Branches:
    branches: Branches = {}

    def add(key: Hashable, body: Node, guard: Node, when: str, tag: Tag | None = None) -> None:
        branches.setdefault(key, _Branch(guard, when, tag)).bodies.append(body)

    for part in view.parts:
        keywords = part.keywords
        for name, body in keywords.get("dependentSchemas", {}).items():
            add(name, body, Node({"required": [name]}), f"{name} is present")
        if "then" in keywords:
            guard = keywords["if"]
            # One branch for each value, so that it is the same whether values share an `if` or not.
            tags = _tags(View((guard,)), view)
            for tag in tags:
                when = f"{tag.name} is {shown(tag.value)}"
                add((tag.name, value_key(tag.value)), keywords["then"], tag.node, when, tag)
            if not tags:
                add((tools.twins[guard], True), keywords["then"], guard, condition(guard))
        if "else" in keywords:
            guard = keywords["if"]
            when = f"not ({condition(guard)})"
            add((tools.twins[guard], False), keywords["else"], opposite(guard), when)
    return branches


def _tags(guard: View, around: View) -> list[Tag]:
    """The values for which the guard holds, if it only tests one field that is surely there."""
    if (
        len(guard.fields) != 1
        or not guard.tags
        or guard.keywords - {"type", "required", "properties"}
    ):
        return []
    [(name, values)] = guard.tags.items()
    if guard.required.keys() - {name} or name not in guard.required | around.required:
        return []
    return [Tag(name, value) for value in values.values()]
