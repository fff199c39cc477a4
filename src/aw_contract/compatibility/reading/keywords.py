"""Restates the keywords of any draft as those of a graph node."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from aw_contract.compatibility.graph import APPLICATORS
from aw_contract.compatibility.reading.documents import DESCRIBING, Draft
from aw_contract.compatibility.report import Source, UnknownKeyword
from aw_contract.compatibility.values import KINDS_OF_TYPE

_COUNTS = frozenset(
    f"{end}{what}"
    for end in ("min", "max")
    for what in ("Length", "Items", "Properties", "Contains")
)
_ASSERTIONS = _COUNTS | {
    *("type", "enum", "const", "pattern", "multipleOf", "uniqueItems", "required"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("dependencies", "dependentRequired", "dependentSchemas"),
    *("additionalItems", "$ref", "$recursiveRef", "$dynamicRef"),
}
CONSTRAINTS = _ASSERTIONS | APPLICATORS
LAYOUT = frozenset(
    {"$schema", "$id", "id", "$defs", "definitions", "$vocabulary"}
    | {"$anchor", "$dynamicAnchor", "$recursiveAnchor"}
)
_CONTENT = {"contentEncoding", "contentMediaType", "contentSchema"}
_ANNOTATIONS = DESCRIBING | _CONTENT | {"deprecated", "readOnly", "writeOnly"}
_ADDED = {
    2017: {"const", "contains", "propertyNames"},
    2018: {"if", "then", "else"},
    2019: {"dependentRequired", "dependentSchemas", "minContains", "maxContains", "$recursiveRef"}
    | {"unevaluatedItems", "unevaluatedProperties"},
    2020: {"prefixItems", "$dynamicRef"},
}
_DROPPED = {2019: {"dependencies"}, 2020: {"additionalItems", "$recursiveRef"}}


@cache
def _enforced(draft: Draft) -> frozenset[str]:
    return CONSTRAINTS.difference(
        *(keywords for year, keywords in _ADDED.items() if year > draft.year),
        *(keywords for year, keywords in _DROPPED.items() if year <= draft.year),
    )


def unknown_in(schema: dict[str, Any], draft: Draft, source: Source) -> Iterator[UnknownKeyword]:
    """Each keyword that is neither `draft`'s nor an `x-` extension, and the one probably meant."""
    known = _enforced(draft) | LAYOUT | _ANNOTATIONS
    for key in schema:
        if key not in known and not key.startswith("x-"):
            # A keyword of another draft is not misspelt.
            close = key not in CONSTRAINTS and get_close_matches(key, known, n=1, cutoff=0.7)
            yield UnknownKeyword(key, close[0] if close else None, source.inside(key))


def split(schema: dict[str, Any], draft: Draft) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords that `draft` enforces, and the annotations."""
    enforced = {"$ref"} if draft.year < 2019 and "$ref" in schema else _enforced(draft)
    keywords = {key: value for key, value in schema.items() if key in enforced}
    annotations = {key: schema[key] for key in schema if key not in enforced and key not in LAYOUT}
    return _modernized(keywords, draft), annotations


def _modernized(keywords: dict[str, Any], draft: Draft) -> dict[str, Any]:
    if "type" in keywords:
        names = [keywords["type"]] if isinstance(keywords["type"], str) else keywords["type"]
        kinds = frozenset[str]().union(*(KINDS_OF_TYPE[name] for name in names))
        keywords["type"] = (
            kinds - {"whole"} if draft.year < 2017 and "number" not in names else kinds
        )
    if "const" in keywords:
        only = {"enum": [keywords.pop("const")]}
        keywords |= {"allOf": [*keywords.get("allOf", ()), only]} if "enum" in keywords else only
    for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(keywords.get(flag), bool) and keywords.pop(flag) and bound in keywords:
            keywords[flag] = keywords.pop(bound)
    rest = keywords.pop("additionalItems", None)
    if isinstance(keywords.get("items"), list):
        keywords["prefixItems"] = keywords.pop("items")
        if rest is not None:
            keywords["items"] = rest
    for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
        for name, needs in keywords.pop(keyword, {}).items():
            then = {"required": needs} if isinstance(needs, list) else needs
            rule = {"if": {"type": "object", "required": [name]}, "then": then}
            keywords["allOf"] = [*keywords.get("allOf", ()), rule]
    if "if" not in keywords:
        keywords.pop("then", None)
        keywords.pop("else", None)
    return keywords | {key: int(keywords[key]) for key in keywords if key in _COUNTS}
