"""Compares the files that hold the same requests. `requests.matching` says which are the same."""

from __future__ import annotations

import marshal
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from aw_contract.contract import Contract
from aw_contract.contract.caller_rule import CALLER_FIELDS
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.spellings import projection_of, record_keys, request_keys
from aw_contract.projection.record import project_payload
from aw_contract.requests.matching import NO_COUNTS, Identity, Matcher, identity_in
from aw_contract.values import as_text

# This version of the format writes equal values as equal bytes, however they are shared.
_MARSHAL_VERSION = 2
_ROWS_PER_BLOCK = 512

Row = list[Any]
"""A request's values, in the order of `ComparedKeys`."""


class ComparedCopy:
    """One file's account of one phase's requests.

    A long one is packed into blocks of bytes, which take a quarter of the memory. The copies of a
    run share equal blocks through `pool`.
    """

    def __init__(self, file: str, phase: str, pool: dict[bytes, bytes]) -> None:
        self.file, self.phase = file, phase
        self.lines = array("Q")
        self._pool = pool
        self._blocks: list[bytes] = []
        self._last_rows: list[Row] = []

    def add(self, number: int, row: Row) -> None:
        self.lines.append(number)
        self._last_rows.append(row)
        if len(self._last_rows) == _ROWS_PER_BLOCK:
            block = marshal.dumps(self._last_rows, _MARSHAL_VERSION)
            self._blocks.append(self._pool.setdefault(block, block))
            self._last_rows = []

    def rows(self) -> Iterator[Row]:
        return chain(chain.from_iterable(map(marshal.loads, self._blocks)), self._last_rows)

    def says_the_same_as(self, other: ComparedCopy) -> bool:
        return self._last_rows == other._last_rows and self._blocks == other._blocks


class ComparedKeys(NamedTuple):
    """The keys whose values are compared. In a record, the timestamp is the first."""

    in_record: tuple[str, ...]
    in_payload: tuple[str, ...]
    in_usage: tuple[str, ...]


@cache
def compared_keys(contract: Contract) -> ComparedKeys:
    """Every projected field that the record's schema declares."""
    rules, keys = projection_of(contract), record_keys(contract)
    fields, counts = ([e for e in names if e in keys] for names in (rules.fields, rules.counts))
    in_record = ("timestamp", *(keys[name] for name in (*fields, *counts)))
    return ComparedKeys(in_record, (*fields,), (*counts,))


class _Line(NamedTuple):
    copy: ComparedCopy
    number: int
    signature: bytes
    """Equal for lines whose values are all equal."""
    fields: dict[str, Any]
    """The values that are present, under a record's names."""
    identity: Identity


def _lines_of(copy: ComparedCopy, contract: Contract) -> Iterator[_Line]:
    keys = compared_keys(contract).in_record
    for number, row in zip(copy.lines, copy.rows(), strict=True):
        fields = {key: value for key, value in zip(keys, row, strict=True) if value is not None}
        identity = identity_in(fields, fields.get("timestamp"))
        yield _Line(copy, number, marshal.dumps(row, _MARSHAL_VERSION), fields, identity)


def compare_with_session(
    raw: ComparedCopy,
    file: str,
    phases: Mapping[str, ComparedCopy],
    contract: Contract,
    log: FindingLog,
) -> None:
    """`phases` are the session's. It, and not the log's place, says which of them the log is."""
    if not contract.includes("1.1.0"):
        phases = {name: copy for name, copy in phases.items() if name == raw.phase}
    if any(map(raw.says_the_same_as, phases.values())):
        return
    records = list(_lines_of(raw, contract))
    events = [line for copy in phases.values() for line in _lines_of(copy, contract)]
    pairs = [*_pair_off(records, events, _exactly), *_pair_off(records, events, _as_it_is)]
    own_phases = {event.copy.phase for _, event in pairs} or {raw.phase}
    events = [event for event in events if event.copy.phase in own_phases]
    # What is left is at fault. Ids can repeat, so the closest match pairs first.
    for but_for_a_fault in (_without_counts, _without_time, _id_alone):
        pairs += _pair_off(records, events, but_for_a_fault)
    for record, event in sorted(pairs, key=lambda pair: pair[1].number):
        if record.signature != event.signature:
            _report_differences(record, event, contract, log)
    for lines, other in ((records, file), (events, raw.file)):
        for line in lines:
            message = f"this request is missing from {other}"
            log.add("copies-agree", line.copy.file, line.number, "", message)


