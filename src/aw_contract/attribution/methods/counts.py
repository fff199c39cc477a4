"""Joins an engine's requests with the proxy's records by model and token counts.

Engines and the proxy disagree on whether input includes the cache, and a record does not say. So
the join compares whole prompts, and allows a record to be read in either way.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aw_contract.attribution.methods.claims import EQUAL_COUNTS, Claim, Obstacle, Outcome, caller_of
from aw_contract.evidence.engines.evidence import EngineRequest
from aw_contract.evidence.engines.model_names import may_be_same_model
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import Request


class Convention(NamedTuple):
    """How an engine counts."""

    input_includes_cache: bool
    has_final_output: bool = True

    def prompt_tokens(self, counts: Counts) -> int:
        cached = (counts.cache_read_tokens or 0) + (counts.cache_write_tokens or 0)
        return (counts.input_tokens or 0) + (0 if self.input_includes_cache else cached)


CACHE_INSIDE_INPUT, CACHE_BESIDE_INPUT = RECORD_CONVENTIONS = (Convention(True), Convention(False))


class Matched(NamedTuple):
    """Engine requests and records that may be each other, and can be no others."""

    told: list[EngineRequest]
    records: list[Request]


class _Shape(NamedTuple):
    model: str | None
    counts: Counts


def match_by_counts(
    told: Iterable[EngineRequest], records: Iterable[Request], convention: Convention
) -> Iterator[Matched]:
    """The connected components of "may be the same request", for those with an engine request."""
    told_by_shape: defaultdict[_Shape, list[EngineRequest]] = defaultdict(list)
    records_by_shape: defaultdict[_Shape, list[Request]] = defaultdict(list)
    for each in told:
        told_by_shape[_Shape(each.model, each.counts)].append(each)
    for record in records:
        records_by_shape[_Shape(record.model, record.counts)].append(record)
    candidates = _candidates(told_by_shape, records_by_shape, convention)
    claimants: defaultdict[_Shape, list[_Shape]] = defaultdict(list)
    for shape, fitting in candidates.items():
        for record_shape in fitting:
            claimants[record_shape].append(shape)
    while candidates:
        shapes, matched = [next(iter(candidates))], Matched([], [])
        for shape in shapes:
            matched.told.extend(told_by_shape.pop(shape, ()))
            for record_shape in candidates.pop(shape, ()):
                matched.records.extend(records_by_shape.pop(record_shape, ()))
                shapes += claimants.pop(record_shape, ())
        yield matched


def _candidates(
    told: Iterable[_Shape], records: Iterable[_Shape], convention: Convention
) -> dict[_Shape, list[_Shape]]:
    def key(counts: Counts, reading: Convention) -> tuple[int | None, ...]:
        output = counts.output_tokens if convention.has_final_output else None
        return reading.prompt_tokens(counts), counts.cache_read_tokens, output

    index: defaultdict[tuple[int | None, ...], list[_Shape]] = defaultdict(list)
    for record in records:
        for each in {key(record.counts, reading) for reading in RECORD_CONVENTIONS}:
            index[each].append(record)
    return {
        shape: [each for each in index.get(key(shape.counts, convention), ()) if _fits(shape, each)]
        for shape in told
    }


def _fits(told: _Shape, record: _Shape) -> bool:
    """On some APIs the proxy sees no cache writes, and on others the engine does not."""
    writes = {told.counts.cache_write_tokens or 0, record.counts.cache_write_tokens or 0} - {0}
    return len(writes) < 2 and may_be_same_model(told.model, record.model)


def claims_by_counts(
    told: Iterable[EngineRequest], records: Iterable[Request], convention: Convention
) -> Iterator[Outcome]:
    """Records are an agent's if every engine request like them is, and none of those is missing."""
    for matched in match_by_counts(told, records, convention):
        callers = Counter(caller_of(each.agent) for each in matched.told)
        claimed = matched.records
        if len(callers) > 1:
            # Those that are labelled account for some of the engine's requests.
            claimed = [each for each in matched.records if each.label.is_open]
            callers -= Counter(e.label.caller for e in matched.records if not e.label.is_open)
        caller = next(iter(callers), None)
        if len(matched.told) == len(matched.records) and callers == {caller: len(claimed)}:
            if caller:
                yield from (Claim(each, caller, "token-counts") for each in claimed)
            else:
                yield Obstacle("the engine gives no name for the agent that made them", claimed)
        else:
            yield Obstacle(EQUAL_COUNTS, claimed)
