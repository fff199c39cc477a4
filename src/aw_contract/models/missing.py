"""The value of a field that a line does not have. Pydantic's own is true, and cannot be changed."""

from __future__ import annotations

from enum import Enum
from typing import Annotated, Any, Final, Literal, TypeAlias, TypeVar

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

Value = TypeVar("Value")


class Missing(Enum):
    """The type of `MISSING`. As an enum of one member, it lets `is not MISSING` narrow."""

    MISSING = "MISSING"

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


MISSING: Final = Missing.MISSING


def _is_missing(value: object) -> bool:
    return value is MISSING


def _drop_default(json_schema: dict[str, Any]) -> None:
    json_schema.pop("default", None)


Maybe: TypeAlias = Annotated[
    Value | SkipJsonSchema[InstanceOf[Missing]],
    Field(exclude_if=_is_missing, json_schema_extra=_drop_default),
]
"""A field that may be absent, and is then left out of a dump."""
