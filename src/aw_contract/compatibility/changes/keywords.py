"""Changes to the constraints on one value, its parts and branches aside."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from aw_contract.compatibility.changes.edits import Edit, Rule
from aw_contract.compatibility.changes.views import View
from aw_contract.compatibility.changes.wording import listed, shown, types, written
from aw_contract.compatibility.graph import ANYTHING, Node, every, opposite
from aw_contract.compatibility.values import NUMBERS, value_key

Twins = Mapping[Node, Node]

_BOUND = (Rule.BOUND_TIGHTENED, Rule.BOUND_LOOSENED)
_LENGTH = (Rule.LENGTH_TIGHTENED, Rule.LENGTH_LOOSENED)
_SIZE = (Rule.SIZE_TIGHTENED, Rule.SIZE_LOOSENED)
# The kinds that a limit is about, its keywords with the stricter last, and its rules.
_LIMITS = (
    (NUMBERS, ("minimum", "exclusiveMinimum"), _BOUND),
    (NUMBERS, ("maximum", "exclusiveMaximum"), _BOUND),
    ({"string"}, ("minLength",), _LENGTH),
    ({"string"}, ("maxLength",), _LENGTH),
    ({"array"}, ("minItems",), _SIZE),
    ({"array"}, ("maxItems",), _SIZE),
    ({"object"}, ("minProperties",), _SIZE),
    ({"object"}, ("maxProperties",), _SIZE),
)
_SETTINGS = (
    (NUMBERS, "multipleOf", Rule.MULTIPLE_CHANGED),
    ({"string"}, "pattern", Rule.PATTERN_CHANGED),
    ({"array"}, "uniqueItems", Rule.UNIQUENESS_CHANGED),
)
_CONTAINS = ("contains", "minContains", "maxContains")
_ANNOTATIONS = {"x-projects-from": Rule.PROJECTION_CHANGED, "format": Rule.FORMAT_CHANGED}


def keyword_edits(old: View, new: View, twins: Twins) -> Iterator[Edit]:
    # What a schema says of a type that the other side refuses is covered by the change of type.
    shared = old.kinds & new.kinds
    yield from _type(old, new)
    yield from _values(old, new)
    for kinds, keywords, rules in _LIMITS:
        if shared & kinds:
            yield from _limit(old, new, keywords, *rules)
    for kinds, keyword, rule in _SETTINGS:
        if shared & kinds:
            yield from _setting(old, new, keyword, rule)
    if "object" in shared:
        yield from _presence(old, new)
    if "array" in shared:
        yield from _contains(old, new, twins)
    yield from _negations(old, new, twins)
    yield from _annotations(old, new)


def _type(old: View, new: View) -> Iterator[Edit]:
    lost, gained = old.kinds - new.kinds, new.kinds - old.kinds
    # A list of values has its own rules, and implies a type.
    if (lost and new.values is None) or (gained and old.values is None):
        rule = (
            Rule.TYPE_WIDENED if not lost else Rule.TYPE_CHANGED if gained else Rule.TYPE_NARROWED
        )
        message = f"type was {types(old.kinds)}, is {types(new.kinds)}"
        if types(old.kinds) == types(new.kinds):
            message = "draft 4 and later drafts differ on whether 1.0 is an integer"
        yield Edit(rule, message, Node({"type": old.kinds}), Node({"type": new.kinds}))


def _values(old: View, new: View) -> Iterator[Edit]:
    was, now = old.values, new.values
    sides = [ANYTHING if v is None else Node({"enum": list(v.values())}) for v in (was, now)]

    def edit(rule: Rule, message: str) -> Edit:
        return Edit(rule, message, sides[0], sides[1])

    if was is None and now is not None:
        yield edit(Rule.ENUM_NARROWED, f"now allows only {listed(now.values())}")
    elif was is not None and now is None:
        yield edit(Rule.ENUM_WIDENED, f"is no longer limited to {listed(was.values())}")
    elif was is None or now is None or was.keys() == now.keys():
        return
    elif len(was) == len(now) == 1:
        yield edit(Rule.CONST_CHANGED, f"was {listed(was.values())}, is {listed(now.values())}")
    else:
        if lost := [was[key] for key in was if key not in now]:
            message = f"no longer allows {listed(lost)}"
            yield Edit(Rule.ENUM_NARROWED, message, after=sides[1])
        if gained := [now[key] for key in now if key not in was]:
            yield Edit(Rule.ENUM_WIDENED, f"now also allows {listed(gained)}", before=sides[0])


def _limit(
    old: View, new: View, keywords: tuple[str, ...], tightened: Rule, loosened: Rule
) -> Iterator[Edit]:
    sign = 1 if keywords[0].startswith("min") else -1
    is_count = tightened is not Rule.BOUND_TIGHTENED

    def strictest(view: View) -> tuple[tuple[float, int], dict[str, Any]]:
        limits = [
            ((sign * value, rank), {keyword: value})
            for rank, keyword in enumerate(keywords)
            for value in view.all(keyword)
        ]
        unlimited = (0 if is_count and sign == 1 else -float("inf"), 0)
        return max([(unlimited, {}), *limits], key=lambda limit: limit[0])

    (was, before), (now, after) = strictest(old), strictest(new)
    if was != now:
        message = _was_is(*([f"{k} {v}" for k, v in each.items()] for each in (before, after)))
        yield Edit(tightened if now > was else loosened, message, Node(before), Node(after))


def _setting(old: View, new: View, keyword: str, rule: Rule) -> Iterator[Edit]:
    was, now = ([each for each in view.all(keyword) if each] for view in (old, new))
    if set(was) != set(now):
        pairs = ((was, now), (now, was))
        message = _was_is(*([f"{keyword} {shown(v)}" for v in a if v not in b] for a, b in pairs))
        before, after = (every(Node({keyword: value}) for value in side) for side in (was, now))
        yield Edit(rule, message, before, after)


def _presence(old: View, new: View) -> Iterator[Edit]:
    for name in new.required | old.required:
        needed = Node({"required": [name]})
        if name not in old.required:
            yield Edit(Rule.REQUIRED_ADDED, "is now required", after=needed, field=name)
        elif name not in new.required:
            yield Edit(Rule.REQUIRED_REMOVED, "is no longer required", needed, field=name)
    was, now = _dependencies(old), _dependencies(new)
    for cause, name in now | was:
        needed = Node({"dependentRequired": {cause: [name]}})
        if (cause, name) not in was:
            message = f"is now required beside {cause}"
            yield Edit(Rule.DEPENDENCY_ADDED, message, after=needed, field=name)
        elif (cause, name) not in now:
            message = f"is no longer required beside {cause}"
            yield Edit(Rule.DEPENDENCY_REMOVED, message, needed, field=name)


def _dependencies(view: View) -> dict[tuple[str, str], None]:
    lists = view.by_name("dependentRequired")
    return dict.fromkeys((cause, name) for cause in lists for each in lists[cause] for name in each)


def _contains(old: View, new: View, twins: Twins) -> Iterator[Edit]:
    def demands(view: View) -> dict[tuple[Node, int, int | None], Node]:
        parts = (part.keywords for part in view.parts if "contains" in part.keywords)
        return {
            (twins[own["contains"]], own.get("minContains", 1), own.get("maxContains")): Node(
                {keyword: own[keyword] for keyword in _CONTAINS if keyword in own}
            )
            for own in parts
        }

    was, now = demands(old), demands(new)
    if was.keys() != now.keys():
        message = _was_is(*([written(node) for node in side.values()] for side in (was, now)))
        yield Edit(Rule.CONTAINS_CHANGED, message, every(was.values()), every(now.values()))


def _negations(old: View, new: View, twins: Twins) -> Iterator[Edit]:
    was, now = (dict.fromkeys(twins[node] for node in view.all("not")) for view in (old, new))
    lost, gained = [n for n in was if n not in now], [n for n in now if n not in was]
    if lost or gained:
        message = _was_is(*([f"not {written(node)}" for node in side] for side in (lost, gained)))
        before, after = (every(map(opposite, side)) for side in (lost, gained))
        yield Edit(Rule.NEGATION_CHANGED, message, before, after, only_field([*lost, *gained]))


def _annotations(old: View, new: View) -> Iterator[Edit]:
    was, now = _annotated(old), _annotated(new)
    reworded = []
    for key in now | was:
        before, after = was.get(key, []), now.get(key, [])
        if set(map(value_key, before)) == set(map(value_key, after)):
            continue
        if key in _ANNOTATIONS:
            message = _was_is(*([f"{key} {shown(v)}" for v in side] for side in (before, after)))
            yield Edit(_ANNOTATIONS[key], message)
        else:
            reworded.append(key)
    if reworded:
        yield Edit(Rule.ANNOTATION_CHANGED, f"{', '.join(reworded)} changed")


def _annotated(view: View) -> dict[str, list[Any]]:
    merged: dict[str, list[Any]] = {}
    for part in view.parts:
        for key, value in part.annotations.items():
            merged.setdefault(key, []).append(value)
    return merged


def only_field(nodes: list[Node]) -> str | None:
    """The field that the subschemas are about, if there is just one."""
    view = View(tuple(nodes))
    names = {*view.fields, *view.required}
    return names.pop() if len(names) == 1 else None


def _was_is(before: list[str], after: list[str]) -> str:
    was, now = " and ".join(before), " and ".join(after)
    return f"{was} became {now}" if was and now else f"gained {now}" if now else f"lost {was}"
