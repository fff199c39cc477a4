"""Short English for values and subschemas."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from aw_contract.compatibility.changes.edits import Step
from aw_contract.compatibility.graph import Node, opposite, to_schema
from aw_contract.compatibility.solving.cases import FieldCase
from aw_contract.compatibility.values import ALL_KINDS, KINDS_OF_TYPE

_PARTS_OF_TYPES = {
    "non-integer number": frozenset({"fraction"}),
    "integer such as 1 but not 1.0": frozenset({"integer"}),
    "integer such as 1.0 but not 1": frozenset({"whole"}),
    "true": frozenset({"true"}),
    "false": frozenset({"false"}),
}
_LONGEST = 100
_MOST_LISTED = 8


def shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def listed(values: Iterable[Any], joint: str = ", ") -> str:
    texts = [shown(value) for value in values]
    more = f" and {len(texts) - _MOST_LISTED} more" if len(texts) > _MOST_LISTED else ""
    return joint.join(texts[:_MOST_LISTED]) + more


def types(kinds: frozenset[str]) -> str:
    words, left = [], kinds
    for name, own in (KINDS_OF_TYPE | _PARTS_OF_TYPES).items():
        if own <= left:
            words.append(name)
            left -= own
    return "any" if kinds == ALL_KINDS else " or ".join(words)


def written(node: Node) -> str:
    try:
        return shown(to_schema(node))
    except RecursionError:
        return "a deeply nested schema"


def case_step(case: FieldCase) -> Step:
    listing, values = Node({"enum": list(case.values)}), listed(case.values, " or ")
    tests = {case.name: opposite(listing) if case.is_other else listing}
    guard = Node({"required": [case.name], "properties": tests})
    if case.is_other:
        return Step.where(guard, f"{case.name} is {f'not {values}' if values else 'present'}")
    absent = opposite(Node({"required": [case.name]}))
    return Step.where(guard if values else absent, f"{case.name} is {values or 'absent'}")
