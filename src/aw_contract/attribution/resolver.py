"""Finds the caller of each request of the agent phase.

A request starts with every possible caller, including one that nobody saw. Facts only remove
candidates, so their order does not matter. One candidate left is a label, several leave the request
unattributed, and none is a conflict.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple

from aw_contract.attribution.advice import why_unattributed
from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.doubts import withdraw_doubtful
from aw_contract.attribution.inference import infer_leftovers, infer_no_delegation
from aw_contract.attribution.reported_requests import Match, find_matches, narrow_by_requests
from aw_contract.attribution.targets import joined_totals
from aw_contract.attribution.totals import GAVE_UP, narrow_by_totals
from aw_contract.contract.findings import FindingLog
from aw_contract.requests.labels import DECISION, DISPUTED, Label
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request

_DECLARED_ONLY = "they have no declared caller; leave out --declared-only to use other evidence"


class Resolution(NamedTuple):
    """The labels of the requests that had none, and why any of those is still unattributed."""

    labels: Mapping[Request, Label]
    reason: str | None = None


def resolve(run: RecordedRun, declared_only: bool, log: FindingLog) -> Resolution:
    every = run.phases[AGENT].requests
    if all(each.label.evidence for each in every):
        return Resolution({})
    if declared_only:
        return Resolution({}, _DECLARED_ONLY)
    labels = {each: DECISION for each in every if each.is_decision}
    candidates = _narrowed(run, sorted((e for e in every if e.is_agents), key=_time_and_id), log)
    for request in candidates.requests:
        if not request.label.evidence:
            labels[request] = candidates.label(request)
            if labels[request] == DISPUTED != request.label:
                message = "the engine's evidence names two callers for this request"
                log.add("label-conflict", request.file, request.line, "", message)
    left = {request: label for request, label in labels.items() if not label.evidence}
    return Resolution(labels, why_unattributed(run, left, candidates.obstacles) if left else None)


def _narrowed(run: RecordedRun, requests: list[Request], log: FindingLog) -> Candidates:
    engine, may_lack_requests = run.engine, run.phases[AGENT].may_lack_requests
    reported = [*(e.caller for e in engine.requests), *(e.caller for e in engine.totals)]
    candidates = Candidates(requests, reported)
    by_id = find_matches([each for each in engine.requests if each.request_ids], requests)
    by_counts = find_matches([each for each in engine.requests if not each.request_ids], requests)
    totals = joined_totals(engine.totals, requests)
    narrow_by_requests(candidates, by_id, "request-id")
    narrow_by_requests(candidates, by_counts, "token-counts")
    narrow_by_totals(candidates, totals, may_lack_requests)
    withdraw_doubtful(candidates, totals, may_lack_requests)
    infer_no_delegation(candidates, engine)
    infer_leftovers(candidates, run)
    if any(why == GAVE_UP and candidates.is_open(e) for e, why in candidates.obstacles.items()):
        log.add("engine-totals", run.run.path, None, "", GAVE_UP)
    if rule := engine.unmatched_rule:
        for file, line, fault in _unclear(by_counts, candidates):
            message = f"this sub-agent request {fault}, so it gets no credits"
            log.add(rule, file or run.run.path, line, "", message)
    return candidates


def _time_and_id(request: Request) -> tuple[float, str]:
    """The order of reading must not decide what a bounded search reaches."""
    return request.epoch_ms or inf, request.id or ""


def _unclear(
    matches: Iterable[Match], candidates: Candidates
) -> Iterator[tuple[str | None, int | None, str]]:
    for reported, records, _ in matches:
        if any(map(candidates.is_open, records)):
            yield from (
                (e.file, e.line, "has the same model and counts as another") for e in reported
            )
        else:
            yield from (
                (e.file, e.line, "matches no proxy record") for e in reported[len(records) :]
            )
