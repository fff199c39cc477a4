"""A quick look at a run's requests, to tell which files belong together."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from aw_contract.artifacts.kinds import Kind, Role, is_ledger_row, likely_kind
from aw_contract.artifacts.lines import objects_matching, read_batches
from aw_contract.artifacts.runs import Run
from aw_contract.artifacts.sources import Source, open_source
from aw_contract.contract.session_format import usage_phase
from aw_contract.requests.matching import NO_COUNTS, Counts, Identity, identity_in, identity_of
from aw_contract.values import Json, as_object, as_text

_REQUEST = re.compile(rb'(?:[tT]okens|"requestId|"request_id)"')
_ANSWER = re.compile(rb'"rid"|request_id"')
_COLLECTION = re.compile(rb'session\.collection"')


def requests_in(run: Run) -> frozenset[Identity]:
    lines = (line for each in run.artifacts for line in objects_matching(each.source, _REQUEST))
    return frozenset(filter(None, map(_request_in, lines)))


def identities_in(run: Run) -> frozenset[Identity]:
    """What sets its files apart from other runs': its requests, or else its proxy's answers."""
    if run.artifacts:
        return frozenset(each for each in requests_in(run) if each.id or each.time)
    logs = (each.source for each in run.side_files if each.role in (Role.TRACKER, Role.SPANS))
    lines = (line for each in logs for line in objects_matching(each, _ANSWER))
    ids = (e.get("rid") or as_object(e.get("attributes")).get("awf.request_id") for e in lines)
    return frozenset(Identity(each, None, NO_COUNTS) for each in map(as_text, ids) if each)


def _request_in(line: Json) -> Identity | None:
    if likely_kind(line) is Kind.TOKEN_USAGE:
        return identity_in(line, line.get("timestamp"))
    source = as_object(line.get("provenance"))
    if usage_phase(line.get("type"), source.get("component"), source.get("phase")):
        return identity_in(as_object(line.get("data")), line.get("timestamp"))
    return None


def has_whole_session(run: Run) -> bool:
    """The collector ends a session by listing its sources."""
    sessions = (each.source for each in run.artifacts if each.kind is Kind.SESSION)
    events = (event for each in sessions for event in objects_matching(each, _COLLECTION))
    return any(event.get("type") == "session.collection" for event in events)


def requests_in_ledger(source: Source) -> Iterator[Identity | None]:
    """One for each row of an exported ledger, or None for a row that cannot be read."""
    with open_source(source) as stream:
        is_csv = b"{" not in stream.read(4)
    rows = _csv_rows(source) if is_csv else (e for batch in read_batches(source) for _, e in batch)
    for row in rows:
        if isinstance(row, dict) and is_ledger_row(row):
            yield identity_of(row["request_id"], row.get("time"), map(row.get, Counts._fields))
        else:
            yield None


def _csv_rows(source: Source) -> Iterator[dict[str, Any]]:
    with open_source(source) as stream:
        for row in csv.DictReader(io.TextIOWrapper(stream, "utf-8-sig", newline="")):
            numbers = (key for key in ("time", *Counts._fields) if (row.get(key) or "").isdecimal())
            # We put a quote before a text that a spreadsheet would compute.
            request_id = (row.get("request_id") or "").removeprefix("'")
            yield row | {key: int(row[key]) for key in numbers} | {"request_id": request_id}
