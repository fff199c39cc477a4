"""Labels requests by the usage in Codex's rollouts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Outcome
from aw_contract.attribution.methods.counts import CACHE_INSIDE_INPUT, claims_by_counts
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request


def by_rollouts(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    if len(run.engine.codex_responses):
        yield from claims_by_counts(run.engine.codex_responses, requests, CACHE_INSIDE_INPUT)
