"""Short English for values and subschemas."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from aw_contract.compatibility.changes.views import ALL_KINDS, View
from aw_contract.compatibility.graph import Node, to_schema
from aw_contract.compatibility.values import type_names

_LONGEST = 100
_MOST_LISTED = 8


def shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def listed(values: Iterable[Any], joint: str = ", ") -> str:
    texts = [shown(value) for value in values]
    more = f" and {len(texts) - _MOST_LISTED} more" if len(texts) > _MOST_LISTED else ""
    return joint.join(texts[:_MOST_LISTED]) + more or "nothing"


def types(kinds: frozenset[str]) -> str:
    return "any" if kinds == ALL_KINDS else " or ".join(type_names(kinds)) or "none"


def shape(node: Node) -> str:
    """Enough of a subschema to recognise it."""
    view = View((node,))
    if view.values is not None:
        return listed(view.values.values(), " or ")
    if view.tags:
        name, values = next(iter(view.tags.items()))
        return f"{name} {listed(values.values(), ' or ')}"
    return types(view.kinds) if view.keywords <= {"type"} else written(node)


def written(node: Node) -> str:
    try:
        return shown(to_schema(node))
    except RecursionError:
        return "a deeply nested schema"


def condition(node: Node, subject: str = "the value") -> str:
    """An `if`, as the words that follow "when"."""
    view = View((node,))
    if view.values is not None:
        return f"{subject} is {listed(view.values.values(), ' or ')}"
    if view.keywords == {"not"} and len(negated := view.all("not")) == 1:
        if (values := View((negated[0],)).values) is not None:
            return f"{subject} is not {listed(values.values(), ' or ')}"
        return f"{subject} does not match {written(negated[0])}"
    if not (view.fields or view.required) or view.keywords - {"type", "required", "properties"}:
        return f"{subject} matches {written(node)}"
    clauses = [condition(View(tuple(nodes)).node, name) for name, nodes in view.fields.items()]
    clauses += [f"{name} is present" for name in view.required if name not in view.fields]
    return " and ".join(clauses)
