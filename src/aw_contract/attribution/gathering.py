"""Reads a run's files into evidence."""

from __future__ import annotations

from collections.abc import Iterable

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, read_artifact
from aw_contract.artifacts.kinds import is_evals_summary
from aw_contract.artifacts.layout import is_placeholder_path
from aw_contract.attribution.evidence import Evidence
from aw_contract.attribution.ledger import PhaseLedger
from aw_contract.attribution.requests import RequestReader, take_total_as_own
from aw_contract.attribution.run_info import read_info
from aw_contract.attribution.session import SessionReader
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog


def gather(run: Run, contract: Contract, log: FindingLog) -> Evidence:
    evidence = Evidence(read_info(run.info, log))
    evidence.phases["agent"] = PhaseLedger()
    for skipped in run.skipped:
        log.skip(skipped.path, skipped.reason)
        evidence.is_session_damaged = True  # What it held is unknown.
    for artifact in run.artifacts:
        kind = artifact.kind
        try:
            kind, lines = read_artifact(artifact)
            if kind is Kind.SESSION:
                SessionReader(artifact.source.name, evidence, contract, log).read(lines)
            else:
                _read_token_log(artifact, lines, evidence, contract, log)
            evidence.files_read += 1
        except UnreadablePath as error:
            log.skip(error.path, error.reason)
            if kind is Kind.TOKEN_USAGE:
                evidence.phases[artifact.phase].is_cut_short = True
            else:
                evidence.is_session_damaged = True
    for ledger in evidence.phases.values():
        ledger.is_cut_short |= evidence.is_session_damaged
    return evidence


def _read_token_log(
    artifact: Artifact,
    lines: Iterable[Line],
    evidence: Evidence,
    contract: Contract,
    log: FindingLog,
) -> None:
    file = artifact.source.name
    reader = RequestReader(file, contract, log, is_session=False)
    is_evals = artifact.phase == "evals"
    ledger = None if is_placeholder_path(artifact.path_in_run) else evidence.phases[artifact.phase]
    for number, record in lines:
        ledger = ledger or evidence.phases[artifact.phase]
        if isinstance(record, BadLine):
            log.add("line-json", file, number, "", f"{record.reason}, so it is not counted")
            ledger.lose(file)
        elif request := reader.from_record(record, number):
            if is_evals and is_evals_summary(record):
                take_total_as_own(request)
            ledger.add(request, log)
        else:
            ledger.lose(file)
    if ledger and ledger.lines_seen[file] and not ledger.lines_lost[file]:
        ledger.has_whole_log = True
