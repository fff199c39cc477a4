"""Labels requests by Copilot's `session.usage_record` events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Outcome
from aw_contract.attribution.methods.counts import CACHE_INSIDE_INPUT, claims_by_counts
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request


def by_usage_records(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    engine = run.engine
    told = [
        each._replace(
            agent=engine.trusted(
                each.agent or engine.replies.get(each.reply_id or ""), each.reply_id
            )
        )
        for each in engine.usage_records
    ]
    if told:
        yield from claims_by_counts(told, requests, CACHE_INSIDE_INPUT)
