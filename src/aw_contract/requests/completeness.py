"""Is this all of the spend? The one place that gives a phase its status, and says why."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from aw_contract.artifacts.kinds import Role
from aw_contract.evidence.facts import Evidence
from aw_contract.evidence.proxy import ProxyLog
from aw_contract.requests.answers import logs_by_phase
from aw_contract.requests.credits import missing_credits, price_from_rises, rises_in_total
from aw_contract.requests.remedies import Remedy, advice
from aw_contract.requests.request import AGENT, DETECTION, PHASES, Request
from aw_contract.requests.witnesses import WITNESSES, Loss, PhaseFacts
from aw_contract.sentences import counted, counted_with_verb

Status = Literal["measured", "partial", "unknown"]
_NO_ENGINE = "none"


@dataclass(frozen=True)
class RecordedPhase:
    """A phase's requests, and whether they are all of them."""

    requests: list[Request]
    status: Status
    reasons: tuple[str, ...] = ()
    """Why it is not measured, each with what to do."""
    missing_aic: float = 0
    """Credits in the proxy's running total for which there is no record."""
    may_lack_requests: bool = False
    """If not, only the requests that lack a figure keep it from being measured."""


def judge_phases(evidence: Evidence) -> dict[str, RecordedPhase]:
    """The agent phase, and each other that anything speaks of."""
    logs = logs_by_phase(evidence.proxy_logs, evidence.requests)
    lost = (copy.phase for copy in evidence.ledger.copies if copy.lost or copy.is_cut)
    checked = [DETECTION] if evidence.has_outputs else []
    names = dict.fromkeys([AGENT, *evidence.requests, *evidence.phases, *logs, *lost, *checked])
    judged = {name: _judge(name, logs[name], evidence) for name in names}
    return {name: phase for name, phase in judged.items() if phase}


def _judge(name: str, logs: list[ProxyLog], evidence: Evidence) -> RecordedPhase | None:
    requests = evidence.requests.get(name, [])
    rises = rises_in_total(requests)
    facts = PhaseFacts(
        name=name,
        requests=requests,
        rises=rises,
        copies=[copy for copy in evidence.ledger.copies if copy.phase == name],
        proxy_logs=logs,
        phase=evidence.phases[name],
        run=evidence,
    )
    losses = [loss for witness in WITNESSES for loss in witness(facts)]
    if name not in PHASES:
        _report(
            evidence,
            "requests have a phase other than agent, detection or evals; it is shown apart",
        )
    if not requests:
        return _without_records(facts, losses)
    if missing := missing_credits(requests, evidence.log):
        what = f"the running total shows {missing:,.10g} credits that no record has"
        losses.append(Loss(what, Remedy.FIND_ELSEWHERE, frozenset()))
    # After a lost request, a rise in the total includes what that one cost.
    for loss in losses:
        after = rises if loss.followed_by is None else loss.followed_by
        rises = {request: rise for request, rise in rises.items() if request not in after}
    price_from_rises(requests, rises, evidence.log)
    reasons = _explained(facts, "partial", [*_unknown_figures(requests), *losses])
    status: Status = "partial" if reasons else "measured"
    return RecordedPhase(requests, status, reasons, missing, bool(losses))


def _without_records(facts: PhaseFacts, losses: list[Loss]) -> RecordedPhase | None:
    evidence, name = facts.run, facts.name
    if not losses and (refused := _refusals_alone(facts)):
        requests = counted(refused, "request")
        _report(evidence, f"the {name} phase cost nothing: the provider refused its {requests}")
        return RecordedPhase([], "measured")
    if not losses and _never_ran(facts):
        return RecordedPhase([], "measured")
    if name == AGENT or losses or facts.phase.may_have_run:
        remedy = Remedy.TURN_FIREWALL_ON if evidence.lacks_firewall else Remedy.FIND_ELSEWHERE
        absence = Loss("its token log is empty or missing", remedy)
    elif name == DETECTION and _has_unchecked_outputs(facts):
        absence = Loss("the agent made outputs, so it may have run", Remedy.FIND_ELSEWHERE)
    else:
        return None
    reasons = _explained(facts, "unknown", losses if facts.phase.unfetched else [absence, *losses])
    return RecordedPhase([], "unknown", reasons, may_lack_requests=True)


def _never_ran(facts: PhaseFacts) -> bool:
    phase, evidence = facts.phase, facts.run
    if facts.name == AGENT and (evidence.identity.engine == _NO_ENGINE or _did_a_noop(evidence)):
        return True
    is_skipped = phase.is_engine_skipped or (phase.is_job_skipped and not phase.has_job_run)
    return "started" not in phase.states and ("not_started" in phase.states or is_skipped)


def _did_a_noop(evidence: Evidence) -> bool:
    """After a step has written a noop, the harness leaves without starting the engine."""
    return any(
        session.shows_noop
        and AGENT in session.empty_logs
        and not (session.is_damaged or session.has_engine_events or session.lists_engine_events)
        for session in evidence.sessions
    )


def _refusals_alone(facts: PhaseFacts) -> int:
    """How many requests were refused, if a log that would show any paid answer is there."""
    logs, sessions = facts.proxy_logs, facts.run.sessions
    has_log = any(each.role is Role.TRACKER for each in logs) or (
        any(facts.name in each.empty_logs for each in sessions)
        or (facts.name == AGENT and bool(facts.copies))
    )
    is_cut = bool(facts.run.session and facts.run.session.is_damaged)
    return len(set().union(*(each.refused_ids for each in logs))) if has_log and not is_cut else 0


def _has_unchecked_outputs(facts: PhaseFacts) -> bool:
    """Detection checks the agent's outputs, and `usage` would say whether it did."""
    evidence = facts.run
    return evidence.has_outputs and "usage" not in evidence.run.artifacts


def _unknown_figures(requests: list[Request]) -> Iterator[Loss]:
    if unpriced := sum([request.aic is None for request in requests]):
        what = f"{counted_with_verb(unpriced, 'request', 'is', 'are')} unpriced"
        yield Loss(what, Remedy.ASK_PROVIDER)
    if uncounted := sum([None in request.identity.counts for request in requests]):
        what = f"{counted_with_verb(uncounted, 'request', 'lacks', 'lack')} a token count"
        yield Loss(what, Remedy.FIND_ELSEWHERE)


def _explained(facts: PhaseFacts, status: Status, losses: Sequence[Loss]) -> tuple[str, ...]:
    """The reasons. They are also reported together, with each piece of advice once."""
    advised = [(e.what, advice(e.remedy, facts.run.run, facts.name)) for e in losses]
    by_advice = defaultdict[str, list[str]](list)
    for what, action in advised:
        by_advice[action].append(what)
    if message := "; ".join(e for action, whats in by_advice.items() for e in (*whats, action)):
        _report(facts.run, f"the {facts.name} phase is {status}: {message}")
    return tuple(f"{what}; {action}" for what, action in advised)


def judge_total(evidence: Evidence) -> tuple[str, ...]:
    """Why the total may lack more than its phases say."""
    if not (evidence.session and evidence.session.may_lack_a_phase):
        return ()
    action, _ = Remedy.DOWNLOAD_AGAIN.value
    reason = f"the session is cut or damaged, so a whole phase may be missing; {action}"
    _report(evidence, f"the total is partial: {reason}")
    return (reason,)


def _report(evidence: Evidence, message: str) -> None:
    evidence.log.add("phase-status", evidence.run.path, None, "", message)
