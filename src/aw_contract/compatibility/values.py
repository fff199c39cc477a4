"""JSON values as JSON Schema sees them: their kinds, and when two are equal."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

# In the order in which examples are tried. `whole` is 1.0, which draft 4 does not call an integer.
KINDS = ("string", "integer", "object", "fraction", "array", "true", "false", "null", "whole")
ALL_KINDS = frozenset(KINDS)
NUMBERS = frozenset({"integer", "whole", "fraction"})
KINDS_OF_TYPE = {
    "object": frozenset({"object"}),
    "array": frozenset({"array"}),
    "string": frozenset({"string"}),
    "number": NUMBERS,
    "integer": frozenset({"integer", "whole"}),
    "boolean": frozenset({"true", "false"}),
    "null": frozenset({"null"}),
}
_KIND_OF_CLASS = {int: "integer", str: "string", list: "array", dict: "object"}


def kind_of(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "whole" if value.is_integer() else "fraction"
    return _KIND_OF_CLASS.get(type(value), "null")


def exact(number: float) -> Fraction:
    """The number as it was written: 0.1 is one tenth."""
    return Fraction(repr(number)) if kind_of(number) == "fraction" else Fraction(number)


def value_key(value: Any) -> Hashable:
    """Equal for equal JSON values: 1 is 1.0, but not true."""
    if isinstance(value, dict):
        return frozenset((name, value_key(member)) for name, member in value.items())
    if isinstance(value, list):
        return ("array", *map(value_key, value))
    return ("boolean", value) if isinstance(value, bool) else (value,)
