"""Turns typed values into compressed JSON and back, by their annotations."""

from __future__ import annotations

import json
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import orjson

from aw_contract.values import NOT_STORED, interned

Convert = Callable[[Any], Any]


class Codec(NamedTuple):
    """Between a value and its form in JSON."""

    to_plain: Convert
    from_plain: Convert


def compressed(plain: Any) -> bytes:
    """zlib's checksum also shows any later damage."""
    return zlib.compress(json.dumps(plain, separators=(",", ":")).encode())


def decompressed(data: bytes) -> Any:
    text = zlib.decompress(data)
    # orjson is three times as fast, but refuses half of a surrogate pair.
    return json.loads(text) if b"\\ud" in text else orjson.loads(text)


def record_codec(kind: Any, by_position: bool = False) -> Codec:
    """For a dataclass or a named tuple. A field that is marked `NOT_STORED` is left out.

    With `by_position`, a record is a list, and a repeated part is the position of its first copy.
    That is quicker and smaller, but only the same code can read it.
    """
    names = (
        [e.name for e in fields(kind) if e.metadata != NOT_STORED]
        if is_dataclass(kind)
        else kind._fields
    )
    hints = get_type_hints(kind)
    codecs = {name: codec for name in names if (codec := _codec(hints[name], by_position))}

    def to_object(value: Any) -> dict[str, Any]:
        plain = {name: getattr(value, name) for name in names}
        return plain | {name: codec.to_plain(plain[name]) for name, codec in codecs.items()}

    def from_object(plain: dict[str, Any]) -> Any:
        return kind(**plain | {name: e.from_plain(plain[name]) for name, e in codecs.items()})

    if by_position:
        return Codec(_to_list(names, codecs), _from_list(kind, names, codecs))
    return Codec(to_object, from_object)


def _to_list(names: Sequence[str], codecs: Mapping[str, Codec]) -> Convert:
    converters = [(names.index(name), codec.to_plain) for name, codec in codecs.items()]

    def to_list(value: Any) -> list[Any]:
        parts = [getattr(value, name) for name in names]
        # Named tuples of different types can be equal.
        typed = [(type(part), part) for part in parts]
        for at, convert in converters:
            first = typed.index(typed[at])
            parts[at] = first if first < at else convert(parts[at])
        return parts

    return to_list


def _from_list(kind: Any, names: Sequence[str], codecs: Mapping[str, Codec]) -> Convert:
    converters = [(names.index(name), codec.from_plain) for name, codec in codecs.items()]

    def as_dataclass(values: list[Any]) -> Any:
        # A frozen class's own constructor takes three times as long.
        value = object.__new__(kind)
        value.__dict__.update(zip(names, values, strict=True))
        return value

    make: Convert = as_dataclass
    if issubclass(kind, tuple):
        make = partial(tuple.__new__, kind)
    elif hasattr(kind, "__slots__"):
        make = partial(_construct, kind)

    def from_list(values: list[Any]) -> Any:
        for at, convert in converters:
            values[at] = values[plain] if type(plain := values[at]) is int else convert(plain)
        return make(values)

    return from_list if converters else make


def _construct(kind: Any, values: list[Any]) -> Any:
    return kind(*values)


@cache
def _codec(kind: Any, by_position: bool) -> Codec | None:
    """None if a value is its own form."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        codec = _codec(next(each for each in inner if each is not NoneType), by_position)
        return codec and Codec(*(partial(_unless_none, each) for each in codec))
    if origin is Literal:
        return Codec(str, sys.intern)
    if origin is tuple and (inner[0] is str or get_origin(inner[0]) is Literal):
        return Codec(list, lambda names: interned(tuple(names)))
    if origin in (tuple, list, set, frozenset):
        return _collection(origin, _codec(inner[0], by_position))
    if isinstance(origin, type) and issubclass(origin, Mapping):
        codec = _codec(inner[1], by_position)
        return codec and Codec(*(partial(_each_value, each) for each in codec))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return Codec(attrgetter("name"), kind.__members__.__getitem__)
    is_record = is_dataclass(kind) or hasattr(kind, "_fields")
    return record_codec(kind, by_position) if is_record else None


def _unless_none(convert: Convert, value: Any) -> Any:
    return None if value is None else convert(value)


def _each_value(convert: Convert, values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: convert(value) for key, value in values.items()}


def _collection(make: Any, item: Codec | None) -> Codec:
    as_list: Convert = sorted if make in (set, frozenset) else list
    if item is None:
        return Codec(as_list, make)
    to_plain, from_plain = item
    return Codec(lambda e: [*map(to_plain, as_list(e))], lambda e: make(map(from_plain, e)))
