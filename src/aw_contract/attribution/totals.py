"""Narrows candidates by the engine's totals: a record is a caller's if every split says so."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.lineage import Chains, ways_to_chain
from aw_contract.attribution.readings import (
    add_up_to,
    as_recorded,
    readings_of,
    recorded_sums,
    recorded_usage,
)
from aw_contract.attribution.splits import Budget, GaveUp, Item, Vector, owners_over_all_splits
from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.facts import ReportedTotals, Usage, total_of
from aw_contract.evidence.engines.model_names import family_of, may_be_same_model
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.request import Request

STEPS = 1_000_000
"""The bound on each of a run's searches: over records, over chains, and for a second candidate."""
GAVE_UP = "the search for a split that meets the engine's totals for each agent gave up"
_NO_SPLIT = "no split of the records meets the engine's totals for each agent"
_SEVERAL_SPLITS = "more than one split of the records meets the engine's totals"
_LEFT_OVER = "they are in no named agent's totals"
_SUMS_ALONE = "a request may be lost, and then sums alone can be met by chance"
_NO_COUNT = "a record lacks a token count, so no sum can be checked"
_FIGURES = Usage._fields[: Usage._fields.index("reasoning_tokens")]

Owners = dict[Request, set[Caller]]
"""Who gets each record in some split. NOBODY is for a split that leaves it over."""


class Target(NamedTuple):
    """A caller's totals, and the records that may go towards them."""

    caller: Caller
    usage: Usage
    records: frozenset[Request]


def joined_totals(
    totals: Sequence[ReportedTotals], requests: Sequence[Request]
) -> list[ReportedTotals]:
    """One for each caller and model, and then those that may overlap, in a fixed order."""
    served = {family_of(each.model) for each in requests}
    parts: defaultdict[tuple[Caller, str | None], list[Usage]] = defaultdict(list)
    for each in totals:
        family = family_of(each.model)
        if not each.may_overlap:
            parts[each.caller, family if family in served else None].append(each.usage)
    joined = [ReportedTotals(caller, total_of(e), model) for (caller, model), e in parts.items()]
    joined.sort(key=lambda each: (each.model is None, repr(each)))
    return joined + sorted((each for each in totals if each.may_overlap), key=repr)


def narrow_by_totals(
    candidates: Candidates, totals: Sequence[ReportedTotals], may_lack_requests: bool
) -> None:
    """The totals of one model are split together, and those of no model take what is left."""
    if not any(map(candidates.is_open, candidates.requests)):
        return
    groups: defaultdict[Hashable, list[ReportedTotals]] = defaultdict(list)
    for each in totals:
        if may_lack_requests and each.usage.requests is None:
            candidates.note_obstacle(candidates.requests, _SUMS_ALONE)
        elif _can_settle_more(candidates, each):
            groups[each if each.may_overlap else each.model].append(each)
    budgets = Budget(STEPS), Budget(STEPS)
    for group in groups.values():
        targets = [target_of(candidates, each) for each in group]
        try:
            _split(candidates, targets, *budgets)
        except GaveUp:
            candidates.note_obstacle((r for each in targets for r in each.records), GAVE_UP)


def _can_settle_more(candidates: Candidates, totals: ReportedTotals) -> bool:
    # Sums for main that need every record may be the whole run's.
    is_mains_sum = totals.caller == MAIN and totals.usage.requests is None
    if is_mains_sum and add_up_to(candidates.requests, totals.usage):
        return False
    settled = settled_for(candidates, totals)
    wanted = as_recorded(totals.usage, settled)
    return all(
        any((getattr(wanted, name) or 0) > (getattr(each, name) or 0) for name in _FIGURES)
        for each in recorded_sums(settled)
    )


def _split(
    candidates: Candidates, targets: list[Target], for_records: Budget, for_chains: Budget
) -> None:
    pool = [r for r in candidates.requests if any(r in each.records for each in targets)]
    if not any(map(candidates.is_open, pool)):
        return
    if any(None in each.counts for each in pool):
        candidates.note_obstacle(pool, _NO_COUNT)
        return
    evidence: EvidenceName = "engine-totals"
    try:
        owners = owners_of([[each] for each in pool], targets, for_records)
    except GaveUp:
        owners, evidence = _owners_by_chains(pool, targets, for_chains), "cache-lineage"
    for request, callers in owners.items():
        candidates.keep_only([request], callers, evidence)
        candidates.note_obstacle([request], _SEVERAL_SPLITS if len(callers) > 1 else _LEFT_OVER)
    candidates.note_obstacle(pool, _NO_SPLIT)


def _owners_by_chains(pool: list[Request], targets: list[Target], budget: Budget) -> Owners:
    for chains in ways_to_chain(pool):
        with suppress(GaveUp):
            if owners := owners_of(chains, targets, budget):
                return owners
    raise GaveUp


def owners_of(
    chains: Chains, targets: Sequence[Target], budget: Budget, given: Sequence[Request] = ()
) -> Owners:
    """Over every reading. Empty if there is no split. `given` goes towards each target first."""
    names = [name for name in _FIGURES if all(getattr(e.usage, name) is not None for e in targets)]
    if set(names) <= {"requests"}:
        return {}  # A number of requests alone is too easily met.

    def vector(usage: Usage) -> Vector:
        return tuple([getattr(usage, name) or 0 for name in names])

    takers = [
        frozenset(at for at, each in enumerate(targets) if each.records.issuperset(chain))
        for chain in chains
    ]
    # Records of one kind can change places, whichever chains they are in.
    kinds = {r: (r.counts, *(r in e.records for e in targets)) for chain in chains for r in chain}
    found: defaultdict[Hashable, set[Caller]] = defaultdict(set)
    for reading in readings_of([*given, *kinds]):
        budget.spend(len(given) + len(chains))
        has, *sums = (
            vector(total_of(recorded_usage(each, reading) for each in chain))
            for chain in (given, *chains)
        )
        wanted = [tuple(map(int.__sub__, vector(each.usage), has)) for each in targets]
        owners = owners_over_all_splits(list(map(Item, sums, takers)), wanted, budget)
        for chain, own in zip(chains, owners or (), strict=False):
            callers = {NOBODY if at is None else targets[at].caller for at in own}
            for each in chain:
                found[kinds[each]] |= callers
    return {request: found[kind] for request, kind in kinds.items() if kind in found}


def on_model(candidates: Candidates, totals: ReportedTotals) -> list[Request]:
    return [each for each in candidates.requests if may_be_same_model(totals.model, each.model)]


def settled_for(candidates: Candidates, totals: ReportedTotals) -> list[Request]:
    return [e for e in on_model(candidates, totals) if candidates.caller(e) == totals.caller]


def target_of(candidates: Candidates, totals: ReportedTotals) -> Target:
    callers = candidates.who_may_be(totals.caller)
    records = [e for e in on_model(candidates, totals) if not callers.isdisjoint(candidates.of(e))]
    return Target(totals.caller, as_recorded(totals.usage, records), frozenset(records))
