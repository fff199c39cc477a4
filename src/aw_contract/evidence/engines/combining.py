"""What an engine says of a run, when each of several files or downloads has a part of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from aw_contract.caller import MAIN, NOBODY
from aw_contract.evidence.engines.facts import EngineFacts, ReportedRequest


def combined_facts(ranked: Sequence[EngineFacts]) -> EngineFacts:
    """The first has the most events. Each kind of fact is taken from only one of them."""
    best = ranked[0]
    if len(ranked) == 1 and not best.is_restored:
        return best
    requests = (*_fullest(ranked, with_ids=True), *_fullest(ranked, with_ids=False))
    has_unlisted_agent = any(each.caller != MAIN for each in set(requests) - set(best.requests))
    # After a restore, totals include an earlier run's requests, which the proxy never saw.
    is_restored = any(each.is_restored for each in ranked)
    counting = () if is_restored else ranked
    return replace(
        best,
        name=next((each.name for each in ranked if each.name), None),
        is_restored=is_restored,
        requests=requests,
        totals=next((each.totals for each in counting if each.totals), ()),
        run_totals=tuple(usage for each in counting for usage in each.run_totals),
        roster=best.roster.opened() if has_unlisted_agent or is_restored else best.roster,
        native=next((each.native for each in ranked if each.native), ()),
    )


def _fullest(ranked: Sequence[EngineFacts], with_ids: bool) -> list[ReportedRequest]:
    each_has = ([e for e in facts.requests if bool(e.request_ids) == with_ids] for facts in ranked)
    return max(each_has, key=lambda own: (sum(each.caller != NOBODY for each in own), len(own)))
