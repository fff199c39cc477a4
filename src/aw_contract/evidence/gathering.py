"""Reads all of a run's files."""

from __future__ import annotations

from collections.abc import Iterable

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, read_artifact
from aw_contract.artifacts.identity import identify
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.layout import is_made_by_proxy
from aw_contract.artifacts.runs import UnreadFile
from aw_contract.contract import Contract
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.engines.files import with_own_files
from aw_contract.evidence.facts import Evidence, SessionEvidence
from aw_contract.evidence.records import RequestReader
from aw_contract.evidence.session import SessionReader
from aw_contract.evidence.summaries import (
    aliases_in,
    note_phases,
    note_usage_reports,
    read_documents,
    subagent_models_in,
)
from aw_contract.requests.ledger import Copy, Ledger
from aw_contract.requests.request import AGENT


def gather(run: Run, contract: Contract) -> Evidence:
    log = FindingLog(contract.version)
    evidence = Evidence(run, log, Ledger(log))
    for skipped in run.skipped:
        _note_skipped(skipped, evidence, log)
    for artifact in run.artifacts:
        copy = evidence.ledger.new_copy(artifact.source.name, artifact.phase)
        evidence.has_read_an_artifact |= _read_artifact(artifact, copy, evidence, contract, log)
    documents = list(read_documents(run, log))
    evidence.identity = identity = identify(
        (each.identity for each in evidence.sessions if each.identity),
        ((each.file.role, each.content) for each in documents),
    )
    note_phases(documents, identity, evidence)
    for file in run.side_files:
        if file.role is Role.TRACKER:
            evidence.phases[file.phase].may_have_run = True
            evidence.phases[file.phase].tracker.read_log(file.source, log)
        elif file.role is Role.USAGE_REPORTS:
            note_usage_reports(file, evidence)
    evidence.engine = with_own_files(evidence.engine, run, identity.engine)
    evidence.aliases, evidence.subagent_models = (
        aliases_in(documents),
        subagent_models_in(documents),
    )
    evidence.requests = evidence.ledger.by_phase()
    return evidence


def _read_artifact(
    artifact: Artifact, copy: Copy, evidence: Evidence, contract: Contract, log: FindingLog
) -> bool:
    """Whether it could be read to its end. `copy` takes its requests if it is a token log."""
    kind, session = artifact.kind, SessionEvidence(copy.file)
    try:
        kind, lines = read_artifact(artifact)
        if kind is Kind.SESSION:
            SessionReader(session, evidence, contract, log).read(lines)
        else:
            _read_token_log(lines, copy, evidence.ledger, contract, log)
        is_read = True
    except UnreadablePath as error:
        log.skip(error.path, error.reason)
        is_read = False
    if kind is Kind.SESSION:
        session.is_cut |= not is_read
        evidence.sessions.append(session)
    else:
        copy.is_cut = not is_read
        if is_made_by_proxy(artifact.path_in_run):
            evidence.phases[copy.phase].may_have_run |= not copy.requests
    return is_read


def _read_token_log(
    lines: Iterable[Line], copy: Copy, ledger: Ledger, contract: Contract, log: FindingLog
) -> None:
    reader = RequestReader(copy.file, contract, log, is_session=False)
    for number, record in lines:
        if isinstance(record, BadLine):
            log.add("line-json", copy.file, number, "", f"{record.reason}, so it is not counted")
            copy.lose_line()
        elif request := reader.from_record(record, number, copy.stated_phase):
            ledger.add(request, copy)
        else:
            copy.lose_line()


def _note_skipped(skipped: UnreadFile, evidence: Evidence, log: FindingLog) -> None:
    """A file's name says what was lost with it, and so which copy could make up for it."""
    log.skip(skipped.path, skipped.reason)
    if skipped.kind is Kind.SESSION:
        evidence.sessions.append(SessionEvidence(skipped.path, is_cut=True))
    elif skipped.kind:
        evidence.ledger.new_copy(skipped.path, skipped.phase or AGENT).is_cut = True
    else:
        evidence.unknown_files += 1
