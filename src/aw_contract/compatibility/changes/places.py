"""One place in a record, as the old and the new schema see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from aw_contract.compatibility.changes.edits import Edit, Step
from aw_contract.compatibility.changes.views import Context, View
from aw_contract.compatibility.graph import Node
from aw_contract.compatibility.solving.automaton import Automaton


@dataclass(frozen=True)
class Place:
    old: View
    new: View
    old_context: Context
    new_context: Context

    def inner(
        self, old: Iterable[Node], new: Iterable[Node], narrow: Callable[[Context], Context]
    ) -> Place:
        contexts = narrow(self.old_context), narrow(self.new_context)
        return Place(View(tuple(old)), View(tuple(new)), *contexts)


@dataclass(frozen=True)
class Link:
    step: Step
    place: Place


@dataclass(frozen=True)
class Alternatives:
    """The members of an old union, each with the place where it is compared, if it is."""

    members: tuple[tuple[Node, Place | None], ...]


@dataclass(frozen=True)
class Novelty:
    """Something newly described, as the schema of the values that do not use it."""

    unused: Node


Finding = Edit | Link | Alternatives | Novelty


@dataclass(frozen=True)
class Tools:
    twins: Mapping[Node, Node]
    verbatim_twins: Mapping[Node, Node]
    patterns: Automaton

    def are_untouched(self, old: Iterable[Node], new: Iterable[Node]) -> bool:
        return {self.verbatim_twins[n] for n in old} == {self.verbatim_twins[n] for n in new}
