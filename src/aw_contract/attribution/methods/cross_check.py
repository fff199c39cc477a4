"""Withdraws a label that was matched by counts, if another agent's totals need that record.

Two agents can make requests with equal counts. If the proxy recorded only one of them, a match by
counts looks certain, and only the totals of the agent that fell short show the doubt.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from aw_contract.attribution.methods.agent_metrics import totals_in_snapshots
from aw_contract.attribution.methods.claims import Claim, Outcome
from aw_contract.attribution.methods.session_results import ways_to_read_results
from aw_contract.attribution.methods.splits import Budget, GaveUp
from aw_contract.attribution.methods.totals import STEPS, Wanted, totals_by_caller, wanted_by
from aw_contract.caller import MAIN, NOBODY
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request

_BY_COUNTS = ("token-counts", "engine-totals", "cache-lineage")


def by_unmet_totals(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    # Without a lost request, every agent's own records are there to meet its totals.
    if run.phases[AGENT].status == "measured" or any(None in each.counts for each in requests):
        return
    in_snapshots = totals_by_caller((c, totals) for c, _, totals in totals_in_snapshots(run.engine))
    budget, not_mains = Budget(STEPS), {each for each in requests if each.label.caller != MAIN}
    contested: set[Request] = set()
    with suppress(GaveUp):
        for needed in _needs(in_snapshots, requests, budget):
            contested |= needed
        for wanted in ways_to_read_results(run.engine):
            # A result that needs every record is the whole run's, and not main's alone.
            contested.update(*(e for e in _needs(wanted, requests, budget) if e != not_mains))
    yield from (
        Claim(each, NOBODY, "engine-totals")
        for each in requests
        if each in contested and each.label.evidence
    )


def _needs(wanted: Wanted, requests: Sequence[Request], budget: Budget) -> Iterator[set[Request]]:
    """For each caller that the unlabelled records cannot satisfy, the records that can."""
    unlabelled = [each for each in requests if each.label.is_open]
    for caller, totals in wanted.items():
        others = [
            r for r in requests if r.label.evidence in _BY_COUNTS and r.label.caller != caller
        ]
        if others and not wanted_by(caller, totals, requests, unlabelled, budget):
            yield set(wanted_by(caller, totals, requests, unlabelled + others, budget))
