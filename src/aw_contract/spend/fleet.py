"""Audits many runs, so that each request counts once among them."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from aw_contract.artifacts import Run
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.combining import combined, runs_among
from aw_contract.evidence.gathering import gather
from aw_contract.parallel import Progress, map_in_order
from aw_contract.requests.repeats import Fingerprints, fingerprints_of, overlapping
from aw_contract.spend.groups import Grouping, cells_of, groups_of_run
from aw_contract.spend.joining import join_calls
from aw_contract.spend.parts import GroupPart, LedgerRow
from aw_contract.spend.run import (
    LabelledRun,
    audit_of,
    label_run,
    ledger_of,
)
from aw_contract.spend.shared_requests import label_together
from aw_contract.spend.values import Audit

LedgerSink = Callable[[Iterable[LedgerRow]], None]


@dataclass(frozen=True)
class FleetOptions:
    """What to work out for each run."""

    contract: Contract
    declared_only: bool
    grouping: Grouping
    with_ledger: bool = False


class RunSummary(NamedTuple):
    """What is kept of a run once its requests have been added up."""

    audit: Audit
    is_readable: bool
    groups: tuple[GroupPart, ...]
    time_ms: float | None
    fingerprints: Fingerprints


class Fleet:
    """Runs that have been audited. Their ledgers wait on disk until it is known which count."""

    def __init__(self, spool: IO[bytes] | None) -> None:
        self.summaries: dict[int, RunSummary] = {}
        self._spool = spool
        self._offsets: dict[int, int] = {}

    def keep(self, number: int, summary: RunSummary, ledger: bytes) -> None:
        self.summaries[number] = summary
        if self._spool:
            self._offsets[number] = self._spool.tell()
            self._spool.write(ledger)

    def ledger(self, number: int) -> list[LedgerRow]:
        assert self._spool
        self._spool.seek(self._offsets[number])
        rows: list[LedgerRow] = pickle.load(self._spool)
        return rows


@contextmanager
def audit_fleet(
    runs: Sequence[Run], options: FleetOptions, jobs: int = 1, progress: Progress | None = None
) -> Iterator[Fleet]:
    """Each run is audited alone. The few that share requests are then audited together."""
    runs = [run.rereadable() for run in runs]
    with ExitStack() as stack:
        fleet = Fleet(stack.enter_context(_spool()) if options.with_ledger else None)
        alone = map_in_order(partial(summarize, options), runs, jobs, progress)
        for number, result in enumerate(alone):
            fleet.keep(number, *result)
        if not any(each.is_readable for each in fleet.summaries.values()):
            skipped = fleet.summaries[0].audit.skipped[0]
            raise UnreadablePath(skipped.path, skipped.reason)
        sets = overlapping([each.fingerprints for each in fleet.summaries.values()])
        tasks = [[runs[number] for number in numbers] for numbers in sets]
        together = map_in_order(partial(_summarize_together, options), tasks, jobs, None)
        for numbers, results in zip(sets, together, strict=True):
            # Some may have turned out to be downloads of one run.
            for number in numbers[len(results) :]:
                del fleet.summaries[number]
            for number, result in zip(numbers, results, strict=False):
                fleet.keep(number, *result)
        yield fleet


def audit_of_calls(calls: Collection[RunSummary]) -> Audit:
    """One audit for a run, from those of the reusable workflows that it called."""
    parts = (part for call in calls for part in call.groups)
    return join_calls([call.audit for call in calls], parts)


def _spool() -> IO[bytes]:
    from tempfile import TemporaryFile

    return TemporaryFile()


def summarize(options: FleetOptions, run: Run) -> tuple[RunSummary, bytes]:
    """The run's summary, and its ledger as a pickle if that is wanted."""
    return _summary(label_run(gather(run, options.contract), options.declared_only), options)


def _summarize_together(
    options: FleetOptions, runs: Sequence[Run]
) -> list[tuple[RunSummary, bytes]]:
    gathered = list(map(combined, runs_among([gather(run, options.contract) for run in runs])))
    return [_summary(each, options) for each in label_together(gathered, options.declared_only)]


def _summary(run: LabelledRun, options: FleetOptions) -> tuple[RunSummary, bytes]:
    audit, recorded = audit_of(run), run.recorded
    summary = RunSummary(
        audit=audit,
        is_readable=recorded.is_readable,
        groups=groups_of_run(audit, cells_of(recorded.phases), run.time_ms, options.grouping),
        time_ms=run.time_ms,
        fingerprints=fingerprints_of(run.requests),
    )
    return summary, pickle.dumps(list(ledger_of(run, audit))) if options.with_ledger else b""
