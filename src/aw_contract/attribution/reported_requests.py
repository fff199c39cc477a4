"""Narrows candidates by the requests that the engine reports, one by one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from aw_contract.attribution.candidates import Candidates
from aw_contract.attribution.readings import agrees, as_usage
from aw_contract.evidence.engines.facts import ReportedRequest, Usage, as_recorded
from aw_contract.evidence.engines.model_names import may_have_served
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.request import Request

EQUAL_COUNTS = "they have the same model and counts as other requests"
_NO_NAME = "the engine gives no name for the agent that made them"
_KEY_FIELDS = ("prompt_tokens", "output_tokens", "cache_read_tokens")


class Match(NamedTuple):
    """Reported requests, and the records that any one of them may be."""

    reported: list[ReportedRequest]
    records: list[Request]
    is_exclusive: bool
    """No other reported request may be one of these records."""


def narrow_by_requests(
    candidates: Candidates, matches: Iterable[Match], evidence: EvidenceName
) -> None:
    for reported, records, is_exclusive in matches:
        # With more records than requests, one is a request that the engine did not report.
        if is_exclusive and len(records) <= len(reported):
            candidates.keep_only(records, {each.caller for each in reported}, evidence)
        if not (unsettled := [each for each in records if candidates.is_open(each)]):
            continue
        # A record whose caller is known accounts for one of that caller's requests.
        known = Counter(filter(None, map(candidates.caller, records)))
        left = Counter(each.caller for each in reported) - known
        if is_exclusive and len(unsettled) <= left.total():
            candidates.keep_only(unsettled, left, evidence)
        is_one_to_one = len(reported) == len(records) == 1
        candidates.note_obstacle(unsettled, _NO_NAME if is_one_to_one else EQUAL_COUNTS)


def find_matches(reported: Sequence[ReportedRequest], requests: Sequence[Request]) -> list[Match]:
    """By the id where the engine has one, and by the model and every count that it gives."""
    if not reported:
        return []
    alike: defaultdict[Hashable, list[ReportedRequest]] = defaultdict(list)
    for each in reported:
        alike[each.request_ids, each.model, each.usage].append(each)
    index = _Index(requests)
    by_records: defaultdict[frozenset[Request], list[ReportedRequest]] = defaultdict(list)
    for same in alike.values():
        by_records[index.find(same[0])] += same
    claims = Counter(each for records in by_records for each in records)
    return [
        Match(own, list(records), all(claims[each] == 1 for each in records))
        for records, own in by_records.items()
    ]


class _Index:
    """Finds the records that may be a reported request, without looking at each."""

    def __init__(self, requests: Sequence[Request]) -> None:
        self._requests = requests
        self._tables: dict[tuple[str, ...], defaultdict[Hashable, list[Request]]] = {}

    def find(self, reported: ReportedRequest) -> frozenset[Request]:
        usage, ids = reported.usage, reported.request_ids
        if len(ids) == 1:
            found = self._table(("id",)).get(min(ids), [])
        else:
            names = tuple(name for name in _KEY_FIELDS if getattr(usage, name) is not None)
            forms = [usage, usage.without_reasoning()] if usage.reasoning_tokens else [usage]
            found = [e for form in forms for e in self._table(names).get(_key(form, names), ())]
        return frozenset(each for each in found if _may_be(reported, each))

    def _table(self, names: tuple[str, ...]) -> dict[Hashable, list[Request]]:
        if names not in self._tables:
            table = self._tables[names] = defaultdict[Hashable, list[Request]](list)
            for each in self._requests:
                keys = {each.id} if "id" in names else {_key(e, names) for e in _usages(each)}
                for key in keys:
                    table[key].append(each)
        return self._tables[names]


def _key(usage: Usage, names: tuple[str, ...]) -> Hashable:
    return tuple([getattr(usage, name) for name in names])


def _usages(record: Request) -> tuple[Usage, Usage]:
    return as_usage(record.counts, True), as_usage(record.counts, False)


def _may_be(reported: ReportedRequest, record: Request) -> bool:
    usage = as_recorded(reported.usage, [record])
    return (
        (not reported.request_ids or record.id in reported.request_ids)
        and any(agrees(usage, each) for each in _usages(record))
        and may_have_served(reported.model, record)
    )
