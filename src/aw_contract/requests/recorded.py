"""A run's requests, and how complete they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aw_contract.artifacts import Run
from aw_contract.artifacts.identity import RunIdentity
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.facts import Aliases, Evidence
from aw_contract.requests.completeness import (
    RecordedPhase,
    judge_phases,
    lacks_later_requests,
    note_damaged_sessions,
    reasons_for_total,
)
from aw_contract.requests.request import PHASES


@dataclass(frozen=True)
class RecordedRun:
    """What a run spent, and all else that can say who spent it."""

    run: Run
    identity: RunIdentity
    phases: Mapping[str, RecordedPhase]
    total_reasons: tuple[str, ...]
    """Why the total is not measured even if every phase is."""
    engine: EngineEvidence
    aliases: Aliases
    subagent_models: Mapping[str, str]
    routed_at: float | None
    has_session: bool
    has_whole_session: bool
    shows_every_subagent: bool
    """False if the session may have lost one, or there is none."""
    is_readable: bool


def judge_run(evidence: Evidence) -> RecordedRun:
    run, log, by_phase = evidence.run, evidence.log, evidence.requests
    note_damaged_sessions(by_phase, evidence)
    phases, session = judge_phases(by_phase, evidence, log), evidence.session
    _report_phases(phases, reasons_for_total(session), run, log)
    return RecordedRun(
        run=run,
        identity=evidence.identity,
        phases=phases,
        total_reasons=reasons_for_total(session),
        engine=evidence.engine,
        aliases=evidence.aliases,
        subagent_models=evidence.subagent_models,
        routed_at=evidence.routed_at,
        has_session=session is not None,
        has_whole_session=bool(session and not session.is_damaged and not evidence.unknown_files),
        shows_every_subagent=bool(
            session
            and session.has_engine_events
            and not (session.is_damaged or session.lacks_engine_events)
            and not lacks_later_requests(session, by_phase)
        ),
        is_readable=bool(evidence.has_read_an_artifact or by_phase or run.side_files),
    )


def _report_phases(
    phases: Mapping[str, RecordedPhase], total_reasons: Iterable[str], run: Run, log: FindingLog
) -> None:
    for name, phase in phases.items():
        if name not in PHASES:
            message = (
                "requests have a phase other than agent, detection or evals; it is shown apart"
            )
            log.add("phase-status", run.path, None, "", message)
        if phase.reasons:
            message = f"the {name} phase is {phase.status}: {'; '.join(phase.reasons)}"
            log.add("phase-status", run.path, None, "", message)
    for reason in total_reasons:
        log.add("phase-status", run.path, None, "", f"the total is not whole: {reason}")
