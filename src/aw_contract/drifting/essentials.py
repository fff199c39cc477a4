"""The fields that are missed when a producer stops writing them."""

from __future__ import annotations

import re
from collections.abc import Mapping

from aw_contract.contract.bundling import Schema
from aw_contract.contract.spellings import RequestKeys, request_keys


def _of_a_request(keys: RequestKeys) -> frozenset[str]:
    return frozenset({keys.id, keys.aic, keys.running_total, *keys.counts})


CREDITS = frozenset(name for keys in request_keys() for name in (keys.aic, keys.running_total))
"""The proxy writes none of them for a model that it cannot price."""
_FIGURE_OR_ID = re.compile(r"(?:Tokens|_tokens|Credits|Aiu|Usd|Id|_id)\Z")
_IN_RECORDS = _of_a_request(request_keys().in_record)
_IN_EVENTS = _of_a_request(request_keys().in_payload) | {
    *("usage", "cacheReadTokens", "cacheWriteTokens", "totalTokens"),
    *("totalNanoAiu", "consumedNanoAiu", "runId", "invocationId"),
}
# What these hold depends on how the run ended, whatever its version.
_OF_MANY_FORMS = ("usage.report", "session.result")
_TYPE_KEYWORDS = frozenset({"type", "$ref", "anyOf"})


def gives_figure_or_id(name: str) -> bool:
    return name in _IN_RECORDS or name in _IN_EVENTS or bool(_FIGURE_OR_ID.search(name))


def steady_fields(event_type: str | None, fields: Mapping[str, list[Schema]]) -> set[str]:
    """The counts, credits and ids that one ordinary run has if another has."""
    if event_type in _OF_MANY_FORMS:
        return set()
    names = (_IN_RECORDS if event_type is None else _IN_EVENTS) & fields.keys()
    # A field without a type is copied from lines of many kinds, of which only some have it.
    return {name for name in names if any(_TYPE_KEYWORDS & node.keys() for node in fields[name])}