def _exactly(line: _Line) -> Identity:
    return Identity(line.signature.hex(), None, NO_COUNTS)


def _as_it_is(line: _Line) -> Identity:
    return line.identity


def _without_counts(line: _Line) -> Identity:
    return line.identity._replace(counts=NO_COUNTS)


def _without_time(line: _Line) -> Identity:
    return line.identity._replace(time=None)


def _id_alone(line: _Line) -> Identity:
    return Identity(line.identity.id, None, NO_COUNTS)


def _pair_off(
    records: list[_Line], events: list[_Line], identity_of: Callable[[_Line], Identity]
) -> list[tuple[_Line, _Line]]:
    """Copies, paired in order. Both lists are left with what found no partner."""
    matcher = Matcher[_Line](needs_id=False)
    for record in records:
        matcher.add(identity_of(record), record)
    partners = [(matcher.take(identity_of(event)), event) for event in events]
    paired = {record.number for record, _ in partners if record}
    records[:] = [record for record in records if record.number not in paired]
    events[:] = [event for record, event in partners if not record]
    return [(record, event) for record, event in partners if record]


def _report_differences(record: _Line, event: _Line, contract: Contract, log: FindingLog) -> None:
    keys, raw_file = compared_keys(contract), record.copy.file
    payload, problems = project_payload(record.fields, projection_of(contract))
    expected = payload | payload.get("usage", {})
    if record.identity.time == event.identity.time and contract.includes("1.1.0"):
        expected["timestamp"] = event.fields.get("timestamp")
    is_label_legal = not any(problem.rule for problem in problems)
    names = ("timestamp", *keys.in_payload, *keys.in_usage)
    for name, key in zip(names, keys.in_record, strict=True):
        found, stated = event.fields.get(key), record.fields.get(key)
        if found in (stated, expected.get(name, stated if name == "timestamp" else None)):
            continue
        place = "" if name == "timestamp" else "/data/usage" if name in keys.in_usage else "/data"
        is_caller = name in CALLER_FIELDS and name in expected and is_label_legal
        if found is None:
            message = f"{name} is missing, but the request has {key} in {raw_file}"
        elif stated is not None:
            message = f"{name} differs from the request's {key} in {raw_file}"
        else:
            message = f"{name} is set, but the request has no {key} in {raw_file}"
        rule = "caller-preserved" if is_caller else "copies-agree"
        log.add(rule, event.copy.file, event.number, f"{place}/{name}", message)


def compare_logs(logs: Sequence[ComparedCopy], contract: Contract, log: FindingLog) -> None:
    """Report the lines that say of a request something else than an earlier log does."""
    distinct = [
        copy for at, copy in enumerate(logs) if not any(map(copy.says_the_same_as, logs[:at]))
    ]
    if len(distinct) < 2 or not _share_an_id(distinct, contract):
        return
    # The same request, and then what can only be the same request with one thing wrong.
    ways = (_exactly, _as_it_is, _without_counts, _without_time)
    earlier = [Matcher[_Line](needs_id=True) for _ in ways]
    for copy in distinct:
        lines = [line for line in _lines_of(copy, contract) if line.identity.id]
        for line in lines:
            found = (
                other
                for way, matcher in zip(ways, earlier, strict=True)
                for other in matcher.find(way(line))
                if way is not _without_time or other.copy.phase == copy.phase
            )
            other = next(found, line)
            for key in _contradictions(line, other):
                message = f"{key} differs from that of the same request in {other.copy.file}"
                log.add("logs-agree", copy.file, line.number, f"/{key}", message)
        for way, matcher in zip(ways, earlier, strict=True):
            for line in lines:
                matcher.add(way(line), line)


def _share_an_id(copies: Iterable[ComparedCopy], contract: Contract) -> bool:
    """The logs of different phases usually do not, and then no two of their lines can match."""
    at = compared_keys(contract).in_record.index(request_keys().in_record.id)
    ids = [{as_text(row[at]) for row in copy.rows()} for copy in copies]
    return sum(map(len, ids)) > len(set().union(*ids))


def _contradictions(one: _Line, other: _Line) -> Iterator[str]:
    """A field that one of them lacks contradicts nothing."""
    for key, value in one.fields.items():
        is_same_time = key == "timestamp" and one.identity.time == other.identity.time
        if other.fields.get(key, value) != value and not is_same_time:
            yield key
