"""Audits many runs, on disk or in a history, so that each request counts once among them."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from aw_contract.artifacts import Run
from aw_contract.artifacts.identity import peek_identity
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.history.database import reading
from aw_contract.history.downloads import read_download
from aw_contract.history.links import Links, linked, links_of
from aw_contract.history.settling import settle
from aw_contract.history.stored_runs import PackedRun, StoredRun, stored_links, stored_runs
from aw_contract.history.uncollected import Uncollected, uncollected_in
from aw_contract.parallel import Progress, batches, map_in_order
from aw_contract.spend.groups import Grouping, cells_of, groups_of_run
from aw_contract.spend.joining import join_calls
from aw_contract.spend.parts import Cell, GroupPart, LedgerRow
from aw_contract.spend.run import LabelledRun, label_run, ledger_of
from aw_contract.spend.summary import RunSummary, label_runs, summary_of
from aw_contract.spend.values import Audit

LedgerSink = Callable[[Iterable[LedgerRow]], None]
# The evidence of this many sets of runs is in memory at once.
_SETS_AT_A_TIME = 2000


@dataclass(frozen=True)
class FleetOptions:
    """What to work out for each run."""

    contract: Contract
    declared_only: bool
    grouping: Grouping
    with_ledger: bool = False
    is_apart: bool = False
    """Nothing is added up across the runs, so each keeps all of its requests."""
    only_run: str | None = None


class _Audited(NamedTuple):
    summary: RunSummary
    groups: tuple[GroupPart, ...]
    links: Links | None
    ledger: bytes


class Fleet:
    """Runs that have been audited. Their ledgers wait on disk until it is known which count."""

    def __init__(self, spool: IO[bytes] | None) -> None:
        self.summaries: dict[int, RunSummary] = {}
        self.groups: dict[int, tuple[GroupPart, ...]] = {}
        self.links: dict[int, Links] = {}
        self.uncollected: list[Uncollected] = []
        self._spool = spool
        self._offsets: dict[int, int] = {}

    def keep(self, number: int, run: _Audited) -> None:
        self.summaries[number], self.groups[number] = run.summary, run.groups
        if run.links:
            self.links[number] = run.links
        if self._spool:
            self._offsets[number] = self._spool.tell()
            self._spool.write(run.ledger)

    def ledger(self, number: int) -> list[LedgerRow]:
        assert self._spool
        self._spool.seek(self._offsets[number])
        rows: list[LedgerRow] = pickle.load(self._spool)
        return rows

    def audit_of_calls(self, calls: Collection[int]) -> Audit:
        """One audit for a run, from those of the reusable workflows that it called."""
        parts = (part for each in calls for part in self.groups[each])
        return join_calls([self.summaries[each].audit for each in calls], parts)


@contextmanager
def audit_fleet(
    runs: Sequence[Run], options: FleetOptions, jobs: int = 1, progress: Progress | None = None
) -> Iterator[Fleet]:
    """Each run is audited alone, or was when it was collected. Linked ones are audited together."""
    on_disk = [run.rereadable() for run in runs if not run.is_history and _is_wanted(run, options)]
    with ExitStack() as spooling:
        fleet = Fleet(spooling.enter_context(_spool()) if options.with_ledger else None)
        alone = map_in_order(partial(_audit_alone, options), on_disk, jobs, progress)
        for number, result in enumerate(alone):
            fleet.keep(number, result)
        members: list[Run | StoredRun] = list(on_disk)
        with ExitStack() as histories:
            paths = [run.path for run in runs if run.is_history]
            for path in paths:
                members += _add_history(path, histories, fleet, len(members), options, len(runs))
            sets = _sets_to_audit(members, fleet, options.is_apart, has_history=bool(paths))
            _audit_sets(sets, members, fleet, options, jobs, progress if paths else None)
        _check_readable(fleet.summaries.values())
        fleet.summaries = dict(sorted(fleet.summaries.items(), key=lambda e: _in_order(e[1])))
        yield fleet


def _is_wanted(run: Run, options: FleetOptions) -> bool:
    return options.only_run is None or options.only_run == (peek_identity(run).run_id or run.name)


def _add_history(
    path: str, stack: ExitStack, fleet: Fleet, first: int, options: FleetOptions, sources: int
) -> list[StoredRun]:
    history, members = stack.enter_context(reading(path)), []
    fleet.uncollected += uncollected_in(history)
    is_as_collected = not (options.declared_only or options.with_ledger)
    contract, is_divided = options.contract, options.grouping.divides_callers
    found = stored_runs(
        history, options.only_run, contract if is_as_collected else None, is_divided
    )
    for number, (run, frozen) in enumerate(found, first):
        members.append(run)
        if frozen:
            fleet.keep(number, _audited(*frozen, None, b"", options))
    # By itself, a history was settled when it was collected.
    if sources > 1 or options.is_apart or len(fleet.summaries) < len(members):
        links = stored_links(history, options.only_run)
        fleet.links.update({number: links[run.key] for number, run in enumerate(members, first)})
    return members


def _sets_to_audit(
    members: Sequence[Run | StoredRun], fleet: Fleet, is_apart: bool, has_history: bool
) -> list[list[int]]:
    def is_settled(numbers: list[int]) -> bool:
        sources = {e.history if isinstance(e := members[at], StoredRun) else at for at in numbers}
        is_alone = len(numbers) == 1 or (len(sources) == 1 and not is_apart)
        return is_alone and all(each in fleet.summaries for each in numbers)

    links = [fleet.links[number] for number in range(len(fleet.links))]
    return [each for each in linked(links, by_name=has_history) if not is_settled(each)]


def _audit_sets(
    sets: Sequence[list[int]],
    members: Sequence[Run | StoredRun],
    fleet: Fleet,
    options: FleetOptions,
    jobs: int,
    progress: Progress | None,
) -> None:
    """A set can turn out to be fewer runs than it has members, or more."""
    unused = len(members)
    for batch, advance in batches(sets, _SETS_AT_A_TIME, progress):
        own = ([members[number] for number in numbers] for numbers in batch)
        tasks = [[e.packed() if isinstance(e, StoredRun) else e for e in each] for each in own]
        for number in (each for numbers in batch for each in numbers):
            for kept in (fleet.summaries, fleet.groups, fleet.links):
                kept.pop(number, None)
        for results in map_in_order(partial(_audit_together, options), tasks, jobs, advance):
            for result in results:
                fleet.keep(unused := unused + 1, result)


def _check_readable(runs: Collection[RunSummary]) -> None:
    if runs and not any(each.is_readable for each in runs):
        skipped = next(iter(runs)).audit.skipped[0]
        raise UnreadablePath(skipped.path, skipped.reason)


def _in_order(run: RunSummary) -> tuple[object, ...]:
    """Runs in a history can have the same path."""
    audit = run.audit
    return audit.path.split("/"), run.call or "", audit.attempt or 0, run.time_ms or 0, audit.run


def _spool() -> IO[bytes]:
    from tempfile import TemporaryFile

    return TemporaryFile()


def _audit_alone(options: FleetOptions, run: Run) -> _Audited:
    download = read_download(run, options.contract)
    links = links_of([download])
    return _from_labelled(label_run(download.evidence, options.declared_only), links, options)


def _audit_together(options: FleetOptions, members: Sequence[Run | PackedRun]) -> list[_Audited]:
    contract = options.contract
    stored = PackedRun.downloads_of([e for e in members if isinstance(e, PackedRun)], contract)
    runs = settle([*stored, *(read_download(e, contract) for e in members if isinstance(e, Run))])
    links = list(map(links_of, runs))
    labelled = label_runs(runs, options.declared_only, options.is_apart)
    return [_from_labelled(*each, options) for each in zip(labelled, links, strict=True)]


def _from_labelled(run: LabelledRun, links: Links, options: FleetOptions) -> _Audited:
    summary = summary_of(run)
    ledger = pickle.dumps(list(ledger_of(run, summary.audit))) if options.with_ledger else b""
    cells = cells_of(run.recorded.phases, options.grouping.divides_callers)
    return _audited(summary, cells, links, ledger, options)


def _audited(
    summary: RunSummary,
    cells: Sequence[Cell],
    links: Links | None,
    ledger: bytes,
    options: FleetOptions,
) -> _Audited:
    groups = groups_of_run(summary.audit, cells, summary.time_ms, options.grouping)
    return _Audited(summary, groups, links, ledger)
