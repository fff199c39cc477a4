"""Looks things up in a bundle."""

from __future__ import annotations

from typing import Any

from aw_contract.contract.bundling import DEFINITION, Schema


def resolve(node: Schema, bundle: Schema) -> Schema:
    """The definition that `node` refers to, directly or as its one option besides null."""
    reference = next(
        (each["$ref"] for each in (node, *node.get("anyOf", ())) if "$ref" in each), ""
    )
    return bundle["$defs"][reference.removeprefix(DEFINITION)] if reference else node


def properties(node: Schema, bundle: Schema) -> dict[str, Schema]:
    """An object's declared fields, its own first and then those of the groups that it includes."""
    node = resolve(node, bundle)
    fields = dict(node.get("properties", {}))
    for group in node.get("allOf", ()):
        if "$ref" in group:
            fields |= {k: v for k, v in properties(group, bundle).items() if k not in fields}
    return fields


def payloads(session: Schema) -> dict[str, Schema]:
    """The reference to each known event type's payload."""
    return {
        branch["if"]["properties"]["type"]["const"]: branch["then"]["properties"]["data"]
        for branch in session["allOf"]
    }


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
