"""Deals the proxy's records out so that each agent's totals, as its engine gives them, are met."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from aw_contract.attribution.methods.claims import Claim, Obstacle, Outcome, Remark
from aw_contract.attribution.methods.counts import (
    CACHE_INSIDE_INPUT,
    RECORD_CONVENTIONS,
    Convention,
)
from aw_contract.attribution.methods.lineage import Chains, ways_to_chain
from aw_contract.attribution.methods.splits import Budget, GaveUp, Vector, owners_over_all_splits
from aw_contract.caller import Caller
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import Request

STEPS = 1_000_000
"""The bound on one run's search over records, and again on its search over chains."""
NO_SPLIT = "no split of the records meets the engine's totals for each agent"
_GAVE_UP = "the search for a split that meets the engine's totals for each agent gave up"


class Totals(NamedTuple):
    """What an engine says that one agent used. None is a figure that cannot be relied on."""

    requests: int | None = None
    prompt_tokens: int | None = None
    """Input, with the cache."""
    output_tokens: int | None = None
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None


Wanted = Mapping[Caller | None, Totals]
"""By caller. None stands for the agents that have no name."""
_Candidates = dict[Request, set[Caller | None]]


def totals_by_caller(parts: Iterable[tuple[Caller | None, Totals]]) -> dict[Caller | None, Totals]:
    grouped: defaultdict[Caller | None, list[Totals]] = defaultdict(list)
    for caller, totals in parts:
        grouped[caller].append(totals)
    return {
        caller: Totals._make(
            None if None in each else sum(each) for each in zip(*every, strict=True)
        )
        for caller, every in grouped.items()
    }


class Splitter:
    """One run's searches, which share its bound."""

    def __init__(self) -> None:
        self._for_records, self._for_chains = Budget(STEPS), Budget(STEPS)

    def split(self, wanted: Wanted, requests: Sequence[Request]) -> list[Outcome]:
        """A record is a caller's only if every split says so. Labelled records stay as they are."""
        unlabelled = [each for each in requests if each.label.is_open]
        if not (wanted and unlabelled):
            return []
        if any(None in each.counts for each in requests):
            return [Obstacle("a record lacks a token count, so no sum can be checked", unlabelled)]
        try:
            found = _candidates(
                [[each] for each in unlabelled], wanted, requests, self._for_records
            )
            return _outcomes(found, "engine-totals") if found else [Obstacle(NO_SPLIT, unlabelled)]
        except GaveUp:
            return self._split_chains(wanted, requests, unlabelled)

    def _split_chains(
        self, wanted: Wanted, requests: Sequence[Request], unlabelled: list[Request]
    ) -> list[Outcome]:
        for chains in ways_to_chain(unlabelled):
            with suppress(GaveUp):
                if found := _candidates(chains, wanted, requests, self._for_chains):
                    return _outcomes(found, "cache-lineage")
        return [Remark("engine-totals", _GAVE_UP), Obstacle(_GAVE_UP, unlabelled)]


def wanted_by(
    caller: Caller | None,
    totals: Totals,
    requests: Sequence[Request],
    pool: Sequence[Request],
    budget: Budget,
) -> list[Request]:
    """The records of the pool that can make up what the caller's labelled records lack."""
    found = _candidates([[each] for each in pool], {caller: totals}, requests, budget)
    return [request for request, callers in found.items() if caller in callers]


def _candidates(
    chains: Chains, wanted: Wanted, requests: Sequence[Request], budget: Budget
) -> _Candidates:
    """Who can get each record, however its input is read. Empty if there is no split."""
    known = [
        at for at in range(len(Totals._fields)) if all(t[at] is not None for t in wanted.values())
    ]
    if known in ([], [0]):
        return {}  # A number of requests alone is too easily met.
    by_counts: defaultdict[Counts, set[Caller | None]] = defaultdict(set)
    for convention in _conventions(requests):
        targets = _targets(wanted, requests, convention, known)
        items = [_vector(chain, convention, known) for chain in chains]
        owners = owners_over_all_splits(items, [*targets.values()], budget) if targets else None
        callers = [*targets]
        for chain, each in zip(chains, owners or (), strict=False):
            # Records with equal counts can change places, whichever chains they are in.
            for request in chain:
                by_counts[request.counts] |= {None if at is None else callers[at] for at in each}
    return {r: by_counts[r.counts] for chain in chains for r in chain} if by_counts else {}


def _conventions(requests: Sequence[Request]) -> Sequence[Convention]:
    """Those that the records allow, if they make a difference."""
    counts = [each.counts for each in requests]
    if not any(each.cache_read_tokens or each.cache_write_tokens for each in counts):
        return [CACHE_INSIDE_INPUT]
    fits_inside = all((each.cache_read_tokens or 0) <= (each.input_tokens or 0) for each in counts)
    return [each for each in RECORD_CONVENTIONS if fits_inside or not each.input_includes_cache]


def _targets(
    wanted: Wanted, requests: Sequence[Request], convention: Convention, known: list[int]
) -> dict[Caller | None, Vector]:
    """What each caller lacks beyond its labelled records."""
    targets = {}
    for caller, totals in wanted.items():
        has = _vector([r for r in requests if r.label.caller == caller], convention, known)
        lacks = tuple((totals[at] or 0) - value for at, value in zip(known, has, strict=True))
        # Totals that fall short of the labelled records leave some out, so they show nothing more.
        if any(lacks) and min(lacks) >= 0:
            targets[caller] = lacks
    return targets


def _vector(requests: Sequence[Request], convention: Convention, known: list[int]) -> Vector:
    counts = [each.counts for each in requests]
    totals = Totals(
        len(counts),
        sum(map(convention.prompt_tokens, counts)),
        sum(each.output_tokens or 0 for each in counts),
        sum(each.cache_read_tokens or 0 for each in counts),
        sum(each.cache_write_tokens or 0 for each in counts),
    )
    return tuple(totals[at] or 0 for at in known)


def _outcomes(found: _Candidates, evidence: EvidenceName) -> list[Outcome]:
    claims = [
        Claim(request, caller, evidence)
        for request, (caller, *others) in found.items()
        if caller and not others
    ]
    shared = [request for request, callers in found.items() if len(callers) > 1]
    nobodys = [request for request, callers in found.items() if callers == {None}]
    return [
        *claims,
        Obstacle("more than one split of the records meets the engine's totals", shared),
        Obstacle("they are in no named agent's totals", nobodys),
    ]
