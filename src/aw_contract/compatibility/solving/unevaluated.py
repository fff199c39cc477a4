"""`unevaluatedProperties` and `unevaluatedItems`, restated without annotations.

A subschema evaluates parts of a value only when it holds. So the keyword is met when, for some
choice of subschemas that hold, everything that they leave out satisfies it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations

from aw_contract.compatibility.graph import Node
from aw_contract.compatibility.solving.outcomes import GaveUp
from aw_contract.compatibility.solving.terms import (
    TRUE,
    Term,
    all_of,
    any_of,
    every_field,
    every_item,
    field,
    negate,
    unlisted,
)

Accepts = Callable[[Node], Term]
ForKind = Callable[[Term], Term]
# A subschema, and the condition under which it takes part.
Part = tuple[Node, Term]

_MOST_OPTIONAL_PARTS = 8


def fields(node: Node, accepts: Accepts, for_kind: ForKind) -> Term:
    rest = accepts(node.keywords["unevaluatedProperties"])
    parts = [(part, for_kind(when)) for part, when in _parts(node, accepts, TRUE)]
    names = dict.fromkeys(name for part, _ in parts for name in part.keywords.get("properties", ()))

    def takes_all(part: Node) -> bool:
        own = "unevaluatedProperties" in part.keywords and part is not node
        return own or "additionalProperties" in part.keywords

    def left_by(chosen: list[Node]) -> Iterator[Term]:
        patterns = [each for part in chosen for each in part.keywords.get("patternProperties", ())]
        yield every_field(unlisted(names, patterns), rest)
        for name in names:
            takers = (when for part, when in parts if name in part.keywords.get("properties", ()))
            only_it = all_of([negate(unlisted([name], ())), unlisted((), patterns)])
            alone = every_field(only_it, rest) if patterns else negate(field(name, negate(rest)))
            yield any_of([*takers, alone])

    patterned = [each for each in parts if "patternProperties" in each[0].keywords]
    choices = (all_of([when, *left_by(chosen)]) for chosen, when in _choices(patterned))
    return any_of([*(when for part, when in parts if takes_all(part)), *choices])


def items(node: Node, accepts: Accepts, for_kind: ForKind) -> Term:
    rest = accepts(node.keywords["unevaluatedItems"])
    parts = [(part, for_kind(when)) for part, when in _parts(node, accepts, TRUE)]

    def takes_all(part: Node) -> bool:
        return "items" in part.keywords or (
            "unevaluatedItems" in part.keywords and part is not node
        )

    def left_by(chosen: list[Node]) -> Term:
        start = max((len(part.keywords.get("prefixItems", ())) for part in chosen), default=0)
        found = (accepts(p.keywords["contains"]) for p in chosen if "contains" in p.keywords)
        return every_item(start, any_of([rest, *found]))

    partial = [each for each in parts if {"prefixItems", "contains"} & each[0].keywords.keys()]
    choices = (all_of([when, left_by(chosen)]) for chosen, when in _choices(partial))
    return any_of([*(when for part, when in parts if takes_all(part)), *choices])


def _parts(node: Node, accepts: Accepts, when: Term) -> Iterator[Part]:
    keywords = node.keywords
    inner = [(member, TRUE) for member in keywords.get("allOf", ())]
    inner += [(each, accepts(each)) for each in node.children(frozenset({"anyOf", "oneOf", "if"}))]
    inner += [(each, field(name)) for name, each in keywords.get("dependentSchemas", {}).items()]
    if "then" in keywords:
        inner.append((keywords["then"], accepts(keywords["if"])))
    if "else" in keywords:
        inner.append((keywords["else"], negate(accepts(keywords["if"]))))
    yield node, when
    for member, condition in inner:
        yield from _parts(member, accepts, all_of([when, condition]))


def _choices(parts: list[Part]) -> Iterator[tuple[list[Node], Term]]:
    certain = [part for part, when in parts if when is TRUE]
    optional = [(part, when) for part, when in parts if when is not TRUE]
    if len(optional) > _MOST_OPTIONAL_PARTS:
        raise GaveUp
    for number in range(len(optional) + 1):
        for chosen in combinations(optional, number):
            yield [*certain, *(part for part, _ in chosen)], all_of(when for _, when in chosen)
