"""Compares a token log with the session's account of the same requests."""

from __future__ import annotations

import marshal
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Any, NamedTuple

from aw_contract.contract import Contract
from aw_contract.contract.checking import record_checker
from aw_contract.findings import FindingLog
from aw_contract.projection.record import CALLER_FIELDS, Json, project_payload, projection_of

# This version of the format writes equal values as equal bytes, however they are shared.
_MARSHAL_VERSION = 2


class Copy:
    """One file's account of one phase's requests.

    Each request is a signature: the compared values as bytes, a quarter of their size as objects.
    """

    def __init__(self, file: str, pool: dict[bytes, bytes]) -> None:
        self.file = file
        self.lines = array("Q")
        self.signatures: list[bytes] = []
        self._shared = pool.setdefault

    def add(self, number: int, values: list[Any]) -> None:
        signature = marshal.dumps(values, _MARSHAL_VERSION)
        self.signatures.append(self._shared(signature, signature))
        self.lines.append(number)


class ComparedKeys(NamedTuple):
    """The keys whose values make a signature, after the timestamp."""

    in_record: tuple[str, ...]
    in_payload: tuple[str, ...]
    in_usage: tuple[str, ...]


@cache
def compared_keys(contract: Contract) -> ComparedKeys:
    """Every projected field that the record's schema declares."""
    rules, declared = projection_of(contract), record_checker(contract).schema["properties"]
    fields, counts = (
        {name: key for name, keys in spellings.items() for key in keys if key in declared}
        for spellings in (rules.fields, rules.counts)
    )
    return ComparedKeys(("timestamp", *fields.values(), *counts.values()), (*fields,), (*counts,))


class _Request(NamedTuple):
    line: int
    signature: bytes

    def values(self) -> list[Any]:
        values: list[Any] = marshal.loads(self.signature)
        return values


def compare(raw: Copy, session: Copy, contract: Contract, log: FindingLog) -> None:
    if raw.signatures == session.signatures:
        return
    keys = compared_keys(contract)
    at_id, counts = 1 + keys.in_payload.index("requestId"), len(keys.in_usage)
    records = list(map(_Request, raw.lines, raw.signatures))
    events = list(map(_Request, session.lines, session.signatures))
    for _ in _pair_off(records, events, lambda request: request.signature):
        pass
    # Ids can repeat, so the closest likeness pairs first.
    likenesses: tuple[Callable[[list[Any]], Any], ...] = (
        lambda values: [values[at_id], values[0], *values[-counts:]],
        lambda values: [values[at_id], values[0]],
        lambda values: values[at_id],
    )
    pairs = [
        pair
        for likeness in likenesses
        for pair in _pair_off(records, events, lambda each: repr(likeness(each.values())))  # noqa: B023
    ]
    for record, event in sorted(pairs, key=lambda pair: pair[1].line):
        _report_differences(record, event, raw.file, session.file, contract, log)
    for record in records:
        message = f"this request is missing from {session.file}"
        log.add("copies-agree", raw.file, record.line, "", message)
    for event in events:
        message = f"this request is missing from {raw.file}"
        log.add("copies-agree", session.file, event.line, "", message)


def _pair_off(
    records: list[_Request], events: list[_Request], key: Callable[[_Request], Hashable]
) -> Iterator[tuple[_Request, _Request]]:
    """Pairs with equal keys, in order. Both lists are left with what found no partner."""
    waiting: defaultdict[Hashable, list[_Request]] = defaultdict(list)
    for record in reversed(records):
        waiting[key(record)].append(record)
    alone = []
    for event in events:
        if partners := waiting.get(key(event)):
            yield partners.pop(), event
        else:
            alone.append(event)
    records[:] = sorted(record for partners in waiting.values() for record in partners)
    events[:] = alone


def _report_differences(
    record: _Request, event: _Request, raw_file: str, file: str, contract: Contract, log: FindingLog
) -> None:
    keys = compared_keys(contract)
    fields = _present(keys.in_record, record.values())
    payload, problems = project_payload(fields, projection_of(contract))
    expected = {"timestamp": fields.get("timestamp")} | payload | payload.get("usage", {})
    names = ("timestamp", *keys.in_payload, *keys.in_usage)
    is_label_legal = not any(problem.rule for problem in problems)
    for name, key, found in zip(names, keys.in_record, event.values(), strict=True):
        if found == expected.get(name) or found == fields.get(key):
            continue
        place = "" if name == "timestamp" else "/data/usage" if name in keys.in_usage else "/data"
        is_caller = name in CALLER_FIELDS and name in expected and is_label_legal
        if found is None:
            message = f"{name} is missing, but the request has {key} in {raw_file}"
        elif key in fields:
            message = f"{name} differs from the request's {key} in {raw_file}"
        else:
            message = f"{name} is set, but the request has no {key} in {raw_file}"
        rule = "caller-preserved" if is_caller else "copies-agree"
        log.add(rule, file, event.line, f"{place}/{name}", message)


def _present(keys: tuple[str, ...], values: list[Any]) -> Json:
    return {key: value for key, value in zip(keys, values, strict=True) if value is not None}
