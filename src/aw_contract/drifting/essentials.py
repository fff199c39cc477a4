"""The fields that are missed when a producer stops writing them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from aw_contract.contract.bundling import Schema
from aw_contract.contract.spellings import request_keys

_FIGURE_OR_ID = re.compile(r"(?:Tokens|_tokens|Credits|Aiu|Usd|Id|_id)\Z")
_ALSO_STEADY = (
    *("usage", "cacheReadTokens", "cacheWriteTokens", "totalTokens"),
    *("totalNanoAiu", "consumedNanoAiu", "runId", "invocationId"),
)
# What these hold depends on how the run ended, whatever its version.
_OF_MANY_FORMS = ("usage.report", "session.result")
_TYPE_KEYWORDS = frozenset({"type", "$ref", "anyOf"})


def gives_figure_or_id(name: str) -> bool:
    return name in _steady_names() or bool(_FIGURE_OR_ID.search(name))


def steady_fields(event_type: str | None, fields: Mapping[str, list[Schema]]) -> set[str]:
    """The counts, credits and ids that one ordinary run has if another has."""
    return {
        name
        for name in _steady_names() & fields.keys()
        if event_type not in _OF_MANY_FORMS
        # A field without a type is copied from lines of many kinds, of which only some have it.
        and any(_TYPE_KEYWORDS & node.keys() for node in fields[name])
        and (event_type is None or name not in _of_a_request(is_record=True))
    }


@cache
def credit_names() -> frozenset[str]:
    """The proxy writes none of them for a model that it cannot price."""
    return frozenset(name for keys in request_keys() for name in (keys.aic, keys.running_total))


@cache
def _steady_names() -> frozenset[str]:
    return _of_a_request(is_record=True) | _of_a_request(is_record=False) | {*_ALSO_STEADY}


@cache
def _of_a_request(is_record: bool) -> frozenset[str]:
    keys = request_keys().in_record if is_record else request_keys().in_payload
    return frozenset({keys.id, keys.aic, keys.running_total, *keys.counts})
