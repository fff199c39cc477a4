"""Edits, and the breadth-first walk over both schemas that gathers them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aw_contract.compatibility.changes.views import Position
from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.graph import ANYTHING, NOTHING, Node, opposite, reachable
from aw_contract.contract.pointers import pointer_to

# A keyword, and then the names or the list's member that lead into its value.
KeywordPath = tuple[Any, ...]

# A changed definition is listed wherever it is used, but not along every path of a dense graph.
_MOST_USES = 500
_MOST_PATHS = 25


@dataclass(frozen=True)
class Edit:
    """One change. OLD demands `before`, NEW demands `after`, and a record fails one of them."""

    # Users script against these ids, which docs/reviewing.md lists. Never rename one.
    rule: str
    message: str
    before: Node = ANYTHING
    after: Node = ANYTHING
    field: str | None = None
    location: str | None = None
    # For a newly described name, the values that do not use it.
    unused: Node | None = None
    # True if the name is described only in a branch that may not apply.
    is_tentative: bool = False
    # The ways in which a subschema can write what was edited.
    written: Sequence[KeywordPath] = ()

    @property
    def gist(self) -> Hashable:
        """What stays the same when this edit is met again under a condition."""
        if self.rule.startswith("type-"):
            demand = self.before if self.rule == "type-widened" else self.after
            return self.rule == "type-widened", demand.keywords["type"]
        return self.rule.replace("dependency", "required"), self.message


@dataclass(frozen=True)
class Step:
    """The way from a value to a part of it, or to the cases in which a branch applies."""

    # Turns a schema for the part into one for the value: it holds wherever the step leads.
    everywhere: Callable[[Node], Node]
    token: str | None = None
    when: str | None = None
    written: Sequence[KeywordPath] = ()

    @classmethod
    def where(cls, guard: Node, when: str) -> Step:
        return cls(lambda node: Node({"if": guard, "then": node}), when=when)


@dataclass(frozen=True)
class Link:
    """The way to a part or a branch."""

    step: Step
    position: Position


@dataclass(frozen=True)
class Located:
    """An edit, with the way to it from the top of a record."""

    edit: Edit
    path: tuple[Step, ...] = ()
    # The position from which each step is taken, and last that of the edit.
    positions: tuple[Position, ...] = ()

    @property
    def location(self) -> str | None:
        return self.edit.location or (self.positions[-1].location if self.positions else None)

    @property
    def pointer(self) -> str:
        tokens = (*(step.token for step in self.path), self.edit.field)
        return pointer_to(token for token in tokens if token is not None)

    @cached_property
    def conditions(self) -> list[str]:
        found, at = [], ""
        for step in self.path:
            found += [f"{step.when} at {at}" if at else step.when] if step.when else []
            at += pointer_to([step.token] if step.token is not None else [])
        return found

    @property
    def message(self) -> str:
        when = " and ".join(self.conditions)
        return f"{self.edit.message}, when {when}" if when else self.edit.message

    def failing(self, constraint: Node) -> Node:
        """The records that fail `constraint` at this position."""
        if constraint.accepts_all:
            return NOTHING
        for step in reversed(self.path):
            constraint = step.everywhere(constraint)
        return opposite(constraint)


class Walk:
    """The positions that `compare` leads to, cut down to those above an edit."""

    def __init__(self, root: Position, compare: Callable[[Position], Iterable[Edit | Link]]):
        self._root = root
        self._edits: dict[Position, list[Edit]] = {}
        parents: dict[Position, list[Position]] = {root: []}
        links: dict[Position, list[Link]] = {}

        def visit(position: Position) -> Iterator[Position]:
            seconds_left()
            found = list(compare(position))
            self._edits[position] = [each for each in found if isinstance(each, Edit)]
            links[position] = [each for each in found if isinstance(each, Link)]
            for link in links[position]:
                parents.setdefault(link.position, []).append(position)
                yield link.position

        edited = filter(self._edits.get, reachable([root], visit))
        kept = dict.fromkeys(reachable(edited, parents.__getitem__))
        self._links = {p: [link for link in links[p] if link.position in kept] for p in kept}

    def edits(self) -> Iterator[Located]:
        """The edits from the top down."""
        visits = Counter[Position]()
        queue = [(self._root, tuple[Step, ...](), tuple[Position, ...]())]
        for position, path, above in queue:
            seconds_left()
            above += (position,)
            yield from (Located(edit, path, above) for edit in self._edits[position])
            for link in self._links.get(position, ()):
                most = _MOST_PATHS if self._links[link.position] else _MOST_USES
                if link.position not in above and visits[link.position] < most:
                    visits[link.position] += 1
                    queue.append((link.position, (*path, link.step), above))

    def without_new_names(self) -> Node:
        """The records that use no newly described field or event type."""
        nodes = {position: Node() for position in self._links}
        for position, node in nodes.items():
            own = [edit.unused for edit in self._edits[position] if edit.unused]
            inner = [link.step.everywhere(nodes[link.position]) for link in self._links[position]]
            node.keywords["allOf"] = own + inner
        has_new = any(edit.unused for edits in self._edits.values() for edit in edits)
        return nodes[self._root] if has_new else ANYTHING


def distinct(edits: Iterable[Located]) -> list[Located]:
    """The edits, without those that repeat another: tentatively, or under more conditions."""
    ordered = sorted(edits, key=lambda located: len(located.conditions))
    firm = {(e.edit.rule, e.edit.field, e.location) for e in ordered if not e.edit.is_tentative}
    seen: dict[Hashable, list[set[str]]] = {}
    kept = []
    for each in ordered:
        edit, conditions = each.edit, set(each.conditions)
        earlier = seen.setdefault((each.pointer, edit.gist), [])
        is_covered = conditions or (edit.rule, edit.field, each.location) in firm
        if not (edit.is_tentative and is_covered) and not any(map(conditions.issuperset, earlier)):
            earlier.append(conditions)
            kept.append(each)
    return kept
