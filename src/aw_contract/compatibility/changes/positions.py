"""Compares the two schemas at one position in a record, and says where to look next."""

from __future__ import annotations

from collections.abc import Container, Iterator

from aw_contract.compatibility.changes import keywords
from aw_contract.compatibility.changes.branches import branch_changes
from aw_contract.compatibility.changes.edits import Edit, Link, Step
from aw_contract.compatibility.changes.names import field_edit
from aw_contract.compatibility.changes.views import (
    ADDITIONAL,
    UNEVALUATED,
    Position,
    names_in,
    under,
)
from aw_contract.compatibility.changes.wording import shown
from aw_contract.compatibility.graph import ANYTHING, Node
from aw_contract.compatibility.values import KINDS_OF_TYPE


def compare_at(position: Position) -> Iterator[Edit | Link]:
    if not position.differing_parts:
        return
    if position.outer is None:
        # All references to a definition lead to one position, once their annotations are compared.
        yield from keywords.annotation_edits(position)
        yield Link(Step(lambda node: node, written=[("$ref",)]), position.dereferenced())
        return
    yield from keywords.type_edits(position.old, position.new)
    yield from keywords.value_edits(position.old, position.new)
    # What one side says of a type that the other refuses is covered by the change of type.
    for name in ("object", "array", "string", "number"):
        if (typed := position.of_kinds(KINDS_OF_TYPE[name])) and not typed.is_unchanged:
            yield from keywords.annotation_edits(typed)
            yield from keywords.keyword_edits(typed.old, typed.new)
            branches, split = branch_changes(typed)
            if name == "object":
                yield from keywords.required_edits(typed)
                yield from _fields(typed, split)
            elif name == "array":
                yield from _items(typed)
            yield from branches


def _fields(position: Position, split: Container[str]) -> Iterator[Edit | Link]:
    """What branches say of a field in `split` is compared case by case instead."""
    affected = names_in(position.affected_parts, "properties")
    for name in names_in(position.differing_parts, "properties"):
        if name in affected and not position.old.assumes(name):
            yield from _field(position, name, name in split)
    for pattern in names_in(position.differing_parts, "patternProperties"):
        yield _patterned(position, pattern)
    yield _other_fields(position)
    step = Step(lambda node: Node({"propertyNames": node}), when="the value is a field's name")
    yield Link(step, position.inside(under("propertyNames")))


def _field(position: Position, name: str, is_split: bool) -> Iterator[Edit | Link]:
    old, new = position.old.of_field(name), position.new.of_field(name)
    step = Step(
        lambda node: Node({"properties": {name: node}}), name, written=[("properties", name)]
    )
    link = Link(step, Position(old, new, position.verbatim))
    if edit := field_edit(position, name, link):
        yield edit
    elif not is_split or position.unshared(old.nodes, new.nodes):
        yield link


def _patterned(position: Position, pattern: str) -> Link:
    def select(part: Node) -> list[Node]:
        own = part.keywords.get("patternProperties", {})
        return [own[pattern]] if pattern in own else [] if own else [*ADDITIONAL(part)]

    when = f"the name matches {shown(pattern)}"
    step = Step(lambda node: Node({"patternProperties": {pattern: node}}), "*", when)
    return Link(step, position.inside(select))


def _other_fields(position: Position) -> Edit | Link:
    """The fields that neither side names, or matches with a pattern."""

    def holding(node: Node) -> Node:
        naming = ("properties", "patternProperties")
        named = {each: dict.fromkeys(names_in(position.parts, each), ANYTHING) for each in naming}
        return Node(named | {"additionalProperties": node})

    inner = position.inside(ADDITIONAL, UNEVALUATED)
    written = [("additionalProperties",), ("unevaluatedProperties",)]
    if bool(inner.old.kinds) == bool(inner.new.kinds):
        return Link(Step(holding, "*", written=written), inner)
    rule, verb = ("object-closed", "refuses") if inner.old.kinds else ("object-opened", "allows")
    message = f"now {verb} fields that it does not describe"
    return Edit(rule, message, holding(inner.old.node), holding(inner.new.node), written=written)


def _items(position: Position) -> Iterator[Link]:
    prefixes = (part.keywords.get("prefixItems", ()) for part in position.parts)
    placed = max(map(len, prefixes), default=0)

    def link(index: int) -> Link:
        def holding(node: Node) -> Node:
            before = [ANYTHING] * index
            if index < placed:
                return Node({"prefixItems": [*before, node]})
            return Node({"prefixItems": before, "items": node})

        def select(part: Node) -> list[Node]:
            prefix: list[Node] = part.keywords.get("prefixItems", [])
            return prefix[index : index + 1] or [*part.children({"items"})]

        item = position.inside(select, under("unevaluatedItems"))
        token = str(index) if index < placed else "*"
        return Link(Step(holding, token, written=[("items",), ("prefixItems",)]), item)

    return map(link, range(placed + 1))
