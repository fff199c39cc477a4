"""`unevaluatedProperties` and `unevaluatedItems`, restated without annotations.

A subschema evaluates parts of a value only when it holds. So the keyword is met when, for some
choice of subschemas that hold, everything that they leave out satisfies it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations

from aw_contract.compatibility.errors import GaveUp
from aw_contract.compatibility.graph import Node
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
ForKind = Callable[[Term, str], Term]
# A subschema, and the condition under which it takes part.
Part = tuple[Node, Term]

_MOST_OPTIONAL_PARTS = 8
# The keyword, the one that evaluates every part, and those that evaluate some.
_KEYWORDS = {
    "object": ("unevaluatedProperties", "additionalProperties", {"patternProperties"}),
    "array": ("unevaluatedItems", "items", {"prefixItems", "contains"}),
}


def unevaluated(node: Node, kind: str, accepts: Accepts, for_kind: ForKind) -> Term:
    keyword, takes_all, takes_some = _KEYWORDS[kind]
    if keyword not in node.keywords:
        return TRUE
    rest = accepts(node.keywords[keyword])
    parts = [(part, for_kind(when, kind)) for part, when in _parts(node, accepts, TRUE)]
    ways = [
        w for p, w in parts if takes_all in p.keywords or (keyword in p.keywords and p is not node)
    ]
    partial = [(part, when) for part, when in parts if takes_some & part.keywords.keys()]
    certain = [part for part, when in partial if when is TRUE]
    optional = [(part, when) for part, when in partial if when is not TRUE]
    if len(optional) > _MOST_OPTIONAL_PARTS:
        raise GaveUp
    for chosen in (c for n in range(len(optional) + 1) for c in combinations(optional, n)):
        taken = [*certain, *(part for part, _ in chosen)]
        left = _fields(parts, taken, rest) if kind == "object" else [_items(taken, rest, accepts)]
        ways.append(all_of([*(when for _, when in chosen), *left]))
    return any_of(ways)


def _fields(parts: list[Part], taken: list[Node], rest: Term) -> Iterator[Term]:
    names = dict.fromkeys(name for part, _ in parts for name in part.keywords.get("properties", ()))
    patterns = [each for part in taken for each in part.keywords.get("patternProperties", ())]
    yield every_field(unlisted(names, patterns), rest)
    for name in names:
        takers = (when for part, when in parts if name in part.keywords.get("properties", ()))
        only_it = all_of([negate(unlisted([name], ())), unlisted((), patterns)])
        alone = every_field(only_it, rest) if patterns else negate(field(name, negate(rest)))
        yield any_of([*takers, alone])


def _items(taken: list[Node], rest: Term, accepts: Accepts) -> Term:
    start = max((len(part.keywords.get("prefixItems", ())) for part in taken), default=0)
    found = (accepts(each) for part in taken for each in part.children({"contains"}))
    return every_item(start, any_of([rest, *found]))


def _parts(node: Node, accepts: Accepts, when: Term) -> Iterator[Part]:
    inner = [(each, TRUE) for each in node.children({"allOf"})]
    inner += [(each, accepts(each)) for each in node.children({"anyOf", "oneOf", "if"})]
    for test in map(accepts, node.children({"if"})):
        inner += [(each, test) for each in node.children({"then"})]
        inner += [(each, negate(test)) for each in node.children({"else"})]
    yield node, when
    for member, condition in inner:
        yield from _parts(member, accepts, all_of([when, condition]))
