"""Compares the files that hold the same requests. `requests.request` says which are the same."""

from __future__ import annotations

import marshal
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from aw_contract.contract import Contract
from aw_contract.contract.caller_rule import CALLER_FIELDS
from aw_contract.contract.checking import record_checker
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.spellings import projection_of
from aw_contract.evidence.records import IN_RECORD
from aw_contract.projection.record import project_payload
from aw_contract.requests.request import Identity, identity_of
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

    def found_in(self, file: str) -> ComparedCopy:
        """The same account, as another file's. Nothing more may be added to either."""
        other = ComparedCopy(file, self.phase, self._pool)
        other.lines, other._blocks, other._last_rows = self.lines, self._blocks, self._last_rows
        return other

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
    rules, declared = projection_of(contract), record_checker(contract).schema["properties"]
    fields, counts = (
        {name: key for name, keys in spellings.items() for key in keys if key in declared}
        for spellings in (rules.fields, rules.counts)
    )
    return ComparedKeys(("timestamp", *fields.values(), *counts.values()), (*fields,), (*counts,))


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
        counts = map(fields.get, IN_RECORD.counts)
        identity = identity_of(fields.get(IN_RECORD.id), fields.get("timestamp"), counts)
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
    pairs = [
        *_pair_off(records, events, lambda line: line.signature),
        *_pair_off(records, events, lambda line: line.identity),
    ]
    own_phases = {event.copy.phase for _, event in pairs} or {raw.phase}
    events = [event for event in events if event.copy.phase in own_phases]
    # What is left is at fault. Ids can repeat, so the closest match pairs first.
    pairs += _pair_off(records, events, lambda line: (line.identity.id, line.identity.time))
    pairs += _pair_off(records, events, lambda line: line.identity.without_time)
    pairs += _pair_off(records, events, lambda line: line.identity.id)
    for record, event in sorted(pairs, key=lambda pair: pair[1].number):
        if record.signature != event.signature:
            _report_differences(record, event, contract, log)
    for lines, other in ((records, file), (events, raw.file)):
        for line in lines:
            message = f"this request is missing from {other}"
            log.add("copies-agree", line.copy.file, line.number, "", message)


def _pair_off(
    records: list[_Line], events: list[_Line], key: Callable[[_Line], Hashable]
) -> Iterator[tuple[_Line, _Line]]:
    """Pairs with equal keys, in order. Both lists are left with what found no partner."""
    waiting: defaultdict[Hashable, list[_Line]] = defaultdict(list)
    for record in reversed(records):
        waiting[key(record)].append(record)
    alone = []
    for event in events:
        if partners := waiting.get(key(event)):
            yield partners.pop(), event
        else:
            alone.append(event)
    left = (record for partners in waiting.values() for record in partners)
    records[:] = sorted(left, key=lambda record: record.number)
    events[:] = alone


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
    earlier: dict[Hashable, _Line] = {}
    for copy in distinct:
        lines = [line for line in _lines_of(copy, contract) if line.identity.id]
        for line in lines:
            other = next(filter(None, map(earlier.get, _ways_to_match(line))), line)
            for key in _contradictions(line, other):
                message = f"{key} differs from that of the same request in {other.copy.file}"
                log.add("logs-agree", copy.file, line.number, f"/{key}", message)
        for line in lines:
            earlier |= {key: line for key in _ways_to_match(line) if key not in earlier}


def _share_an_id(copies: Iterable[ComparedCopy], contract: Contract) -> bool:
    """The logs of different phases usually do not, and then no two of their lines can match."""
    at = compared_keys(contract).in_record.index(IN_RECORD.id)
    ids = [{as_text(row[at]) for row in copy.rows()} for copy in copies]
    return sum(map(len, ids)) > len(set().union(*ids))


def _ways_to_match(line: _Line) -> Iterable[Hashable]:
    """The same request, and then what can only be the same request with one thing wrong."""
    identity = line.identity
    same_moment = [(identity.id, identity.time)] if identity.time else []
    return line.signature, identity, *same_moment, (line.copy.phase, identity.without_time)


def _contradictions(one: _Line, other: _Line) -> Iterator[str]:
    """A field that one of them lacks contradicts nothing."""
    for key, value in one.fields.items():
        is_same_time = key == "timestamp" and one.identity.time == other.identity.time
        if other.fields.get(key, value) != value and not is_same_time:
            yield key
