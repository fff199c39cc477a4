"""Decides whether one schema accepts all that another does: by proof, or by a confirmed record."""

from __future__ import annotations

from dataclasses import dataclass

from aw_contract.compatibility.changes.views import Context
from aw_contract.compatibility.formats import formatted
from aw_contract.compatibility.graph import ANYTHING, Node, every, reachable, twins
from aw_contract.compatibility.reading.references import Schema
from aw_contract.compatibility.referee import Referee
from aw_contract.compatibility.report import Verdict
from aw_contract.compatibility.solving.formulas import Formulas
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, NoValue, Outcome
from aw_contract.compatibility.solving.patterns import Dialect
from aw_contract.compatibility.solving.search import Search
from aw_contract.compatibility.solving.terms import Term, all_of, conjuncts, negate

_STEPS = 100_000
_STEPS_FOR_DETAIL = 5_000
# Set operations are quick on a field or a payload, and erratic on a whole session schema.
_PIECE_NODES = 300
_PIECE_SECONDS = 0.5
_WHOLE_SECONDS = 5.0


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    witness: Found | None = None
    is_python_only: bool = False


class Inclusion:
    """Questions about one pair of schemas, which share what they learn."""

    def __init__(self, old: Schema, new: Schema, referee: Referee) -> None:
        self.twins = twins([old.root, new.root])
        self._referee = referee
        self._stalls_before = referee.stalls
        self._formulas = Formulas(self.twins)
        self._standard = Search(self._formulas, Dialect.ECMA, self._prove_piece)
        self._python = Search(self._formulas, Dialect.PYTHON)

    def decide(self, first: Schema, second: Schema, within: Node = ANYTHING) -> Answer:
        """Whether `second` accepts every value that `first` and `within` both accept."""
        outcome, witness = self._seek(first, second, within, _STEPS)
        if witness is not None:
            return Answer("incompatible", witness, is_python_only=outcome is EMPTY)
        if outcome is EMPTY:
            return Answer("compatible")
        differs = self._referee.subtract(every([first.root, within]), second.root, _WHOLE_SECONDS)
        if differs:
            return Answer("incompatible")
        return Answer("compatible" if differs is False and outcome is UNKNOWN else "unknown")

    def example(self, first: Schema, second: Schema, within: Node) -> Found | None:
        """A confirmed record within `within` that only `first` accepts, if one is easily found."""
        accepts = self._formulas.accepts
        # `within` points at a change, so most often `second` rejects the first record there.
        guess = self._standard.run(
            all_of([accepts(first.root), accepts(within)]), _STEPS_FOR_DETAIL
        )
        goal = self._difference(first.root, second.root, within)
        if isinstance(guess, Found) and self._standard.satisfies(goal, guess.value):
            return self._confirmed(self._standard, goal, guess, first, second)
        return self._seek(first, second, within, _STEPS_FOR_DETAIL)[1]

    def are_equivalent(self, one: Node, other: Node) -> bool:
        return all(
            search.run(self._difference(first, second, ANYTHING), _STEPS_FOR_DETAIL) is EMPTY
            for search in (self._standard, self._python)
            for first, second in ((one, other), (other, one))
        )

    def _difference(self, first: Node, second: Node, within: Node) -> Term:
        accepts = self._formulas.accepts
        return all_of([accepts(first), accepts(within), negate(accepts(second))])

    def _seek(
        self, first: Schema, second: Schema, within: Node, steps: int
    ) -> tuple[Outcome, Found | None]:
        """What the search makes of the difference, and a confirmed record in it."""
        goal = self._difference(first.root, second.root, within)
        outcome = self._standard.run(goal, steps)
        witness = self._confirmed(self._standard, goal, outcome, first, second)
        if witness is None and self._standard.automaton.differs_from(self._python.automaton):
            # A record that only Python's patterns tell apart still breaks Python's consumers.
            second_look = self._python.run(goal, steps // 4)
            witness = self._confirmed(self._python, goal, second_look, first, second)
        return outcome, witness

    def _confirmed(
        self, search: Search, goal: Term, outcome: Outcome, first: Schema, second: Schema
    ) -> Found | None:
        if not isinstance(outcome, Found):
            return None
        tidy = formatted(outcome.value, Context((first.root,)), search.automaton)
        value = tidy if search.satisfies(goal, tidy) else outcome.value
        return Found(value) if self._referee.confirms(value, first, second) else None

    def _prove_piece(self, goal: Term, searched: NoValue) -> NoValue:
        """The verdict of the set operations on a small difference; the search's where they pass."""
        members = conjuncts(goal)
        accepting = [each.args[0] for each in members if each.op == "schema"]
        negated = [each.args[0] for each in members if each.op == "not"]
        rejecting = [each.args[0] for each in negated if each.op == "schema"]
        if (
            not rejecting
            or len(accepting) + len(rejecting) < len(members)
            or self._referee.stalls > self._stalls_before
            or len(reachable(accepting + rejecting)) > _PIECE_NODES
        ):
            return searched
        second = rejecting[0] if len(rejecting) == 1 else Node({"anyOf": rejecting})
        differs = self._referee.subtract(every(accepting), second, _PIECE_SECONDS)
        return searched if differs is None else UNKNOWN if differs else EMPTY
