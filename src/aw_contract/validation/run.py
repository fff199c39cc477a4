"""Checks one run: each of its files, then the files against each other."""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

from aw_contract.artifacts import Kind, Run, read_artifact_batches
from aw_contract.artifacts.parts import parts_of
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog
from aw_contract.parallel import Progress
from aw_contract.validation.copies import Copy, compare
from aw_contract.validation.session import check_session
from aw_contract.validation.token_log import TokenLogCheck


class RunResult(NamedTuple):
    files: int
    records: int
    log: FindingLog | None
    """None when there is nothing to report, which is cheaper to send between processes."""


def check_run(
    run: Run,
    contract: Contract,
    forced_kind: Kind | None,
    limit: int,
    jobs: int,
    progress: Progress | None,
) -> RunResult:
    """`jobs` and `progress` serve a long token log that no session is compared with."""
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
            kind, batches = read_artifact_batches(artifact, forced_kind)
            if kind is Kind.SESSION:
                copies = {phase: Copy(file, pool) for phase, _ in raw_copies}
                lines = chain.from_iterable(batches)
                records += check_session(file, lines, contract, log, copies.get)
                sessions.append(copies)
            else:
                copy = Copy(file, pool) if has_session else None
                check = TokenLogCheck(artifact, contract, log)
                parts = parts_of(artifact) if (jobs > 1 or progress) and not copy else []
                if len(parts) > 1:
                    check.check_parts(parts, jobs, progress)
                else:
                    check.check(batches, copy)
                records += check.records
                if not check.records:
                    message = "the log has no records, so its usage is unknown"
                    log.add("log-empty", file, None, "", message)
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
