"""A download once its files have been read. It is what a history keeps, and holds no prompt."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from aw_contract.artifacts import Run
from aw_contract.artifacts.layout import location_of
from aw_contract.contract import NEWEST, Contract
from aw_contract.contract.findings import FindingLog, Repeats, Skipped
from aw_contract.evidence.facts import Evidence, PhaseEvidence, RunFacts
from aw_contract.evidence.gathering import gather
from aw_contract.history.packing import Codec, record_codec
from aw_contract.requests.ledger import Copy, Ledger
from aw_contract.requests.request import Request

# These say where the files lay, and nothing of the run.
_ABOUT_PLACES = frozenset({"place", "file", "message"})
_NO_PLACE = {"path": "", "name": "", "other_paths": [], "left_out": []}


class ListedAttempt(NamedTuple):
    """One attempt of a run, as GitHub's list of artifacts shows it."""

    artifacts: frozenset[str]
    """Their ids."""
    after_ms: int
    until_ms: int
    """It ran between these times. 0 is unknown."""


class Missing(NamedTuple):
    """Something on GitHub that was not fetched."""

    key: str
    """An artifact's id, or a name for a repository's list of them."""
    phases: tuple[str, ...]
    """Those whose spend it would show."""


@dataclass(frozen=True, eq=False)
class Download:
    """The evidence from some of a run's files, before anything is judged or labelled."""

    evidence: Evidence
    place: str
    """Stands for where the files lay."""
    attempt: ListedAttempt | None = None
    fetched: tuple[str, ...] = ()
    """If it came from GitHub, the ids of its artifacts."""
    missing: Missing | None = None
    """If so, it has no files, and only holds the place of that."""


def read_download(run: Run, contract: Contract) -> Download:
    return Download(gather(run, contract), place_of(location_of(run.path)))


def place_of(location: str) -> str:
    return hashlib.sha256(location.encode(errors="backslashreplace")).hexdigest()[:16]


class _StoredCopy(NamedTuple):
    copy: Copy
    positions: list[int]
    """Of its requests among the download's."""


class _Stored(NamedTuple):
    """Part of the history's format, with every field that it holds at any depth."""

    facts: RunFacts
    requests: list[Request]
    copies: list[_StoredCopy]
    findings: list[Repeats]
    skipped: list[Skipped]
    place: str
    attempt: ListedAttempt | None
    fetched: tuple[str, ...]
    missing: Missing | None


@cache
def _codec() -> Codec:
    return record_codec(_Stored)


def to_plain(download: Download) -> Any:
    evidence = download.evidence
    position = {request: at for at, request in enumerate(evidence.every_request)}
    stored = _Stored(
        facts=evidence,
        requests=list(position),
        copies=[
            _StoredCopy(replace(copy, requests=[]), [position[each] for each in copy.requests])
            for copy in evidence.ledger.copies
        ],
        findings=list(evidence.log.repeats.values()),
        skipped=evidence.log.skipped,
        place=download.place,
        attempt=download.attempt,
        fetched=download.fetched,
        missing=download.missing,
    )
    return _codec().to_plain(stored)


def from_plain(plain: Any, contract: Contract) -> Download:
    stored: _Stored = _codec().from_plain(plain)
    log = FindingLog(contract.version)
    log.restore(stored.findings, stored.skipped)
    evidence = Evidence(**vars(stored.facts), log=log, ledger=Ledger(log))
    evidence.phases = defaultdict(PhaseEvidence, evidence.phases)
    for request in stored.requests:
        evidence.requests.setdefault(request.phase, []).append(request)
    sessions = {each.file: each for each in evidence.sessions}
    for copy, positions in stored.copies:
        copy.requests = [stored.requests[at] for at in positions]
        evidence.ledger.copies.append(copy)
        if copy.file in sessions:
            sessions[copy.file].copies[copy.stated_phase] = copy
    return Download(evidence, stored.place, stored.attempt, stored.fetched, stored.missing)


def moved(download: Download, scratch: str) -> Download:
    """With a temporary folder's name, which is random, taken out of every path and message."""
    text = json.dumps(to_plain(download)).replace(json.dumps(scratch)[1:-1], "")
    return from_plain(json.loads(text), NEWEST)


def digest_of(plain: Any) -> str:
    """It is the same for the same files, wherever they lay."""
    facts = plain["facts"] | {"run": plain["facts"]["run"] | _NO_PLACE}
    own = plain | {"facts": facts, "skipped": [each["reason"] for each in plain["skipped"]]}
    return hashlib.sha256(json.dumps(_without_places(own)).encode()).hexdigest()[:32]


def _without_places(plain: Any) -> Any:
    if type(plain) is dict:
        return {k: _without_places(v) for k, v in plain.items() if k not in _ABOUT_PLACES}
    return [*map(_without_places, plain)] if type(plain) is list else plain
