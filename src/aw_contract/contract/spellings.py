"""Which keys of a record give each field of an event, by the `x-projects-from` annotations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from aw_contract.contract import NEWEST, Contract
from aw_contract.contract.checking import (
    Checker,
    definition_checker,
    event_payloads,
    shared_bundle,
)
from aw_contract.contract.fields import properties

TOKEN_USAGE = "firewall.token_usage"

Json = dict[str, Any]
Spellings = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Projection:
    """Which keys of a record give each field of a usage event, under one contract."""

    contract: Contract
    fields: Spellings
    """The source keys of each payload field, by precedence."""
    counts: Spellings
    """The same for the fields of `usage`."""
    kept_keys: Mapping[str, tuple[str, ...]]
    """For a field that is an object, the keys that survive."""
    object_checkers: Mapping[str, Checker]
    """For the same fields, what the collector keeps: the first form, if a session allows more."""

    @property
    def payload_checker(self) -> Checker:
        return definition_checker(self.contract, "session-event", "TokenUsagePayload")


@cache
def projection_of(contract: Contract) -> Projection:
    bundle = shared_bundle(contract, "session-event")
    fields = properties(event_payloads(contract)[TOKEN_USAGE], bundle)
    kept_keys = {
        name: tuple(keys)
        for name in _spellings(fields)
        if (keys := properties(fields[name], bundle))
    }
    return Projection(
        contract,
        fields=_spellings(fields),
        counts=_spellings(properties(fields["usage"], bundle)),
        kept_keys=kept_keys,
        object_checkers={
            name: Checker(fields[name].get("anyOf", [fields[name]])[0], bundle)
            for name in kept_keys
        },
    )


def _spellings(fields: Mapping[str, Json]) -> Spellings:
    return {
        name: tuple(field["x-projects-from"])
        for name, field in fields.items()
        if "x-projects-from" in field
    }


@cache
def record_keys(contract: Contract) -> Mapping[str, str]:
    """For each field and count of an event, the spelling that the record's schema declares."""
    rules, declared = projection_of(contract), shared_bundle(contract, "token-usage")["properties"]
    spellings = {**rules.fields, **rules.counts}
    return {name: key for name, keys in spellings.items() for key in keys if key in declared}


class RequestKeys(NamedTuple):
    """What a record, or an event's payload, calls the fields of a request."""

    id: str
    agent_name: str
    caller_source: str
    aic: str
    running_total: str
    duration_ms: str
    counts: tuple[str, ...]


class UsualKeys(NamedTuple):
    """The spellings that today's producers write."""

    in_record: RequestKeys
    in_payload: RequestKeys


@cache
def request_keys() -> UsualKeys:
    fields = ("requestId", "agentName", "callerSource", "aic", "totalAic", "durationMs")
    counts = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
    in_record = record_keys(NEWEST).__getitem__
    return UsualKeys(
        RequestKeys._make((*map(in_record, fields), (*map(in_record, counts),))),
        RequestKeys(*fields, counts),
    )


def has_usual_keys(fields: Json, usage: Json, keys: RequestKeys) -> bool:
    """Nearly every line has, and is then read as it is."""
    a, b, c, d = keys.counts
    has_counts = a in usage and b in usage and c in usage and d in usage
    return has_counts and keys.id in fields and keys.aic in fields


def in_session_spelling(fields: Mapping[str, Any]) -> Json:
    """A record, or a payload of any age, as today's collector would write it."""
    return copy_fields(fields, projection_of(NEWEST))


def is_raw_record(record: Mapping[str, Any]) -> bool:
    """A raw record may not hold a bare caller purpose, as an older session's payload may."""
    return "request_id" in record or "input_tokens" in record


def copy_fields(record: Mapping[str, Any], rules: Projection) -> Json:
    """The allow-listed fields under their session names, unchecked."""
    payload = _first_present(record, rules.fields)
    for name, keys in rules.kept_keys.items():
        if isinstance(payload.get(name), dict):
            payload[name] = {key: payload[name][key] for key in keys if key in payload[name]}
    own = record.get("usage")
    if own is not None and not isinstance(own, dict):
        return payload
    usage = _first_present(record if own is None else own, rules.counts)
    if isinstance(usage.get("overflowedTokens"), list):
        usage["overflowedTokens"] = [_count_name(each, rules) for each in usage["overflowedTokens"]]
    if usage or "usage" in record:
        payload["usage"] = usage if usage or own is not None else None
    return payload


def _first_present(source: Mapping[str, Any], spellings: Spellings) -> Json:
    found = {}
    for name, keys in spellings.items():
        for key in keys:
            if key in source:
                found[name] = source[key]
                break
    return found


def _count_name(spelling: Any, rules: Projection) -> Any:
    return next((name for name, keys in rules.counts.items() if spelling in keys), spelling)
