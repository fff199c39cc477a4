"""What a schema says about one position in a record, however it is laid out.

A view is a partial evaluation: given the value's type, or the value of one of its fields, the
branches that cannot apply drop out, and a branch that must apply is merged with its surroundings.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from aw_contract.compatibility.graph import IN_PLACE, Node, every, map_children, opposite, reachable
from aw_contract.compatibility.solving.cases import FieldCase
from aw_contract.compatibility.solving.outcomes import EMPTY
from aw_contract.compatibility.solving.search import Search
from aw_contract.compatibility.solving.terms import FALSE, TRUE, Term, all_of
from aw_contract.compatibility.values import ALL_KINDS, KINDS_OF_TYPE, value_key

Values = dict[Hashable, Any]
Selector = Callable[[Node], Iterable[Node]]

_STEPS = 2_000


@dataclass(frozen=True)
class View:
    """The subschemas at one position: `nodes` surely apply there, and `candidates` may."""

    search: Search
    nodes: tuple[Node, ...]
    candidates: tuple[Node, ...]
    assumed_kinds: frozenset[str] = ALL_KINDS
    case: FieldCase | None = None

    def of(self, *nodes: Node) -> View:
        return View(self.search, nodes, nodes)

    def given(self, case: FieldCase) -> View:
        return replace(self, assumed_kinds=KINDS_OF_TYPE["object"], case=case)

    def assumes(self, name: str) -> bool:
        return self.case is not None and self.case.name == name

    def meaning(self, node: Node) -> tuple[Term, ...]:
        """What the node still demands, under the assumptions."""
        return self.search.simplified(node, self.assumed_kinds, self.case)

    def truth(self, node: Node) -> bool | None:
        """Whether the node accepts the value; None if the assumptions leave that open."""
        formulas = set(self.meaning(node))
        return True if formulas == {TRUE} else False if formulas == {FALSE} else None

    def _live(self, nodes: Iterable[Node]) -> list[Node]:
        return [node for node in nodes if self.truth(node) is not False]

    def live_members(self, node: Node, keyword: str) -> list[Node]:
        """The members of a union that can still matter."""
        live = self._live(node.keywords.get(keyword, ()))
        if keyword == "anyOf" and any(map(self.truth, live)):
            # "Not this, or else that" is a conditional, and its condition is still tested.
            return [each for each in live if self.truth(each) or "not" in each.target.keywords]
        return live

    def _sure_children(self, node: Node) -> Iterator[Node]:
        yield from node.keywords.get("allOf", ())
        for keyword in ("anyOf", "oneOf"):
            if len(live := self.live_members(node, keyword)) == 1:
                yield from live
        if "if" in node.keywords and (holds := self.truth(node.keywords["if"])) is not None:
            yield from node.children({"then" if holds else "else"})

    def _possible_children(self, node: Node) -> Iterator[Node]:
        holds = self.truth(node.keywords["if"]) if "if" in node.keywords else None
        skipped = {"anyOf"} if holds is None else {"anyOf", "else" if holds else "then"}
        yield from self.live_members(node, "anyOf")
        yield from self._live(node.children(IN_PLACE - skipped))

    @cached_property
    def parts(self) -> list[Node]:
        """Every subschema that surely applies."""
        return reachable(self.nodes, self._sure_children)

    @cached_property
    def possible_parts(self) -> list[Node]:
        """Every subschema that may apply or be tested."""
        return reachable(self._live(self.candidates), self._possible_children)

    @cached_property
    def node(self) -> Node:
        return every(self.nodes)

    @cached_property
    def keywords(self) -> set[str]:
        return {keyword for part in self.parts for keyword in part.keywords} - {"allOf"}

    @property
    def is_deprecated(self) -> bool:
        return any(part.annotations.get("deprecated") is True for part in self.parts)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The kinds of value that are not plainly refused."""
        kinds = self.assumed_kinds if self.case else ALL_KINDS
        terms = zip(sorted(kinds), self.search.simplified(self.node, kinds, self.case), strict=True)
        return frozenset(kind for kind, term in terms if term is not FALSE)

    def allows(self, node: Node) -> bool:
        goal = self.search.formulas.accepts(every([self.node, node]))
        return self.search.run(goal, _STEPS) is not EMPTY

    @cached_property
    def named_values(self) -> Values:
        listed = (value for part in self.possible_parts for value in part.keywords.get("enum", ()))
        return {value_key(value): value for value in listed}

    @cached_property
    def values(self) -> Values | None:
        """The only values allowed, if they are listed."""
        values = self.named_values | {value_key(each): each for each in (True, False, None)}
        accepted = self.search.formulas.accepts(self.node)
        if not self.named_values or self.allows(opposite(Node({"enum": [*values.values()]}))):
            return None
        return {key: each for key, each in values.items() if self.search.satisfies(accepted, each)}

    @cached_property
    def fields(self) -> dict[str, None]:
        return names_in(self.parts, "properties")

    def requires(self, name: str) -> bool:
        """Whether the field is required, be it only in every branch."""
        return FieldCase(name).simplify(all_of(self.meaning(self.node)), self.search) is FALSE

    def inside(self, *selectors: Selector) -> View:
        """The view of a field or an item, from the first selector that finds it a subschema."""
        for select in selectors:
            sure = {n: None for part in self.parts for n in select(part)}
            if candidates := sure | {n: None for p in self.possible_parts for n in select(p)}:
                return View(self.search, tuple(sure), tuple(candidates))
        return self.of()

    def of_field(self, name: str) -> View:
        def applying(part: Node) -> Iterable[Node]:
            patterned = part.keywords.get("patternProperties", {}).items()
            found = [node for text, node in patterned if self.search.automaton.matches(text, name)]
            if name in part.keywords.get("properties", ()):
                found.append(part.keywords["properties"][name])
            return found or ADDITIONAL(part)

        return self.inside(applying, UNEVALUATED)

    def descriptions(self, name: str) -> list[Node]:
        """The field's subschemas, except those that only allow or refuse all unknown fields."""
        others = (
            n for part in self.possible_parts for n in (*ADDITIONAL(part), *UNEVALUATED(part))
        )
        blanket = {node for node in others if self.of().truth(node) is not None}
        return [node for node in self.of_field(name).candidates if node not in blanket]


