"""Checks a unified session."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from aw_contract.artifacts import BadLine, Line
from aw_contract.artifacts.kinds import is_header
from aw_contract.contract import Contract
from aw_contract.contract.checking import (
    Checker,
    closed_event_checker,
    event_checker,
    event_payloads,
    event_problems,
    shared_bundle,
)
from aw_contract.contract.fields import properties
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.pointers import pointer_to
from aw_contract.contract.session_format import (
    FORMAT_VERSION,
    has_known_version,
    rule_for,
    usage_phase,
)
from aw_contract.contract.spellings import has_usual_keys, in_session_spelling, request_keys
from aw_contract.validation.copies import ComparedCopy, compared_keys
from aw_contract.validation.near_miss import near_misses
from aw_contract.validation.sequence import IN_EVENT, RequestSequence
from aw_contract.validation.timeline import SourceKey, Timeline
from aw_contract.values import as_object


class _EventRules(NamedTuple):
    closed: Checker
    envelope: frozenset[str]
    provenance: frozenset[str]
    payload: frozenset[str]
    usage: frozenset[str]


@cache
def _event_rules(contract: Contract, event_type: str | None) -> _EventRules:
    bundle = shared_bundle(contract, "session-event")
    payload = properties(event_payloads(contract).get(event_type or "", {}), bundle)
    return _EventRules(
        closed_event_checker(contract, event_type),
        frozenset(bundle["properties"]),
        frozenset(properties(bundle["properties"]["provenance"], bundle)),
        frozenset(payload),
        frozenset(properties(payload.get("usage", {}), bundle)),
    )


def check_session(
    file: str,
    lines: Iterable[Line],
    contract: Contract,
    log: FindingLog,
    copy_for: Callable[[str], ComparedCopy | None],
) -> int:
    """Check each event, note each request in its phase's copy, and count the events."""
    known_types = event_payloads(contract)
    rules_by_type: dict[str | None, _EventRules] = {}
    _, payload_keys, usage_keys = compared_keys(contract)
    timeline = Timeline(file, log)
    proxies: dict[SourceKey, tuple[RequestSequence, ComparedCopy | None]] = {}
    knows_early_spellings, usual_keys = contract.includes("1.1.0"), request_keys().in_payload
    collection = None
    count = 0
    for number, event in lines:
        count += 1
        if count == 1:
            _check_header(event, file, number, log)
        if isinstance(event, BadLine):
            log.add("line-json", file, number, "", event.reason)
            continue
        kind = event.get("type")
        if type(kind) is not str or kind not in known_types:
            kind = None
        rules = rules_by_type.get(kind) or rules_by_type.setdefault(
            kind, _event_rules(contract, kind)
        )
        is_plain = rules.closed.accepts(event)
        if is_plain or event_checker(contract, kind).accepts(event):
            data, provenance = event["data"], event["provenance"]
            if kind == "session.collection" and provenance["component"] == "collector":
                collection = number, data
        else:
            data, provenance = _report_invalid(event, contract, file, number, log)
        if not is_plain:
            _report_near_misses(event, rules, file, number, log)
        if not provenance:
            continue
        timestamp = event.get("timestamp")
        source = timeline.follow(number, provenance, timestamp)
        if rules.usage and (phase := usage_phase(kind, source.component, source.phase)):
            if source not in proxies:
                proxies[source] = RequestSequence(file, IN_EVENT, log), copy_for(phase)
            sequence, copy = proxies[source]
            usage = as_object(data.get("usage"))
            if knows_early_spellings and not has_usual_keys(data, usage, usual_keys):
                data = in_session_spelling(data)
                usage = as_object(data.get("usage"))
            if "requestId" in data or kind != "usage.report":
                sequence.follow(number, data.get("requestId"), data.get("totalAic"))
                if copy:
                    values = [timestamp, *map(data.get, payload_keys), *map(usage.get, usage_keys)]
                    copy.add(number, values)
    if not count:
        log.add(
            "session-header", file, None, "", "the session is empty; it needs at least a header"
        )
    if collection:
        timeline.check_collection(*collection, lists_attempts=contract.includes("1.1.0"))
    return count


def check_event(event: dict[str, Any], file: str, contract: Contract, log: FindingLog) -> None:
    """The rules that one event can break by itself."""
    kind = event.get("type")
    is_known = type(kind) is str and kind in event_payloads(contract)
    _, provenance = _report_invalid(event, contract, file, 1, log)
    _report_near_misses(event, _event_rules(contract, kind if is_known else None), file, 1, log)
    if provenance:
        Timeline(file, log).follow(1, provenance, event.get("timestamp"))


def _check_header(event: dict[str, Any] | BadLine, file: str, number: int, log: FindingLog) -> None:
    if isinstance(event, BadLine) or not is_header(event):
        message = "the first line must be the collector's session.format event"
        log.add("session-header", file, number, "", message)
        return
    if not has_known_version(event):
        message = (
            f"version must be {FORMAT_VERSION}, the only session format that this contract knows"
        )
        log.add("session-version", file, number, "/data/version", message)


def _report_invalid(
    event: dict[str, Any], contract: Contract, file: str, number: int, log: FindingLog
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Report an event's problems. Gives its payload and provenance, each empty if unusable."""
    problems = event_problems(contract, event)
    for problem in problems:
        log.add(rule_for(problem), file, number, problem.pointer, problem.message)
    data = event.get("data")
    has_provenance = not any(problem.path[:1] == ("provenance",) for problem in problems)
    return data if type(data) is dict else {}, event["provenance"] if has_provenance else {}


def _report_near_misses(
    event: dict[str, Any], rules: _EventRules, file: str, number: int, log: FindingLog
) -> None:
    data = event.get("data")
    for path, value, known in (
        ((), event, rules.envelope),
        (("provenance",), event.get("provenance"), rules.provenance),
        (("data",), data, rules.payload),
        (("data", "usage"), data.get("usage") if type(data) is dict else None, rules.usage),
    ):
        if known and type(value) is dict and not known.issuperset(value):
            for key, message in near_misses(value, known):
                log.add("field-near-miss", file, number, pointer_to([*path, key]), message)
