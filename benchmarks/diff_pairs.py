"""Seeded random pairs of schemas that differ by an edit or two, and values to try on them.

Names, numbers and strings come from small pools, so that constraints meet and values hit them.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

NAMES = ("a", "b", "c", "x_1")
NUMBERS = (-1, 0, 1, 2, 3, 4, 6, 10, 0.5, 1.5, 2.25)
STRINGS = ("", "a", "b", "c", "ab", "abc", "aaaa", "x_1", "x_", "1", "12", "A", "a b", "a\n", "é")
PATTERNS = (
    *("^a", "b$", "^[a-z]+$", "^[a-c]{1,2}$", "[0-9]", "^x_", "^(a|ab)*$", "[^a-z]"),
    *(r"^\w*$", r"^\d+$", "^(?!a)", r"\ba\b", "^.?$", r"^(.)\1"),
)
TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")
_ONE = {"not", "if", "then", "else", "items", "contains", "propertyNames", "additionalProperties"}
_ONE |= {"unevaluatedProperties", "unevaluatedItems"}
_LIST = {"allOf", "anyOf", "oneOf", "prefixItems"}
_MAP = {"properties", "patternProperties", "dependentSchemas"}


def random_value(random: Random, depth: int = 2) -> Any:
    roll = random.random() if depth else random.uniform(0.5, 1)
    if roll < 0.32:
        names = random.sample((*NAMES, "d", "x_2", "1"), random.choice((0, 1, 1, 2, 2, 3, 4)))
        return {name: random_value(random, depth - 1) for name in names}
    if roll < 0.5:
        return [random_value(random, depth - 1) for _ in range(random.choice((0, 1, 1, 2, 3, 4)))]
    return random.choice(random.choice((NUMBERS, NUMBERS, STRINGS, STRINGS, (True, False, None))))


def random_pair(seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
    random = Random(seed)
    old = _schema(random, random.choice((1, 2, 2)))
    shared = _schema(random, 1)
    new, new_shared = copy.deepcopy((old, shared))
    editable = [new, *_subschemas(new), *([new_shared] if "shared" in str(old) else [])]
    for _ in range(random.choice((1, 1, 2))):
        _edit(random, random.choice(editable))
    return old | {"$defs": {"shared": shared}}, new | {"$defs": {"shared": new_shared}}


def _edit(random: Random, schema: dict[str, Any]) -> None:
    present = [keyword for keyword in schema if keyword != "$ref"]
    makers, roll = _makers(random, 1), random.random()
    if present and roll < 0.25:
        del schema[random.choice(present)]
    else:
        keyword = random.choice(present if present and roll < 0.7 else _family(schema.get("type")))
        schema[keyword] = makers[keyword]()


def _subschemas(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        for keyword, value in schema.items():
            members = value.values() if keyword in _MAP else value if keyword in _LIST else ()
            for member in (value,) if keyword in _ONE else members:
                yield from _subschemas(member)


def _family(type_name: Any) -> list[str]:
    numeric = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf"
    families = {
        "object": "properties properties properties required required additionalProperties "
        "patternProperties propertyNames minProperties maxProperties dependentRequired "
        "dependentSchemas unevaluatedProperties",
        "array": "items items prefixItems contains minContains maxContains minItems maxItems "
        "uniqueItems unevaluatedItems",
        "string": "minLength maxLength pattern pattern",
        "integer": numeric,
        "number": numeric,
    }
    own = families.get(str(type_name), " ".join(families.values()))
    listing = [] if type_name in ("object", "array") else ["enum", "enum", "const"]
    return [*own.split() * 2, *listing, "not", "allOf", "anyOf", "oneOf", "if"]


def _schema(random: Random, depth: int, type_name: str | None = None) -> dict[str, Any]:
    type_name = type_name or random.choice(TYPES[:5] + ("object",) * 2 * depth)
    schema: dict[str, Any] = {"type": type_name} if random.random() < 0.7 else {}
    makers = _makers(random, depth, type_name)
    for keyword in random.sample(_family(type_name), random.randint(depth, 2 + depth)):
        if depth or keyword not in _ONE | _LIST | _MAP:
            schema[keyword] = makers[keyword]()
    if schema.keys() <= {"type"} and depth == 0 and type_name == "object":
        schema["required"] = makers["required"]()
    if "if" in schema:
        schema |= {
            keyword: makers[keyword]() for keyword in ("then", "else")[: random.randint(1, 2)]
        }
    return schema


def _makers(
    random: Random, depth: int, type_name: str | None = None
) -> dict[str, Callable[[], Any]]:
    def same() -> Any:
        return _schema(random, depth - 1, type_name)

    def part() -> Any:
        special = (True, False, {"$ref": "#"}, {"$ref": "#/$defs/shared"})
        is_special = random.random() < 0.25
        return copy.copy(random.choice(special)) if is_special else _schema(random, depth - 1)

    def value() -> Any:
        pools: dict[object, Any] = {"string": STRINGS, "integer": NUMBERS, "number": NUMBERS}
        return random.choice(pools[type_name]) if type_name in pools else random_value(random, 1)

    def some(pool: tuple[str, ...]) -> list[str]:
        return random.sample(pool, random.randint(1, 2))

    counts = (f"{end}{n}" for end in ("min", "max") for n in ("Length", "Items", "Properties"))
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    return {
        **dict.fromkeys(sorted(_ONE), part),
        **dict.fromkeys(("not", "if", "then", "else"), same),
        **dict.fromkeys(sorted(_LIST), lambda: [same() for _ in range(random.randint(1, 3))]),
        **dict.fromkeys((*counts, "minContains", "maxContains"), lambda: random.randint(0, 3)),
        **dict.fromkeys(bounds, lambda: random.choice(NUMBERS)),
        "type": lambda: random.choice((random.choice(TYPES), some(TYPES))),
        "enum": lambda: [value() for _ in range(random.randint(2, 6))],
        "const": value,
        "multipleOf": lambda: random.choice((1, 2, 3, 0.5, 1.5)),
        "pattern": lambda: random.choice(PATTERNS),
        "uniqueItems": lambda: random.random() < 0.8,
        "required": lambda: some(NAMES),
        "prefixItems": lambda: [part() for _ in range(random.randint(1, 2))],
        "properties": lambda: {name: part() for name in some(NAMES)},
        "patternProperties": lambda: {pattern: part() for pattern in some(PATTERNS)},
        "propertyNames": lambda: _schema(random, 0, "string"),
        "dependentRequired": lambda: {name: some(NAMES) for name in some(NAMES)},
        "dependentSchemas": lambda: {name: same() for name in some(NAMES)},
    }
