"""Splits a formula into cases by DPLL: unit propagation, and then a choice among alternatives.

As in lazy SMT solving, a value is built from the literals so far, and only the alternatives that
it fails are split. A tagged union is first split by the value of its discriminator (a Shannon
expansion), so that a member that both schemas share cancels without being searched.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aw_contract.compatibility.solving.builders import Facts, Searching
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome
from aw_contract.compatibility.solving.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    conjuncts,
    field,
    joined,
    mentions,
    negate,
    one_of_values,
    substitute,
)

Build = Callable[[Facts], Outcome]
Holds = Callable[[Term, object], bool]

_FEWEST_TAGS = 4


@dataclass(frozen=True, eq=False)
class FieldCase:
    """The field has one of `values`, or has a value that is none of them, or is absent."""

    name: str
    values: tuple[Any, ...] = ()
    is_other: bool = False

    @property
    def is_tag(self) -> bool:
        return bool(self.values) and not self.is_other

    @cached_property
    def allowed(self) -> Term:
        return negate(one_of_values(self.values)) if self.is_other else one_of_values(self.values)

    @cached_property
    def term(self) -> Term:
        is_present = self.values or self.is_other
        return field(self.name, self.allowed) if is_present else negate(field(self.name))

    @cached_property
    def _done(self) -> dict[Term, Term]:
        return {}

    def simplify(self, formula: Term, search: Searching) -> Term:
        """The formula without the atoms that this case decides."""

        def decide(atom: Term) -> Term:
            if atom.op != "field" or atom.args[0] != self.name:
                return atom
            test = atom.args[1]
            if self.is_other:
                goals = {True: test, False: negate(test)}.items()
                seen = {k for k, t in goals if search.solve(all_of([self.allowed, t])) is not EMPTY}
            else:
                seen = {search.holds(test, value) for value in self.values}
            return FALSE if True not in seen else atom if False in seen else TRUE

        return substitute(formula, decide, self._done)


def field_cases(name: str, values: Iterable[Any]) -> list[FieldCase]:
    """Cases that cover every object: the field is absent, has another value, or has one listed."""
    listed = tuple(values)
    each = (FieldCase(name, (value,)) for value in listed)
    return [FieldCase(name), FieldCase(name, listed, is_other=True), *each]


def by_discriminator(formula: Term, search: Searching) -> Iterator[Term]:
    """The formula for each value of the field that most tests limit to strings, if many do."""
    # What two schemas have in common cancels here, and often leaves a single value.
    settled = _propagate({}, formula, [])
    formula = all_of([*settled[0], *settled[1]]) if settled else FALSE
    tests: dict[str, list[list[str]]] = {}
    for atom in mentions(formula):
        test = negate(atom.args[1]) if atom.op == "field" else TRUE
        values = test.args[0].keywords.get("enum") if test.op == "schema" else None
        if values and all(isinstance(value, str) for value in values):
            tests.setdefault(atom.args[0], []).append(values)
    name = max(sorted(tests), key=lambda each: len(tests[each]), default="")
    if len(tests.get(name, ())) < _FEWEST_TAGS:
        yield formula
        return
    for case in field_cases(name, sorted({value for values in tests[name] for value in values})):
        yield all_of([case.term, case.simplify(formula, search)])


def solve_cases(formula: Term, build: Build, holds: Holds, search: Searching) -> Outcome:
    failure = EMPTY
    stack: list[tuple[dict[Term, None], Term, list[Term]]] = [({}, formula, [])]
    while stack:
        literals, option, others = stack.pop()
        search.spend(1 + (len(others) + len(literals)) // 10)
        settled = _propagate(literals, option, others)
        if settled is None or (outcome := build(Facts(settled[0]))) is EMPTY:
            continue
        literals, choices = settled
        unmet = [c for c in choices if not (isinstance(outcome, Found) and holds(c, outcome.value))]
        if unmet:
            choice = min(unmet, key=lambda each: len(each.args))
            others = [each for each in choices if each is not choice]
            stack += ((literals, option, others) for option in reversed(choice.args))
        elif isinstance(outcome, Found):
            return outcome
        else:
            failure = UNKNOWN
    return failure


def _propagate(
    literals: dict[Term, None], option: Term, choices: list[Term]
) -> tuple[dict[Term, None], list[Term]] | None:
    """The literals that follow once `option` is taken, and the choices left; None if they clash."""
    literals = dict(literals)
    pending, applied = all_of([option, *choices]), set(choices)
    while pending is not FALSE:
        members = conjuncts(pending)
        choices = [member for member in members if member.op == "any"]
        for member in members:
            if member.negation in literals:
                return None
            if member.op != "any":
                literals[member] = None
        news = set(members) - applied
        if not news:
            return literals, choices
        applied |= news
        pending = all_of(_inside_given(choice, news) for choice in choices)
    return None


def _inside_given(formula: Term, known: set[Term]) -> Term:
    if formula.op not in ("all", "any") or mentions(formula).isdisjoint(known):
        return formula
    given = (
        TRUE if each in known else FALSE if each.negation in known else _inside_given(each, known)
        for each in formula.args
    )
    return joined(formula.op, given)
