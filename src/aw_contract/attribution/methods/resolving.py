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
from aw_contract.contract.findings import FindingLog
from aw_contract.requests.gathering import RecordedRun
from aw_contract.requests.labels import DISPUTED, MAIN, NOBODY, UNLABELLED, label_for
from aw_contract.requests.request import AGENT

METHODS: tuple[tuple[Method, str], ...] = (
    (request_ids.by_process_log, "1.1.0"),
    (usage_records.by_usage_records, "1.1.0"),
    (claude.by_messages, "1.1.0"),
    (codex.by_rollouts, "1.1.0"),
    (pi.by_child_requests, "1.0.0"),
    (agent_metrics.by_agent_metrics, "1.1.0"),
    (pi.by_leftovers, "1.0.0"),
    (session_results.by_session_results, "1.1.0"),
    (no_delegation.by_no_delegation, "1.1.0"),
    (cross_check.by_unmet_totals, "1.1.0"),
)
"""In the order in which they are tried, each with the contract version that added it."""


def label_requests(run: RecordedRun, declared_only: bool, log: FindingLog) -> str | None:
    """Label what the evidence allows. If any request stays unattributed, says why."""
    requests = [each for each in run.phases[AGENT].requests if each.label.agent_type != "awf"]
    if all(each.label.evidence for each in requests):
        return None
    if declared_only:
        return DECLARED_ONLY
    obstacles = []
    for method in (method for method, since in METHODS if run.contract.includes(since)):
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
