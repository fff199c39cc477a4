"""A caller's totals as a target for the search, and the records that can meet it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import sub
from typing import NamedTuple

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.lineage import Chains
from aw_contract.attribution.readings import Reading, readings_of, recorded_usage
from aw_contract.attribution.splits import Budget, Item, Vector, owners_over_all_splits
from aw_contract.caller import NOBODY, Caller
from aw_contract.evidence.engines.facts import ReportedTotals, Usage, as_recorded, total_of
from aw_contract.evidence.engines.model_names import family_of, may_be_same_model
from aw_contract.requests.request import Request

STEPS = 1_000_000
"""The bound on each of a run's searches: over records, over chains, and for a second candidate."""
FIGURES = Usage._fields[: Usage._fields.index("reasoning_tokens")]

Owners = dict[Request, set[Caller]]
"""Who gets each record in some split. NOBODY is for a split that leaves it over."""


class Target(NamedTuple):
    """A caller's totals, and the records on their model."""

    caller: Caller
    usage: Usage
    own: list[Request]
    """Those that are the caller's. The totals need not count them all."""
    unsettled: list[Request]
    """Those that may be."""
    others: list[Request]


def joined_totals(
    totals: Sequence[ReportedTotals], requests: Sequence[Request]
) -> list[ReportedTotals]:
    """One for each caller and model, and then those that may overlap, in a fixed order."""
    served = set(map(family_of, {each.model for each in requests}))
    parts: defaultdict[tuple[Caller, str | None], list[Usage]] = defaultdict(list)
    for each in totals:
        family = family_of(each.model)
        if not each.may_overlap:
            parts[each.caller, family if family in served else None].append(each.usage)
    joined = [ReportedTotals(caller, total_of(e), model) for (caller, model), e in parts.items()]
    joined.sort(key=lambda each: (each.model is None, each.model or "", str(each.caller)))
    return joined + sorted((each for each in totals if each.may_overlap), key=repr)


def targets_of(candidates: Candidates, totals: Iterable[ReportedTotals]) -> list[Target]:
    alike = candidates.by_model_and_callers()
    targets = []
    for caller, usage, model, _ in totals:
        target, may_be = Target(caller, usage, [], [], []), candidates.who_may_be(caller)
        for (spelling, left), requests in alike.items():
            if not may_be_same_model(model, spelling):
                continue
            if may_be.isdisjoint(left):
                target.others.extend(requests)
            elif candidates.caller(requests[0]) == caller:
                target.own.extend(requests)
            else:
                target.unsettled.extend(requests)
        targets.append(target._replace(usage=as_recorded(usage, target.own + target.unsettled)))
    return targets


def owners_of(
    chains: Chains, targets: Sequence[Target], budget: Budget, given: Sequence[Request] = ()
) -> Owners:
    """Over every reading. Empty if there is no split. `given` goes towards each target first."""
    names = [name for name in FIGURES if all(getattr(e.usage, name) is not None for e in targets)]
    if set(names) <= {"requests"}:
        return {}  # A number of requests alone is too easily met.
    positions = [FIGURES.index(name) for name in names]
    requests = [each for chain in chains for each in chain]
    takers = _takers(requests, targets)
    found: defaultdict[Hashable, set[Caller]] = defaultdict(set)
    for reading in readings_of([*given, *requests]):
        budget.spend(len(given) + len(requests))
        has, *sums = (_vector(each, reading, positions) for each in (given, *chains))
        items = [
            Item(vector, frozenset.intersection(*[takers[each] for each in chain]))
            for chain, vector in zip(chains, sums, strict=True)
        ]
        wanted = [tuple(map(sub, (e.usage[at] for at in positions), has)) for e in targets]
        owners = owners_over_all_splits(items, wanted, budget)
        for chain, own in zip(chains, owners or (), strict=False):
            callers = {NOBODY if at is None else targets[at].caller for at in own}
            # Records with equal counts can change places, whichever chains they are in.
            for each in chain:
                found[each.counts, takers[each]] |= callers
    return {each: found[each.counts, takers[each]] for each in requests} if found else {}


def _takers(requests: list[Request], targets: Sequence[Target]) -> dict[Request, frozenset[int]]:
    """For each record, the positions of the targets that it may go towards."""
    pools = [{*each.own, *each.unsettled} for each in targets]
    return {r: frozenset([at for at, pool in enumerate(pools) if r in pool]) for r in requests}


def _vector(requests: Sequence[Request], reading: Reading, positions: list[int]) -> Vector:
    usages = [recorded_usage(each, reading) for each in requests]
    usage = usages[0] if len(usages) == 1 else total_of(usages)
    return tuple([usage[at] or 0 for at in positions])
