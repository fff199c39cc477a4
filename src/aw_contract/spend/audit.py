"""`audit`: who spent what in one run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from operator import attrgetter

from aw_contract.artifacts import Run, find_runs
from aw_contract.artifacts.discovery import Paths
from aw_contract.contract import load_contract
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.gathering import gather
from aw_contract.spend.budgets import check_limit
from aw_contract.spend.costs import costliest
from aw_contract.spend.fleet import FleetOptions, LedgerSink
from aw_contract.spend.gates import Credits, check_gates, limits_of
from aw_contract.spend.groups import Grouping, cells_of, groups_of_run, join_groups
from aw_contract.spend.one_run import one_run
from aw_contract.spend.parts import LedgerRow
from aw_contract.spend.run import audit_of, label_run, ledger_of
from aw_contract.spend.values import Audit

RunArgument = Paths | Run
_Ledger = Callable[[], Iterable[LedgerRow]]


def audit(
    path: RunArgument,
    *,
    contract: str | None = None,
    declared_only: bool = False,
    max_aic: Credits | None = None,
    max_unattributed: float | None = None,
    require_agents: Iterable[str] = (),
    on_ledger: LedgerSink | None = None,
    max_agent_aic: Mapping[str, Credits] | None = None,
    top: int = 0,
    run: str | int | None = None,
    attempt: int | None = None,
) -> Audit:
    """Who spent what in the one run at `path`: a folder, an archive, a token log or a session.

    `declared_only` leaves unlabelled requests unattributed. Each limit that is given adds an entry
    to `gates`; `max_agent_aic` maps a caller, or `*`, to its budget. `on_ledger` is called with the
    run's requests, a row for each, and `top` puts that many of the costliest in `top_requests`.

    In a history or a tree, `run` is the id of the run to audit, and `attempt` chooses another than
    its last.
    """
    limits = limits_of(max_aic, None, max_unattributed, max_agent_aic, require_agents)
    check_limit("top", top)
    only_run = None if run is None else str(run)
    options = FleetOptions(
        load_contract(contract), declared_only, Grouping(), with_ledger=True, only_run=only_run
    )
    runs = find_runs([path] if isinstance(path, Run) else path)
    if len(runs) == 1 and not runs[0].is_history and run is attempt is None:
        report, ledger = _audit_alone(runs[0], options)
    else:
        with one_run(runs, options, attempt) as (fleet, calls):
            rows = [row for number in calls for row in fleet.ledger(number)]
        report, ledger = fleet.audit_of_calls(calls), lambda: rows
    if on_ledger:
        on_ledger(ledger())
    top_requests = costliest(top, ledger(), attrgetter("aic"))
    return replace(report, gates=(*check_gates(report, limits),), top_requests=top_requests)


def _audit_alone(run: Run, options: FleetOptions) -> tuple[Audit, _Ledger]:
    """With no other run to share requests with, a long ledger can be streamed."""
    labelled = label_run(gather(run, options.contract), options.declared_only)
    report = audit_of(labelled)
    if not labelled.recorded.is_readable:
        raise UnreadablePath(report.skipped[0].path, report.skipped[0].reason)
    groups = groups_of_run(
        report, cells_of(labelled.recorded.phases, False), None, options.grouping
    )
    report = replace(report, groups=join_groups(groups, options.grouping))
    return report, lambda: ledger_of(labelled, report)
