"""Recognises the fields and event types that only one side describes."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from aw_contract.compatibility.changes.edits import Edit, Link
from aw_contract.compatibility.changes.views import Position, View, names_in
from aw_contract.compatibility.changes.wording import case_step, shown, types
from aw_contract.compatibility.graph import ANYTHING, NOTHING, Node, every
from aw_contract.compatibility.solving.cases import FieldCase

_WAS_DEPRECATED = "; it was deprecated"


def field_edit(position: Position, name: str, link: Link) -> Edit | None:
    old, new, inner, holding = position.old, position.new, link.position, link.step.everywhere
    before, after = _description(inner.old), _description(inner.new)
    was, now = old.descriptions(name), new.descriptions(name)
    had, has = (any(old.of(node).allows(ANYTHING) for node in side) for side in (was, now))
    message = "now accepts no value" if now else "is no longer described"
    message += _WAS_DEPRECATED * old.of(*was).is_deprecated
    edit = Edit("field-removed", message, holding(before), holding(after), name)
    edit = replace(edit, location=inner.location, written=link.step.written)
    if has and not was and name not in names_in(old.possible_parts, "required"):
        word = "field" if new.requires(name) else "optional field"
        remark = ", already deprecated" * new.of(*now).is_deprecated
        message = f"new {word}: {types(new.of(after).kinds)}{remark}"
        edit = replace(edit, rule="field-added", message=message, unused=holding(NOTHING))
        return replace(edit, is_tentative=name not in new.fields)
    if had and not has and not (before.accepts_all and new.requires(name)):
        return replace(edit, is_tentative=name not in old.fields)
    return None


def _description(view: View) -> Node:
    return view.node if view.nodes or not view.candidates else Node({"anyOf": view.candidates})


def event_edit(
    position: Position, case: FieldCase, cases: list[FieldCase], is_new: bool
) -> Edit | None:
    """The edit for a kind of record that one side names and the other does not, if it is one."""
    own, other = (position.new, position.old) if is_new else (position.old, position.new)
    is_type = position.is_top and case.name == "type"
    if not own.given(case).kinds or not (is_type or own.requires(case.name)):
        return None
    payload = _payload(own, case, cases)
    if not other.given(case).kinds:
        is_event = is_type or bool(payload)
    else:
        has_events = bool(payload and other.of_field(case.name).named_values)
        # If the other side has rules that apply in this case, it only stopped listing the value.
        is_kept = not is_new and _payload(other, case, cases)
        is_event = (has_events and not is_kept) or (is_type and payload == {"data"})
    if not is_event:
        return None
    branch = every(part for part in own.given(case).parts if part not in own.parts)
    unused, described = map(case_step(case).everywhere, (NOTHING, branch))
    value, where = shown(case.values[0]), position.given(case).location
    if is_new:
        message = f"{value} is now described"
        return Edit("event-type-added", message, unused, described, case.name, where, unused)
    is_deprecated = own.of(branch, *own.given(case).of_field("data").nodes).is_deprecated
    message = f"{value} is no longer described{_WAS_DEPRECATED * is_deprecated}"
    return Edit("event-type-removed", message, described, unused, case.name, where)


def _payload(view: View, case: FieldCase, cases: list[FieldCase]) -> set[str]:
    """The fields of which this case says more than every case does, if only by saying it again."""

    def said(narrowed: View) -> Counter[tuple[str, Node | None]]:
        own, canonical = narrowed.possible_parts, view.search.formulas.canonical
        fields = (each for part in own for each in part.keywords.get("properties", {}).items())
        needed = ((name, None) for name in names_in(own, "required"))
        return Counter([*{*needed}, *((name, canonical[node]) for name, node in fields)])

    here, possible = said(view.given(case)), (v for v in map(view.given, cases) if v.kinds)
    differences = ({name for name, _ in here - said(each)} - {case.name} for each in possible)
    return next(filter(None, differences), set())
