"""The fields that are missed when a producer stops writing them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

from aw_contract.artifacts import Kind
from aw_contract.contract.bundling import Schema
from aw_contract.contract.spellings import request_keys

_ALSO_IN_EVENTS = ("usage", "cacheReadTokens", "cacheWriteTokens", "totalNanoAiu", "runId")
# One run's is a full report and the next run's is a bare marker, whatever their versions.
_OF_MANY_FORMS = "usage.report"
_TYPE_KEYWORDS = frozenset({"type", "$ref", "anyOf"})


def essential_names(
    schema: Kind,
    event_type: str | None,
    parts: Iterable[Schema],
    fields: Mapping[str, list[Schema]],
) -> frozenset[str]:
    """An object's required fields, and those that give a count, credits or an id."""
    names = {name for part in parts for name in part.get("required", ())}
    if event_type != _OF_MANY_FORMS:
        # A field without a type is copied from lines of many kinds, of which only some have it.
        names |= {
            name
            for name in _figures_and_ids(schema) & fields.keys()
            if any(_TYPE_KEYWORDS & node.keys() for node in fields[name])
        }
    return frozenset(names)


@cache
def _figures_and_ids(schema: Kind) -> frozenset[str]:
    is_event = schema is Kind.SESSION
    keys = request_keys().in_payload if is_event else request_keys().in_record
    others = _ALSO_IN_EVENTS if is_event else ()
    return frozenset({keys.id, keys.aic, keys.running_total, *keys.counts, *others})
