"""Walks two schemas side by side, and gathers what differs at each place."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aw_contract.compatibility.changes.conditions import condition_findings
from aw_contract.compatibility.changes.edits import LEAST_BUMP, Edit, Rule, Step
from aw_contract.compatibility.changes.keywords import keyword_edits
from aw_contract.compatibility.changes.parts import part_findings
from aw_contract.compatibility.changes.places import (
    Alternatives,
    Finding,
    Link,
    Novelty,
    Place,
    Tools,
)
from aw_contract.compatibility.changes.unions import union_findings, unwrapped
from aw_contract.compatibility.changes.views import Context, View
from aw_contract.compatibility.graph import ANYTHING, Node, every, opposite
from aw_contract.pointers import pointer_to

_MOST_PLACES = 50_000
# A changed definition is listed wherever it is used, but not along every path of a dense graph.
_MOST_USES = 500
_MOST_PATHS = 25


@dataclass(frozen=True)
class Located:
    edit: Edit
    path: tuple[Step, ...] = ()
    location: str | None = None

    @property
    def pointer(self) -> str:
        tokens = (*(step.token for step in self.path), self.edit.field)
        return pointer_to(token for token in tokens if token is not None)

    @property
    def message(self) -> str:
        conditions = " and ".join(step.when for step in self.path if step.when)
        return f"{self.edit.message}, when {conditions}" if conditions else self.edit.message

    def failing(self, constraint: Node) -> Node:
        """The records that fail `constraint` at this place."""
        for step in reversed(self.path):
            constraint = step.everywhere(constraint)
        return opposite(constraint)


class Survey:
    def __init__(self, old: Node, new: Node, tools: Tools) -> None:
        self._root = Place(View((old,)), View((new,)), Context((old,)), Context((new,)))
        self._findings: dict[Place, list[Finding]] = {}
        self._parents: dict[Place, list[Place]] = {self._root: []}
        queue = deque([self._root])
        while queue:
            place = queue.popleft()
            is_skipped = len(self._findings) > _MOST_PLACES or tools.are_untouched(
                place.old.nodes, place.new.nodes
            )
            self._findings[place] = [] if is_skipped else list(_findings(place, tools))
            for link in self._links(place):
                if link.place not in self._parents:
                    queue.append(link.place)
                self._parents.setdefault(link.place, []).append(place)

    def edits(self, are_equivalent: Callable[[Node, Node], bool]) -> Iterator[Located]:
        """The edits from the top down, without those that only restate a constraint."""
        changed, visits = self._leading_to(Edit), Counter[Place]()
        edits = {p: [f for f in self._findings[p] if isinstance(f, Edit)] for p in changed}
        links = {p: [link for link in self._links(p) if link.place in changed] for p in changed}
        queue: deque[tuple[Place, tuple[Step, ...], frozenset[Place], bool]] = deque()
        queue.extend([(self._root, (), frozenset(), False)] if changed else [])
        while queue:
            place, path, above, is_restated = queue.popleft()
            if not is_restated and any(edit.rule not in LEAST_BUMP for edit in edits[place]):
                is_restated = are_equivalent(place.old.node, place.new.node)
            for edit in edits[place]:
                if edit.rule in LEAST_BUMP or not is_restated:
                    where = edit.location or place.new.location or place.old.location
                    yield Located(edit, path, where)
            above |= {place}
            for link in links[place]:
                most = _MOST_PATHS if links[link.place] else _MOST_USES
                if link.place not in above and visits[link.place] < most:
                    visits[link.place] += 1
                    queue.append((link.place, (*path, link.step), above, is_restated))

    def without_novelties(self) -> Node:
        """The records that use no newly described field or event type."""
        nodes = {place: Node() for place in self._leading_to(Novelty)}

        def members(place: Place) -> Iterator[Node]:
            for finding in self._findings[place]:
                match finding:
                    case Novelty(unused):
                        yield unused
                    case Link(step, inner) if inner in nodes and not step.is_alternative:
                        yield step.everywhere(nodes[inner])
                    # A field that is new to one alternative may be an old one of another.
                    case Alternatives(pairs) if any(inner in nodes for _, inner in pairs):
                        ways = [every([m, nodes[p]]) if p in nodes else m for m, p in pairs]
                        yield Node({"anyOf": ways})

        for place, node in nodes.items():
            node.keywords["allOf"] = list(members(place))
        return nodes.get(self._root, ANYTHING)

    def _links(self, place: Place) -> list[Link]:
        return [finding for finding in self._findings[place] if isinstance(finding, Link)]

    def _leading_to(self, kind: type[Finding]) -> dict[Place, None]:
        places = [p for p, own in self._findings.items() if any(isinstance(f, kind) for f in own)]
        found = dict.fromkeys(places)
        for place in places:
            for parent in self._parents[place]:
                if parent not in found:
                    found[parent] = None
                    places.append(parent)
        return found


def _findings(place: Place, tools: Tools) -> Iterator[Finding]:
    old, new = place.old, place.new
    if old.kinds and not new.kinds:
        yield Edit(Rule.VALUE_FORBIDDEN, "is now forbidden", old.node, new.node)
    elif new.kinds and not old.kinds:
        yield Edit(Rule.VALUE_ALLOWED, "is no longer forbidden", old.node, new.node)
    else:
        place, alternatives = unwrapped(place)
        yield from alternatives
        yield from keyword_edits(place.old, place.new, tools.twins)
        yield from part_findings(place, tools)
        yield from condition_findings(place, tools)
        yield from union_findings(place, tools)
