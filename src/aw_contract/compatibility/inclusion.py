"""Decides whether one schema accepts all that another does: by proof, or by a confirmed record."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from aw_contract.compatibility.changes.views import View, under
from aw_contract.compatibility.graph import ANYTHING, Node, canonical_nodes, every
from aw_contract.compatibility.reading.references import Schema
from aw_contract.compatibility.report import Verdict
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.formulas import Formulas
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome
from aw_contract.compatibility.solving.patterns import Dialect
from aw_contract.compatibility.solving.search import Search
from aw_contract.compatibility.solving.terms import Term, all_of, negate
from aw_contract.compatibility.validators import Validators

Direction = Literal["backward", "forward"]

_STEPS = 100_000
_STEPS_FOR_DETAIL = 5_000
_FORMAT_SAMPLES = {
    "date-time": "2026-01-01T00:00:00Z",
    "date": "2026-01-01",
    "time": "00:00:00Z",
    "duration": "P1D",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "uri": "https://example.com/",
    "email": "a@example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
}


@dataclass(frozen=True)
class Answer:
    """A verdict on one direction, with the record that shows a break."""

    verdict: Verdict
    witness: Found | None = None
    note: str = ""


class Inclusion:
    """Questions about one pair of schemas, which share what they learn."""

    def __init__(self, old: Schema, new: Schema, validators: Validators) -> None:
        # The accepting schema, and the rejecting one.
        self._sides = {"backward": (old, new), "forward": (new, old)}
        self._validators = validators
        formulas = Formulas(canonical_nodes([old.root, new.root]))
        self._accepts = formulas.accepts
        self.search = Search(formulas, Automaton(Dialect.ECMA, validators.matches))
        self._python = Search(formulas, Automaton(Dialect.PYTHON, validators.matches))

    def decide(self, direction: Direction, within: Node = ANYTHING) -> Answer:
        """Whether one schema accepts every value that the other and `within` both accept."""
        goal = all_of(self._difference(direction, within))
        outcome = self.search.run(goal, _STEPS)
        witness = self._confirmed(outcome, goal, direction)
        witness = witness or self._confirmed(self._in_python(goal, _STEPS // 4), goal, direction)
        if witness:
            note = (
                f"The {direction} break affects only Python's validators, in whose patterns $ "
                "also matches before a final newline, and \\d, \\w and \\s know Unicode."
            )
            return Answer("incompatible", witness, note if outcome is EMPTY else "")
        if outcome is EMPTY:
            return Answer("compatible")
        first, second = (side.root for side in self._sides[direction])
        differs = self._validators.subtract(every([first, within]), second)
        if differs:
            note = f"The {direction} break is proved, but no small record was found to show it."
            return Answer("incompatible", note=note)
        return Answer("compatible" if differs is False and outcome is UNKNOWN else "unknown")

    def example(self, direction: Direction, within: Node, confirm: bool) -> Outcome:
        """A record within `within` that breaks the direction, if one is easily found."""
        *accepted, rejected = self._difference(direction, within)
        goal = all_of([*accepted, rejected])
        # `within` points at a change, so most often the other side rejects the first record there.
        outcome = self.search.run(all_of(accepted), _STEPS_FOR_DETAIL)
        if isinstance(outcome, Found) and not self.search.satisfies(rejected, outcome.value):
            outcome = self.search.run(goal, _STEPS_FOR_DETAIL)
        if outcome is EMPTY:
            outcome = self._in_python(goal, _STEPS_FOR_DETAIL)
        if confirm and isinstance(outcome, Found):
            return self._confirmed(outcome, goal, direction) or UNKNOWN
        return outcome

    def _difference(self, direction: Direction, within: Node) -> list[Term]:
        first, second = (self._accepts(side.root) for side in self._sides[direction])
        return [first, self._accepts(within), negate(second)]

    def _in_python(self, goal: Term, steps: int) -> Outcome:
        """A record that only Python's patterns tell apart still breaks Python's consumers."""
        differs = self.search.automaton.differs_from(self._python.automaton)
        return self._python.run(goal, steps) if differs else EMPTY

    def _confirmed(self, outcome: Outcome, goal: Term, direction: Direction) -> Found | None:
        if not isinstance(outcome, Found):
            return None
        first, second = self._sides[direction]
        tidy = _formatted(outcome.value, View(self.search, (), (first.root,)))
        value = tidy if self.search.satisfies(goal, tidy) else outcome.value
        return Found(value) if self._validators.confirms(value, first, second) else None


def _formatted(value: Any, view: View) -> Any:
    """The value, with strings that honour their `format`."""
    if isinstance(value, dict):
        return {name: _formatted(each, view.of_field(name)) for name, each in value.items()}
    if isinstance(value, list):
        return [_formatted(each, view.inside(under("items"))) for each in value]
    formats = (str(part.annotations.get("format")) for part in view.possible_parts)
    samples = (_FORMAT_SAMPLES[name] for name in formats if name in _FORMAT_SAMPLES)
    return next(samples, value) if isinstance(value, str) else value
