"""`logs` and `read_ledger`: who spent what over many runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter

from aw_contract.artifacts.discovery import Paths, find_runs
from aw_contract.contract import load_contract
from aw_contract.parallel import Progress
from aw_contract.spend.attempts import with_replaced_attempts
from aw_contract.spend.budgets import check_limit
from aw_contract.spend.costs import costliest
from aw_contract.spend.fleet import Fleet, FleetOptions, LedgerSink, audit_fleet
from aw_contract.spend.gates import Credits, check_gates, limits_of
from aw_contract.spend.groups import Grouping, grouping_of, join_groups
from aw_contract.spend.joining import spend_of, with_unchosen_runs
from aw_contract.spend.parts import LedgerRow
from aw_contract.spend.selection import (
    Filters,
    Names,
    Selection,
    When,
    filters_of,
    zone_named,
)
from aw_contract.spend.summary import RunSummary
from aw_contract.spend.values import Logs


def logs(
    paths: Paths,
    *,
    contract: str | None = None,
    by: Names = "agent",
    declared_only: bool = False,
    max_aic: Credits | None = None,
    max_unattributed: float | None = None,
    require_agents: Iterable[str] = (),
    on_ledger: LedgerSink | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    since: When | None = None,
    until: When | None = None,
    timezone: str = "UTC",
    repository: Names = (),
    workflow: Names = (),
    max_run_aic: Credits | None = None,
    max_agent_aic: Mapping[str, Credits] | None = None,
    top: int = 0,
) -> Logs:
    """`audit` for every run in `paths`, added up and grouped `by` one key or several.

    A path is a history, a tree or one run. `since`, `until`, `repository` and `workflow` choose
    whole runs, and days are those of `timezone`. The gates apply to the sum, except for
    `max_run_aic`. `top` puts that many of the costliest runs in `top_runs`.
    """
    applied, zone = load_contract(contract), zone_named(timezone)
    grouping, filters = (
        grouping_of(by, zone),
        filters_of(since, until, zone, repository, workflow),
    )
    limits = limits_of(max_aic, max_run_aic, max_unattributed, max_agent_aic, require_agents)
    check_limit("top", top)
    options = FleetOptions(applied, declared_only, grouping, with_ledger=on_ledger is not None)
    with audit_fleet(find_runs(paths, jobs=jobs), options, jobs, progress) as fleet:
        chosen, unplaced = _choose(fleet, filters)
        if on_ledger:
            for number in chosen:
                on_ledger(fleet.ledger(number))
        parts = [part for number in chosen for part in fleet.groups[number]]
    runs = tuple(each.audit for each in chosen.values() if each.is_readable)
    report = Logs(
        contract=applied.version,
        **spend_of([each.audit for each in chosen.values()]),
        by=",".join(grouping.keys),
        groups=join_groups(parts, grouping),
        runs=runs,
        top_runs=costliest(top, runs, attrgetter("total.aic")),
        timezone=timezone,
    )
    if filters != Filters():
        left_out = len(fleet.summaries) - len(chosen) - len(unplaced)
        unplaced_paths = tuple(each.audit.path for each in unplaced)
        selection = Selection(filters, left_out, unplaced_paths, _uncollected(fleet, filters))
        skipped = (*report.skipped, *(file for each in unplaced for file in each.audit.skipped))
        report = replace(report, selection=selection, skipped=skipped)
    report = with_unchosen_runs(report)
    return replace(report, gates=tuple(check_gates(report, limits)))


def read_ledger(
    paths: Paths,
    *,
    contract: str | None = None,
    declared_only: bool = False,
    since: When | None = None,
    until: When | None = None,
    timezone: str = "UTC",
    repository: Names = (),
    workflow: Names = (),
    jobs: int = 1,
) -> Iterator[LedgerRow]:
    """Each request of the runs under `paths`, once. `pandas.DataFrame` takes the rows as they are.

    The options are those of `logs`, whose report says whether any request is missing.
    """
    filters = filters_of(since, until, zone_named(timezone), repository, workflow)
    options = FleetOptions(load_contract(contract), declared_only, Grouping(), with_ledger=True)
    runs = find_runs(paths, jobs=jobs)

    # The arguments are checked now, and the runs are read when the first row is asked for.
    def rows() -> Iterator[LedgerRow]:
        with audit_fleet(runs, options, jobs) as fleet:
            for number in _choose(fleet, filters)[0]:
                yield from fleet.ledger(number)

    return rows()


def _choose(fleet: Fleet, filters: Filters) -> tuple[dict[int, RunSummary], list[RunSummary]]:
    """The runs that the filters choose, and those that they cannot place."""
    chosen, unplaced = {}, []
    for number, each in with_replaced_attempts(fleet.summaries).items():
        admit = partial(filters.admit, each.audit.repository, each.audit.workflow)
        if verdict := admit(each.time_ms):
            chosen[number] = each
        elif (
            verdict is None
            or each.audit.has_unplaced_file
            or (each.earliest_ms and admit(each.earliest_ms) is not False)
        ):
            unplaced.append(each)
    return chosen, unplaced


def _uncollected(fleet: Fleet, filters: Filters) -> frozenset[str]:
    """With no dates, a report is on the runs that were collected, and lacks none."""
    if not (filters.since or filters.until):
        return frozenset()
    admitted = frozenset(
        each.run
        for each in fleet.uncollected
        if filters.admit(each.repository, each.workflow, each.time_ms) is not False
    )
    return admitted - {each.audit.run for each in fleet.summaries.values()}
