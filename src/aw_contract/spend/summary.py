"""The frozen value of one run. Every report on many runs is made from these."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from aw_contract.artifacts.identity import repository_key
from aw_contract.evidence.combining import combined
from aw_contract.history.downloads import Download
from aw_contract.requests.figures import rounded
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


def with_replaced_attempts(runs: Mapping[int, RunSummary]) -> dict[int, RunSummary]:
    """The same runs, each with what a later attempt among them replaced of it."""
    attempts = defaultdict[Hashable, set[int]](set)
    for run in runs.values():
        if run.has_id and run.audit.attempt:
            attempts[_run_of(run)].add(run.audit.attempt)
    repeated = {key: own for key, own in attempts.items() if len(own) > 1}
    return {
        number: _among(run, repeated[_run_of(run)])
        if repeated and _run_of(run) in repeated
        else run
        for number, run in runs.items()
    }


def _run_of(run: RunSummary) -> Hashable:
    return repository_key(run.audit.repository), run.audit.run, run.call


def _among(run: RunSummary, attempts: set[int]) -> RunSummary:
    audit, last = run.audit, max(attempts)
    if audit.attempt and audit.attempt < last:
        credits = audit.total.aic and rounded(audit.total.aic - run.carried_aic)
    else:
        credits = 0.0 if len(attempts) == last else None
    return run._replace(audit=replace(audit, waste=audit.waste._replace(replaced_aic=credits)))
