"""Holds one line against its shapes."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import Any, NamedTuple

from aw_contract.artifacts import Kind
from aw_contract.drifting.shapes import Description, Place, Shape
from aw_contract.values import Json

LONGEST_NAME = 80
# Too short for a GitHub token or a provider's key, and with no room for prose.
_SHORT_IDENTIFIER = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.:-]{0,31}")
_NOTHING = frozenset[str]()
_JSON_TYPES = {
    dict: frozenset({"object"}),
    list: frozenset({"array"}),
    str: frozenset({"string"}),
    int: frozenset({"integer"}),
    float: frozenset({"number"}),
    bool: frozenset({"boolean"}),
    type(None): frozenset({"null"}),
}


class ChangeKind(StrEnum):
    """In the order in which a report lists them."""

    FIELD_GONE = "field-gone"
    EVENT_TYPE_NEW = "event-type-new"
    VALUE_NEW = "value-new"
    FIELD_NEW = "field-new"


class Novelty(NamedTuple):
    """Something in a line that the contract does not describe."""

    kind: ChangeKind
    place: Place
    value: str | float | None = None
    """A new value of a listed set, if it is safe to show."""


class LineWalk:
    """What one line holds that is new, and which essential fields its objects lack."""

    __slots__ = ("lacking", "new")

    def __init__(self, line: Json, description: Description) -> None:
        self.new: dict[Novelty, frozenset[str]] = {}
        """Each with its JSON types."""
        self.lacking: dict[Place, frozenset[str]] = {}
        self._object(line, description.line)
        if description.schema is Kind.SESSION and type(event_type := line.get("type")) is str:
            if payload := description.payload(event_type):
                self._value(line.get("data"), payload)
            elif not description.knows_type(event_type):
                place = Place(description.schema, _cut(event_type), ("type",))
                self._note(Novelty(ChangeKind.EVENT_TYPE_NEW, place), event_type)

    def _value(self, value: Any, shape: Shape) -> None:
        if type(value) is dict:
            if shape.is_object:
                self._object(value, shape)
        elif type(value) is list:
            if shape.items:
                for item in value:
                    self._value(item, shape.items)
        elif value not in shape.values and _could_be_listed(value, shape):
            shown = value if _SHORT_IDENTIFIER.fullmatch(str(value)) else None
            self._note(Novelty(ChangeKind.VALUE_NEW, shape.place, shown), value)

    def _object(self, value: Json, shape: Shape) -> None:
        for name in shape.inner.keys() & value.keys():
            self._value(value[name], shape.inner[name])
        if shape.essential:
            lacking = self.lacking.get(shape.place, shape.essential)
            self.lacking[shape.place] = lacking.difference(value)
        if not shape.fields.issuperset(value):
            for name in value:
                if name not in shape.fields:
                    self._other_field(name, value[name], shape)

    def _other_field(self, name: str, value: Any, holder: Shape) -> None:
        for pattern, shape in holder.free_names.items():
            if pattern.search(name):
                if shape:
                    self._value(value, shape)
                return
        # Nothing says what is inside it, and its keys may be anybody's text.
        self._note(Novelty(ChangeKind.FIELD_NEW, holder.place.child(_cut(name))), value)

    def _note(self, novelty: Novelty, value: Any) -> None:
        kind = int if type(value) is float and value.is_integer() else type(value)
        self.new[novelty] = self.new.get(novelty, _NOTHING) | _JSON_TYPES[kind]


def _could_be_listed(value: Any, shape: Shape) -> bool:
    """A blank, or a value of another type, is for `validate` to judge."""
    types = (str,) if type(value) is str else (int, float)
    return value != "" and type(value) in types and any(type(e) in types for e in shape.values)


def _cut(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}..."
