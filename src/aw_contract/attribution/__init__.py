"""Who spent what: the ledger of requests, and the reports built on it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from aw_contract.artifacts import PathArgument, Run, find_runs
from aw_contract.attribution.figures import Figures
from aw_contract.attribution.fleet import LedgerSink, audit_fleet
from aw_contract.attribution.gates import check_gates
from aw_contract.attribution.groups import Grouping
from aw_contract.attribution.report import AgentUsage, Audit, Gate, LedgerRow, Logs, Phase
from aw_contract.attribution.run import audit_run
from aw_contract.contract import load_contract
from aw_contract.errors import SeveralRuns, UnreadablePath
from aw_contract.parallel import Progress

__all__ = ["AgentUsage", "Audit", "Figures", "Gate", "LedgerRow", "Logs", "Phase", "audit", "logs"]


def audit(
    path: PathArgument | Run,
    *,
    contract: str | None = None,
    declared_only: bool = False,
    max_aic: float | None = None,
    max_unattributed: float | None = None,
    require_agents: Iterable[str] = (),
    on_ledger: LedgerSink | None = None,
) -> Audit:
    """Who spent what in the one run at `path`: a folder, an archive, a token log or a session.

    `declared_only` turns off the fallbacks for unlabelled requests. Each limit that is given adds
    an entry to `gates`. `on_ledger` is called with the run's requests, a row for each.
    """
    applied = load_contract(contract)
    audited = audit_run(path if isinstance(path, Run) else only_run(path), applied, declared_only)
    report = audited.audit
    if not audited.is_readable:
        raise UnreadablePath(report.skipped[0].path, report.skipped[0].reason)
    if on_ledger:
        on_ledger(audited.ledger())
    gates = check_gates(report, [report], max_aic, max_unattributed, require_agents)
    return replace(report, gates=tuple(gates))


def logs(
    paths: PathArgument | Iterable[PathArgument | Run],
    *,
    contract: str | None = None,
    by: Grouping = "agent",
    declared_only: bool = False,
    max_aic: float | None = None,
    max_unattributed: float | None = None,
    require_agents: Iterable[str] = (),
    on_ledger: LedgerSink | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Logs:
    """`audit` for every run under `paths`, added up. The gates apply to the sum."""
    if by not in get_args(Grouping):
        raise ValueError(f"by must be one of {', '.join(get_args(Grouping))}")
    applied = load_contract(contract)
    report = audit_fleet(find_runs(paths), applied, by, declared_only, on_ledger, jobs, progress)
    gates = check_gates(report, report.runs, max_aic, max_unattributed, require_agents)
    return replace(report, gates=tuple(gates))


def only_run(path: PathArgument) -> Run:
    runs = find_runs(path)
    if len(runs) > 1:
        reason = f"holds {len(runs):,} runs; name one, or add them up with `aw-contract logs`"
        raise SeveralRuns(os.fspath(path), reason)
    return runs[0]
