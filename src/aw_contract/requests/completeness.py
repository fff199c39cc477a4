"""Is this all of the spend? The one place that gives a phase its status, and says why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_
from typing import Literal

from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.totals import counted_by_engine
from aw_contract.evidence.facts import Evidence, PhaseEvidence, SessionEvidence
from aw_contract.requests.credits import missing_credits, price_from_running_total
from aw_contract.requests.figures import Figures
from aw_contract.requests.ledger import Copy
from aw_contract.requests.request import AGENT, Request
from aw_contract.sentences import counted, counted_with_verb

Status = Literal["measured", "partial", "unknown"]
ByPhase = Mapping[str, list[Request]]


@dataclass(frozen=True)
class RecordedPhase:
    """A phase's requests, and whether they are all of them."""

    requests: list[Request]
    status: Status
    reasons: tuple[str, ...] = ()
    """Why it is not measured."""
    missing_aic: float = 0
    """Credits in the proxy's running total for which there is no record."""
    may_lack_requests: bool = False
    """If not, only the requests that lack a figure keep it from being measured."""


def judge_phases(
    by_phase: ByPhase, evidence: Evidence, log: FindingLog
) -> dict[str, RecordedPhase]:
    """The agent phase, and each other that anything speaks of."""
    lost = (copy.phase for copy in evidence.ledger.copies if copy.lost or copy.is_cut)
    names = dict.fromkeys([AGENT, *by_phase, *evidence.phases, *lost])
    judged = {name: _judge(name, by_phase, evidence, log) for name in names}
    return {name: phase for name, phase in judged.items() if phase}


def _judge(
    name: str, by_phase: ByPhase, evidence: Evidence, log: FindingLog
) -> RecordedPhase | None:
    phase, requests = evidence.phases[name], by_phase.get(name, [])
    copies = [copy for copy in evidence.ledger.copies if copy.phase == name]
    losses = list(_losses(copies, evidence.session))
    after_gaps = {r for c in copies for at in c.gaps for r in c.requests[at : at + 1] if losses}
    price_from_running_total(requests, after_gaps, log)
    missing = missing_credits(requests, log)
    reasons = [
        *_unrecorded(phase, requests, by_phase),
        *_running_total_gap(missing),
        *(_counted_by_engine(evidence, requests) if name == AGENT else ()),
        *losses,
    ]
    if name == AGENT and evidence.unknown_files:
        files = counted(evidence.unknown_files, "file")
        reasons.append(f"{files} that may hold requests cannot be read")
    if requests:
        every = (*_unknown_figures(requests), *reasons)
        return RecordedPhase(
            requests, "partial" if every else "measured", every, missing, bool(reasons)
        )
    has_traffic = phase.has_traffic or bool(reasons)
    if not has_traffic and _never_ran(phase):
        return RecordedPhase([], "measured")
    if name == AGENT or has_traffic or phase.may_have_run:
        return RecordedPhase(
            [], "unknown", ("its token log is empty or missing", *reasons), 0, True
        )
    return None


def _never_ran(phase: PhaseEvidence) -> bool:
    if phase.is_job_skipped:
        return True
    return "started" not in phase.states and (
        "not_started" in phase.states or phase.is_engine_skipped
    )


def _unknown_figures(requests: list[Request]) -> Iterator[str]:
    if unpriced := sum(request.aic is None for request in requests):
        yield f"{counted_with_verb(unpriced, 'request', 'is', 'are')} unpriced"
    if uncounted := sum(None in request.identity.counts for request in requests):
        yield f"{counted_with_verb(uncounted, 'request', 'lacks', 'lack')} a token count"


def _unrecorded(phase: PhaseEvidence, requests: list[Request], by_phase: ByPhase) -> Iterator[str]:
    if count := phase.tracker.unrecorded(each.id for each in chain(*by_phase.values())):
        yield f"{counted_with_verb(count, 'request', 'was', 'were')} answered but not recorded"
    if phase.summed_output_tokens and phase.summed_output_tokens > _output_tokens(requests):
        yield "gh-aw's own summary of the token log counts more output tokens than its records"


def _running_total_gap(missing: float) -> Iterator[str]:
    if missing:
        yield f"the running total shows {missing:,.10g} credits that no record has"


def _counted_by_engine(evidence: Evidence, requests: list[Request]) -> Iterator[str]:
    engine: Figures = counted_by_engine(evidence.engine)
    # The engine does not see the proxy's own calls.
    own = [request for request in requests if request.label.agent_type != "awf"]
    if (engine.requests or 0) > len(own):
        counts = counted(engine.requests or 0, "request")
        yield f"the engine counts {counts}, and the proxy recorded {len(own):,}"
    elif (engine.output_tokens or 0) > (output := _output_tokens(own)):
        counts = counted(engine.output_tokens or 0, "output token")
        yield f"the engine counts {counts}, and the proxy recorded {output:,}"


def _output_tokens(requests: list[Request]) -> int:
    return sum(request.identity.counts.output_tokens or 0 for request in requests)


def _losses(copies: list[Copy], session: SessionEvidence | None) -> Iterator[str]:
    """What a file has lost, unless a copy of the same requests makes up for it."""
    damaged = [copy for copy in copies if copy.lost or copy.is_cut]
    held = {copy: set(copy.requests) for copy in copies} if damaged else {}
    lost, cut_files = 0, {}
    for copy in damaged:
        own = held[copy]
        others = [c for c in copies if not (own and own.isdisjoint(held[c]))]
        known = reduce(or_, (held[each] for each in others))
        lost = max(lost, copy.lost - (len(known) - len(own)))
        if copy.is_cut and not any(c.is_whole and len(held[c]) >= len(own) for c in others):
            cut_files[copy.file] = (
                "the session" if session and copy.file == session.file else "a file"
            )
    if lost:
        yield f"{counted(lost, 'line')} of its token log cannot be read or went missing"
    for what in cut_files.values():
        yield f"{what} that could hold its requests is cut or damaged"


def note_damaged_sessions(by_phase: ByPhase, evidence: Evidence) -> None:
    """Find the sessions that were cut between two lines, and distrust every damaged one."""
    for session in evidence.sessions:
        # A session that `project` wrote has no engine's events, and speaks for one log only.
        if session.has_engine_events and not session.has_collection:
            session.is_cut |= lacks_later_requests(session, by_phase)
        for copy in session.copies.values():
            copy.is_cut = session.is_damaged


def lacks_later_requests(session: SessionEvidence, by_phase: ByPhase) -> bool:
    for copy in session.copies.values():
        requests = by_phase.get(copy.phase, [])
        last = copy.requests[-1].epoch_ms if 0 < len(copy.requests) < len(requests) else None
        if last and any((each.epoch_ms or 0) > last for each in requests):
            return True
    return False


def reasons_for_total(session: SessionEvidence | None) -> tuple[str, ...]:
    """Why the total may lack more than its phases say."""
    if session and session.may_lack_a_phase:
        return ("the session is cut or damaged, so a whole phase may be missing",)
    return ()
