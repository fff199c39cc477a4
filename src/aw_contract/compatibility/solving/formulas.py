"""What a schema says about the values of one kind, as a term."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from aw_contract.compatibility.graph import Node
from aw_contract.compatibility.solving import unevaluated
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
from aw_contract.compatibility.values import NUMBERS, exact

_SIZED = {"string": "Length", "array": "Items", "object": "Properties"}
_KINDS_OF_ATOM = {
    "size": set(_SIZED),
    "pattern": {"string"},
    "item": {"array"},
    "field": {"object"},
}


class Formulas:
    def __init__(self, twins: Mapping[Node, Node]) -> None:
        self._twins = twins
        self._known: dict[tuple[Term, str], Term] = {}

    def accepts(self, node: Node) -> Term:
        node = self._twins.get(node) or self._twins.get(node.target, node.target)
        return TRUE if node.accepts_all else FALSE if node.is_false else term("schema", node)

    def for_kind(self, formula: Term, kind: str) -> Term:
        """`formula` for a value of `kind`: without `schema`, `kind` and other kinds' atoms."""
        if (formula, kind) not in self._known:
            self._known[formula, kind] = (
                all_of(self._keywords(formula.args[0], kind))
                if formula.op == "schema"
                else substitute(formula, lambda atom: self._atom(atom, kind))
            )
        return self._known[formula, kind]

    def _atom(self, atom: Term, kind: str) -> Term:
        match atom.op:
            case "schema":
                return self.for_kind(atom, kind)
            case "kind":
                return TRUE if kind in atom.args[0] else FALSE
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
        elif kind == "array":
            yield from self._array(node)
        elif kind == "object":
            yield from self._object(node)
        yield from self._combinations(keywords, kind)

    def _here(self, node: Node, kind: str) -> Term:
        return self.for_kind(self.accepts(node), kind)

    def _combinations(self, keywords: Mapping[str, Any], kind: str) -> Iterator[Term]:
        yield from (self._here(member, kind) for member in keywords.get("allOf", ()))
        if "anyOf" in keywords:
            yield any_of(self._here(member, kind) for member in keywords["anyOf"])
        if "oneOf" in keywords:
            members = [self._here(member, kind) for member in keywords["oneOf"]]
            yield any_of(members)
            tags = [self._tags(member) for member in members]
            for at, member in enumerate(members):
                rivals = (members[to] for to in range(at) if not _differ(tags[at], tags[to]))
                yield implies(member, negate(any_of(rivals)))
        if "not" in keywords:
            yield negate(self._here(keywords["not"], kind))
        if "if" in keywords:
            condition = self._here(keywords["if"], kind)
            if "then" in keywords:
                yield implies(condition, self._here(keywords["then"], kind))
            if "else" in keywords:
                yield implies(negate(condition), self._here(keywords["else"], kind))

    def _tags(self, member: Term) -> dict[str, set[str]]:
        """The required fields that a branch limits to listed strings, with those strings."""
        facts = set(member.args if member.op == "all" else ())
        tags: dict[str, set[str]] = {}
        for fact in facts:
            if fact.op == "not" and fact.args[0].op == "field":
                name, refused = fact.args[0].args
                allowed = negate(refused)
                if field(name) in facts and allowed.op == "schema":
                    values = allowed.args[0].keywords.get("enum", [None])
                    if all(isinstance(value, str) for value in values):
                        tags[name] = tags.get(name, set(values)) & set(values)
        return tags

    def _array(self, node: Node) -> Iterator[Term]:
        keywords = node.keywords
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
        if "unevaluatedItems" in keywords:
            yield unevaluated.items(node, self.accepts, lambda t: self.for_kind(t, "array"))

    def _object(self, node: Node) -> Iterator[Term]:
        keywords = node.keywords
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
        for name, needed in keywords.get("dependentRequired", {}).items():
            yield from (implies(field(name), field(other)) for other in needed)
        for name, member in keywords.get("dependentSchemas", {}).items():
            yield implies(field(name), self._here(member, "object"))
        if "unevaluatedProperties" in keywords:
            yield unevaluated.fields(node, self.accepts, lambda t: self.for_kind(t, "object"))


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


def _differ(one: Mapping[str, set[str]], other: Mapping[str, set[str]]) -> bool:
    return any(values.isdisjoint(other[name]) for name, values in one.items() if name in other)
