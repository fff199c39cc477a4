"""What a schema says about the values of one kind, as a term."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from aw_contract.compatibility.graph import Node
from aw_contract.compatibility.solving.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    count,
    every_field,
    every_item,
    field,
    implies,
    item,
    negate,
    one_of_values,
    size,
    substitute,
    term,
    unlisted,
)
from aw_contract.compatibility.solving.unevaluated import unevaluated
from aw_contract.compatibility.values import KINDS, NUMBERS, exact

_SIZED = {"string": "Length", "array": "Items", "object": "Properties"}
_KINDS_OF_ATOM = {
    "size": set(_SIZED),
    "pattern": {"string"},
    "item": {"array"},
    "field": {"object"},
}


class Formulas:
    """Translates nodes into terms. Nodes with one canonical node get the same term."""

    def __init__(self, canonical: Mapping[Node, Node]) -> None:
        self.canonical = canonical
        self._known = {kind: dict[Term, Term]() for kind in KINDS}
        self.accepts = cache(self._accepts)

    def _accepts(self, node: Node) -> Term:
        node = self.canonical.get(node) or self.canonical.get(node.target, node.target)
        return TRUE if node.accepts_all else FALSE if node.is_false else term("schema", node)

    def for_kind(self, formula: Term, kind: str) -> Term:
        """`formula` for a value of `kind`: without `schema`, `kind` and other kinds' atoms."""
        return substitute(formula, lambda atom: self._atom(atom, kind), self._known[kind])

    def _atom(self, atom: Term, kind: str) -> Term:
        match atom.op:
            case "schema":
                return all_of(self._keywords(atom.args[0], kind))
            case "kind":
                return TRUE if kind == atom.args[0] else FALSE
            case "among":
                fits = kind == "string" if isinstance(atom.args[0], str) else kind in NUMBERS
                return atom if fits else FALSE
        return atom if kind in _KINDS_OF_ATOM[atom.op] else FALSE

    def _keywords(self, node: Node, kind: str) -> Iterator[Term]:
        keywords = node.keywords
        if kind not in keywords.get("type", (kind,)):
            yield FALSE
        if "enum" in keywords:
            yield self.for_kind(one_of_values(keywords["enum"]), kind)
        if kind in _SIZED:
            yield size(keywords.get(f"min{_SIZED[kind]}", 0))
            if f"max{_SIZED[kind]}" in keywords:
                yield negate(size(keywords[f"max{_SIZED[kind]}"] + 1))
        if kind in NUMBERS:
            yield from _number(keywords)
        elif kind == "string" and "pattern" in keywords:
            yield term("pattern", keywords["pattern"])
        elif kind in ("array", "object"):
            yield from self._array(keywords) if kind == "array" else self._object(keywords)
            yield unevaluated(node, kind, self.accepts, self.for_kind)
        yield from self._combinations(node, kind)

    def _combinations(self, node: Node, kind: str) -> Iterator[Term]:
        def here(keyword: str) -> list[Term]:
            return [self.for_kind(self.accepts(each), kind) for each in node.children({keyword})]

        yield from here("allOf")
        yield from (any_of(here(union)) for union in ("anyOf", "oneOf") if union in node.keywords)
        members = here("oneOf")
        yield from (implies(m, negate(any_of(members[:at]))) for at, m in enumerate(members))
        yield from map(negate, here("not"))
        for condition in here("if"):
            yield from (implies(condition, each) for each in here("then"))
            yield from (implies(negate(condition), each) for each in here("else"))

    def _array(self, keywords: Mapping[str, Any]) -> Iterator[Term]:
        prefix = keywords.get("prefixItems", ())
        for index, member in enumerate(prefix):
            yield negate(item(index, negate(self.accepts(member))))
        if "items" in keywords:
            yield every_item(len(prefix), self.accepts(keywords["items"]))
        if "contains" in keywords:
            wanted = self.accepts(keywords["contains"])
            yield count(0, wanted, keywords.get("minContains", 1))
            if "maxContains" in keywords:
                yield negate(count(0, wanted, keywords["maxContains"] + 1))
        if keywords.get("uniqueItems"):
            yield term("unique")

    def _object(self, keywords: Mapping[str, Any]) -> Iterator[Term]:
        named, patterned = keywords.get("properties", {}), keywords.get("patternProperties", {})
        yield from map(field, keywords.get("required", ()))
        for name, member in named.items():
            yield negate(field(name, negate(self.accepts(member))))
        for pattern, member in patterned.items():
            yield every_field(term("pattern", pattern), self.accepts(member))
        if "additionalProperties" in keywords:
            others = unlisted(named, sorted(patterned))
            yield every_field(others, self.accepts(keywords["additionalProperties"]))
        if "propertyNames" in keywords:
            yield every_field(negate(self.accepts(keywords["propertyNames"])), FALSE)


def _number(keywords: Mapping[str, Any]) -> Iterator[Term]:
    for keyword, op, holds in (
        ("minimum", "below", False),
        ("maximum", "above", False),
        ("exclusiveMinimum", "above", True),
        ("exclusiveMaximum", "below", True),
        ("multipleOf", "multiple", True),
    ):
        if keyword in keywords:
            atom = term(op, exact(keywords[keyword]))
            yield atom if holds else negate(atom)
