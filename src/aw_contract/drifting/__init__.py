"""What do the runs hold that the contract does not describe? Start at `walking`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from aw_contract.artifacts import PathArgument
from aw_contract.artifacts.discovery import Paths, find_runs_with_artifacts
from aw_contract.artifacts.spreading import map_runs
from aw_contract.contract import load_contract
from aw_contract.drifting.changes import changes_in
from aw_contract.drifting.draft import write_draft
from aw_contract.drifting.fleet import Fleet
from aw_contract.drifting.reading import tally_run
from aw_contract.drifting.report import Change, DriftReport
from aw_contract.errors import UnreadablePath
from aw_contract.parallel import Progress

__all__ = ["Change", "DriftReport", "drift"]


def drift(
    paths: Paths,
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
    fleet = Fleet()
    for result in map_runs(partial(tally_run, applied), runs, jobs, progress):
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
