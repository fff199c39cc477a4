"""The one calculation behind `audit` and `logs`: a run's requests, labelled and added up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from math import fsum

from aw_contract.attribution.prompts import count_prompts
from aw_contract.attribution.resolver import resolve
from aw_contract.attribution.served_models import check_served_models
from aw_contract.caller import NOBODY
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.evidence.facts import Evidence
from aw_contract.requests.completeness import RecordedPhase
from aw_contract.requests.figures import CREDIT_TOLERANCE, NOTHING, usd_of
from aw_contract.requests.recorded import RecordedRun, judge_run
from aw_contract.requests.request import AGENT, Request, figures_of, first_time
from aw_contract.sentences import listed
from aw_contract.spend.native import with_native_rows
from aw_contract.spend.parts import LedgerRow, Phase, in_phase_order, join_phases
from aw_contract.spend.rows import caller_rows
from aw_contract.spend.values import Audit
from aw_contract.spend.waste import waste_of
from aw_contract.times import request_ms


@dataclass(frozen=True)
class LabelledRun:
    """A run whose requests have been given their callers."""

    recorded: RecordedRun
    declared_only: bool
    unattributed_reason: str | None
    log: FindingLog
    time_ms: int | None
    """That of its first request, or else that of its creation."""
    has_given_up_requests: bool = False
    carried_aic: float = 0
    """What it spent on requests that a later attempt took over."""

    @property
    def requests(self) -> Iterator[Request]:
        phases = in_phase_order(self.recorded.phases)
        return chain.from_iterable(phase.requests for phase in phases.values())


def label_run(evidence: Evidence, declared_only: bool) -> LabelledRun:
    run, log, recorded = evidence.run, evidence.log, judge_run(evidence)
    for path in run.other_paths:
        message = f"this run is also in {path}; each request counts once"
        log.add("run-repeated", run.path, None, "", message)
    if run.left_out:
        names = listed([each.removeprefix(f"{run.path}/") for each in run.left_out])
        message = f"folders that hold other runs' data were left out: {names}"
        log.add("run-repeated", run.path, None, "", message)
    labels, reason = resolve(recorded, declared_only, log)
    for request, label in labels.items():
        request.label = label
    unused = FindingLog(log.contract_version)
    count_prompts(
        recorded, lambda: resolve(recorded, False, unused).labels if declared_only else {}
    )
    time_ms = first_time(evidence.every_request) or request_ms(recorded.identity.created_at)
    return LabelledRun(recorded, declared_only, reason, log, time_ms)


def audit_of(labelled: LabelledRun) -> Audit:
    run, log = labelled.recorded, labelled.log
    agent, identity = run.phases[AGENT], run.identity
    # The engine's own figures would bring back the requests that another run has kept.
    engine = EngineFacts() if labelled.has_given_up_requests else run.engine
    rows = caller_rows(agent, engine.roster)
    usage = rows if labelled.declared_only else with_native_rows(rows, agent.requests, engine)
    has_unattributed = any(not request.label.evidence for request in agent.requests)
    phases = in_phase_order({name: _phase(each) for name, each in run.phases.items()})
    total, limit = join_phases(phases.values()), run.credit_limit
    audit = Audit(
        contract=log.contract_version,
        run=identity.run_id or run.run.name,
        path=run.run.path,
        repository=identity.repository,
        workflow=identity.workflow,
        phases=phases,
        total_reasons=run.total_reasons,
        agent_usage=usage,
        callers=rows,
        unattributed_reasons=tuple(filter(None, [labelled.unattributed_reason] * has_unattributed)),
        engine=identity.engine or run.engine.name,
        attempt=identity.attempt,
        outcome=run.outcome,
        credit_limit=limit,
        has_reached_limit=bool(limit and (phases[AGENT].aic or 0) + agent.missing_aic >= limit),
        waste=waste_of(run, total.aic),
        missing_aic=fsum(phase.missing_aic for phase in run.phases.values()),
        findings=(),
        skipped=tuple(log.skipped),
        named_in_session=frozenset(
            request.label.agent_name or ""
            for request in agent.requests
            if request.is_named_in_session and request.label.evidence == "header"
        ),
        has_whole_session=run.has_whole_session,
        has_unplaced_file=run.run.has_unplaced_file,
    )
    findings = FindingLog(log.contract_version)
    check_served_models(run, findings)
    if abs(gap := audit.unreconciled_aic or 0) >= CREDIT_TOLERANCE and _rows_are_comparable(audit):
        side = "less" if gap > 0 else "more"
        message = f"the engine's own figures come to {abs(gap):.6f} credits {side} than the proxy's"
        findings.add("credits-reconcile", audit.path, None, "", message)
    return replace(audit, findings=(*log.summaries(), *findings.summaries()))


def _rows_are_comparable(audit: Audit) -> bool:
    """Not if a native row has no price, or shares requests with the unattributed row."""
    rows = audit.agent_usage
    if any(row.requests and row.aic is None for row in rows if "native" in row.basis):
        return False
    in_rows = sum(row.requests or 0 for row in rows)
    has_unattributed = any(row.caller == NOBODY for row in rows)
    return not has_unattributed or in_rows <= (audit.phases[AGENT].requests or 0)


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
            status=audit.total.status,
            outcome=audit.outcome,
            prompt_tokens=request.prompt_tokens,
        )
