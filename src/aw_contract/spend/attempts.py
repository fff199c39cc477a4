"""Which summaries are attempts of one run, or calls that it made."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import zip_longest

from aw_contract.artifacts.identity import repository_key
from aw_contract.requests.figures import rounded
from aw_contract.spend.summary import RunSummary


def attempts_by_run(runs: Mapping[int, RunSummary]) -> list[list[list[int]]]:
    """For each run, its attempts from the last to the first, each with the numbers of its calls."""
    by_run = defaultdict[Hashable, dict[str | None, list[int]]](dict)
    for number, run in runs.items():
        by_run[_run_of(run) or number].setdefault(run.call, []).append(number)
    ordered = ([_last_first(e, runs) for e in calls.values()] for calls in by_run.values())
    return [[[e for e in own if e is not None] for own in zip_longest(*calls)] for calls in ordered]


def _run_of(run: RunSummary) -> Hashable:
    """None if it can only be a run by itself."""
    audit = run.audit
    if run.has_id:
        return repository_key(audit.repository), audit.run
    return audit.path if run.call else None


def _last_first(numbers: list[int], runs: Mapping[int, RunSummary]) -> list[int]:
    """One that was not fetched has no number, and follows those that began before it."""

    def place_of(number: int) -> tuple[int, bool, int]:
        own, time_ms = runs[number].audit.attempt, runs[number].time_ms or 0
        before = (runs[e].audit.attempt or 0 for e in numbers if (runs[e].time_ms or 0) < time_ms)
        return own or max(before, default=0), own is None, time_ms

    return sorted(numbers, key=place_of, reverse=True) if numbers[1:] else numbers


def with_replaced_attempts(runs: Mapping[int, RunSummary]) -> dict[int, RunSummary]:
    """The same runs, each with what a later attempt among them replaced of it."""
    attempts = defaultdict[Hashable, set[int]](set)
    for run in runs.values():
        if run.has_id and run.audit.attempt:
            attempts[_run_of(run), run.call].add(run.audit.attempt)
    repeated = {key: own for key, own in attempts.items() if len(own) > 1}
    return {
        number: _among(run, own)
        if repeated and (own := repeated.get((_run_of(run), run.call)))
        else run
        for number, run in runs.items()
    }


def _among(run: RunSummary, attempts: set[int]) -> RunSummary:
    audit, last = run.audit, max(attempts)
    if audit.attempt and audit.attempt < last:
        credits = audit.total.aic and rounded(audit.total.aic - run.carried_aic)
    else:
        credits = 0.0 if audit.attempt and len(attempts) == last else None
    return run._replace(audit=replace(audit, waste=audit.waste._replace(replaced_aic=credits)))
