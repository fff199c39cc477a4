"""`compare`: why one run cost more or less than another, or than the usual one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from aw_contract.artifacts import PathArgument, find_runs
from aw_contract.artifacts.layout import is_zip, location_of
from aw_contract.contract import load_contract
from aw_contract.errors import PathError
from aw_contract.parallel import Progress
from aw_contract.requests.repeats import Fingerprints, overlapping
from aw_contract.sentences import listed
from aw_contract.spend.attempts import attempts_by_run
from aw_contract.spend.budgets import check_limit
from aw_contract.spend.comparison import (
    Comparison,
    compare_audits,
    is_same_workflow,
    of_workflow,
)
from aw_contract.spend.costs import callers_in_ledger
from aw_contract.spend.fleet import Fleet, FleetOptions, audit_fleet
from aw_contract.spend.groups import Grouping
from aw_contract.spend.one_run import one_run
from aw_contract.spend.values import Audit


class _WholeRun(NamedTuple):
    audit: Audit
    time_ms: int | None
    fingerprints: list[Fingerprints]


def compare(
    base: PathArgument | Iterable[PathArgument],
    run: PathArgument,
    *,
    contract: str | None = None,
    declared_only: bool = False,
    max_increase: float | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Comparison:
    """How the spend of `run` differs from that of `base`.

    If `base` has trees or histories, the base is the median of their other measured runs of the
    same repository and workflow whose agent made a request. `max_increase` adds a gate on the rise
    in the total, in percent.
    """
    applied = load_contract(contract)
    check_limit("max_increase", max_increase)
    options = FleetOptions(applied, declared_only, Grouping(), is_apart=True)
    with one_run(find_runs(run), options) as (fleet, calls):
        subject = _whole_run(fleet, calls)
    paths = [os.fspath(e) for e in ([base] if isinstance(base, str | os.PathLike) else base)]
    found = find_runs(paths, jobs=jobs)
    with audit_fleet(found, options, jobs, progress) as fleet:
        candidates = [
            _whole_run(fleet, each) for own in attempts_by_run(fleet.summaries) for each in own
        ]
    if not (any(each.is_history for each in found) or _is_tree(paths[0], candidates)):
        return compare_audits(candidates[0].audit, subject.audit, 1, max_increase)
    usual = [each for each in candidates if _is_usual(each.audit, subject.audit)]
    usual = [each for each in usual if not _is_same_run(each, subject)]
    if not usual:
        runs = f"measured run {of_workflow(subject.audit)} whose agent made a request"
        raise PathError(listed(paths), f"holds no other {runs}; name one run as the base")
    usual.sort(key=lambda each: (each.audit.total.aic or 0, each.time_ms or 0))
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


def _whole_run(fleet: Fleet, calls: list[int]) -> _WholeRun:
    fingerprints = [fleet.links[each].fingerprints for each in calls]
    return _WholeRun(fleet.audit_of_calls(calls), fleet.summaries[calls[0]].time_ms, fingerprints)


def _is_same_run(one: _WholeRun, other: _WholeRun) -> bool:
    """It is in the same place, or is a copy or another attempt that shares requests."""
    # A history can have many runs that were collected from one place.
    places = {(location_of(each.audit.path), each.time_ms) for each in (one, other)}
    return len(places) == 1 or any(
        len(overlapping([mine, theirs])) == 1
        for mine in one.fingerprints
        for theirs in other.fingerprints
    )
