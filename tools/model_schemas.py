"""Reduces a contract to what its model classes declare: names, types and descriptions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aw_contract.contract import Contract, load_contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import groups, payloads, standalone
from aw_contract.contract.union import event_name
from tools.doc_tables import meaning

_MAPPING_BASE = "aw_contract.models.mapping.MappingModel"
# Package 1.0.0 gave these as OtherEvent, so programs read their `data` as a dictionary.
_UNTYPED = {"otel.span"}


def class_schemas(contract: Contract) -> tuple[dict[str, Schema], list[str]]:
    """A schema of names and types for each class, and the names of the event classes."""
    record, session = contract.bundle("token-usage"), contract.bundle("session-event")
    definitions = record["$defs"] | session["$defs"]
    objects = {name: each for name, each in definitions.items() if _is_class(each)}
    objects = {record["title"]: record, session["title"]: session} | objects
    classes = {name: _as_class(each, definitions) for name, each in objects.items()}
    for name in _once_dictionaries(session) & classes.keys():
        if hidden := classes[name]["properties"].keys() & set(dir(Mapping)):
            raise SystemExit(f"{name} is read as a dictionary, so it cannot declare {min(hidden)}")
        classes[name]["customBasePath"] = _MAPPING_BASE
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


def _once_dictionaries(session: Schema) -> set[str]:
    """The new definitions of the event types whose `data` was a dictionary under 1.0.0."""
    first = load_contract("1.0.0").bundle("session-event")
    typed = payloads(first)
    added = {kind: each for kind, each in payloads(session).items() if kind not in typed}
    for kind, payload in added.items():
        if payload["$ref"].removeprefix(DEFINITION) in first["$defs"]:
            raise SystemExit(f"{kind} was read as a dictionary, so it needs a payload of its own")
    reached = standalone({"anyOf": list(added.values())}, session)
    return set(reached["$defs"]) - set(first["$defs"])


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
