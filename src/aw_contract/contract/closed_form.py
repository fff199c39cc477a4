"""Derives from an object's schema a stricter one, which also rejects unknown fields.

A line that passes the closed form is valid, and has no field that could be a misspelling. Most
lines do, and one pass over their fields is all that they cost. The open schema judges the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from aw_contract.contract.bundling import Schema
from aw_contract.contract.fields import groups, resolve

Nesting = Mapping[str, "Nesting"]
"""The fields whose own objects are closed too, each with its nesting."""

_SAYS_NOTHING_MORE = frozenset({"title", "description", "examples", "deprecated"})


def closed_form(node: Schema, bundle: Schema, nesting: Nesting) -> Schema:
    """`node` with the fields of all its groups in one list, and with no other field allowed."""
    fields: defaultdict[str, list[Any]] = defaultdict(list)
    required: set[str] = set()
    rules: list[Any] = []
    for part in _parts(node, bundle):
        included = groups(part, bundle)
        for name, schema in part.get("properties", {}).items():
            inner = nesting.get(name)
            fields[name].append(schema if inner is None else closed_form(schema, bundle, inner))
        rules += [entry for entry in part.get("allOf", ()) if entry not in included]
        required.update(part.get("required", ()))
        rules += _rest_of(part, "properties", "required", "allOf", "$schema", "$id", "$defs")
    if not fields:
        return node
    return {
        "type": "object",
        "properties": {name: _all_of(schemas) for name, schemas in fields.items()},
        "required": sorted(required),
        "additionalProperties": False,
    } | ({"allOf": rules} if rules else {})


def _parts(node: Schema, bundle: Schema) -> Iterator[Schema]:
    """The schemas that an object must fit. Of a union, only the option that `resolve` picks."""
    target = resolve(node, bundle)
    if target is not node:
        yield from _rest_of(node, "$ref" if "$ref" in node else "anyOf")
    yield target
    for group in groups(target, bundle):
        yield from _parts(group, bundle)


def _rest_of(node: Schema, *keywords: str) -> list[Schema]:
    """What `node` demands of an object besides these keywords, if anything."""
    rest = {
        keyword: value
        for keyword, value in node.items()
        if keyword not in (*keywords, *_SAYS_NOTHING_MORE)
        and (keyword, value) != ("type", "object")
    }
    return [rest] if rest else []


def _all_of(schemas: list[Any]) -> Any:
    return schemas[0] if len(schemas) == 1 else {"allOf": schemas}
