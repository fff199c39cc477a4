"""Checks artifacts against the schemas, and against the rules that a schema cannot state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from aw_contract.artifacts import Kind, PathArgument, find_runs
from aw_contract.contract import load_contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import Finding, FindingLog, Repeats, Skipped, errors_first
from aw_contract.parallel import Progress, is_worth_spreading, map_runs
from aw_contract.validation.run import check_run

__all__ = ["DEFAULT_MAX_FINDINGS", "ValidationReport", "validate"]

DEFAULT_MAX_FINDINGS = 1000


@dataclass(frozen=True)
class ValidationReport:
    contract: str
    valid: bool
    files: int
    records: int
    errors: int
    warnings: int
    findings: tuple[Finding, ...]
    repeats: tuple[Repeats, ...]
    """The findings again, with each one's recurrences in a file as a single entry."""
    skipped: tuple[Skipped, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "valid": self.valid,
            "files": self.files,
            "records": self.records,
            "errors": self.errors,
            "warnings": self.warnings,
            "findings": [finding.to_json() for finding in self.findings],
            "skipped": [skipped.to_json() for skipped in self.skipped],
        }


def validate(
    paths: PathArgument | Iterable[PathArgument],
    *,
    contract: str | None = None,
    strict: bool = False,
    kind: Kind | str | None = None,
    max_findings: int = DEFAULT_MAX_FINDINGS,
    jobs: int = 1,
    progress: Progress | None = None,
) -> ValidationReport:
    """Check the artifacts in files, archives, run folders or trees of runs.

    `contract` pins a version, `strict` makes warnings fail, and `kind` overrides what a file's
    content suggests. Every finding is counted; `max_findings` of them are listed, or all for 0.
    Raises a ContractError if a path is missing or holds no artifact, or if nothing can be read.
    """
    applied = load_contract(contract)
    runs = find_runs(paths)
    check = partial(
        check_run,
        contract=applied,
        forced_kind=Kind(kind) if kind else None,
        limit=max_findings,
        # Either the runs are spread over the processes, or the parts of their long logs are.
        jobs=1 if is_worth_spreading(runs, jobs) else jobs,
        progress=progress if len(runs) == 1 else None,
    )
    log = FindingLog(applied.version, max_findings)
    files = records = 0
    for result in map_runs(check, runs, jobs, progress if len(runs) > 1 else None):
        files += result.files
        records += result.records
        if result.log:
            log.extend(result.log)
    if not files and len(log.skipped) == 1:
        raise UnreadablePath(log.skipped[0].path, log.skipped[0].reason)
    errors, warnings = log.counts["error"], log.counts["warning"]
    return ValidationReport(
        contract=applied.version,
        valid=not errors and not (strict and warnings),
        files=files,
        records=records,
        errors=errors,
        warnings=warnings,
        findings=errors_first(log.findings, max_findings),
        repeats=errors_first(list(log.repeats.values()), max_findings),
        skipped=tuple(log.skipped),
    )
