"""What a schema describes at each place of a line, in a form that is quick to walk."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from aw_contract.artifacts import Kind
from aw_contract.contract import Contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.checking import shared_bundle
from aw_contract.contract.fields import engine_types, payloads
from aw_contract.drifting.essentials import gives_figure_or_id, steady_fields

EACH = "*"
"""The step to any item of an array, or to any value of a map."""
_ANY_NAME = re.compile("")
_ENGINES_OWN = (
    {"$ref": f"{DEFINITION}EnginePayload"},
    {"$ref": f"{DEFINITION}EngineNoticePayload"},
)


class Place(NamedTuple):
    """Where a value stands in a line."""

    schema: Kind
    event_type: str | None
    """None in a record and in the envelope."""
    path: tuple[str, ...] = ()

    def child(self, step: str) -> Place:
        return Place(self.schema, self.event_type, (*self.path, step))

    @property
    def parent(self) -> Place:
        return self._replace(path=self.path[:-1])


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A place at which something is described. What the contract leaves free has no shape."""

    place: Place
    parts: tuple[Schema, ...]
    """The schemas that apply there, the most particular first."""
    is_object: bool
    fields: frozenset[str]
    essential: frozenset[str]
    """The required fields, and those that give a count, credits or an id."""
    steady: frozenset[str]
    """Those of them in which ordinary runs do not differ."""
    inner: Mapping[str, Shape]
    free_names: Mapping[re.Pattern[str], Shape | None]
    """The names that the writer chooses, and the shape of their values."""
    items: Shape | None
    values: frozenset[str | float]
    """Those of a listed set."""

    def with_descendants(self) -> Iterator[Shape]:
        yield self
        for child in filter(None, (*self.inner.values(), *self.free_names.values(), self.items)):
            yield from child.with_descendants()


class Description:
    """The shapes of one bundle. Each payload's is made when it is first asked for."""

    def __init__(self, schema: Kind, bundle: Schema) -> None:
        self.schema, self.bundle = schema, bundle
        is_session = schema is Kind.SESSION
        self._payloads = payloads(bundle) if is_session else {}
        self._engine_types = engine_types(bundle) if is_session else []
        self._made: dict[str, Shape] = {}
        self.line = self._shape([bundle], Place(schema, None))

    def knows_type(self, event_type: str) -> bool:
        return event_type in self._payloads or any(
            pattern.search(event_type) for pattern in self._engine_types
        )

    def payload(self, event_type: str) -> Shape | None:
        """Only an engine's own is free. In any other, a field is new even if none is described."""
        node = self._payloads.get(event_type)
        if node and event_type not in self._made and node not in _ENGINES_OWN:
            self._made[event_type] = self._shape([node], Place(self.schema, event_type, ("data",)))
        return self._made.get(event_type)

    def shapes(self) -> Iterator[Shape]:
        for root in filter(None, (self.line, *map(self.payload, self._payloads))):
            yield from root.with_descendants()

    def at(self, place: Place) -> Shape | None:
        root = self.line if place.event_type is None else self.payload(place.event_type)
        return root and next((e for e in root.with_descendants() if e.place == place), None)

    def types_of(self, holder: Shape, name: str) -> set[str]:
        """The JSON types that a described field may have. None are given for any."""
        return _types_in(self._parts(_fields_in(holder.parts)[name]))

    def _described(self, nodes: list[Any], place: Place) -> Shape | None:
        shape = self._shape(nodes, place)
        is_described = shape.fields or shape.values or shape.items or any(shape.free_names.values())
        return shape if is_described else None

    def _shape(self, nodes: list[Any], place: Place) -> Shape:
        parts = tuple(self._parts(nodes))
        fields, each = _fields_in(parts), place.child(EACH)
        inner = {name: self._described(own, place.child(name)) for name, own in fields.items()}
        free_names = {
            re.compile(pattern): self._described([node], each)
            for patterns in _all(parts, "patternProperties")
            for pattern, node in patterns.items()
        }
        if others := _all(parts, "additionalProperties"):
            free_names[_ANY_NAME] = self._described(others, each)
        required = frozenset(name for names in _all(parts, "required") for name in names)
        return Shape(
            place=place,
            parts=parts,
            is_object="object" in _types_in(parts),
            fields=frozenset(fields),
            essential=required.union(filter(gives_figure_or_id, fields)),
            steady=required | steady_fields(place.event_type, fields),
            inner={name: shape for name, shape in inner.items() if shape},
            free_names=free_names,
            items=self._described(items, each) if (items := _all(parts, "items")) else None,
            values=frozenset(_listed_in(parts)),
        )

    def _parts(self, nodes: Iterable[Any]) -> Iterator[Schema]:
        """The nodes and all that they include. What holds only under an `if` describes nothing."""
        for node in nodes:
            if isinstance(node, dict) and "if" not in node:
                yield node
                if "$ref" in node:
                    name = node["$ref"].removeprefix(DEFINITION)
                    yield from self._parts([self.bundle["$defs"][name]])
                yield from self._parts([*node.get("anyOf", ()), *node.get("allOf", ())])


@cache
def description_of(contract: Contract, schema: Kind) -> Description:
    return Description(schema, shared_bundle(contract, schema))


def _all(parts: Iterable[Schema], keyword: str) -> list[Any]:
    return [part[keyword] for part in parts if keyword in part]


def _types_in(parts: Iterable[Schema]) -> set[str]:
    types = _all(parts, "type")
    return {name for each in types for name in ([each] if isinstance(each, str) else each)}


def _fields_in(parts: Iterable[Schema]) -> dict[str, list[Schema]]:
    fields = defaultdict(list)
    for properties in _all(parts, "properties"):
        for name, node in properties.items():
            fields[name].append(node)
    return fields


def _listed_in(parts: tuple[Schema, ...]) -> Iterator[str | float]:
    for values in (_all(parts, "const"), *_all(parts, "enum"), *_all(parts, "examples")):
        yield from (value for value in values if type(value) in (str, int, float))
