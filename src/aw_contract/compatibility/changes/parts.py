"""Pairs the fields and items of the old schema with those of the new."""

from __future__ import annotations

from collections.abc import Iterator

from aw_contract.compatibility.changes.edits import Edit, Rule, Step
from aw_contract.compatibility.changes.places import Finding, Link, Novelty, Place, Tools
from aw_contract.compatibility.changes.views import View, applying_to
from aw_contract.compatibility.changes.wording import shown, types
from aw_contract.compatibility.graph import ANYTHING, NOTHING, Node

_OTHER_FIELDS = ("additionalProperties", "unevaluatedProperties")
_ITEMS = ("prefixItems", "items", "unevaluatedItems", "contains")


def part_findings(place: Place, tools: Tools) -> Iterator[Finding]:
    shared = place.old.kinds & place.new.kinds
    if "object" in shared:
        was, now = place.old.fields, place.new.fields
        for name in now | was:
            if not tools.are_untouched(was.get(name, ()), now.get(name, ())):
                yield from _field(place, name, tools)
        yield from _unnamed_fields(place)
    if "array" in shared:
        yield from _items(place)


def _field(place: Place, name: str, tools: Tools) -> Iterator[Finding]:
    def holding(node: Node) -> Node:
        return Node({"properties": {name: node}})

    def applying(view: View) -> list[Node]:
        return view.fields.get(name) or [
            node for part in view.parts for node in applying_to(part, name, tools.patterns)
        ]

    inner = place.inner(
        applying(place.old), applying(place.new), lambda c: c.of_field(name, tools.patterns)
    )
    old, new = inner.old, inner.new
    sides = holding(old.node), holding(new.node)
    if new.kinds and not place.old_context.knows_field(name, tools.patterns):
        word = "field" if name in place.new.required else "optional field"
        yield Edit(Rule.FIELD_ADDED, f"new {word}: {types(new.kinds)}", *sides, name, new.location)
        yield Novelty(holding(NOTHING))
    elif old.kinds and not place.new_context.knows_field(name, tools.patterns):
        yield Edit(Rule.FIELD_REMOVED, "is no longer described", *sides, name, old.location)
    else:
        yield Link(Step(holding, name), inner)


def _unnamed_fields(place: Place) -> Iterator[Finding]:
    old, new = place.old, place.new
    was, now = old.by_name("patternProperties"), new.by_name("patternProperties")
    for pattern in now | was:
        yield _patterned(
            place, pattern, was.get(pattern, old.other_fields), now.get(pattern, new.other_fields)
        )

    def others(node: Node) -> Node:
        named = dict.fromkeys(old.fields | new.fields, ANYTHING)
        patterned = dict.fromkeys(was | now, ANYTHING)
        return Node({"properties": named, "patternProperties": patterned, _OTHER_FIELDS[0]: node})

    inner = place.inner(old.other_fields, new.other_fields, lambda c: c.inside(*_OTHER_FIELDS))
    sides = others(inner.old.node), others(inner.new.node)
    if inner.old.kinds and not inner.new.kinds:
        yield Edit(Rule.OBJECT_CLOSED, "now refuses fields that it does not describe", *sides)
    elif inner.new.kinds and not inner.old.kinds:
        yield Edit(Rule.OBJECT_OPENED, "now allows fields that it does not describe", *sides)
    elif old.other_fields or new.other_fields:
        yield Link(Step(others, "*"), inner)
    if "propertyNames" in old.keywords | new.keywords:
        step = Step(lambda node: Node({"propertyNames": node}), when="the value is a field's name")
        names = [view.all("propertyNames") for view in (old, new)]
        yield Link(step, place.inner(names[0], names[1], lambda c: c.inside("propertyNames")))


def _patterned(place: Place, pattern: str, old: list[Node], new: list[Node]) -> Link:
    when = f"the name matches {shown(pattern)}"
    step = Step(lambda node: Node({"patternProperties": {pattern: node}}), "*", when)
    inside = ("properties", "patternProperties", *_OTHER_FIELDS)
    return Link(step, place.inner(old, new, lambda context: context.inside(*inside)))


def _items(place: Place) -> Iterator[Link]:
    views = (place.old, place.new)
    placed = max((len(prefix) for view in views for prefix in view.all("prefixItems")), default=0)

    def link(index: int) -> Link:
        def holding(node: Node) -> Node:
            before = [ANYTHING] * index
            if index < placed:
                return Node({"prefixItems": [*before, node]})
            return Node({"prefixItems": before, "items": node} if before else {"items": node})

        old, new = (_at(view, index) for view in views)
        step = Step(holding, str(index) if index < placed else "*")
        return Link(step, place.inner(old, new, lambda context: context.inside(*_ITEMS)))

    if any(view.keywords.intersection(_ITEMS) for view in views):
        yield from map(link, range(placed + 1))


def _at(view: View, index: int) -> list[Node]:
    found: list[Node] = []
    for part in view.parts:
        prefix = part.keywords.get("prefixItems", [])
        found += prefix[index : index + 1] or part.children(frozenset({"items"}))
    return found or view.all("unevaluatedItems")