def under(keyword: str) -> Selector:
    return lambda part: part.children({keyword})


ADDITIONAL, UNEVALUATED = under("additionalProperties"), under("unevaluatedProperties")


def names_in(parts: Iterable[Node], keyword: str) -> dict[str, None]:
    return dict.fromkeys(name for part in parts for name in part.keywords.get(keyword, ()))


@dataclass(frozen=True)
class Position:
    """One position in a record, as the old and the new schema see it."""

    old: View
    new: View
    # Nodes that are written alike, annotations included, map to one node.
    verbatim: Mapping[Node, Node] = field(compare=False)
    is_top: bool = field(default=False, compare=False)
    # How often it is narrowed down: first to the targets of references, and then to branches.
    depth: int = 0
    outer: Position | None = field(default=None, compare=False)

    @property
    def parts(self) -> list[Node]:
        return self.new.possible_parts + self.old.possible_parts

    @cached_property
    def location(self) -> str | None:
        changed = (part.target for part in self.differing_parts if part in self.affected_parts)
        around = self.outer.location if self.outer else None
        return next((part.location for part in changed if part.location), around)

    def unshared(self, old: Collection[Node], new: Collection[Node]) -> list[Node]:
        shared = {self.verbatim[node] for node in old} & {self.verbatim[node] for node in new}
        return [node for node in (*new, *old) if self.verbatim[node] not in shared]

    @cached_property
    def differing_parts(self) -> list[Node]:
        possible = self.unshared(self.old.possible_parts, self.new.possible_parts)
        return self.unshared(self.old.parts, self.new.parts) + possible

    @property
    def is_unchanged(self) -> bool:
        """Whether all that differs is in branches that cannot apply here."""

        def own(part: Node) -> Hashable:
            keywords = part.keywords.items()
            rest = {k: k in IN_PLACE or map_children(k, v, self.verbatim.get) for k, v in keywords}
            return part.wording, value_key(rest)

        def said(view: View) -> list[object]:
            meanings = ({*map(view.meaning, each)} for each in (view.nodes, view.candidates))
            return [*meanings, {*map(own, view.parts)}, {*map(own, view.possible_parts)}]

        return said(self.old) == said(self.new)

    @cached_property
    def affected_parts(self) -> set[Node]:
        """In a branch, the subschemas that taking it has made sure, or has ruled out."""
        if self.outer is None or self.depth < 2:
            return set(self.parts)
        sure, was_sure = ({*each.old.parts, *each.new.parts} for each in (self, self.outer))
        return sure - was_sure | set(self.outer.parts) - set(self.parts)

    def inside(self, *selectors: Selector) -> Position:
        return Position(self.old.inside(*selectors), self.new.inside(*selectors), self.verbatim)

    def _narrowed(self, old: View, new: View) -> Position:
        return replace(self, old=old, new=new, outer=self, depth=self.depth + 1)

    def given(self, case: FieldCase) -> Position:
        return self._narrowed(self.old.given(case), self.new.given(case))

    def including(self, old: list[Node], new: list[Node]) -> Position:
        was, now = (*self.old.nodes, *old), (*self.new.nodes, *new)
        return self._narrowed(replace(self.old, nodes=was), replace(self.new, nodes=now))

    def dereferenced(self) -> Position:
        def targets(view: View) -> View:
            sure, possible = ({n.target: None for n in s} for s in (view.nodes, view.candidates))
            return View(view.search, tuple(sure), tuple(possible))

        return self._narrowed(targets(self.old), targets(self.new))

    def of_kinds(self, kinds: frozenset[str]) -> Position | None:
        """This position for a value of these kinds; None unless both sides allow one."""
        shared = kinds & self.old.assumed_kinds & self.old.kinds & self.new.kinds
        old, new = (replace(view, assumed_kinds=shared) for view in (self.old, self.new))
        return replace(self, old=old, new=new) if shared else None
