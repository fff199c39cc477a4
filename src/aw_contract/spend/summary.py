"""The frozen value of one run. Every report on many runs is made from these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from aw_contract.evidence.combining import combined
from aw_contract.history.downloads import Download
from aw_contract.spend.run import LabelledRun, audit_of, label_run
from aw_contract.spend.shared_requests import label_together
from aw_contract.spend.values import Audit
from aw_contract.times import request_ms


class RunSummary(NamedTuple):
    """What is kept of a run once its requests have been added up."""

    audit: Audit
    is_readable: bool
    has_id: bool
    call: str | None
    time_ms: int | None
    earliest_ms: int | None
    """For a run that is missing, another time at which it may have begun."""
    carried_aic: float


def label_runs(
    runs: Sequence[Sequence[Download]], declared_only: bool, is_apart: bool = False
) -> list[LabelledRun]:
    """With `is_apart`, a request that several runs hold counts in each."""
    evidence = [combined([each.evidence for each in run]) for run in runs]
    if is_apart or len(evidence) < 2:
        return [label_run(each, declared_only) for each in evidence]
    return label_together(evidence, declared_only)


def summary_of(run: LabelledRun) -> RunSummary:
    recorded = run.recorded
    return RunSummary(
        audit=audit_of(run),
        is_readable=recorded.is_readable,
        has_id=recorded.identity.run_id is not None,
        call=recorded.run.call,
        time_ms=run.time_ms,
        earliest_ms=request_ms(recorded.may_have_begun_at),
        carried_aic=run.carried_aic,
    )
