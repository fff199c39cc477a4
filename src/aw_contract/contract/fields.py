"""Looks things up in a bundle."""

from __future__ import annotations

import re
from typing import Any

from aw_contract.contract.bundling import DEFINITION, Schema


def resolve(node: Schema, bundle: Schema) -> Schema:
    """The definition that `node` refers to, directly or as the first such option of a union."""
    reference = next(
        (each["$ref"] for each in (node, *node.get("anyOf", ())) if "$ref" in each), ""
    )
    return bundle["$defs"][reference.removeprefix(DEFINITION)] if reference else node


def properties(node: Schema, bundle: Schema) -> dict[str, Schema]:
    """An object's declared fields, its own first and then those of the groups that it includes."""
    node = resolve(node, bundle)
    fields = dict(node.get("properties", {}))
    for group in groups(node, bundle):
        fields |= {k: v for k, v in properties(group, bundle).items() if k not in fields}
    return fields


def groups(node: Schema, bundle: Schema) -> list[Schema]:
    """The references to the objects whose fields `node` includes."""
    return [entry for entry in node.get("allOf", ()) if _refers_to_object(entry, bundle)]


def payloads(session: Schema) -> dict[str, Schema]:
    """The reference to each known event type's payload."""
    found: dict[str, Schema] = {}
    for entry in session["allOf"]:
        match entry:
            case {
                "if": {"properties": {"type": {"const": str(kind)}}} as condition,
                "then": {"properties": {"data": payload}},
            } if condition == _is_of_type(kind) and _refers_to_object(payload, session):
                found.setdefault(kind, {"$ref": payload["$ref"]})
    return found


def other_rules(session: Schema) -> list[Any]:
    """The entries of the session's `allOf` that say something which `payloads` does not."""
    choices = [payload_choice(kind, payload) for kind, payload in payloads(session).items()]
    return [entry for entry in session["allOf"] if entry not in choices]


def payload_choice(kind: str, payload: Schema) -> Schema:
    """The entry of the session's `allOf` that gives a type its payload."""
    return {"if": _is_of_type(kind), "then": {"properties": {"data": payload}}}


def engine_types(session: Schema) -> list[re.Pattern[str]]:
    """The patterns of the event types that the contract leaves to an engine."""
    patterns = []
    for entry in session["allOf"]:
        match entry:
            case {"if": {"properties": {"type": {"pattern": str(pattern)}}}}:
                patterns.append(re.compile(pattern))
    return patterns


def _is_of_type(kind: str) -> Schema:
    return {"required": ["type"], "properties": {"type": {"const": kind}}}


def _refers_to_object(node: Any, bundle: Schema) -> bool:
    match node:
        case {"$ref": str()}:
            target = resolve(node, bundle)
            return isinstance(target, dict) and target.get("type") == "object"
    return False


def standalone(node: Schema, bundle: Schema) -> Schema:
    """`node` with only the definitions that it reaches, which is much quicker to compile."""
    root = {key: value for key, value in node.items() if key not in ("$id", "$defs")}
    definitions: dict[str, Any] = {}
    pending: list[Any] = [root]
    for part in pending:
        if isinstance(part, list):
            pending += part
        elif isinstance(part, dict):
            pending += part.values()
            name = part.get("$ref", "").removeprefix(DEFINITION)
            if name and name not in definitions:
                definitions[name] = bundle["$defs"][name]
                pending.append(definitions[name])
    return {"$schema": bundle["$schema"], **root, "$defs": definitions}
