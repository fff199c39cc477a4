"""A run's requests, and how complete they are."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aw_contract.artifacts.identity import RunIdentity
from aw_contract.artifacts.inventory import Inventory
from aw_contract.artifacts.kinds import Role
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.evidence.facts import Aliases, Evidence, SessionEvidence
from aw_contract.requests.completeness import RecordedPhase, judge_phases, judge_total
from aw_contract.requests.request import AGENT


@dataclass(frozen=True)
class RecordedRun:
    """What a run spent, and all else that can say who spent it."""

    run: Inventory
    identity: RunIdentity
    phases: Mapping[str, RecordedPhase]
    total_reasons: tuple[str, ...]
    """Why the total is not measured even if every phase is."""
    engine: EngineFacts
    aliases: Aliases
    subagent_models: Mapping[str, str]
    routed_at: float | None
    has_session: bool
    has_whole_session: bool
    is_readable: bool
    outcome: str | None
    credit_limit: float | None
    refused_ids: frozenset[str] | None
    """Of the requests that the provider refused. None if no log is there that would show one."""
    may_have_begun_at: str | None


def judge_run(evidence: Evidence) -> RecordedRun:
    _note_damaged_sessions(evidence)
    run, session = evidence.run, evidence.session
    has_unread_file = any(each.unread_files for each in evidence.phases.values())
    engine = evidence.engine
    if not (session and session.has_every_engine_event) or _lacks_later_requests(session, evidence):
        engine = replace(engine, roster=engine.roster.opened())
    return RecordedRun(
        run=run,
        identity=evidence.identity,
        phases=judge_phases(evidence),
        total_reasons=judge_total(evidence),
        engine=engine,
        aliases=evidence.aliases,
        subagent_models=evidence.subagent_models,
        routed_at=evidence.routed_at,
        has_session=session is not None,
        has_whole_session=bool(session and not session.is_damaged and not has_unread_file),
        is_readable=evidence.is_readable,
        outcome=evidence.outcome,
        credit_limit=max(evidence.credit_limits).credits if evidence.credit_limits else None,
        refused_ids=_refused_ids(evidence),
        may_have_begun_at=None if evidence.requests else evidence.may_have_begun_at,
    )


def _refused_ids(evidence: Evidence) -> frozenset[str] | None:
    logs = [each for each in evidence.proxy_logs if each.role is not Role.SPANS]
    refused = frozenset(each for log in logs for each in log.refused_ids)
    return refused if refused or any(each.phase == AGENT for each in logs) else None


def _note_damaged_sessions(evidence: Evidence) -> None:
    """Find the sessions that were cut between two lines, and distrust every damaged one."""
    for session in evidence.sessions:
        # A session that `project` wrote has no engine's events, and speaks for one log only.
        if session.has_engine_events and not session.has_collection:
            session.is_cut |= _lacks_later_requests(session, evidence)
        for copy in session.copies.values():
            copy.is_cut = session.is_damaged


def _lacks_later_requests(session: SessionEvidence, evidence: Evidence) -> bool:
    for copy in session.copies.values():
        requests = evidence.requests.get(copy.phase, [])
        last = copy.requests[-1].epoch_ms if 0 < len(copy.requests) < len(requests) else None
        if last and any((each.epoch_ms or 0) > last for each in requests):
            return True
    return False
