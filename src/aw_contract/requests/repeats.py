"""Finds the requests that several runs hold, so that each counts once."""

from __future__ import annotations

import marshal
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from aw_contract.requests.request import Identity, Request

_NO_ID = 0
_NO_TIME = 0.0
_BUCKETS = 64

Keepers = dict[int, int]
"""For a run's requests that count elsewhere, by position: the position of the run that has them."""


class Fingerprints(NamedTuple):
    """A run's requests in 16 bytes each, so that a year of runs fits in memory."""

    digests: array[int]
    """Of the id and the counts."""
    times: array[float]


def fingerprints_of(requests: Iterable[Request]) -> Fingerprints:
    identities = [request.identity for request in requests]
    digests = array("Q", b"".join(map(_digest, identities)))
    return Fingerprints(digests, array("d", [each.time or _NO_TIME for each in identities]))


def _digest(identity: Identity) -> bytes:
    if not identity.id:
        return _NO_ID.to_bytes(8)
    # This version of the format writes equal values as equal bytes, however they are shared.
    return blake2b(marshal.dumps((identity.id, *identity.counts), 2), digest_size=8).digest()


def find_repeats(runs: Sequence[Fingerprints]) -> dict[int, Keepers]:
    """The first run to hold a request keeps it. Lines without an id are never the same request."""
    repeated = _repeated(chain.from_iterable(run.digests for run in runs)) - {_NO_ID}
    holders: dict[int, dict[float, int]] = {digest: {} for digest in repeated}
    repeats: dict[int, Keepers] = {}
    for number, run in enumerate(runs):
        if repeated.isdisjoint(run.digests):
            continue
        for position, (digest, time) in enumerate(zip(run.digests, run.times, strict=True)):
            if digest in repeated and (keeper := _keeper(holders[digest], time, number)) != number:
                repeats.setdefault(number, {})[position] = keeper
    return repeats


def _repeated(digests: Iterable[int]) -> set[int]:
    """One set of them all would take ten times their memory, so a bucket is searched at a time."""
    buckets = [array("Q") for _ in range(_BUCKETS)]
    for digest in digests:
        buckets[digest % _BUCKETS].append(digest)
    with_repeats = (bucket for bucket in buckets if len(set(bucket)) < len(bucket))
    return {
        digest for bucket in with_repeats for digest, count in Counter(bucket).items() if count > 1
    }


def _keeper(holders: dict[float, int], time: float, run: int) -> int:
    """A copy that lacks the time agrees with one that has it."""
    if time == _NO_TIME and holders:
        return next(iter(holders.values()))
    if time not in holders:
        holders[time] = holders.pop(_NO_TIME, run)
    return holders[time]
