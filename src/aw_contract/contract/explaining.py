"""Turns a validator's errors into sentences. They quote the schema, never the instance."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import resolve
from aw_contract.contract.pointers import pointer_to

if TYPE_CHECKING:
    from jsonschema_rs import ValidationError

_TYPE_NAMES = {
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "object": "an object",
    "array": "an array",
    "null": "null",
}
_LIMITS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "maxItems": "must have at most {} items",
    "minLength": "must not be empty; leave it out if it is unknown",
    "uniqueItems": "must not repeat an item",
}


class Problem(NamedTuple):
    """One way in which a value breaks its schema."""

    path: tuple[str | int, ...]
    message: str
    rule: str | None
    """The schema's `x-rule` for this place, if it has one."""
    is_missing: bool

    @property
    def pointer(self) -> str:
        return pointer_to(self.path)


def explain(errors: Iterable[ValidationError], schema: Schema) -> list[Problem]:
    """One problem for each field that is at fault."""
    problems: dict[tuple[str | int, ...], Problem] = {}
    bad_purposes = set()
    for error in _causes(errors):
        problem = _problem(error, schema)
        problems.setdefault(problem.path, problem)
        if problem.path[-1:] == ("purpose",) and not problem.is_missing:
            bad_purposes.add(problem.path[:-1])
    # What a malformed purpose would demand of its neighbours is beside the point.
    return [
        problem
        for problem in problems.values()
        if problem.rule != "caller-combination"
        or problem.path[:-1] not in bad_purposes
        or problem.path[-1] == "purpose"
    ]


def _causes(errors: Iterable[ValidationError]) -> Iterator[ValidationError]:
    """A failed union stands for the errors of the last option whose type fits: the widest."""
    for error in errors:
        fitting = [
            option
            for option in getattr(error.kind, "context", ())
            if not any(
                each.kind.name == "type" and each.instance_path == error.instance_path
                for each in option
            )
        ]
        yield from _causes(fitting[-1]) if fitting else (error,)


def _problem(error: ValidationError, schema: Schema) -> Problem:
    path = tuple(error.instance_path)
    missing = error.kind.name == "required"
    if missing:
        path += (error.kind.as_dict()["property"],)
    node: Any = schema
    holder, rule, template = schema, None, None
    for step in error.evaluation_path:
        if isinstance(node, dict):
            holder = node
            rule, template = node.get("x-rule", rule), node.get("x-message", template)
        node = (
            schema["$defs"][node[step].removeprefix(DEFINITION)] if step == "$ref" else node[step]
        )
    keyword = str(error.evaluation_path[-1])
    template = template or "{field} " + _demand(keyword, holder, schema)
    # A map's key is the payload's own text, so a sentence shows only names that the schema has.
    declared = {*error.evaluation_path, *path[len(path) - missing :]}
    shown = tuple(step if isinstance(step, int) or step in declared else "*" for step in path)
    return Problem(path, template.replace("{field}", _field_name(shown)), rule, missing)


def _demand(keyword: str, holder: Schema, schema: Schema) -> str:
    if keyword in ("required", "dependentRequired"):
        return "is required"
    if keyword in _LIMITS:
        return _LIMITS[keyword].format(holder[keyword])
    if "enum" in holder or "const" in holder:
        values = holder.get("enum") or [holder["const"]]
        return "must be " + _either(v if isinstance(v, str) else json.dumps(v) for v in values)
    options = (resolve(option, schema) for option in holder.get("anyOf", [holder]))
    types = [name for option in options for name in _as_list(option.get("type", []))]
    if types and keyword in ("type", "anyOf"):
        return "must be " + _either(_TYPE_NAMES[name] for name in dict.fromkeys(types))
    return f"breaks the schema's {keyword} rule"


def _field_name(path: tuple[str | int, ...]) -> str:
    steps = path[1:] if path[:1] == ("data",) and len(path) > 1 else path
    text = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return text.removeprefix(".") or "the value"


def _as_list(types: str | list[str]) -> list[str]:
    return [types] if isinstance(types, str) else types


def _either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
