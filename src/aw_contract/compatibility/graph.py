"""A schema as a graph: 2020-12 keywords, with every reference replaced by what it names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.report import Source
from aw_contract.compatibility.values import KINDS_OF_TYPE, value_key

T = TypeVar("T")

ONE_SCHEMA = frozenset(
    {"not", "if", "then", "else", "items", "contains", "unevaluatedItems"}
    | {"additionalProperties", "propertyNames", "unevaluatedProperties"}
)
SCHEMA_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
SCHEMA_MAP = frozenset({"properties", "patternProperties"})
APPLICATORS = ONE_SCHEMA | SCHEMA_LIST | SCHEMA_MAP
# These apply to the value itself; the others apply to its parts.
IN_PLACE = frozenset({"allOf", "anyOf", "oneOf", "not", "if", "then", "else"})


@dataclass(eq=False, repr=False)
class Node:
    """One subschema. `$ref` is a member of `allOf`, `const` an `enum`, `type` a set of kinds."""

    keywords: dict[str, Any] = field(default_factory=dict)
    annotations: dict[str, Any] = field(default_factory=dict)
    location: str = ""
    # None for `true` and `false`, and for a node that only restates a keyword.
    source: Source | None = None
    written: dict[str, Any] = field(default_factory=dict)

    def children(self, only: Container[str] = APPLICATORS) -> Iterator[Node]:
        for keyword, value in self.keywords.items():
            if keyword in only and keyword in ONE_SCHEMA:
                yield value
            elif keyword in only:
                yield from value.values() if keyword in SCHEMA_MAP else value

    @cached_property
    def wording(self) -> frozenset[tuple[str, Hashable]]:
        return frozenset((key, value_key(value)) for key, value in self.annotations.items())

    @property
    def target(self) -> Node:
        """The node that this one stands for, when it is only a reference."""
        node = self
        while len(node.keywords) == 1 and len(node.keywords.get("allOf", ())) == 1:
            node = node.keywords["allOf"][0]
        return node

    @property
    def accepts_all(self) -> bool:
        return not self.target.keywords

    @property
    def is_false(self) -> bool:
        return self.target.keywords.get("type") == frozenset()


ANYTHING = Node()
NOTHING = Node({"type": frozenset()})


def every(nodes: Iterable[Node]) -> Node:
    return Node({"allOf": members}) if (members := list(nodes)) else ANYTHING


def opposite(node: Node) -> Node:
    return Node({"not": node})


def reachable(roots: Iterable[T], children: Callable[[T], Iterable[T]]) -> list[T]:
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for node in found:
        for child in children(node):
            if child not in seen:
                seen.add(child)
                found.append(child)
    return found


def subschemas(*roots: Node) -> list[Node]:
    return reachable(roots, Node.children)


def map_children(keyword: str, value: Any, convert: Callable[[Any], Any]) -> Any:
    """A keyword's value with `convert` applied to each subschema in it."""
    if keyword in ONE_SCHEMA:
        return convert(value)
    if keyword in SCHEMA_LIST:
        return [convert(child) for child in value]
    if keyword in SCHEMA_MAP:
        return {name: convert(child) for name, child in value.items()}
    return value


def canonical_nodes(roots: Iterable[Node], verbatim: bool = False) -> dict[Node, Node]:
    """For each node, one node that stands for all that are written alike, recursion included.

    This is bisimulation by partition refinement. With `verbatim`, annotations must be alike too.
    """
    nodes = subschemas(*roots)
    targets = {node: node if verbatim else node.target for node in nodes}
    distinct = list(dict.fromkeys(targets.values()))
    group = dict.fromkeys(distinct, 0)

    def signature(node: Node) -> Hashable:
        seconds_left()
        return verbatim and node.wording, frozenset(
            (keyword, _hashable(keyword, map_children(keyword, value, lambda n: group[targets[n]])))
            for keyword, value in node.keywords.items()
        )

    # A node that leads to no cycle is numbered once, after its children.
    order = TopologicalSorter({node: [targets[n] for n in node.children()] for node in distinct})
    with suppress(CycleError):
        order.prepare()
    settled: dict[Hashable, int] = {}
    while ready := order.get_ready():
        group |= {node: -settled.setdefault(signature(node), len(settled) + 1) for node in ready}
        order.done(*ready)
    # The rest start as one group, which is split until its members are all alike.
    recursive, count = [node for node in distinct if group[node] == 0], 0
    while True:
        numbers: dict[Hashable, int] = {}
        group |= {node: numbers.setdefault(signature(node), len(numbers)) for node in recursive}
        if len(numbers) == count:
            break
        count = len(numbers)
    first: dict[int, Node] = {}
    return {node: first.setdefault(group[targets[node]], targets[node]) for node in nodes}


def _hashable(keyword: str, value: Any) -> Hashable:
    if keyword in ("allOf", "anyOf", "required", "type"):
        return frozenset(value)
    if keyword == "oneOf":
        return tuple(sorted(value))
    if keyword == "enum":
        return frozenset(map(value_key, value))
    return value_key(value)


def to_schema(root: Node) -> Any:
    """The node as a self-contained JSON Schema, without annotations."""
    root = root.target
    nodes = reachable([root], lambda node: (child.target for child in node.children()))
    uses = Counter([root, *(child.target for node in nodes for child in node.children())])
    shared = [node for node in nodes if uses[node] > 1 and any(node.children())]
    names = {node: f"n{number}" for number, node in enumerate(shared)}

    def use(node: Node) -> Any:
        node = node.target
        return {"$ref": f"#/$defs/{names[node]}"} if node in names else write(node)

    def write(node: Node) -> Any:
        if node.is_false:
            return False
        schema = {key: map_children(key, value, use) for key, value in node.keywords.items()}
        if "type" in schema:
            kinds = schema["type"]
            unwanted = "integer" if "fraction" in kinds else "number"
            types = [n for n, own in KINDS_OF_TYPE.items() if own & kinds and n != unwanted]
            schema["type"] = types[0] if len(types) == 1 else types
        return schema

    definitions = {name: write(node) for node, name in names.items()}
    return use(root) | {"$defs": definitions} if definitions else use(root)
