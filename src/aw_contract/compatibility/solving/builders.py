"""What the builders of each kind of value are given, and what they share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol

from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.outcomes import Outcome
from aw_contract.compatibility.solving.terms import Term


def steps_of(path: Any) -> list[Any]:
    """The steps, first to last, of a path that is held as a linked list: (last step, the rest)."""
    steps = []
    while path:
        step, path = path
        steps.append(step)
    return steps[::-1]


class Searching(Protocol):
    """What a builder may ask of the search that called it."""

    automaton: Automaton

    def solve(self, goal: Term) -> Outcome: ...

    def holds(self, formula: Term, value: Any) -> bool: ...

    def spend(self, steps: int = 1) -> None: ...


class Facts:
    """Atoms that must hold, and atoms that must not, as their arguments by operator."""

    def __init__(self, literals: Iterable[Term]) -> None:
        self._arguments: dict[tuple[str, bool], list[tuple[Any, ...]]] = {}
        for literal in literals:
            atom = literal.args[0] if literal.op == "not" else literal
            self._arguments.setdefault((atom.op, atom is literal), []).append(atom.args)

    def true(self, op: str) -> list[tuple[Any, ...]]:
        return self._arguments.get((op, True), [])

    def false(self, op: str) -> list[tuple[Any, ...]]:
        return self._arguments.get((op, False), [])

    def sizes(self) -> tuple[int, float]:
        """The least and the greatest size allowed."""
        least = max((n for (n,) in self.true("size")), default=0)
        return least, min((n - 1 for (n,) in self.false("size")), default=float("inf"))

    def listed(self) -> tuple[list[Any] | None, set[Any]]:
        """The only values allowed, if they are listed, and the values refused."""
        refused = {value for values in self.false("among") for value in values}
        if not (lists := self.true("among")):
            return None, refused
        allowed = set(lists[0]).intersection(*lists) - refused
        return [value for value in lists[0] if value in allowed], refused
