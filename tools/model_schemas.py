"""Reduces a contract to what its model classes declare: names, types and descriptions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aw_contract.contract import Contract, load_contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import groups, payloads, properties, standalone
from aw_contract.contract.union import event_name
from tools.doc_tables import meaning

# Package 1.0.0 gave these as OtherEvent, so programs read their `data` as a dictionary.
_UNTYPED = {"otel.span"}


def class_schemas(contract: Contract) -> tuple[dict[str, Schema], list[str]]:
    """A schema of names and types for each class, and the names of the event classes."""
    record, session = contract.bundle("token-usage"), contract.bundle("session-event")
    definitions = record["$defs"] | session["$defs"]
    objects = {name: each for name, each in definitions.items() if _is_class(each)}
    objects = {record["title"]: record, session["title"]: session} | objects
    classes = {name: _as_class(each, definitions) for name, each in objects.items()}
    # Each event's class gives `data` its own type.
    del classes[session["title"]]["properties"]["data"]["type"]
    typed = {kind: each for kind, each in payloads(session).items() if kind not in _UNTYPED}
    events = {
        event_name(kind): {
            "description": f"A `{kind}` event.",
            "allOf": [{"$ref": DEFINITION + session["title"]}],
            "type": "object",
            "required": ["type", "data"],
            "properties": {"type": {"type": "string", "enum": [kind]}, "data": payload},
        }
        for kind, payload in typed.items()
    }
    if len(classes | events) != len(classes) + len(typed):
        raise SystemExit(
            "an event type has another class's name; name it apart in contract/union.py"
        )
    return classes | events, list(events)


def mapping_classes(contract: Contract) -> set[str]:
    """Those that can also be read as dictionaries. A group of fields is never read by itself."""
    session = contract.bundle("session-event")
    objects = {name: each for name, each in session["$defs"].items() if _is_class(each)}
    included = {group["$ref"] for each in objects.values() for group in groups(each, session)}
    names = {
        e for e in _once_dictionaries(session) & objects.keys() if DEFINITION + e not in included
    }
    for name in names:
        if hidden := properties(objects[name], session).keys() & set(dir(Mapping)):
            raise SystemExit(f"{name} is read as a dictionary, so it cannot declare {min(hidden)}")
    return names


def _once_dictionaries(session: Schema) -> set[str]:
    """The definitions of what an earlier contract's models gave as a dictionary."""
    first = load_contract("1.0.0").bundle("session-event")
    typed = payloads(first)
    added = {kind: each for kind, each in payloads(session).items() if kind not in typed}
    for kind, payload in added.items():
        if payload["$ref"].removeprefix(DEFINITION) in first["$defs"]:
            raise SystemExit(f"{kind} was read as a dictionary, so it needs a payload of its own")
    reached = standalone({"anyOf": list(added.values())}, session)
    # Each later definition describes a new type, or an object that was left free.
    later = set(session["$defs"]) - set(load_contract("1.1.0").bundle("session-event")["$defs"])
    return (set(reached["$defs"]) | later) - set(first["$defs"])


def _is_class(definition: Schema) -> bool:
    return definition.get("type") == "object"


def _as_class(node: Schema, definitions: Schema) -> Schema:
    bases = [{"$ref": group["$ref"]} for group in groups(node, {"$defs": definitions})]
    fields = node.get("properties", {})
    return {
        "type": "object",
        "description": node["description"],
        "required": node.get("required", []),
        "properties": {
            name: _as_type(field, definitions) | {"description": meaning(field)}
            for name, field in fields.items()
        },
        **({"allOf": bases} if bases else {}),
    }


def _as_type(node: Schema, definitions: Schema) -> Schema:
    """Only the type. The base class applies the constraints."""
    if "$ref" in node:
        target = definitions[node["$ref"].removeprefix(DEFINITION)]
        return {"$ref": node["$ref"]} if _is_class(target) else _as_type(target, definitions)
    if "anyOf" in node:
        options = [_as_type(option, definitions) for option in node["anyOf"]]
        # A value that two classes accept belongs to the first, however its numbers are spelt.
        has_rivals = sum("$ref" in option for option in options) > 1
        return {"anyOf": options} | ({"union_mode": "left_to_right"} if has_rivals else {})
    if "type" not in node:
        return {}
    kinds = node["type"] if isinstance(node["type"], list) else [node["type"]]
    # A whole number must come back as it was written, without a fraction.
    kinds = ["integer", *kinds] if "number" in kinds else kinds
    options = [_as_one_type(kind, node, definitions) for kind in kinds]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _as_one_type(kind: str, node: Schema, definitions: Schema) -> Schema:
    result: dict[str, Any] = {"type": kind}
    values = node.get("enum", [node["const"]] if "const" in node else [])
    if kind == "string" and values:
        result["enum"] = [value for value in values if value is not None]
    for key in {"array": ["items"], "object": ["additionalProperties"]}.get(kind, []):
        if key in node:
            result[key] = _as_type(node[key], definitions)
    return result
