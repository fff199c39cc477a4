"""What a schema says about one place in a record, however it is laid out."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aw_contract.compatibility.graph import IN_PLACE, Node, every, reachable
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.values import KINDS, NUMBERS, kind_of, value_key

ALL_KINDS = frozenset(KINDS)
Values = dict[Hashable, Any]


@dataclass(frozen=True)
class Union:
    keyword: str
    members: tuple[Node, ...]

    @property
    def node(self) -> Node:
        return Node({self.keyword: list(self.members)})

    @cached_property
    def views(self) -> list[View]:
        return [View((member,)) for member in self.members]

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is only another way to write a list of types, or of values."""
        if not all(view.keywords <= {"type", "enum"} for view in self.views):
            return False
        is_mixed = len({view.values is None for view in self.views if view.kinds != {"null"}}) > 1
        taken = [each for view in self.views for each in view.values or view.kinds]
        return not is_mixed and (self.keyword == "anyOf" or len(taken) == len(set(taken)))


@dataclass(frozen=True)
class View:
    """Subschemas that all apply, merged across `allOf` and references."""

    nodes: tuple[Node, ...]
    # A union of which one member is among `nodes`, and which is therefore settled.
    settled: tuple[Union, ...] = ()

    @cached_property
    def parts(self) -> list[Node]:
        return reachable(self.nodes, _merged)

    @cached_property
    def node(self) -> Node:
        return every(self.nodes)

    @cached_property
    def keywords(self) -> set[str]:
        return {keyword for part in self.parts for keyword in part.keywords} - {"allOf"}

    @property
    def location(self) -> str | None:
        constraining = (part for part in self.parts if part.keywords.keys() - {"allOf"})
        return next((part.location for part in (*constraining, *self.parts) if part.location), None)

    def all(self, keyword: str) -> list[Any]:
        return [part.keywords[keyword] for part in self.parts if keyword in part.keywords]

    def by_name(self, keyword: str) -> dict[str, list[Any]]:
        merged: dict[str, list[Any]] = {}
        for members in self.all(keyword):
            for name, member in members.items():
                merged.setdefault(name, []).append(member)
        return merged

    @cached_property
    def fields(self) -> dict[str, list[Node]]:
        return self.by_name("properties")

    @cached_property
    def required(self) -> dict[str, None]:
        return dict.fromkeys(name for names in self.all("required") for name in names)

    @cached_property
    def other_fields(self) -> list[Node]:
        return self.all("additionalProperties") + self.all("unevaluatedProperties")

    @cached_property
    def _all_unions(self) -> list[Union]:
        unions = (Union(k, tuple(members)) for k in ("anyOf", "oneOf") for members in self.all(k))
        return [each for each in unions if len(each.members) > 1 and each not in self.settled]

    @property
    def unions(self) -> list[Union]:
        return [union for union in self._all_unions if not union.is_plain]

    @cached_property
    def values(self) -> Values | None:
        """The only values allowed, if they are listed."""
        lists = self.all("enum")
        for union in self._all_unions:
            if union.is_plain and any(view.values is not None for view in union.views):
                members = ([None] if v.values is None else v.values.values() for v in union.views)
                lists.append([value for values in members for value in values])
        if not lists:
            return None
        keyed = [{value_key(value): value for value in values} for values in lists]
        return {key: value for key, value in keyed[0].items() if all(key in k for k in keyed)}

    @cached_property
    def kinds(self) -> frozenset[str]:
        unions = (frozenset[str]().union(*(v.kinds for v in u.views)) for u in self._all_unions)
        kinds = ALL_KINDS.intersection(*self.all("type"), *unions)
        if self.values is None:
            return kinds
        listed = {kind_of(value) for value in self.values.values()}
        return kinds & (listed | (NUMBERS - {"fraction"} if listed & NUMBERS else set()))

    @cached_property
    def tags(self) -> dict[str, Values]:
        """The fields that are limited to listed values, which can tell branches apart."""
        listed = ((name, View(tuple(nodes)).values) for name, nodes in self.fields.items())
        return {name: values for name, values in listed if values}


def _merged(node: Node) -> Iterator[Node]:
    yield from node.keywords.get("allOf", ())
    for keyword in ("anyOf", "oneOf"):
        if len(node.keywords.get(keyword, ())) == 1:
            yield from node.keywords[keyword]


@dataclass(frozen=True)
class Context:
    """Every subschema that can speak of one place, under any condition but the `rivals`."""

    roots: tuple[Node, ...]
    rivals: frozenset[Node] = frozenset()

    @cached_property
    def parts(self) -> list[Node]:
        return reachable(
            self.roots, lambda node: (n for n in node.children(IN_PLACE) if n not in self.rivals)
        )

    def inside(self, *keywords: str) -> Context:
        only = frozenset(keywords)
        return Context(tuple(child for part in self.parts for child in part.children(only)))

    @cached_property
    def _speakers(self) -> tuple[dict[str, list[Node]], list[Node]]:
        """The parts that name each field, and those that can speak of a field without naming it."""
        naming: dict[str, list[Node]] = {}
        for part in self.parts:
            for name in part.keywords.get("properties", ()):
                naming.setdefault(name, []).append(part)
        general = {"patternProperties", "additionalProperties"}
        return naming, [part for part in self.parts if not general.isdisjoint(part.keywords)]

    def of_field(self, name: str, patterns: Automaton) -> Context:
        naming, general = self._speakers
        parts = dict.fromkeys([*naming.get(name, ()), *general])
        return Context(tuple(node for part in parts for node in applying_to(part, name, patterns)))

    def without(self, rivals: Iterable[Node], chosen: Iterable[Node]) -> Context:
        return Context(self.roots, self.rivals.union(rivals).difference(chosen))

    def knows_field(self, name: str, patterns: Automaton) -> bool:
        """Whether anything is said of the field, other than that unknown fields are refused."""
        for part in self.parts:
            keywords = part.keywords
            needs = keywords.get("dependentRequired", {})
            lists = [keywords.get(k, ()) for k in ("properties", "required", "dependentSchemas")]
            if any(name in names for names in (*lists, needs, *needs.values())):
                return True
            if any(patterns.matches(p, name) for p in keywords.get("patternProperties", ())):
                return True
            others = part.children(frozenset({"additionalProperties", "unevaluatedProperties"}))
            if not all(each.accepts_all or each.is_false for each in others):
                return True
        return False

    def knows_value(self, key: Hashable) -> bool:
        listed = (value for part in self.parts for value in part.keywords.get("enum", ()))
        return key in map(value_key, listed)


def applying_to(part: Node, name: str, patterns: Automaton) -> list[Node]:
    """The subschemas that one node's own keywords apply to a field."""
    keywords = part.keywords
    patterned = keywords.get("patternProperties", {})
    found = [node for pattern, node in patterned.items() if patterns.matches(pattern, name)]
    if name in keywords.get("properties", ()):
        found.append(keywords["properties"][name])
    return found or list(part.children(frozenset({"additionalProperties"})))
