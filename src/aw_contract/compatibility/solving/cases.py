"""Splits a formula into cases, but only on the alternatives that the last value found fails."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from aw_contract.compatibility.solving.outcomes import (
    EMPTY,
    UNKNOWN,
    Facts,
    Found,
    Outcome,
    Searching,
)
from aw_contract.compatibility.solving.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    conjuncts,
    mentions,
    negate,
)

Build = Callable[[Facts], Outcome]
Holds = Callable[[Term, object], bool]

_LOOKAHEAD = 6


@dataclass(frozen=True)
class _Case:
    literals: dict[Term, None]
    # The choices still open, and of those the ones that `outcome` fails.
    choices: list[Term]
    unmet: list[Term]
    outcome: Outcome


def solve_cases(formula: Term, build: Build, holds: Holds, search: Searching) -> Outcome:
    dead_ends = Counter[Term]()

    def case(literals: dict[Term, None], option: Term, others: list[Term]) -> _Case | None:
        search.spend(1 + (len(others) + len(literals)) // 10)
        settled = _propagate(literals, option, others)
        if settled is None or (outcome := build(Facts(settled[0]))) is EMPTY:
            return None
        unmet = choices = settled[1]
        if isinstance(outcome, Found):
            unmet = [choice for choice in choices if not holds(choice, outcome.value)]
        return _Case(settled[0], choices, unmet, outcome)

    def split(parent: _Case) -> list[_Case]:
        """The cases of the choice that leaves fewest, so that a dead end shows early."""
        splits = []
        likeliest = sorted(parent.unmet, key=lambda each: (-dead_ends[each], len(each.args)))
        for choice in likeliest[:_LOOKAHEAD]:
            others = [each for each in parent.choices if each is not choice]
            cases = []
            for option in _options(choice):
                if (child := case(parent.literals, option, others)) is not None:
                    if not child.unmet and isinstance(child.outcome, Found):
                        return [child]
                    cases.append(child)
            splits.append(cases)
            dead_ends[choice] += not cases
            if len(cases) <= 1:
                break
        fewest = min(splits, key=len)
        return sorted(fewest, key=_promise)

    failure = EMPTY
    stack = [root] if (root := case({}, formula, [])) else []
    while stack:
        current = stack.pop()
        if current.unmet:
            stack += reversed(split(current))
        elif isinstance(current.outcome, Found):
            return current.outcome
        else:
            failure = UNKNOWN
    return failure


def _options(choice: Term) -> list[Term]:
    """The ways to meet a choice. Where one is "it has another tag", the rest keep the tag.

    Otherwise a schema with n event types would be split into 2**n cases that overlap.
    """
    tags = [option for option in choice.args if _refuses_a_tag(option)]
    kept = all_of(map(negate, tags))
    return tags + [all_of([kept, option]) for option in choice.args if option not in tags]


def _refuses_a_tag(option: Term) -> bool:
    allowed = negate(option.args[1]) if option.op == "field" else option
    return allowed.op == "schema" and "enum" in allowed.args[0].keywords


def _promise(case: _Case) -> tuple[bool, int]:
    found = case.outcome
    return (False, len(json.dumps(found.value))) if isinstance(found, Found) else (True, 0)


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


def _given(formula: Term, known: set[Term]) -> Term:
    if formula in known:
        return TRUE
    return FALSE if formula.negation in known else _inside_given(formula, known)


def _inside_given(formula: Term, known: set[Term]) -> Term:
    if formula.op not in ("all", "any") or mentions(formula).isdisjoint(known):
        return formula
    join = all_of if formula.op == "all" else any_of
    return join([_given(member, known) for member in formula.args])
