"""Tallies the files of one run."""

from __future__ import annotations

import hashlib
import marshal
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, Source, read_artifact_batches
from aw_contract.artifacts.kinds import is_evals_summary
from aw_contract.artifacts.lines import read_batches
from aw_contract.artifacts.spreading import WithinRun
from aw_contract.contract import Contract
from aw_contract.contract.findings import Skipped
from aw_contract.contract.spellings import TOKEN_USAGE
from aw_contract.drifting.releases import release_in
from aw_contract.drifting.shapes import description_of
from aw_contract.drifting.tally import UNKNOWN_WRITER, Tally, Writer, tally_by
from aw_contract.errors import UnreadablePath
from aw_contract.requests.matching import NO_COUNTS, Identity, Matcher, identity_in
from aw_contract.values import Json, as_object, as_text

Batches = Iterable[list[Line]]

_THE_SESSION = Identity("the run's one session", None, NO_COUNTS)
_SOME_ENGINE = Writer(engine="not yet named")


class _FileTally(NamedTuple):
    tally: Tally
    opening: Identity
    digest: bytes


class RunTally(NamedTuple):
    tally: Tally
    digests: frozenset[bytes]
    """One for the start of each file that was read."""
    skipped: list[Skipped]


def tally_run(contract: Contract, within: WithinRun, run: Run) -> RunTally:
    """Token logs that open with the same request are copies, and so are a run's sessions."""
    skipped = [Skipped(each.path, each.reason) for each in run.skipped]
    originals, openings, digests = list[Tally](), Matcher[Tally](needs_id=False), set()
    for artifact in run.artifacts:
        try:
            tally, opening, digest = _tally_file(artifact, contract, within)
        except UnreadablePath as error:
            skipped.append(Skipped(error.path, error.reason))
            continue
        digests.add(digest)
        if original := next(filter(tally.could_be_copy_of, openings.find(opening)), None):
            original.add_copy(tally)
        else:
            originals.append(tally)
            openings.add(opening, tally)
    return RunTally(_sum(originals), frozenset(digests), skipped)


def _tally_file(artifact: Artifact, contract: Contract, within: WithinRun) -> _FileTally:
    kind, batches = read_artifact_batches(artifact)
    first = next(batches)
    batches, objects = chain([first], batches), [e for _, e in first if isinstance(e, dict)]
    if kind is Kind.SESSION:
        opening, tally = _THE_SESSION, _tally_session(contract, batches)
    else:
        record = objects[0] if objects else {}
        opening = identity_in(record, record.get("timestamp"))
        if parts := within.parts_of(artifact):
            tally = _sum(within.map(partial(_tally_part, contract, artifact), parts))
        else:
            tally = _tally_log(contract, artifact, batches)
    if tally.bad_lines and not tally.lines:
        _, bad = first[0]
        why = f": {bad.reason}" if isinstance(bad, BadLine) else ""
        raise UnreadablePath(artifact.source.name, f"has no line that is a JSON object{why}")
    # Version 2 is the last in which equal values give equal bytes.
    return _FileTally(tally, opening, hashlib.sha256(marshal.dumps(objects, 2)).digest())


def _tally_part(contract: Contract, artifact: Artifact, part: Source) -> Tally:
    return _tally_log(contract, artifact, read_batches(part))


def _tally_log(contract: Contract, artifact: Artifact, batches: Batches) -> Tally:
    batches = (_of_the_proxy(batch, artifact.phase) for batch in batches)
    description = description_of(contract, Kind.TOKEN_USAGE)
    tallies = tally_by(_writer_of_record, batches, description)
    return _sum(tally.written_by(writer) for writer, tally in tallies.items())


def _writer_of_record(record: Json) -> Writer:
    return Writer(release_in(record.get("_schema")), None, as_text(record.get("model")))


def _of_the_proxy(batch: list[Line], phase: str) -> list[Line]:
    return [
        (number, value)
        for number, value in batch
        if not (isinstance(value, dict) and is_evals_summary(value, phase))
    ]


def _tally_session(contract: Contract, batches: Batches) -> Tally:
    """A session names its release and its engine once, and not always near its start."""
    info: Json = {}

    def writer_so_far(event: Json) -> Writer:
        kind, data = event.get("type"), as_object(event.get("data"))
        if kind == "workflow.info" and not info:
            info.update(data)
        if kind == TOKEN_USAGE:
            return Writer(model=as_text(data.get("model")))
        is_the_engines = as_object(event.get("provenance")).get("component") == "agent"
        return _SOME_ENGINE if is_the_engines else UNKNOWN_WRITER

    tallies = tally_by(writer_so_far, batches, description_of(contract, Kind.SESSION))
    release, engine = release_in(info.get("cliVersion")), as_text(info.get("engineId"))
    return _sum(
        tally.written_by(Writer(release, writer.engine and engine, writer.model))
        for writer, tally in tallies.items()
    )


def _sum(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return total
