"""`compare`: why one run cost more or less than another, or than the usual one."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from aw_contract.artifacts import PathArgument, Run, find_runs
from aw_contract.artifacts.layout import location_of
from aw_contract.attribution.fleet import (
    FleetOptions,
    RunSummary,
    audit_of_calls,
    summarize,
)
from aw_contract.attribution.one_run import calls_of_one_run
from aw_contract.attribution.reports.comparison import Comparison, compare_audits
from aw_contract.attribution.reports.gates import check_limit
from aw_contract.attribution.reports.groups import Grouping
from aw_contract.attribution.reports.values import Audit
from aw_contract.contract import load_contract
from aw_contract.errors import PathError, UnreadablePath
from aw_contract.parallel import Progress, map_in_order
from aw_contract.requests.repeats import overlapping


class _WholeRun(NamedTuple):
    audit: Audit
    calls: list[RunSummary]


def compare(
    base: PathArgument,
    run: PathArgument,
    *,
    contract: str | None = None,
    declared_only: bool = False,
    max_increase: float | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Comparison:
    """How the spend of `run` differs from that of `base`.

    If `base` is a tree, its measured run with the median total is taken, leaving `run` out.
    `max_increase` adds a gate on the rise in the total, in percent.
    """
    applied = load_contract(contract)
    check_limit("max_increase", max_increase)
    options = FleetOptions(applied, declared_only, Grouping())
    (subject,) = _audit_each(calls_of_one_run(run), options, 1, None)
    candidates = _audit_each(find_runs(base, jobs=jobs), options, jobs, progress)
    # A folder that holds only `run` is a tree too, and comparing a run with itself shows nothing.
    same = {each.audit.path for each in candidates if _is_same_run(each, subject)}
    copies = [os.fspath(run), *same]
    holds_run = any(location_of(e).startswith(f"{location_of(os.fspath(base))}/") for e in copies)
    if len(candidates) > 1 or holds_run:
        others = (each for each in candidates if each.audit.path not in same)
        candidates = [each for each in others if each.audit.total.status == "measured"]
    if not candidates:
        raise PathError(os.fspath(base), "holds no other run whose total is measured")
    candidates.sort(key=lambda each: each.audit.total.aic or 0)
    median = candidates[(len(candidates) - 1) // 2]
    return compare_audits(median.audit, subject.audit, len(candidates), max_increase)


def _audit_each(
    runs: Sequence[Run], options: FleetOptions, jobs: int, progress: Progress | None
) -> list[_WholeRun]:
    """Each run with all of its own requests, since nothing is added up across them."""
    runs = [run.rereadable() for run in runs]
    calls: defaultdict[str, list[RunSummary]] = defaultdict(list)
    for summary, _ in map_in_order(partial(summarize, options), runs, jobs, progress):
        if len(runs) == 1 and not summary.is_readable:
            raise UnreadablePath(summary.audit.skipped[0].path, summary.audit.skipped[0].reason)
        calls[summary.audit.path].append(summary)
    return [_WholeRun(audit_of_calls(each), each) for each in calls.values()]


def _is_same_run(one: _WholeRun, other: _WholeRun) -> bool:
    """It is in the same place, or is a copy or another attempt that shares requests."""
    is_same_place = location_of(one.audit.path) == location_of(other.audit.path)
    return is_same_place or any(
        overlapping([mine.fingerprints, theirs.fingerprints])
        for mine in one.calls
        for theirs in other.calls
    )
