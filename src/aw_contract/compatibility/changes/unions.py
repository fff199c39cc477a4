"""Pairs the members of the old schema's unions with those of the new."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import zip_longest

from aw_contract.compatibility.changes.conditions import Tag
from aw_contract.compatibility.changes.edits import Edit, Rule, Step
from aw_contract.compatibility.changes.places import (
    Alternatives,
    Finding,
    Link,
    Novelty,
    Place,
    Tools,
)
from aw_contract.compatibility.changes.views import Union, View
from aw_contract.compatibility.changes.wording import condition, shape, written
from aw_contract.compatibility.graph import Node, opposite


def unwrapped(place: Place) -> tuple[Place, list[Edit]]:
    """Where one side is only a union and the other has none, its likest member stands for it."""
    for wrapped, plain in ((place.new, place.old), (place.old, place.new)):
        if len(wrapped.unions) != 1 or plain.unions or not plain.keywords:
            continue
        if not plain.keywords.isdisjoint({"anyOf", "oneOf"}):
            continue
        [union] = wrapped.unions
        likest = max(union.views, key=lambda view: _likeness(view, plain))
        if wrapped.keywords - {"type", union.keyword} or not _likeness(likest, plain):
            continue
        merged = View((*wrapped.nodes, *likest.nodes), (*wrapped.settled, union))
        others = [view.node for view in union.views if view is not likest]
        if wrapped is place.new:
            return replace(place, new=merged), [_added(each) for each in others]
        return replace(place, old=merged), [_removed(each) for each in others]
    return place, []


def union_findings(place: Place, tools: Tools) -> Iterator[Finding]:
    was, now = list(place.old.unions), []
    for union in place.new.unions:
        members = {tools.twins[member] for member in union.members}
        same = [old for old in was if members == {tools.twins[each] for each in old.members}]
        if same:
            was.remove(same[0])
            yield from _members(place, same[0], union, tools)
        else:
            now.append(union)
    for old, new in zip_longest(was, now):
        if old and new:
            yield from _members(place, old, new, tools)
        elif new:
            yield Edit(Rule.UNION_CHANGED, f"gained {written(new.node)}", after=new.node)
        else:
            yield Edit(Rule.UNION_CHANGED, f"lost {written(old.node)}", old.node)


def _members(place: Place, old: Union, new: Union, tools: Tools) -> Iterator[Finding]:
    if old.keyword != new.keyword:
        yield Edit(Rule.UNION_CHANGED, f"{old.keyword} became {new.keyword}", old.node, new.node)
    partners = _partners(old, new, tools)
    compared: list[tuple[Node, Place | None]] = []
    for at, member in enumerate(old.members):
        if at in partners:
            link = _link(place, old, new, at, partners[at])
            yield link
            compared.append((member, link.place))
        else:
            yield _removed(member)
            compared.append((member, None))
    yield Alternatives(tuple(compared))
    for at, view in enumerate(new.views):
        if at in partners.values():
            continue
        yield _added(view.node)
        # A new kind of event takes records from a catch-all member, if there is one.
        for name, values in view.tags.items():
            if any(name in other.tags for other in old.views):
                tags = (Tag(name, value) for value in values.values())
                unknown = (tag for tag in tags if tag.is_unknown_to(place.old_context, tools))
                yield from (Novelty(opposite(tag.node)) for tag in unknown)


def _link(place: Place, old: Union, new: Union, old_at: int, new_at: int) -> Link:
    chosen = old.members[old_at], new.members[new_at]
    rivals = old.members + new.members
    inner = place.inner(chosen[:1], chosen[1:], lambda context: context.without(rivals, chosen))
    either = Node({"anyOf": list(chosen)})
    tags = [Tag(n, *v.values()) for n, v in new.views[new_at].tags.items() if len(v) == 1]
    when = condition(tags[0].node) if tags else None
    return Link(Step(lambda node: Node({"if": either, "then": node}), None, when, True), inner)


def _partners(old: Union, new: Union, tools: Tools) -> dict[int, int]:
    """Which new member each old one became: its twin, or else the likest that is left."""
    partners: dict[int, int] = {}
    free = dict(enumerate(tools.twins[member] for member in new.members))
    for at, member in enumerate(old.members):
        twins = [to for to, twin in free.items() if twin is tools.twins[member]]
        if twins:
            partners[at] = twins[0]
            del free[twins[0]]
    left = [at for at in range(len(old.members)) if at not in partners]
    scores = [(-_likeness(old.views[at], new.views[to]), at, to) for at in left for to in free]
    for score, at, to in sorted(scores):
        if score and at not in partners and to in free:
            partners[at] = to
            del free[to]
    return partners


def _likeness(one: View, other: View) -> float:
    shared_tags = [name for name in one.tags if name in other.tags]
    agreeing = sum(not one.tags[name].keys().isdisjoint(other.tags[name]) for name in shared_tags)
    if one.kinds.isdisjoint(other.kinds) or (shared_tags and not agreeing):
        return 0
    first, second = _traits(one), _traits(other)
    return agreeing + len(first & second) / len(first | second)


def _traits(view: View) -> set[Hashable]:
    names = {("field", name) for name in (*view.fields, *view.required)}
    said = {(name, k) for name, nodes in view.fields.items() for k in View(tuple(nodes)).keywords}
    return {"alike", view.kinds, *view.keywords, *names, *said, *(view.values or ())}


def _added(member: Node) -> Edit:
    return Edit(Rule.ALTERNATIVE_ADDED, f"new alternative: {shape(member)}", opposite(member))


def _removed(member: Node) -> Edit:
    message = f"lost the alternative {shape(member)}"
    return Edit(Rule.ALTERNATIVE_REMOVED, message, after=opposite(member))
