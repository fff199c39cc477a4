"""What do the runs hold that the contract does not describe? Start at `walking`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from aw_contract.artifacts import PathArgument
from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.contract import load_contract
from aw_contract.drifting.changes import changes_in
from aw_contract.drifting.draft import write_draft
from aw_contract.drifting.fleet import Fleet
from aw_contract.drifting.reading import ReadOptions, tally_run
from aw_contract.drifting.report import Change, DriftReport
from aw_contract.errors import UnreadablePath
from aw_contract.parallel import Progress, is_worth_spreading, map_in_order

__all__ = ["Change", "DriftReport", "drift"]


def drift(
    paths: PathArgument | Iterable[PathArgument],
    *,
    contract: str | None = None,
    draft: PathArgument | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> DriftReport:
    """List how the artifacts in files, archives, run folders or trees differ from the contract.

    `contract` pins a version. `draft` is a folder, which gets the schemas with the changes added.
    Raises a ContractError if a path is missing or holds no artifact, or if nothing can be read.
    """
    applied, runs = load_contract(contract), find_runs_with_artifacts(paths, jobs)
    options = ReadOptions(
        contract=applied,
        jobs=1 if is_worth_spreading(runs, jobs) else jobs,
        progress=progress if len(runs) == 1 else None,
    )
    jobs = 1 if any(run.has_stream for run in runs) else jobs
    fleet, read = Fleet(), partial(tally_run, options)
    for result in map_in_order(read, runs, jobs, progress if len(runs) > 1 else None):
        fleet.add(result)
    if not fleet.runs and len(fleet.skipped) == 1:
        raise UnreadablePath(fleet.skipped[0].path, fleet.skipped[0].reason)
    report = DriftReport(
        contract=applied.version,
        runs=fleet.runs,
        lines=fleet.tally.lines,
        bad_lines=fleet.tally.bad_lines,
        changes=changes_in(fleet, applied),
        truncated=fleet.tally.is_cut,
        skipped=tuple(fleet.skipped),
    )
    if draft is not None:
        write_draft(applied, report, Path(draft))
    return report
