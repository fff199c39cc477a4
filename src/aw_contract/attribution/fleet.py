"""Audits many runs, so that each request counts once among them."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, NamedTuple

from aw_contract.artifacts import Run
from aw_contract.attribution.reports.groups import Grouping, groups_of_run
from aw_contract.attribution.reports.joining import join_calls
from aw_contract.attribution.reports.parts import GroupPart, LedgerRow
from aw_contract.attribution.reports.values import Audit
from aw_contract.attribution.run import (
    LabelledRun,
    audit_of,
    label_run,
    ledger_of,
    without_requests,
)
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.parallel import Progress, map_in_order
from aw_contract.requests.repeats import Fingerprints, find_repeats, fingerprints_of

LedgerSink = Callable[[Iterable[LedgerRow]], None]


@dataclass(frozen=True)
class FleetOptions:
    """What to work out for each run."""

    contract: Contract
    declared_only: bool
    grouping: Grouping
    with_ledger: bool = False


class ClaimOrder(NamedTuple):
    """Of two runs that hold a request, the lower keeps it. Copies of a run begin at one time."""

    time_ms: float
    attempt: int
    lacks_session: bool
    fewer_requests: int


class RunSummary(NamedTuple):
    """What is kept of a run once its requests have been added up."""

    audit: Audit
    is_readable: bool
    groups: tuple[GroupPart, ...]
    time_ms: float | None
    claim_order: ClaimOrder
    fingerprints: Fingerprints


class RunTask(NamedTuple):
    """A run to summarize, less the requests that other runs keep."""

    options: FleetOptions
    run: Run | LabelledRun
    keepers: Mapping[int, str] = {}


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
    """Each run is judged by itself first. Those with another's requests are then added up again."""
    # A stream can be read only once, and only here.
    tasks = [
        RunTask(options, label_run(run, options.contract, options.declared_only))
        if run.has_stream
        else RunTask(options, run)
        for run in runs
    ]
    jobs = 1 if any(run.has_stream for run in runs) else jobs
    with ExitStack() as stack:
        fleet = Fleet(stack.enter_context(_spool()) if options.with_ledger else None)
        for number, result in enumerate(map_in_order(summarize, tasks, jobs, progress)):
            fleet.keep(number, *result)
        if not any(each.is_readable for each in fleet.summaries.values()):
            skipped = fleet.summaries[0].audit.skipped[0]
            raise UnreadablePath(skipped.path, skipped.reason)
        repeats = _repeats(fleet.summaries)
        again = [tasks[number]._replace(keepers=keepers) for number, keepers in repeats.items()]
        for number, result in zip(repeats, map_in_order(summarize, again, jobs, None), strict=True):
            fleet.keep(number, *result)
        yield fleet


def audit_of_calls(calls: Collection[RunSummary]) -> Audit:
    """One audit for a run, from those of the reusable workflows that it called."""
    parts = (part for call in calls for part in call.groups)
    return join_calls([call.audit for call in calls], parts)


def _spool() -> IO[bytes]:
    from tempfile import TemporaryFile

    return TemporaryFile()


def _repeats(summaries: Mapping[int, RunSummary]) -> dict[int, dict[int, str]]:
    order = sorted(summaries, key=lambda number: summaries[number].claim_order)
    repeats = find_repeats([summaries[number].fingerprints for number in order])
    return {
        order[run]: {at: summaries[order[keeper]].audit.path for at, keeper in keepers.items()}
        for run, keepers in repeats.items()
    }


def summarize(task: RunTask) -> tuple[RunSummary, bytes]:
    """The run's summary, and its ledger as a pickle if that is wanted."""
    options, run = task.options, task.run
    if isinstance(run, Run):
        run = label_run(run, options.contract, options.declared_only)
    time_ms = run.first_request_ms or run.created_ms
    if task.keepers:
        run = without_requests(run, task.keepers)
        time_ms = run.first_request_ms or time_ms
    audit, recorded, prints = audit_of(run), run.recorded, fingerprints_of(run.requests)
    attempt, requests = recorded.identity.attempt or 1, len(prints.digests)
    summary = RunSummary(
        audit=audit,
        is_readable=recorded.is_readable,
        groups=groups_of_run(audit, recorded.phases, time_ms, options.grouping),
        time_ms=time_ms,
        claim_order=ClaimOrder(
            time_ms or float("inf"), attempt, not recorded.has_session, -requests
        ),
        fingerprints=prints,
    )
    return summary, pickle.dumps(list(ledger_of(run, audit))) if options.with_ledger else b""
