"""The one calculation behind `audit` and `logs`: a run's requests, labelled and added up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count

from aw_contract.artifacts import Run
from aw_contract.attribution.methods.resolving import label_requests
from aw_contract.attribution.reports.parts import LedgerRow, Phase, in_phase_order
from aw_contract.attribution.reports.rows import agent_rows
from aw_contract.attribution.reports.values import Audit
from aw_contract.attribution.served_models import check_served_models
from aw_contract.contract import Contract
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.requests.completeness import RecordedPhase
from aw_contract.requests.figures import CREDIT_TOLERANCE, NOTHING, usd_of
from aw_contract.requests.gathering import RecordedRun, read_run
from aw_contract.requests.request import AGENT, Request, figures_of
from aw_contract.sentences import counted_with_verb
from aw_contract.times import epoch_ms


@dataclass(frozen=True)
class LabelledRun:
    """A run whose requests have been given their callers."""

    recorded: RecordedRun
    declared_only: bool
    unattributed_reason: str | None
    log: FindingLog
    has_given_up_requests: bool = False

    @property
    def requests(self) -> Iterator[Request]:
        phases = in_phase_order(self.recorded.phases)
        return chain.from_iterable(phase.requests for phase in phases.values())

    @property
    def first_request_ms(self) -> float | None:
        return min(filter(None, (request.epoch_ms for request in self.requests)), default=None)

    @property
    def created_ms(self) -> float | None:
        return epoch_ms(self.recorded.identity.created_at)


def label_run(run: Run, contract: Contract, declared_only: bool) -> LabelledRun:
    log = FindingLog(contract.version)
    recorded = read_run(run, contract, log)
    for path in run.other_paths:
        message = f"this run is also in {path}; each request counts once"
        log.add("run-repeated", run.path, None, "", message)
    return LabelledRun(recorded, declared_only, label_requests(recorded, declared_only, log), log)


def without_requests(run: LabelledRun, keepers: Mapping[int, str]) -> LabelledRun:
    """The run less the requests at these positions, which count in the runs at these paths."""
    for path, number in Counter(keepers.values()).items():
        requests = counted_with_verb(number, "request", "is", "are")
        message = f"{requests} also in {path}, and counted only there"
        run.log.add("run-repeated", run.recorded.run.path, None, "", message)
    positions = count()
    phases = {
        name: replace(phase, requests=[r for r in phase.requests if next(positions) not in keepers])
        for name, phase in in_phase_order(run.recorded.phases).items()
    }
    is_shorter = len(phases[AGENT].requests) < len(run.recorded.phases[AGENT].requests)
    recorded = replace(run.recorded, phases=phases)
    return replace(run, recorded=recorded, has_given_up_requests=is_shorter)


def audit_of(labelled: LabelledRun) -> Audit:
    run, log = labelled.recorded, labelled.log
    agent, identity = run.phases[AGENT], run.identity
    # The engine's own figures would bring back the requests that another run has kept.
    engine = EngineEvidence() if labelled.has_given_up_requests else run.engine
    rows = agent_rows(run, engine, labelled.declared_only)
    has_unattributed = any(not request.label.evidence for request in agent.requests)
    audit = Audit(
        contract=run.contract.version,
        run=identity.run_id or run.run.name,
        path=run.run.path,
        repository=identity.repository,
        workflow=identity.workflow,
        phases=in_phase_order({name: _phase(each) for name, each in run.phases.items()}),
        total_reasons=run.total_reasons,
        agent_usage=rows.usage,
        billed=rows.billed,
        unattributed_reasons=tuple(filter(None, [labelled.unattributed_reason] * has_unattributed)),
        engine=identity.engine or min(run.engine.engines, default=None),
        attempt=identity.attempt,
        missing_aic=sum(phase.missing_aic for phase in run.phases.values()),
        findings=(),
        skipped=tuple(log.skipped),
        named_in_session=frozenset(
            request.label.agent_name or ""
            for request in agent.requests
            if request.is_named_in_session and request.label.evidence == "header"
        ),
        has_whole_session=run.has_whole_session,
    )
    findings = FindingLog(run.contract.version)
    check_served_models(run, rows.billed, findings)
    if abs(gap := audit.unreconciled_aic or 0) >= CREDIT_TOLERANCE:
        side = "less" if gap > 0 else "more"
        message = f"the engine's own figures come to {abs(gap):.6f} credits {side} than the proxy's"
        findings.add("credits-reconcile", audit.path, None, "", message)
    return replace(audit, findings=(*log.summaries(), *findings.summaries()))


def _phase(phase: RecordedPhase) -> Phase:
    is_known_to_be_none = not phase.requests and phase.status != "unknown"
    figures = NOTHING if is_known_to_be_none else figures_of(phase.requests)
    return Phase(figures, phase.status, phase.reasons)


def ledger_of(run: LabelledRun, audit: Audit) -> Iterator[LedgerRow]:
    for request in run.requests:
        label, counts = request.label, request.counts
        yield LedgerRow(
            run=audit.run,
            repository=audit.repository,
            workflow=audit.workflow,
            phase=request.phase,
            time=request.timestamp,
            request_id=request.id,
            provider=request.provider,
            model=request.model,
            caller=str(label.caller),
            agent_type=label.agent_type,
            agent_name=label.agent_name,
            basis=label.basis,
            input_tokens=counts.input_tokens,
            output_tokens=counts.output_tokens,
            cache_read_tokens=counts.cache_read_tokens,
            cache_write_tokens=counts.cache_write_tokens,
            aic=request.aic,
            evidence=label.evidence,
            engine=audit.engine,
            attempt=audit.attempt,
            endpoint=request.endpoint,
            duration_ms=request.duration_ms,
            fallback_price=request.fallback_price,
            usd=usd_of(request.aic),
        )
