"""Narrows candidates by the engine's totals: a record is a caller's if every split says so."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.lineage import ways_to_chain
from aw_contract.attribution.readings import add_up_to, recorded_sums
from aw_contract.attribution.splits import Budget, GaveUp
from aw_contract.attribution.targets import FIGURES, STEPS, Owners, Target, owners_of, targets_of
from aw_contract.caller import MAIN, Caller
from aw_contract.evidence.engines.facts import ReportedTotals
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.request import Request

GAVE_UP = "the search for a split that meets the engine's totals for each agent gave up"
_NO_SPLIT = "no split of the records meets the engine's totals for each agent"
_SEVERAL_SPLITS = "more than one split of the records meets the engine's totals"
_LEFT_OVER = "they are in no named agent's totals"
_SUMS_ALONE = "a request may be lost, and then sums alone can be met by chance"
_NO_COUNT = "a record lacks a token count, so no sum can be checked"


def narrow_by_totals(
    candidates: Candidates, totals: Sequence[ReportedTotals], may_lack_requests: bool
) -> None:
    """The totals of one model are split together, and those of no model take what is left."""
    if not any(map(candidates.is_open, candidates.requests)):
        return
    groups: defaultdict[Hashable, list[ReportedTotals]] = defaultdict(list)
    for each, target in zip(totals, targets_of(candidates, totals), strict=True):
        if may_lack_requests and each.usage.requests is None:
            candidates.note_obstacle(candidates.requests, _SUMS_ALONE)
        elif _falls_short(target) and not _may_be_whole_run(each, candidates.requests):
            groups[each if each.may_overlap else each.model].append(each)
    budgets = Budget(STEPS), Budget(STEPS)
    for group in groups.values():
        _split(candidates, targets_of(candidates, group), *budgets)


def _falls_short(target: Target) -> bool:
    """Whether the caller's own records leave anything of its totals for another to meet."""
    return all(
        any((getattr(target.usage, name) or 0) > (getattr(each, name) or 0) for name in FIGURES)
        for each in recorded_sums(target.own)
    )


def _may_be_whole_run(totals: ReportedTotals, requests: Sequence[Request]) -> bool:
    """Sums for main that need every record may count its sub-agents' too."""
    is_mains_sum = totals.caller == MAIN and totals.usage.requests is None
    return is_mains_sum and add_up_to(requests, totals.usage)


def _split(
    candidates: Candidates, targets: list[Target], for_records: Budget, for_chains: Budget
) -> None:
    unsettled = set[Request]().union(*(each.unsettled for each in targets))
    if not unsettled:
        return
    usable = unsettled.union(*(each.own for each in targets))
    pool = [each for each in candidates.requests if each in usable]
    if any(None in each.counts for each in pool):
        candidates.note_obstacle(pool, _NO_COUNT)
        return
    try:
        owners, evidence = _owners(pool, targets, for_records, for_chains)
    except GaveUp:
        candidates.note_obstacle(pool, GAVE_UP)
        return
    by_owners: defaultdict[frozenset[Caller], list[Request]] = defaultdict(list)
    for request, own in owners.items():
        by_owners[frozenset(own)].append(request)
    for callers, requests in by_owners.items():
        candidates.keep_only(requests, callers, evidence)
        candidates.note_obstacle(requests, _SEVERAL_SPLITS if len(callers) > 1 else _LEFT_OVER)
    candidates.note_obstacle(pool, _NO_SPLIT)


def _owners(
    pool: list[Request], targets: list[Target], for_records: Budget, for_chains: Budget
) -> tuple[Owners, EvidenceName]:
    with suppress(GaveUp):
        return owners_of([[each] for each in pool], targets, for_records), "engine-totals"
    for chains in ways_to_chain(pool):
        with suppress(GaveUp):
            if owners := owners_of(chains, targets, for_chains):
                return owners, "cache-lineage"
    raise GaveUp
