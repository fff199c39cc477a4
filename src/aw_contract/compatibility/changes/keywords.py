"""Changes to the constraints on one value, its parts and branches aside."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import partial

from aw_contract.compatibility.changes.edits import Edit
from aw_contract.compatibility.changes.views import Position, Values, View, names_in
from aw_contract.compatibility.changes.wording import listed, shown, types, written
from aw_contract.compatibility.graph import Node, every, opposite

# What each group of keywords is called in a rule's id. A limit is tightened or loosened.
_LIMITS: dict[tuple[str, ...], str] = {
    ("minimum", "exclusiveMinimum"): "bound",
    ("maximum", "exclusiveMaximum"): "bound",
    ("minLength",): "length",
    ("maxLength",): "length",
    ("minItems", "minProperties"): "size",
    ("maxItems", "maxProperties"): "size",
}
_OTHERS = {
    ("multipleOf",): "multiple",
    ("pattern",): "pattern",
    ("uniqueItems",): "uniqueness",
    ("contains", "minContains", "maxContains"): "contains",
    ("not",): "negation",
}
_DEPENDENCIES = ("dependentRequired", "dependencies")
_ANNOTATIONS = {"x-projects-from": "projection-changed", "format": "format-changed"}


def type_edits(old: View, new: View) -> Iterator[Edit]:
    if old.kinds == new.kinds:
        return
    was, now = (
        frozenset(kind for kind in view.kinds if view.allows(Node({"type": frozenset({kind})})))
        for view in (old, new)
    )
    before, after = Node({"type": was}), Node({"type": now})
    # A list of values has its own rules, and implies a type.
    lost, gained = was - now and new.values is None, now - was and old.values is None
    edit = partial(Edit, written=[("type",)])
    if not now:
        yield edit("value-forbidden", "is now forbidden", after=after)
    elif not was:
        yield edit("value-allowed", "is no longer forbidden", before)
    elif any(view.of(*view.candidates).kinds != view.kinds for view in (old, new)):
        # A branch may allow less than the view does, so only the limits are certain.
        if lost:
            yield edit("type-narrowed", f"is now limited to {types(now)}", after=after)
        if gained:
            yield edit("type-widened", f"is no longer limited to {types(was)}", before)
    elif lost or gained:
        rule = "type-changed" if now - was else "type-narrowed"
        message = f"type was {types(was)}, is {types(now)}"
        yield edit(rule if was - now else "type-widened", message, before, after)


def value_edits(old: View, new: View) -> Iterator[Edit]:
    was, now = old.values, new.values
    edit = partial(Edit, written=[("enum",), ("const",), ("type",)])
    if was is None and now:
        only = Node({"enum": [*now.values()]})
        yield edit("enum-narrowed", f"is now limited to {listed(now.values())}", after=only)
    elif was and now is None:
        only = Node({"enum": [*was.values()]})
        yield edit("enum-widened", f"is no longer limited to {listed(was.values())}", only)
    elif was and now and was.keys() != now.keys():
        lost, gained = [was[k] for k in was if k not in now], [now[k] for k in now if k not in was]
        before, after = (opposite(Node({"enum": values})) for values in (gained, lost))
        if len(was) == len(now) == 1:
            yield edit("const-changed", f"was {listed(lost)}, is {listed(gained)}", before, after)
        else:
            yield edit("enum-narrowed", f"no longer lists {listed(lost)}", after=after)
            members = [*(("enum", value) for value in gained[:1]), ("type",)]
            yield Edit("enum-widened", f"now also lists {listed(gained)}", before, written=members)


def keyword_edits(old: View, new: View) -> Iterator[Edit]:
    """The changes to the other constraints. A record will show which way each goes."""

    def demands(view: View, keywords: tuple[str, ...]) -> dict[Hashable, Node]:
        owners = (part.keywords for part in view.parts if part.keywords.keys() & keywords)
        nodes = (Node({k: own[k] for k in keywords if k in own}) for own in owners)
        return {view.meaning(node): node for node in nodes if not view.truth(node)}

    for keywords, name in (_LIMITS | _OTHERS).items():
        was, now = demands(old, keywords), demands(new, keywords)
        lost, gained = [was[k] for k in was if k not in now], [now[k] for k in now if k not in was]
        if lost or gained:
            message = _was_is(map(written, lost), map(written, gained))
            # The keywords that NEW has come first, since they have a line.
            edit = partial(Edit, written=[(k,) for node in gained + lost for k in node.keywords])
            if keywords in _LIMITS:
                yield edit(f"{name}-tightened", message, after=every(gained))
                yield edit(f"{name}-loosened", message, every(lost))
            else:
                yield edit(f"{name}-changed", message, every(lost), every(gained))
    unions = [" and ".join(sorted(view.keywords & {"anyOf", "oneOf"})) for view in (old, new)]
    if all(unions) and unions[0] != unions[1]:
        yield Edit("union-changed", " became ".join(unions), old.node, new.node)


def required_edits(position: Position) -> Iterator[Edit]:
    old, new = position.old, position.new
    rule = "dependency" if old.case and old.case.is_other and not old.case.values else "required"
    names = (name for name in names_in(position.parts, "required") if not old.assumes(name))
    changed = [name for name in names if old.requires(name) != new.requires(name)]
    # Requiring one field can, through an untouched dependency, require another.
    edited = names_in(position.differing_parts, "required")
    for name in [name for name in changed if name in edited] or changed:
        spelt = [(keyword, old.case.name, name) for keyword in _DEPENDENCIES if old.case]
        edit = partial(Edit, field=name, written=[*spelt, ("required", name)])
        if new.requires(name):
            yield edit(f"{rule}-added", "is now required", after=Node({"required": [name]}))
        else:
            yield edit(f"{rule}-removed", "is no longer required", Node({"required": [name]}))


def annotation_edits(position: Position) -> Iterator[Edit]:
    """The changes to annotations, other than a move into a branch or out of one."""
    was, now, outer = position.old, position.new, position.outer
    known = annotations_of(outer.old.parts + outer.new.parts if outer else ())
    lost = annotations_of(was.parts) - annotations_of(now.possible_parts) - known
    gained = annotations_of(now.parts) - annotations_of(was.possible_parts) - known
    changed = {key for key, _ in lost | gained}
    for key in sorted(changed & _ANNOTATIONS.keys()):
        values = ([p.annotations[key] for p in v.parts if key in p.annotations] for v in (was, now))
        quoted = ({f"{key} {shown(value)}": None for value in side} for side in values)
        yield Edit(_ANNOTATIONS[key], _was_is(*quoted), written=[(key,)])
    if "deprecated" in changed and was.is_deprecated != now.is_deprecated:
        changed.remove("deprecated")
        message = "is now deprecated" if now.is_deprecated else "is no longer deprecated"
        yield Edit("annotation-changed", message, written=[("deprecated",)])
    before, after = map(_deprecated_values, (was, now)) if outer is None else ({}, {})
    for state, own, other in (("now", after, before), ("no longer", before, after)):
        if members := [own[k] for k in own if k not in other and k in now.named_values]:
            message = f"the value {listed(members)} is {state} deprecated"
            yield Edit("annotation-changed", message, written=[("deprecated",)])
    if reworded := sorted(changed - _ANNOTATIONS.keys()):
        message = f"{', '.join(reworded)} changed"
        yield Edit("annotation-changed", message, written=[(key,) for key in reworded])


def _deprecated_values(view: View) -> Values:
    """The values that a deprecated member of a union lists."""
    members = (view.of(part) for part in view.possible_parts if part not in view.parts)
    return {k: v for each in members if each.is_deprecated for k, v in each.named_values.items()}


def annotations_of(nodes: Iterable[Node]) -> set[tuple[str, Hashable]]:
    return {each for node in nodes for each in node.wording}


def _was_is(before: Iterable[str], after: Iterable[str]) -> str:
    was, now = " and ".join(before), " and ".join(after)
    return f"{was} became {now}" if was and now else f"gained {now}" if now else f"lost {was}"
