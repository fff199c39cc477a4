"""Searches each kind of value in turn, and remembers the answers.

Recursion is handled as in tabled resolution: a goal that is met again inside itself is assumed to
have no value, and the answers that rest on this are withdrawn if it has one.
"""

from __future__ import annotations

from collections.abc import Hashable, Set
from typing import Any

from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.errors import GaveUp
from aw_contract.compatibility.graph import Node
from aw_contract.compatibility.solving.arrays import build_array
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.builders import Facts
from aw_contract.compatibility.solving.cases import FieldCase, by_discriminator, solve_cases
from aw_contract.compatibility.solving.formulas import Formulas
from aw_contract.compatibility.solving.numbers import build_number
from aw_contract.compatibility.solving.objects import build_object
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome, first_found
from aw_contract.compatibility.solving.strings import build_string
from aw_contract.compatibility.solving.terms import FALSE, Term, conjuncts
from aw_contract.compatibility.values import KINDS, NUMBERS, exact, kind_of, value_key

Goal = frozenset[Term]

_STEPS_TO_SIMPLIFY = 1_000
_CONSTANTS = {"true": True, "false": False, "null": None}
_BUILDERS = {"string": build_string, "array": build_array, "object": build_object}


class Search:
    """Finds a value that satisfies a term, or shows that there is none."""

    def __init__(self, formulas: Formulas, patterns: Automaton) -> None:
        self.automaton = patterns
        self.formulas = formulas
        self._steps = 0
        self._answers: dict[Goal, Outcome] = {}
        self._simplified: dict[Hashable, tuple[Term, ...]] = {}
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
            self._abandon()
            return UNKNOWN

    def simplified(self, node: Node, kinds: Set[str], case: FieldCase | None) -> tuple[Term, ...]:
        """What the node still demands in this case, of each kind in alphabetical order."""
        formula = self.formulas.accepts(node)
        key = (formula, kinds, case and case.term)
        if key not in self._simplified:
            seconds_left()
            self._steps, terms = _STEPS_TO_SIMPLIFY, [formula] * len(kinds)
            try:
                terms = [*map(self.formulas.for_kind, terms, sorted(kinds))]
                terms = [case.simplify(each, self) for each in terms] if case else terms
            except (GaveUp, RecursionError):
                self._abandon()
            self._simplified[key] = tuple(terms)
        return self._simplified[key]

    def _abandon(self) -> None:
        self._retract(0)
        self._open.clear()
        self._assumed.clear()

    def satisfies(self, goal: Term, value: Any) -> bool:
        """`holds`, for use outside a run: false where that would give up."""
        try:
            return self.holds(goal, value)
        except (GaveUp, RecursionError):
            return False

    def spend(self, steps: int = 1) -> None:
        seconds_left()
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
        if was_assumed and outcome is not EMPTY:
            self._retract(mark)
        if not self._assumed:
            self._provisional.clear()
        elif not isinstance(outcome, Found):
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
            return build_number(facts, kind) if kind in NUMBERS else _BUILDERS[kind](facts, self)

        formula = self.formulas.for_kind(goal, kind)
        ways = by_discriminator(formula, self) if kind == "object" else [formula]
        return first_found(
            solve_cases(w, build, self._is_true, self) for w in ways if w is not FALSE
        )

    def holds(self, formula: Term, value: Any) -> bool:
        return self._is_true(self.formulas.for_kind(formula, kind_of(value)), value)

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
