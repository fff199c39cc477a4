"""Splits a formula into cases, but only on the alternatives that the last value found fails."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from aw_contract.compatibility.solving.outcomes import (
    EMPTY,
    UNKNOWN,
    Facts,
    Found,
    Outcome,
    Searching,
)
from aw_contract.compatibility.solving.terms import FALSE, TRUE, Term, all_of, any_of, conjuncts

Build = Callable[[Facts], Outcome]
Holds = Callable[[Term, object], bool]


@dataclass(frozen=True)
class _Case:
    literals: dict[Term, None]
    # The choices still open, and of those the ones that `outcome` fails.
    choices: list[Term]
    unmet: list[Term]
    outcome: Outcome


def solve_cases(formula: Term, build: Build, holds: Holds, search: Searching) -> Outcome:
    def case(literals: dict[Term, None], terms: list[Term]) -> _Case | None:
        search.spend(1 + (len(terms) + len(literals)) // 20)
        settled = _propagate(literals, terms)
        if settled is None or (outcome := build(Facts(settled[0]))) is EMPTY:
            return None
        unmet = choices = settled[1]
        if isinstance(outcome, Found):
            unmet = [choice for choice in choices if not holds(choice, outcome.value)]
        return _Case(settled[0], choices, unmet, outcome)

    def split(parent: _Case) -> list[_Case]:
        """The cases of the choice that leaves fewest, so that a dead end shows early."""
        splits = []
        for choice in sorted(parent.unmet, key=lambda each: len(each.args)):
            others = [each for each in parent.choices if each is not choice]
            cases = []
            for option in choice.args:
                if (child := case(parent.literals, [option, *others])) is not None:
                    if not child.unmet and isinstance(child.outcome, Found):
                        return [child]
                    cases.append(child)
            splits.append(cases)
            if len(cases) <= 1:
                break
        fewest = min(splits, key=len)
        return sorted(fewest, key=_promise)

    failure = EMPTY
    stack = [root] if (root := case({}, [formula])) else []
    while stack:
        current = stack.pop()
        if current.unmet:
            stack += reversed(split(current))
        elif isinstance(current.outcome, Found):
            return current.outcome
        else:
            failure = UNKNOWN
    return failure


def _promise(case: _Case) -> tuple[bool, int]:
    found = case.outcome
    return (False, len(json.dumps(found.value))) if isinstance(found, Found) else (True, 0)


def _propagate(
    literals: dict[Term, None], terms: Iterable[Term]
) -> tuple[dict[Term, None], list[Term]] | None:
    """The literals that follow from the terms, and the choices left; None if they clash."""
    literals = dict(literals)
    pending = all_of(terms)
    while pending is not FALSE:
        members = conjuncts(pending)
        choices = [member for member in members if member.op == "any"]
        for member in members:
            if member.negation in literals:
                return None
            if member.op != "any":
                literals[member] = None
        known = {*literals, *choices}
        pending = all_of(any_of(_given(o, known) for o in choice.args) for choice in choices)
        if conjuncts(pending) == tuple(choices):
            return literals, choices
    return None


def _given(formula: Term, known: set[Term]) -> Term:
    if formula in known:
        return TRUE
    if formula.negation in known:
        return FALSE
    if formula.op in ("all", "any"):
        join = all_of if formula.op == "all" else any_of
        return join(_given(member, known) for member in formula.args)
    return formula
