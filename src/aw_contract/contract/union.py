"""Restates the session's schema as a union on `type`, from which generators make payload types."""

from __future__ import annotations

import re

from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import other_rules, payloads

_OTHER_EVENT = "OtherEvent"
# The usual name of this type belongs to `otel.span_event`.
_NAMED_APART = {"otel.span": "OtelSpanRecordEvent"}
_ROOT_KEYWORDS = ("$schema", "$id", "title", "description", "examples", "allOf", "$defs")
_ANNOTATIONS = ("description", "examples", "deprecated")


def event_name(event_type: str) -> str:
    """What the union and the models call the events of one type."""
    if event_type in _NAMED_APART:
        return _NAMED_APART[event_type]
    words = re.split(r"[._]", event_type.removesuffix(".event"))
    return "".join(word[0].upper() + word[1:] for word in words).removesuffix("Event") + "Event"


def as_union(session: Schema) -> Schema:
    """A schema with the same verdicts: one whole object for each type, and one for the rest."""
    known = payloads(session)
    events = {
        event_name(kind): _known_event(session, kind, payload) for kind, payload in known.items()
    }
    events[_OTHER_EVENT] = _other_event(session, list(known))
    definitions = events | session["$defs"]
    rules = other_rules(session)
    return {
        "$schema": session["$schema"],
        "$id": f"{session['$id']}:union",
        "title": session["title"],
        "description": session["description"],
        "type": session["type"],
        "oneOf": [{"$ref": DEFINITION + name} for name in events],
        **({"allOf": rules} if rules else {}),
        "$defs": {name: _with_any_spelt(each) for name, each in definitions.items()},
    }


def _known_event(session: Schema, kind: str, payload: Schema) -> Schema:
    fields = session["properties"]
    # A payload's definition has its own description, and says that it is an object.
    data = _without(fields["data"], "description", "type") | payload
    chosen = {"type": fields["type"] | {"const": kind}, "data": data}
    return _event(session, f"A `{kind}` event.", chosen)


def _other_event(session: Schema, known: list[str]) -> Schema:
    # Said with `not` alone, the type is no `string` to a generator. As one, it would keep this
    # event in the union whatever a program compares `type` with.
    any_type = session["properties"]["type"]
    other_type = {
        "description": "Any string that is a legal type and that no other event has.",
        "not": {"anyOf": [{"enum": known}, {"not": _without(any_type, "description")}]},
    }
    description = "An event of a type that the contract does not describe."
    return _event(session, description, {"type": other_type})


def _event(session: Schema, description: str, chosen: Schema) -> Schema:
    # Generators copy a definition for each reference to it that has a description.
    shared = {
        name: _without(field, "description") if "$ref" in field else field
        for name, field in session["properties"].items()
    }
    envelope = _without(session, *_ROOT_KEYWORDS)
    return {"description": description} | envelope | {"properties": shared | chosen}


def _with_any_spelt(definition: Schema) -> Schema:
    """Generators take a field that has only a description for an object. It may be anything."""
    if "properties" not in definition:
        return definition
    fields = {
        name: field if _without(field, *_ANNOTATIONS) else field | {"anyOf": [{}]}
        for name, field in definition["properties"].items()
    }
    return definition | {"properties": fields}


def _without(node: Schema, *keywords: str) -> Schema:
    return {key: value for key, value in node.items() if key not in keywords}
