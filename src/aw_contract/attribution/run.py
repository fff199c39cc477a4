"""The one calculation behind `audit` and `logs`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from aw_contract.artifacts import Run
from aw_contract.attribution.correlation import correlate
from aw_contract.attribution.evidence import LATER_PHASES
from aw_contract.attribution.figures import CREDIT_TOLERANCE
from aw_contract.attribution.gathering import gather
from aw_contract.attribution.ledger import PhaseLedger, Request, figures_of, missing_credits, settle
from aw_contract.attribution.report import Audit, LedgerRow, Phase, Status, in_phase_order
from aw_contract.attribution.rows import agent_rows
from aw_contract.contract import Contract
from aw_contract.findings import FindingLog

_MOST_KINDS_OF_FINDING = 200


@dataclass(frozen=True)
class AuditedRun:
    audit: Audit
    requests: Mapping[str, list[Request]]
    """By phase."""
    is_readable: bool

    def ledger(self) -> Iterator[LedgerRow]:
        run = (self.audit.run, self.audit.repository, self.audit.workflow)
        for phase in self.audit.phases:
            for each in self.requests[phase]:
                request = (each.timestamp, each.id, each.provider, each.model)
                label = (each.label.caller, *each.label[:3])
                yield LedgerRow._make((*run, phase, *request, *label, *each.counts, each.aic))


def audit_run(run: Run, contract: Contract, declared_only: bool) -> AuditedRun:
    log = FindingLog(contract.version, _MOST_KINDS_OF_FINDING)
    evidence = gather(run, contract, log)
    requests = {name: settle(ledger, log) for name, ledger in evidence.phases.items()}
    if not declared_only:
        correlate(requests["agent"], evidence, log)
    phases = {
        name: Phase(figures_of(requests[name]), _status(name, ledger, run.path, log))
        for name, ledger in evidence.phases.items()
    }
    missing = sum(missing_credits(each, log) for each in requests.values())
    audit = Audit(
        missing_aic=missing,
        contract=contract.version,
        run=evidence.info.run_id or run.name,
        path=run.path,
        repository=evidence.info.repository,
        workflow=evidence.info.workflow,
        phases=in_phase_order(phases),
        agent_usage=agent_rows(
            requests["agent"], evidence.engine, phases["agent"].status, declared_only
        ),
        findings=log.summaries(),
        skipped=tuple(log.skipped),
        named_in_session=frozenset(
            request.label.agent_name or ""
            for request in requests["agent"]
            if request.is_named_in_session and request.label[::2] == ("subagent", "declared")
        ),
        has_whole_session=evidence.has_session and not evidence.is_session_damaged,
    )
    if abs(gap := audit.unreconciled_aic or 0) >= CREDIT_TOLERANCE:
        side = "less" if gap > 0 else "more"
        message = f"the engine's own figures come to {abs(gap):.6f} credits {side} than the proxy's"
        log.add("credits-reconcile", run.path, None, "", message)
        audit = replace(audit, findings=log.summaries())
    is_readable = bool(evidence.files_read or any(requests.values()))
    return AuditedRun(audit, requests, is_readable)


def _status(name: str, ledger: PhaseLedger, path: str, log: FindingLog) -> Status:
    if name not in ("agent", *LATER_PHASES):
        message = "requests have a phase other than agent, detection or evals; it is shown apart"
        log.add("phase-status", path, None, "", message)
    requests = ledger.requests.values()
    status: Status = "partial"
    if not requests and not ledger.lines_lost:
        status, cause = "unknown", "its token log is empty or missing"
    elif ledger.has_lost_requests:
        cause = "some of its records cannot be read"
    elif any(request.aic is None for request in requests):
        cause = "some of its requests are unpriced"
    elif any(None in request.identity[2:] for request in requests):
        cause = "some of its requests lack a token count"
    else:
        return "measured"
    log.add("phase-status", path, None, "", f"the {name} phase is {status}: {cause}")
    return status
