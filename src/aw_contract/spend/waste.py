"""Spend that bought nothing: failed runs, replaced attempts and refused requests."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from aw_contract.requests.figures import sum_if_sure
from aw_contract.requests.recorded import RecordedRun

# GitHub calls a job that ran out of time cancelled, in some places.
FAILED = ("failure", "timed_out", "cancelled")


class Waste(NamedTuple):
    """None is unknown. An attempt that failed and was replaced is in both sums of credits."""

    failed_runs: int | None = None
    failed_aic: float | None = None
    replaced_aic: float | None = None
    refused_requests: int | None = None


def waste_of(run: RecordedRun, credits: float | None) -> Waste:
    """Of a run by itself. Only its other attempts can say what was replaced."""
    is_failed = run.outcome in FAILED
    return Waste(
        failed_runs=int(is_failed) if run.outcome else None,
        failed_aic=credits if is_failed else 0.0 if run.outcome else None,
        replaced_aic=0.0 if run.identity.attempt == 1 else None,
        refused_requests=None if run.refused_ids is None else len(run.refused_ids),
    )


def join_waste(parts: Sequence[Waste]) -> Waste:
    return Waste(*map(sum_if_sure, zip(*parts, strict=True)))
