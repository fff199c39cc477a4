"""The base class that makes a generated model accept exactly what its schema accepts.

A generator cannot carry conditionals, `not` or `dependentRequired` into fields, so the models
hold only names and types, and the schema itself gives the verdict.
"""

from __future__ import annotations

import json
from functools import cache
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError, PydanticSerializationError

from aw_contract.artifacts.lines import BadLine, parse_line
from aw_contract.models.missing import MISSING
from aw_contract.models.verdicts import checker_for, is_generated


class ContractModel(BaseModel):
    """An absent field is `MISSING` and is not dumped; unknown fields are kept."""

    model_config = ConfigDict(
        extra="allow",
        frozen=True,
        serialize_by_alias=True,
        protected_namespaces=(),
        # Sessions hold prompts, and tracebacks end up in public logs.
        hide_input_in_errors=True,
        defer_build=True,
    )

    def __init__(self, /, **fields: Any) -> None:
        """Takes a renamed field by either name: `field_schema` gives the file's `_schema`."""
        aliases = {name: key for name, key in _aliases(type(self)).items() if key not in fields}
        super().__init__(**{aliases.get(name, name): value for name, value in fields.items()})

    # Otherwise pydantic would pass a file's keys through it, and one may really be `field_schema`.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @model_validator(mode="before")
    @classmethod
    def _apply_schema(cls, value: Any) -> Any:
        plain = _as_plain(value)
        checker = checker_for(cls, plain)
        if not checker.accepts(plain):
            raise _error(cls, [(each.path, each.message) for each in checker.problems(plain)])
        return plain

    @classmethod
    def model_validate(cls, obj: Any, **options: Any) -> Self:
        """On `SessionEvent` this gives the subclass for the event's type."""
        kind = obj.get("type") if isinstance(obj, dict) else None
        if cls.__name__ == "SessionEvent" and isinstance(kind, str):
            classes = _event_classes(cls)
            return (classes.get(kind) or classes[None]).model_validate(obj, **options)  # type: ignore[no-any-return]
        return super().model_validate(obj, **options)

    @classmethod
    def model_validate_json(cls, json_data: str | bytes | bytearray, **options: Any) -> Self:
        """Parses as `validate` does: pydantic's parser reads NaN and refuses a lone surrogate."""
        if isinstance(json_data, str):
            json_data = json_data.encode(errors="backslashreplace")
        value = parse_line(bytes(json_data))
        if not isinstance(value, dict):
            raise _error(cls, [((), value.reason if isinstance(value, BadLine) else "it is empty")])
        return cls.model_validate(value, **options)

    def model_dump_json(self, *, indent: int | None = None, **options: Any) -> str:
        try:
            return super().model_dump_json(indent=indent, **options)
        except PydanticSerializationError:
            # Only an escape can spell a lone surrogate.
            options.pop("ensure_ascii", None)
            separators = None if indent else (",", ":")
            return json.dumps(self.model_dump(**options), indent=indent, separators=separators)


def _as_plain(value: Any) -> Any:
    """`value` with the models that a caller nested in it as dictionaries."""
    if isinstance(value, BaseModel):
        return value.model_dump()
    if not isinstance(value, dict):
        return value
    return {
        _holdable(key): _with_models_dumped(item)
        for key, item in value.items()
        if item is not MISSING
    }


def _holdable(name: Any) -> Any:
    """Pydantic cannot hold a lone surrogate in a field's name, so it is spelt as its escape."""
    return name.encode(errors="backslashreplace").decode() if isinstance(name, str) else name


def _with_models_dumped(field: Any) -> Any:
    """A field holds a model, or a list or a map of them."""
    if isinstance(field, list):
        return [_dumped(each) for each in field]
    if isinstance(field, dict):
        return {key: _dumped(each) for key, each in field.items()}
    return _dumped(field)


def _dumped(value: Any) -> Any:
    return value.model_dump() if isinstance(value, BaseModel) else value


@cache
def _aliases(model: type[BaseModel]) -> dict[str, str]:
    return {name: field.alias for name, field in model.model_fields.items() if field.alias}


@cache
def _event_classes(session_event: type[BaseModel]) -> dict[str | None, Any]:
    """By the type that each stands for; the class for all other types is under None."""
    return {
        next(iter(get_args(each.model_fields["type"].annotation)), None): each
        for each in session_event.__subclasses__()
        if is_generated(each)
    }


def _error(model: type, problems: list[tuple[tuple[str | int, ...], str]]) -> ValidationError:
    details = [
        InitErrorDetails(
            type=PydanticCustomError("contract", "{reason}", {"reason": reason}),
            loc=path,
            input=None,
        )
        for path, reason in problems
    ]
    return ValidationError.from_exception_data(model.__name__, details, hide_input=True)
