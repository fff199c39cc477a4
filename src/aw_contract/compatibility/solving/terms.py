"""Statements about one JSON value, as Boolean formulas with negation only on the atoms.

That is negation normal form. Terms are hash-consed: equal terms are one object, so what two schemas
have in common cancels without being looked at.

| Atom                   | True when                                                    |
| schema(node)           | the node accepts the value                                   |
| kind(kind)             | the value is of this kind                                    |
| among(values)          | it is one of these strings or numbers                        |
| above(n), below(n)     | it is a number beyond n                                      |
| multiple(n)            | it is a multiple of n                                        |
| size(n)                | it has at least n characters, items or fields                |
| pattern(text)          | it is a string in which the pattern is found                 |
| item(index, term)      | it has that item, and the term holds of it                   |
| count(start, term, n)  | the term holds of at least n items, from index `start` on    |
| unique()               | no two items are equal                                       |
| field(name, term)      | it has that field, and the term holds of it                  |
| some(name_term, term)  | it has a field of whose name and value the two terms hold    |
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.values import NUMBERS, exact, kind_of


@dataclass(eq=False, repr=False)
class Term:
    """An operator and its arguments. Make one with `term`."""

    op: str
    args: tuple[Any, ...]
    negation: Term | None = None
    mentions: frozenset[Term] | None = None


_TERMS: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()


def term(op: str, *args: Hashable) -> Term:
    found = _TERMS.get((op, args))
    if found is None:
        seconds_left()
        found = _TERMS[op, args] = Term(op, args)
    return found


TRUE = term("all")
FALSE = term("any")


def negate(formula: Term) -> Term:
    if formula.negation is None:
        if formula.op in ("all", "any"):
            negation = term("any" if formula.op == "all" else "all", *map(negate, formula.args))
        else:
            negation = term("not", formula)
        formula.negation, negation.negation = negation, formula
    return formula.negation


def all_of(terms: Iterable[Term]) -> Term:
    return joined("all", terms)


def any_of(terms: Iterable[Term]) -> Term:
    return joined("any", terms)


def joined(op: str, terms: Iterable[Term]) -> Term:
    decisive = FALSE if op == "all" else TRUE
    members: dict[Term, None] = {}
    for each in terms:
        for member in each.args if each.op == op else (each,):
            if member is decisive or member.negation in members:
                return decisive
            members[member] = None
    return next(iter(members)) if len(members) == 1 else term(op, *members)


def implies(condition: Term, consequence: Term) -> Term:
    return any_of([negate(condition), consequence])


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "all" else (formula,)


def mentions(formula: Term) -> frozenset[Term]:
    """The formula and its subformulas, with their negations."""
    if formula.mentions is None:
        inner = map(mentions, formula.args) if formula.op in ("all", "any") else ()
        formula.mentions = frozenset({formula, negate(formula)}).union(*inner)
    return formula.mentions


def substitute(formula: Term, replace: Callable[[Term], Term], done: dict[Term, Term]) -> Term:
    """The formula with each atom replaced. `done` remembers the result for each subformula."""
    if formula not in done:
        if formula.op == "not":
            done[formula] = negate(substitute(formula.args[0], replace, done))
        elif formula.op in ("all", "any"):
            done[formula] = joined(formula.op, (substitute(m, replace, done) for m in formula.args))
        else:
            done[formula] = replace(formula)
    return done[formula]


def is_kind(kind: str) -> Term:
    return term("kind", kind)


def size(least: int) -> Term:
    return term("size", least) if least > 0 else TRUE


def field(name: str, value: Term = TRUE) -> Term:
    return FALSE if value is FALSE else term("field", name, value)


def item(index: int, value: Term) -> Term:
    return FALSE if value is FALSE else term("item", index, value)


def count(start: int, value: Term, least: int = 1) -> Term:
    if least == 0:
        return TRUE
    if value is TRUE:
        return size(start + least)
    return FALSE if value is FALSE else term("count", start, value, least)


def every_item(start: int, value: Term) -> Term:
    return negate(count(start, negate(value)))


def every_field(name: Term, value: Term) -> Term:
    """`value` holds of each field whose name satisfies `name`."""
    return TRUE if value is TRUE or name is FALSE else negate(term("some", name, negate(value)))


def unlisted(names: Iterable[str], patterns: Iterable[str]) -> Term:
    """The field names that `additionalProperties` is about."""
    return negate(any_of([one_of_values(sorted(names)), *(term("pattern", p) for p in patterns)]))


def one_of_values(values: Iterable[Any]) -> Term:
    strings, numbers, others = [], [], []
    for value in values:
        kind = kind_of(value)
        if kind == "string":
            strings.append(value)
        elif kind in NUMBERS:
            numbers.append(exact(value))
        elif kind in ("array", "object"):
            parts = (
                (item(index, one_of_values([each])) for index, each in enumerate(value))
                if kind == "array"
                else (field(name, one_of_values([each])) for name, each in value.items())
            )
            others.append(all_of([is_kind(kind), negate(size(len(value) + 1)), *parts]))
        else:
            others.append(is_kind(kind))
    return any_of([*(term("among", *group) for group in (strings, numbers) if group), *others])
