"""Is it well formed? The schemas, then the rules that a schema cannot state. Start at `run`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from aw_contract.artifacts import Kind
from aw_contract.artifacts.discovery import Paths, find_runs_with_artifacts
from aw_contract.artifacts.spreading import map_runs
from aw_contract.contract import load_contract
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.parallel import Progress
from aw_contract.validation.one_value import validate_record
from aw_contract.validation.report import ValidationReport, report_of, rules_to_ignore
from aw_contract.validation.run import CheckOptions, check_run

__all__ = ["DEFAULT_MAX_FINDINGS", "ValidationReport", "validate", "validate_record"]

DEFAULT_MAX_FINDINGS = 1000


def validate(
    paths: Paths,
    *,
    contract: str | None = None,
    strict: bool = False,
    kind: Kind | str | None = None,
    max_findings: int = DEFAULT_MAX_FINDINGS,
    jobs: int = 1,
    progress: Progress | None = None,
    ignore: Iterable[str] = (),
) -> ValidationReport:
    """Check the artifacts in files, archives, run folders or trees of runs.

    `contract` pins a version, `strict` makes warnings fail, and `kind` overrides what a file's
    content suggests. Every finding is counted; `max_findings` of them are listed, or all for 0.
    The findings of the rules in `ignore` are counted, but neither listed nor held against a file.
    Raises a ContractError if a path is missing or holds no artifact, or if nothing can be read.
    """
    applied, ignored = load_contract(contract), rules_to_ignore(ignore)
    runs = find_runs_with_artifacts(paths, jobs)
    options = CheckOptions(
        contract=applied,
        forced_kind=Kind(kind) if kind else None,
        max_findings=max_findings,
        ignored=ignored,
    )
    log = FindingLog(applied.version, max_findings, ignored)
    files = records = 0
    for result in map_runs(partial(check_run, options), runs, jobs, progress):
        files += result.files
        records += result.records
        if result.log:
            log.extend(result.log)
    if not files and len(log.skipped) == 1:
        raise UnreadablePath(log.skipped[0].path, log.skipped[0].reason)
    left_out = tuple(folder for run in runs for folder in run.left_out)
    return replace(report_of(log, files, records, strict), left_out=left_out)
