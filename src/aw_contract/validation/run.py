"""Checks one run: each of its files, then the files against each other."""

from __future__ import annotations

from typing import NamedTuple

from aw_contract.artifacts import Kind, Run, read_artifact
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog
from aw_contract.validation.copies import Copy, compare
from aw_contract.validation.session import check_session
from aw_contract.validation.token_log import check_token_log


class RunResult(NamedTuple):
    files: int
    records: int
    log: FindingLog | None
    """None when there is nothing to report, which is cheaper to send between processes."""


def check_run(run: Run, contract: Contract, forced_kind: Kind | None, limit: int) -> RunResult:
    log = FindingLog(contract.version, limit)
    for skipped in run.skipped:
        log.skip(skipped.path, skipped.reason)
    # Signatures are worth keeping only if a session will be compared with them.
    has_session = len(run.artifacts) > 1 and run.artifacts[-1].kind is Kind.SESSION
    pool: dict[bytes, bytes] = {}
    raw_copies: list[tuple[str, Copy]] = []
    sessions: list[dict[str, Copy]] = []
    files = records = 0
    for artifact in run.artifacts:
        file = artifact.source.name
        try:
            kind, lines = read_artifact(artifact, forced_kind)
            if kind is Kind.SESSION:
                copies = {phase: Copy(file, pool) for phase, _ in raw_copies}
                records += check_session(file, lines, contract, log, copies.get)
                sessions.append(copies)
            else:
                copy = Copy(file, pool) if has_session else None
                records += check_token_log(artifact, lines, contract, log, copy)
                if copy and copy.signatures:
                    raw_copies.append((artifact.phase, copy))
            files += 1
        except UnreadablePath as error:
            log.skip(error.path, error.reason)
    pool.clear()
    for phase, raw in raw_copies:
        for copies in sessions:
            if phase in copies:
                compare(raw, copies[phase], contract, log)
    return RunResult(files, records, log if log.findings else None)
