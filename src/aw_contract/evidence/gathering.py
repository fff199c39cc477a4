"""Reads all of a run's files, each with the reader for its kind."""

from __future__ import annotations

from collections.abc import Iterable

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, read_artifact
from aw_contract.artifacts.identity import identify
from aw_contract.artifacts.inventory import inventory_of
from aw_contract.artifacts.kinds import ENGINE_ROLES, Role
from aw_contract.artifacts.layout import is_made_by_proxy
from aw_contract.artifacts.runs import SideFile, UnreadFile
from aw_contract.contract import Contract
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.enclaves import has_enclave_call
from aw_contract.evidence.engines.adapters import engine_facts
from aw_contract.evidence.facts import Evidence, SessionEvidence
from aw_contract.evidence.proxy import PROXY_ROLES, read_proxy_log
from aw_contract.evidence.records import RequestReader
from aw_contract.evidence.session import SessionReader
from aw_contract.evidence.summaries import (
    DOCUMENT_ROLES,
    aliases_in,
    has_entries,
    note_document,
    read_documents,
    reports_usage,
    subagent_models_in,
)
from aw_contract.requests.ledger import Copy, Ledger
from aw_contract.requests.request import AGENT


def gather(run: Run, contract: Contract) -> Evidence:
    log = FindingLog(contract.version)
    evidence = Evidence(inventory_of(run), log=log, ledger=Ledger(log))
    for skipped in run.skipped:
        _note_skipped(skipped, evidence)
    for artifact in run.artifacts:
        _read_artifact(artifact, evidence, contract)
    documents = list(read_documents(run, log))
    evidence.identity = identify(
        (each.identity for each in evidence.sessions if each.identity),
        ((each.file.role, each.content) for each in documents),
    )
    for document in documents:
        note_document(document, evidence)
    for file in run.side_files:
        if file.role not in DOCUMENT_ROLES:
            _read_side_log(file, evidence)
    is_damaged = bool(evidence.session and evidence.session.is_damaged)
    evidence.engine = engine_facts(
        evidence.engine_events, run, evidence.identity.engine, is_damaged
    )
    evidence.aliases = aliases_in(documents)
    evidence.subagent_models = subagent_models_in(documents)
    evidence.requests = evidence.ledger.by_phase()
    return evidence


def _note_skipped(skipped: UnreadFile, evidence: Evidence) -> None:
    """A file's name says what was lost with it, and so which copy could make up for it."""
    evidence.log.skip(skipped.path, skipped.reason)
    if skipped.kind is Kind.SESSION:
        evidence.sessions.append(SessionEvidence(skipped.path, is_cut=True))
    elif skipped.kind:
        evidence.ledger.new_copy(skipped.path, skipped.phase or AGENT).is_cut = True
    else:
        evidence.phases[skipped.phase or AGENT].unread_files += 1


def _read_artifact(artifact: Artifact, evidence: Evidence, contract: Contract) -> None:
    kind, file = artifact.kind, artifact.source.name
    session, copy = SessionEvidence(file), Copy(file, artifact.phase)
    try:
        kind, lines = read_artifact(artifact)
        if kind is Kind.SESSION:
            SessionReader(session, evidence, contract).read(lines)
        else:
            _read_token_log(lines, copy, evidence, contract)
        evidence.has_read_an_artifact = True
    except UnreadablePath as error:
        evidence.log.skip(error.path, error.reason)
        session.is_cut = copy.is_cut = True
    if kind is Kind.SESSION:
        evidence.sessions.append(session)
    else:
        evidence.ledger.copies.append(copy)
        if not copy.requests and is_made_by_proxy(artifact.path_in_run):
            evidence.phases[copy.phase].may_have_run = True


def _read_token_log(
    lines: Iterable[Line], copy: Copy, evidence: Evidence, contract: Contract
) -> None:
    log, ledger = evidence.log, evidence.ledger
    reader = RequestReader(copy.file, contract, log, is_session=False)
    for number, record in lines:
        if isinstance(record, BadLine):
            log.add("line-json", copy.file, number, "", f"{record.reason}, so it is not counted")
            copy.lose_line()
        elif request := reader.from_record(record, number, copy.stated_phase):
            ledger.add(request, copy)
        else:
            copy.lose_line()


def _read_side_log(file: SideFile, evidence: Evidence) -> None:
    phases = evidence.phases
    if file.role in PROXY_ROLES:
        phases[file.phase].may_have_run = True
        evidence.proxy_logs.append(read_proxy_log(file, evidence.log))
    elif file.role is Role.SIGN_OF_RUN:
        phases[file.phase].may_have_run = True
    elif file.role is Role.USAGE_REPORTS and reports_usage(file):
        phases[file.phase].reports_usage = True
    elif file.role is Role.EVAL_ANSWERS and has_entries(file):
        phases[file.phase].note_job(is_skipped=False)
    elif file.role is Role.OUTPUT and not evidence.sessions and has_entries(file):
        evidence.has_outputs = True
    elif _may_show_other_calls(file, evidence) and has_enclave_call(file.source):
        phases[file.phase].has_enclave_call = True


def _may_show_other_calls(file: SideFile, evidence: Evidence) -> bool:
    """A whole session has the tool calls that are in the engine's own files."""
    if file.role is not Role.STDIO and file.role not in ENGINE_ROLES:
        return file.role is Role.TOOL_CALLS
    session = evidence.session
    return not (session and session.has_every_engine_event)
