"""Finds the one run that `audit` or `compare` was asked about."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from aw_contract.artifacts import Run
from aw_contract.errors import NoArtifacts, SeveralRuns
from aw_contract.history.stored_runs import run_names
from aw_contract.spend.attempts import attempts_by_run
from aw_contract.spend.fleet import Fleet, FleetOptions, audit_fleet

_ADD_UP = "add them up with `aw-contract logs`"


@contextmanager
def one_run(
    runs: Sequence[Run], options: FleetOptions, attempt: int | None = None
) -> Iterator[tuple[Fleet, list[int]]]:
    """Its numbers in the fleet: one for each reusable workflow that it called."""
    where = _folder_above(runs)
    histories = [each.path for each in runs if each.is_history]
    if options.only_run is None:
        # Auditing them all would be a slow way to find this out.
        advice = f"name one, choose one with `audit --run`, or {_ADD_UP}"
        _check_is_one({each.path for each in runs if not each.is_history}, where, advice)
        _check_is_one({name for each in histories for name in run_names(each)}, where, advice)
    has_attempts = bool(histories) or options.only_run is not None
    with audit_fleet(runs, replace(options, is_apart=has_attempts)) as fleet:
        found = {n: e for n, e in fleet.summaries.items() if attempt in (None, e.audit.attempt)}
        if not found:
            which = options.only_run, f"with attempt {attempt}" if attempt else None
            raise NoArtifacts(where, " ".join(filter(None, ["holds no run", *which])))
        by_run = attempts_by_run(found) if has_attempts else [[list(found)]]
        _check_is_one(by_run, where, _ADD_UP)
        yield fleet, by_run[0][0]


def _folder_above(runs: Sequence[Run]) -> str:
    steps = zip(*(each.path.split("/") for each in runs), strict=False)
    return "/".join(each[0] for each in takewhile(lambda names: len(set(names)) == 1, steps)) or "."


def _check_is_one(runs: Collection[object], where: str, advice: str) -> None:
    if len(runs) > 1:
        raise SeveralRuns(where, f"holds {len(runs):,} runs; {advice}")
