"""Searches each kind of value in turn, remembering answers and seeing through recursion."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aw_contract.compatibility.solving.arrays import build_array
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.cases import solve_cases
from aw_contract.compatibility.solving.formulas import Formulas
from aw_contract.compatibility.solving.numbers import build_number
from aw_contract.compatibility.solving.objects import build_object
from aw_contract.compatibility.solving.outcomes import (
    EMPTY,
    UNKNOWN,
    Facts,
    Found,
    GaveUp,
    NoValue,
    Outcome,
    first_found,
)
from aw_contract.compatibility.solving.patterns import Dialect
from aw_contract.compatibility.solving.strings import build_string
from aw_contract.compatibility.solving.terms import FALSE, Term, conjuncts
from aw_contract.compatibility.values import KINDS, NUMBERS, exact, kind_of, value_key

# Has the last word on a goal for which no value was found.
Prover = Callable[[Term, NoValue], NoValue]
Goal = frozenset[Term]

_CONSTANTS = {"true": True, "false": False, "null": None}


class Search:
    def __init__(self, formulas: Formulas, dialect: Dialect, prover: Prover | None = None) -> None:
        self.automaton = Automaton(dialect)
        self._formulas = formulas
        self._prover = prover
        self._steps = 0
        self._answers: dict[Goal, Outcome] = {}
        self._open: set[Goal] = set()
        self._assumed: set[Goal] = set()
        # The failures that hold only if the open goals that were assumed empty are so.
        self._provisional: list[Goal] = []

    def run(self, goal: Term, steps: int) -> Outcome:
        """Counts steps and not seconds, so that a busy machine gives the same answer."""
        self._steps = steps
        try:
            return self.solve(goal)
        except (GaveUp, RecursionError):
            self._retract(0)
            self._open.clear()
            self._assumed.clear()
            return UNKNOWN

    def satisfies(self, goal: Term, value: Any) -> bool:
        """`holds`, for use outside a run: false where that would give up."""
        try:
            return self.holds(goal, value)
        except (GaveUp, RecursionError):
            return False

    def spend(self, steps: int = 1) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise GaveUp

    def solve(self, goal: Term) -> Outcome:
        if goal is FALSE:
            return EMPTY
        key = frozenset(conjuncts(goal))
        if key in self._answers:
            return self._answers[key]
        if key in self._open:
            # The smallest value that meets a goal holds no other value that meets it.
            self._assumed.add(key)
            return EMPTY
        mark = len(self._provisional)
        self._open.add(key)
        outcome = first_found(self._solve_kind(goal, kind) for kind in KINDS)
        self._open.remove(key)
        was_assumed = key in self._assumed
        self._assumed.discard(key)
        if isinstance(outcome, NoValue) and self._prover and not self._assumed:
            outcome = self._prover(goal, outcome)
        if was_assumed and outcome is not EMPTY:
            self._retract(mark)
        if not self._assumed:
            self._provisional.clear()
        elif isinstance(outcome, NoValue):
            self._provisional.append(key)
        self._answers[key] = outcome
        return outcome

    def _retract(self, mark: int) -> None:
        for key in self._provisional[mark:]:
            self._answers.pop(key, None)
        del self._provisional[mark:]

    def _solve_kind(self, goal: Term, kind: str) -> Outcome:
        def build(facts: Facts) -> Outcome:
            if kind in _CONSTANTS:
                return Found(_CONSTANTS[kind])
            if kind in NUMBERS:
                return build_number(facts, kind)
            if kind == "string":
                return build_string(facts, self, self.automaton)
            return build_array(facts, self) if kind == "array" else build_object(facts, self)

        formula = self._formulas.for_kind(goal, kind)
        return EMPTY if formula is FALSE else solve_cases(formula, build, self._is_true, self)

    def holds(self, formula: Term, value: Any) -> bool:
        return self._is_true(self._formulas.for_kind(formula, kind_of(value)), value)

    def _is_true(self, formula: Term, value: Any) -> bool:
        match formula.op, formula.args:
            case "not", (atom,):
                return not self._is_true(atom, value)
            case "field", (name, term):
                return name in value and self.holds(term, value[name])
            case "all", members:
                return all(self._is_true(member, value) for member in members)
            case "any", members:
                return any(self._is_true(member, value) for member in members)
            case "among", values:
                return (value if isinstance(value, str) else exact(value)) in values
            case "size", (least,):
                return bool(len(value) >= least)
            case "pattern", (pattern,):
                return self.automaton.matches(pattern, value)
            case "above", (bound,):
                return bool(exact(value) > bound)
            case "below", (bound,):
                return bool(exact(value) < bound)
            case "multiple", (divisor,):
                return bool(exact(value) % divisor == 0)
            case "some", (names, term):
                return any(self.holds(names, n) and self.holds(term, value[n]) for n in value)
            case "item", (index, term):
                return index < len(value) and self.holds(term, value[index])
            case "count", (start, term, least):
                return bool(sum(self.holds(term, each) for each in value[start:]) >= least)
            case "unique", ():
                return len(set(map(value_key, value))) == len(value)
        raise AssertionError(formula.op)
