"""Parses one schema file, and checks that it is one."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

import jsonschema_rs

from aw_contract.artifacts.finite_numbers import ONLY_FINITE
from aw_contract.compatibility.errors import NotASchema
from aw_contract.compatibility.reading.trees import MAX_BYTES

MAX_NESTING = 200
# A fault in one of these changes no verdict, and published schemas have such faults.
DESCRIBING = frozenset({"title", "description", "$comment", "format", "default", "examples"})


class Draft(NamedTuple):
    """A dialect of JSON Schema."""

    year: int
    uri: str


DRAFTS = {
    "draft-04": Draft(2013, "http://json-schema.org/draft-04/schema#"),
    "draft-06": Draft(2017, "http://json-schema.org/draft-06/schema#"),
    "draft-07": Draft(2018, "http://json-schema.org/draft-07/schema#"),
    "2019-09": Draft(2019, "https://json-schema.org/draft/2019-09/schema"),
    "2020-12": Draft(2020, "https://json-schema.org/draft/2020-12/schema"),
}
LATEST = DRAFTS["2020-12"]


def parse(data: bytes, label: str) -> Any:
    too_deep = NotASchema(label, f"nested more than {MAX_NESTING} deep")
    if len(data) > MAX_BYTES:
        raise NotASchema(label, f"larger than {MAX_BYTES // 2**20} MiB")
    try:
        document = json.loads(data, **ONLY_FINITE)
    except UnicodeDecodeError:
        raise NotASchema(label, "not JSON: it is not UTF-8 text") from None
    except ValueError as error:
        raise NotASchema(label, f"not JSON: {error}") from None
    except RecursionError:
        raise too_deep from None
    level = [document]
    for _ in range(MAX_NESTING):
        nested = (each for each in level if isinstance(each, dict | list))
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise too_deep
    return document


def draft_of(schema: Any, inherited: Draft, label: str) -> Draft:
    declared = schema.get("$schema") if isinstance(schema, dict) else None
    named = re.search(r"json-schema\.org/(?:draft/)?(draft-0\d|\d{4}-\d\d)", str(declared))
    if named is None:
        return inherited
    if named[1] not in DRAFTS:
        raise NotASchema(label, f"{named[1]} is not supported; these are: {', '.join(DRAFTS)}")
    return DRAFTS[named[1]]


def checked(schema: Any, draft: Draft, label: str) -> Any:
    """`schema` with its draft declared, if it is a schema of that draft."""
    if isinstance(schema, bool):
        return schema
    if not isinstance(schema, dict):
        raise NotASchema(label, "not a JSON Schema: that is an object, true or false")
    declared = schema | {"$schema": draft.uri}
    try:
        if jsonschema_rs.meta.is_valid(declared):
            return declared
    except ValueError:
        pass  # It cannot read a lone surrogate. The reference validator can.

    from jsonschema.exceptions import best_match
    from jsonschema.validators import validator_for

    validator = validator_for(declared)
    faults = (best_match([each]) for each in validator(validator.META_SCHEMA).iter_errors(declared))
    error = next((f for f in faults if list(f.absolute_schema_path)[-2] not in DESCRIBING), None)
    if error is None:
        return declared
    where = "".join(f"/{step}" for step in error.absolute_path)
    hint = "" if "$schema" in schema else ' (set "$schema" if it is of another draft)'
    raise NotASchema(label, f"not a JSON Schema: at {where}, {error.message[:200]}{hint}")
