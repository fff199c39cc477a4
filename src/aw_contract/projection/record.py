"""Projects one record. The schema's `x-projects-from` annotations are the allow-list."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from aw_contract.contract import Contract
from aw_contract.contract.checking import (
    Checker,
    definition_checker,
    event_payloads,
    record_checker,
    shared_bundle,
)
from aw_contract.contract.explaining import Problem
from aw_contract.contract.fields import properties

TOKEN_USAGE = "firewall.token_usage"
CALLER_FIELDS = ("purpose", "agentName", "callerSource")
RECORD_CALLER_FIELDS = ("purpose", "agent_name", "caller_source")

Json = dict[str, Any]
Spellings = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Projection:
    contract: Contract
    fields: Spellings
    """The source keys of each payload field, by precedence."""
    counts: Spellings
    """The same for the fields of `usage`."""
    kept_keys: Mapping[str, tuple[str, ...]]
    """For a field that is an object, the keys that survive."""

    @property
    def payload_checker(self) -> Checker:
        return definition_checker(self.contract, "session-event", "TokenUsagePayload")


@cache
def projection_of(contract: Contract) -> Projection:
    bundle = shared_bundle(contract, "session-event")
    fields = properties(event_payloads(contract)[TOKEN_USAGE], bundle)
    return Projection(
        contract,
        fields=_spellings(fields),
        counts=_spellings(properties(fields["usage"], bundle)),
        kept_keys={
            name: tuple(keys)
            for name in _spellings(fields)
            if (keys := properties(fields[name], bundle))
        },
    )


def _spellings(fields: Mapping[str, Json]) -> Spellings:
    return {
        name: tuple(field["x-projects-from"])
        for name, field in fields.items()
        if "x-projects-from" in field
    }


def project_payload(record: Mapping[str, Any], rules: Projection) -> tuple[Json, list[Problem]]:
    """A valid payload, and what had to be left out of it."""
    payload = copy_fields(record, rules)
    problems = drop_illegal_caller(payload, rules.contract, is_raw=is_raw_record(record))
    if not rules.payload_checker.accepts(payload):
        for problem in rules.payload_checker.problems(payload):
            field = problem.path[0]
            in_usage = field == "usage" and len(problem.path) > 1
            (payload["usage"] if in_usage else payload).pop(str(problem.path[in_usage]), None)
            # The collector drops a steering object that it cannot use, without a word.
            if field not in rules.kept_keys:
                problems.append(problem)
    return payload, problems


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


def drop_illegal_caller(payload: Json, contract: Contract, is_raw: bool) -> list[Problem]:
    """Take the label out of `payload` unless it is legal. AWF's own only loses a stray name."""
    problems = _caller_problems(payload, contract, is_raw)
    if problems:
        payload.pop("agentName", None)
        if payload.get("purpose") in ("agent", "subagent") or _caller_problems(
            payload, contract, is_raw=True
        ):
            for name in CALLER_FIELDS:
                payload.pop(name, None)
    return problems


def _caller_problems(payload: Json, contract: Contract, is_raw: bool) -> list[Problem]:
    names = RECORD_CALLER_FIELDS if is_raw else CALLER_FIELDS
    caller = {
        n: payload[key] for n, key in zip(names, CALLER_FIELDS, strict=True) if key in payload
    }
    checker = (
        _record_caller_checker(contract) if is_raw else projection_of(contract).payload_checker
    )
    return [] if checker.accepts(caller) else checker.problems(caller)


@cache
def _record_caller_checker(contract: Contract) -> Checker:
    record = record_checker(contract).schema
    return Checker({key: value for key, value in record.items() if key != "required"}, record)
