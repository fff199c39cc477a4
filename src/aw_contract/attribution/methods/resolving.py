"""Applies the attribution methods in order, and settles their claims."""

from __future__ import annotations

from aw_contract.attribution.methods import (
    agent_metrics,
    claude,
    codex,
    cross_check,
    no_delegation,
    pi,
    request_ids,
    session_results,
    usage_records,
)
from aw_contract.attribution.methods.advice import DECLARED_ONLY, why_unattributed
from aw_contract.attribution.methods.claims import Claim, Method, Obstacle
from aw_contract.caller import MAIN, NOBODY
from aw_contract.contract.findings import FindingLog
from aw_contract.requests.labels import DISPUTED, UNLABELLED, label_for
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT

METHODS: tuple[Method, ...] = (
    request_ids.by_process_log,
    usage_records.by_usage_records,
    claude.by_messages,
    codex.by_rollouts,
    pi.by_child_requests,
    agent_metrics.by_agent_metrics,
    pi.by_leftovers,
    session_results.by_session_results,
    no_delegation.by_no_delegation,
    cross_check.by_unmet_totals,
)
"""In the order in which they are tried."""


def label_requests(run: RecordedRun, declared_only: bool, log: FindingLog) -> str | None:
    """Label what the evidence allows. If any request stays unattributed, says why."""
    requests = [each for each in run.phases[AGENT].requests if each.label.agent_type != "awf"]
    if all(each.label.evidence for each in requests):
        return None
    if declared_only:
        return DECLARED_ONLY
    obstacles = []
    for method in METHODS:
        # A method sees the labels as they were when it began.
        for outcome in list(method(run, requests)):
            if isinstance(outcome, Claim):
                _settle(outcome, log)
            elif isinstance(outcome, Obstacle):
                obstacles.append(outcome)
            else:
                file = outcome.file or run.run.path
                log.add(outcome.rule, file, outcome.line, "", outcome.message)
    left = [each for each in requests if not each.label.evidence]
    return why_unattributed(run, left, obstacles) if left else None


def _settle(claim: Claim, log: FindingLog) -> None:
    request, label = claim.request, claim.request.label
    if label.evidence == "header" or label == DISPUTED:
        return
    if claim.caller == NOBODY or (label.evidence and label.caller != claim.caller):
        request.label = DISPUTED
        message = "the engine's evidence names two callers for this request"
        log.add("label-conflict", request.file, request.line, "", message)
    # What is known to be some sub-agent's, or has an illegal label, is never main's.
    elif label.is_open and (claim.caller != MAIN or label == UNLABELLED):
        request.label = label_for(claim.caller, claim.evidence)
