"""Checks one run: each of its files, then the files against each other."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from aw_contract.artifacts import Artifact, Kind, Line, Run, read_artifact_batches
from aw_contract.artifacts.layout import is_placeholder_log
from aw_contract.artifacts.spreading import WithinRun
from aw_contract.contract import Contract
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.validation.copies import ComparedCopy, compare_logs, compare_with_session
from aw_contract.validation.session import check_session
from aw_contract.validation.token_log import TokenLogCheck


class CheckOptions(NamedTuple):
    """What is the same for every run."""

    contract: Contract
    forced_kind: Kind | None
    max_findings: int
    ignored: tuple[str, ...]


class RunResult(NamedTuple):
    """What checking one run gave."""

    files: int
    records: int
    log: FindingLog | None
    """None when there is nothing to report, which is cheaper to send between processes."""


@dataclass
class _Copies:
    is_needed: bool
    pool: dict[bytes, bytes] = field(default_factory=dict)
    logs: list[ComparedCopy] = field(default_factory=list)
    sessions: dict[str, dict[str, ComparedCopy]] = field(default_factory=dict)
    """By file, and then by phase."""


def check_run(options: CheckOptions, within: WithinRun, run: Run) -> RunResult:
    contract = options.contract
    log = FindingLog(contract.version, options.max_findings, options.ignored)
    copies = _Copies(is_needed=len(run.artifacts) > 1)
    for skipped in run.skipped:
        log.skip(skipped.path, skipped.reason)
    files = records = 0
    for artifact in run.artifacts:
        try:
            records += _check_artifact(artifact, copies, options, within, log)
            files += 1
        except UnreadablePath as error:
            log.skip(error.path, error.reason)
    copies.pool.clear()
    for raw in copies.logs:
        for file, phases in copies.sessions.items():
            compare_with_session(raw, file, phases, contract, log)
    compare_logs(copies.logs, contract, log)
    return RunResult(files, records, log if log.by_rule else None)


def _check_artifact(
    artifact: Artifact, copies: _Copies, options: CheckOptions, within: WithinRun, log: FindingLog
) -> int:
    """Gives the number of its records."""
    file = artifact.source.name
    kind, batches = read_artifact_batches(artifact, options.forced_kind)
    if kind is Kind.SESSION:
        return _check_session(artifact, batches, copies, options.contract, log)
    copy = ComparedCopy(file, artifact.phase, copies.pool)
    compared = copy if copies.is_needed else None
    records = _check_log(artifact, batches, compared, options.contract, within, log)
    if copy.lines:
        copies.logs.append(copy)
    return records


def _check_session(
    artifact: Artifact,
    batches: Iterable[list[Line]],
    copies: _Copies,
    contract: Contract,
    log: FindingLog,
) -> int:
    file, phases = artifact.source.name, dict[str, ComparedCopy]()

    def copy_for(phase: str) -> ComparedCopy | None:
        if not copies.logs:
            return None
        return phases.setdefault(phase, ComparedCopy(file, phase, copies.pool))

    records = check_session(file, chain.from_iterable(batches), contract, log, copy_for)
    copies.sessions[file] = phases
    return records


def _check_log(
    artifact: Artifact,
    batches: Iterable[list[Line]],
    copy: ComparedCopy | None,
    contract: Contract,
    within: WithinRun,
    log: FindingLog,
) -> int:
    file, check = artifact.source.name, TokenLogCheck(artifact, contract, log)
    if copy:
        check.check(batches, copy)
    elif parts := within.parts_of(artifact):
        check.check_parts(parts, within)
    else:
        check.check(batches)
    is_excused = is_placeholder_log(artifact.path_in_run) and contract.includes("1.1.0")
    if not (check.records or is_excused):
        log.add("log-empty", file, None, "", "the log has no records, so its usage is unknown")
    return check.records
