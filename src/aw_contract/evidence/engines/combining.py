"""What an engine says of a run, when each of several files or downloads has a part of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from aw_contract.caller import MAIN, NOBODY
from aw_contract.evidence.engines.facts import EngineFacts, ReportedRequest


def combined_facts(ranked: Sequence[EngineFacts]) -> EngineFacts:
    """The first has the most events. The others add what it lacks."""
    best = ranked[0]
    requests = _reported_requests(ranked)
    has_unlisted_agent = any(each.caller != MAIN for each in set(requests) - set(best.requests))
    first, *others = [each.totals for each in ranked if each.totals] or [()]
    more = (each._replace(may_overlap=True) for own in others for each in own if each not in first)
    facts = replace(
        best,
        name=next((each.name for each in ranked if each.name), None),
        requests=requests,
        totals=(*first, *dict.fromkeys(more)),
        run_totals=tuple(usage for each in ranked for usage in each.run_totals),
        roster=best.roster.opened() if has_unlisted_agent else best.roster,
        native=next((each.native for each in ranked if each.native), ()),
    )
    return facts.restored() if any(each.is_restored for each in ranked) else facts


def _reported_requests(ranked: Sequence[EngineFacts]) -> tuple[ReportedRequest, ...]:
    """Of requests that look alike, those of the account that names the most."""
    fullest: dict[Hashable, list[ReportedRequest]] = {}
    for facts in ranked:
        alike = defaultdict[Hashable, list[ReportedRequest]](list)
        for each in facts.requests:
            # Two accounts can be in different doubt about one request's id.
            if len(each.request_ids) < 2 or facts is ranked[0]:
                alike[each.request_ids, each.model, each.usage].append(each)
        for key, own in alike.items():
            fullest[key] = max(fullest.get(key, []), own, key=_how_much_is_named)
    return tuple(each for own in fullest.values() for each in own)


def _how_much_is_named(requests: list[ReportedRequest]) -> tuple[int, int]:
    return sum(each.caller != NOBODY for each in requests), len(requests)
