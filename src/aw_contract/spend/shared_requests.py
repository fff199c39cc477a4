"""Runs that hold some of the same requests, such as the attempts of a re-run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.facts import Evidence
from aw_contract.requests.figures import sum_credits
from aw_contract.requests.merging import merge
from aw_contract.requests.repeats import find_originals
from aw_contract.requests.request import AGENT, Request, first_time
from aw_contract.sentences import counted_with_verb
from aw_contract.spend.run import LabelledRun, label_run


class _Claim(NamedTuple):
    """Of two runs that hold a request, the one with the lower claim counts it."""

    lacks_id: bool
    is_one_renamed_file: bool
    time_ms: float
    attempt: int
    lacks_session: bool
    fewer_requests: int
    run_id: str


def label_together(runs: Sequence[Evidence], declared_only: bool) -> list[LabelledRun]:
    """Each run is judged with all of its requests, and with what the others' copies say of them."""
    by_claim = sorted(runs, key=_claim_of)
    home = {request: each for each in by_claim for request in each.every_request}
    originals = find_originals(each.every_request for each in by_claim)
    for copy, original in originals.items():
        merge(original, copy, home[original].log)
    reported_already = FindingLog(runs[0].log.contract_version)
    for copy, original in originals.items():
        merge(copy, original, reported_already)
    labelled = {id(each): label_run(each, declared_only) for each in runs}
    # Each run's engine may have named callers that the others' could not.
    for copy, original in originals.items():
        merge(original, copy, home[original].log)
    counted_in = {copy: home[original].run.path for copy, original in originals.items()}
    carried = {
        original
        for copy, original in originals.items()
        if (home[copy].identity.attempt or 1) > (home[original].identity.attempt or 1)
    }
    refused = set[str]()
    for key in map(id, by_claim):
        run = _without_requests(_without_refusals(labelled[key], refused), counted_in)
        credits = sum_credits(each.aic for each in run.requests if each in carried)
        labelled[key] = replace(run, carried_aic=credits or 0)
        refused.update(run.recorded.refused_ids or ())
    return list(labelled.values())


def _claim_of(evidence: Evidence) -> _Claim:
    identity, requests = evidence.identity, evidence.every_request
    return _Claim(
        lacks_id=identity.run_id is None,
        is_one_renamed_file=evidence.run.is_one_file,
        time_ms=first_time(requests) or inf,
        attempt=identity.attempt or 1,
        lacks_session=not evidence.sessions,
        fewer_requests=-len(requests),
        run_id=identity.run_id or "",
    )


def _without_refusals(run: LabelledRun, counted: set[str]) -> LabelledRun:
    own = run.recorded.refused_ids
    return replace(run, recorded=replace(run.recorded, refused_ids=own and own - counted))


def _without_requests(run: LabelledRun, counted_in: Mapping[Request, str]) -> LabelledRun:
    """The run less those of its requests that count in the runs at these paths."""
    for path, number in Counter(filter(None, map(counted_in.get, run.requests))).items():
        requests = counted_with_verb(number, "request", "is", "are")
        message = f"{requests} also in {path}, and counted only there"
        run.log.add("run-repeated", run.recorded.run.path, None, "", message)
    phases = {
        name: replace(phase, requests=[each for each in phase.requests if each not in counted_in])
        for name, phase in run.recorded.phases.items()
    }
    is_shorter = len(phases[AGENT].requests) < len(run.recorded.phases[AGENT].requests)
    run = replace(run, recorded=replace(run.recorded, phases=phases))
    time_ms = first_time(run.requests) or run.time_ms
    return replace(run, time_ms=time_ms, has_given_up_requests=is_shorter)
