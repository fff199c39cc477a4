"""Compiled validators for a contract's records, events and their parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from aw_contract.contract import NEWEST, Contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.closed_form import Nesting, closed_form
from aw_contract.contract.explaining import Problem, explain
from aw_contract.contract.fields import other_rules, payloads, standalone

_SURROGATE = re.compile("[\ud800-\udfff]")
# Deeper than any field that the schemas describe.
_DESCRIBED_DEPTH = 32
_CLOSED_IN_EVENT: Nesting = {"provenance": {}, "data": {"usage": {}}}


class Checker:
    """A compiled schema, which gives verdicts and explains its rejections."""

    def __init__(self, node: Schema, bundle: Schema) -> None:
        self.schema = standalone(node, bundle)
        # It is slow to import, and reading a history checks no line.
        import jsonschema_rs

        self._validator = jsonschema_rs.validator_for(self.schema, offline=True)
        self._is_valid: Callable[[Any], bool] = self._validator.is_valid

    def accepts(self, value: Any) -> bool:
        try:
            return self._is_valid(value)
        except ValueError:
            return self._is_valid(_representable(value))

    def accepts_all(self, values: Iterable[Any]) -> bool:
        """True only if every value is plainly valid. `accepts` has the last word on each."""
        try:
            return all(map(self._is_valid, values))
        except ValueError:
            return False

    def problems(self, value: Any) -> list[Problem]:
        try:
            errors = list(self._validator.iter_errors(value))
        except ValueError:
            errors = list(self._validator.iter_errors(_representable(value)))
        return explain(errors, self.schema)


@cache
def shared_bundle(contract: Contract, name: str) -> Schema:
    """A bundle for reading only."""
    return contract.bundle(name)


@cache
def record_checker(contract: Contract) -> Checker:
    bundle = shared_bundle(contract, "token-usage")
    return Checker(bundle, bundle)


@cache
def definition_checker(contract: Contract, schema_name: str, definition: str) -> Checker:
    return Checker({"$ref": DEFINITION + definition}, shared_bundle(contract, schema_name))


@cache
def event_payloads(contract: Contract) -> dict[str, Schema]:
    return payloads(shared_bundle(contract, "session-event"))


def event_checker(contract: Contract, event_type: object) -> Checker:
    """The envelope with one type's payload: the same verdict as the schema's long chain."""
    is_known = isinstance(event_type, str) and event_type in event_payloads(contract)
    return _event_checker(contract, event_type if is_known else None)


@cache
def _event_checker(contract: Contract, event_type: str | None) -> Checker:
    return Checker(_event_schema(contract, event_type), shared_bundle(contract, "session-event"))


@cache
def closed_record_checker(contract: Contract) -> Checker:
    """Accepts only valid records that have no unknown field."""
    bundle = shared_bundle(contract, "token-usage")
    return Checker(closed_form(bundle, bundle, {}), bundle)


@cache
def closed_event_checker(contract: Contract, event_type: str | None) -> Checker:
    """Accepts only valid events that have no unknown field. None is for every unknown type."""
    bundle = shared_bundle(contract, "session-event")
    return Checker(
        closed_form(_event_schema(contract, event_type), bundle, _CLOSED_IN_EVENT), bundle
    )


def _event_schema(contract: Contract, event_type: str | None) -> Schema:
    envelope = dict(_envelope(contract))
    if event_type:
        payload = event_payloads(contract)[event_type]
        envelope["properties"] = envelope["properties"] | {"data": payload}
    return envelope


@cache
def _envelope(contract: Contract) -> Schema:
    """The session's schema, less the entries that only choose a payload."""
    bundle = shared_bundle(contract, "session-event")
    return bundle | {"allOf": other_rules(bundle) or [True]}


def record_problems(contract: Contract, record: Any) -> list[Problem]:
    return _problems(contract, record_checker, record)


def event_problems(contract: Contract, event: dict[str, Any]) -> list[Problem]:
    return _problems(contract, lambda each: event_checker(each, event.get("type")), event)


def _problems(
    contract: Contract, checker_of: Callable[[Contract], Checker], line: Any
) -> list[Problem]:
    """A line's problems. If only an old pin is the cause, each says so."""
    problems = checker_of(contract).problems(line)
    if contract.includes(NEWEST.version) or not checker_of(NEWEST).accepts(line):
        return problems
    note = f" (contract {NEWEST.version} accepts this line)"
    return [each._replace(message=each.message + note) for each in problems]


def _representable(value: Any, depth: int = _DESCRIBED_DEPTH) -> Any:
    """A copy with the same verdict that Rust can hold: no lone surrogates, no great depth."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {
            _representable(key): _representable(item, depth - 1)
            for key, item in value.items()
            if depth
        }
    if isinstance(value, list):
        return [_representable(item, depth - 1) for item in value if depth]
    return value
