"""Audits many runs and adds them up."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aw_contract.artifacts import Run
from aw_contract.attribution.figures import UNKNOWN
from aw_contract.attribution.groups import Grouping, agent_groups, groups_of_run, join_groups
from aw_contract.attribution.report import (
    Audit,
    Group,
    LedgerRow,
    Logs,
    Phase,
    in_phase_order,
    join_phases,
    join_rows,
)
from aw_contract.attribution.run import audit_run
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import Finding, Skipped
from aw_contract.parallel import Progress, map_runs

LedgerSink = Callable[[Iterable[LedgerRow]], None]


class _RunSummary(NamedTuple):
    audit: Audit
    is_readable: bool
    groups: list[Group]
    ledger: list[LedgerRow]
    fingerprint: bytes | None


def audit_fleet(
    runs: Sequence[Run],
    contract: Contract,
    by: Grouping,
    declared_only: bool,
    on_ledger: LedgerSink | None,
    jobs: int,
    progress: Progress | None,
) -> Logs:
    summarize = partial(_summarize, contract, by, declared_only, on_ledger is not None)
    audits: list[Audit] = []
    groups: list[Group] = []
    skipped: list[Skipped] = []
    phases: defaultdict[str, list[Phase]] = defaultdict(list)
    first_paths: dict[bytes, str] = {}
    for summary in map_runs(summarize, runs, jobs, progress):
        audit = summary.audit
        skipped += audit.skipped
        if not summary.is_readable:
            phases["agent"].append(Phase(UNKNOWN, "unknown"))
            continue
        if summary.fingerprint:
            audit = _noting_repeat(audit, first_paths.setdefault(summary.fingerprint, audit.path))
        audits.append(audit)
        groups += summary.groups
        for name, phase in audit.phases.items():
            phases[name].append(phase)
        if on_ledger:
            on_ledger(summary.ledger)
    if not audits:
        raise UnreadablePath(skipped[0].path, skipped[0].reason)
    report = Logs(
        contract=contract.version,
        phases=in_phase_order({name: join_phases(each) for name, each in phases.items()}),
        agent_usage=join_rows(row for audit in audits for row in audit.agent_usage),
        skipped=tuple(skipped),
        by=by,
        groups=(),
        runs=tuple(audits),
    )
    return replace(
        report, groups=join_groups(agent_groups(report) if by == "agent" else groups, by)
    )


def _summarize(
    contract: Contract, by: Grouping, declared_only: bool, with_ledger: bool, run: Run
) -> _RunSummary:
    audited = audit_run(run, contract, declared_only)
    requests, fingerprint = audited.requests["agent"], None
    if requests and requests[0].id:
        ends = (len(requests), requests[0].identity, requests[-1].identity)
        fingerprint = hashlib.sha256(ascii(ends).encode()).digest()
    ledger = list(audited.ledger()) if with_ledger else []
    return _RunSummary(
        audited.audit, audited.is_readable, groups_of_run(audited, by), ledger, fingerprint
    )


def _noting_repeat(audit: Audit, first_path: str) -> Audit:
    if first_path == audit.path:
        return audit
    message = f"this looks like a copy of the run in {first_path}; both are counted"
    finding = Finding("run-repeated", "warning", audit.path, None, "", message)
    return replace(audit, findings=(*audit.findings, finding))
