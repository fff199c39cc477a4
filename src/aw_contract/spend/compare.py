"""`compare`: why one run cost more or less than another, or than the usual one."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aw_contract.artifacts import PathArgument, Run, find_runs
from aw_contract.artifacts.layout import is_zip, location_of
from aw_contract.contract import load_contract
from aw_contract.errors import PathError, UnreadablePath
from aw_contract.parallel import Progress, map_in_order
from aw_contract.requests.repeats import overlapping
from aw_contract.spend.audit import calls_of_one_run
from aw_contract.spend.budgets import check_limit
from aw_contract.spend.comparison import (
    Comparison,
    compare_audits,
    is_same_workflow,
    of_workflow,
)
from aw_contract.spend.costs import callers_in_ledger
from aw_contract.spend.fleet import (
    FleetOptions,
    RunSummary,
    audit_of_calls,
    summarize,
)
from aw_contract.spend.groups import Grouping
from aw_contract.spend.values import Audit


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

    If `base` is a tree, the base is the median of its other measured runs of the same repository
    and workflow whose agent made a request. `max_increase` adds a gate on the rise in the total,
    in percent.
    """
    applied = load_contract(contract)
    check_limit("max_increase", max_increase)
    options = FleetOptions(applied, declared_only, Grouping())
    (subject,) = _audit_each(calls_of_one_run(run), options, 1, None)
    candidates = _audit_each(find_runs(base, jobs=jobs), options, jobs, progress)
    if not _is_tree(os.fspath(base), candidates):
        return compare_audits(candidates[0].audit, subject.audit, 1, max_increase)
    usual = [each for each in candidates if _is_usual(each.audit, subject.audit)]
    usual = [each for each in usual if not _is_same_run(each, subject)]
    if not usual:
        runs = f"measured run {of_workflow(subject.audit)} whose agent made a request"
        raise PathError(os.fspath(base), f"holds no other {runs}; name one run as the base")
    usual.sort(key=lambda each: (each.audit.total.aic or 0, each.calls[0].time_ms or 0))
    median = usual[(len(usual) - 1) // 2]
    report = compare_audits(median.audit, subject.audit, len(usual), max_increase)
    return replace(report, is_from_tree=True)


def _is_tree(path: str, runs: Sequence[_WholeRun]) -> bool:
    """A folder with only one run's folder inside is a tree too, unless a zip merely wraps it."""
    top, own = location_of(path), location_of(runs[0].audit.path)
    is_wrapped = own == f"{top}/{Path(path).stem}" and is_zip(path)
    return len(runs) > 1 or (own.startswith(f"{top}/") and not is_wrapped)


def _is_usual(candidate: Audit, run: Audit) -> bool:
    """Whether it is a guide to what the run's workflow costs."""
    has_worked = any(not each.startswith("awf/") for each in callers_in_ledger(candidate))
    return has_worked and candidate.total.status == "measured" and is_same_workflow(candidate, run)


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
