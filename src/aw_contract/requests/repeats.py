"""Finds the requests that several runs hold, so that each counts once."""

from __future__ import annotations

import struct
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

from aw_contract.requests.matching import NO_COUNTS, Identity, Matcher
from aw_contract.requests.request import Request

_BUCKETS = 64
_PRIME = 1_000_003


class Fingerprints(NamedTuple):
    """A run's identities in 20 bytes each, so that a year of runs fits in memory. 0 is unknown."""

    id_digests: array[int]
    times: array[int]
    count_digests: array[int]

    def to_bytes(self) -> bytes:
        """The same on every machine, since a history keeps them."""
        return struct.pack(_layout(len(self.times)), *chain.from_iterable(self))

    @staticmethod
    def from_bytes(data: bytes) -> Fingerprints:
        count = len(data) // struct.calcsize(_layout(1))
        values = struct.unpack(_layout(count), data)
        ids, times, counts = (values[at * count : (at + 1) * count] for at in range(3))
        return Fingerprints(array("I", ids), array("q", times), array("q", counts))


def _layout(count: int) -> str:
    return f"<{count}I{count}q{count}q"


def fingerprints_of(requests: Iterable[Request]) -> Fingerprints:
    ids = [each.identity for each in requests if each.identity.id]
    return Fingerprints(
        array("I", [crc32(str(each.id).encode(errors="surrogatepass")) for each in ids]),
        array("q", [each.time or 0 for each in ids]),
        array("q", [0 if None in each.counts else _digest(*each.counts) for each in ids]),
    )


def _digest(given: Any, output: Any, read: Any, written: Any) -> int:
    """Unlike `hash`, it is the same in every version of Python."""
    mixed: int = ((given * _PRIME + output) * _PRIME + read) * _PRIME + written
    return 1 + mixed % (2**61 - 1)


def overlapping(
    runs: Sequence[Fingerprints], known: Iterable[tuple[int, int]] = ()
) -> list[list[int]]:
    """The runs' positions, in sets that may share requests or are `known` to belong together."""
    sets = [[number] for number in range(len(runs))]
    for one, other in chain(known, _links(runs)):
        if sets[one] is not sets[other]:
            smaller, larger = sorted((sets[one], sets[other]), key=len)
            larger += smaller
            for number in smaller:
                sets[number] = larger
    return [sorted(each) for number, each in enumerate(sets) if each[0] == number]


def _links(runs: Sequence[Fingerprints]) -> Iterator[tuple[int, int]]:
    repeated = _repeated(chain.from_iterable(run.id_digests for run in runs))
    matcher, first_run = Matcher[int](needs_id=True), dict[Identity, int]()
    for number, run in enumerate(runs):
        if repeated.isdisjoint(run.id_digests):
            continue
        for digest, time, counts in zip(*run, strict=True):
            if digest in repeated:
                digests = NO_COUNTS._replace(input_tokens=counts or None)
                identity = Identity(str(digest), time or None, digests)
                if identity in first_run:
                    yield number, first_run[identity]
                else:
                    yield from ((number, other) for other in matcher.find(identity))
                    matcher.add(identity, first_run.setdefault(identity, number))


def _repeated(digests: Iterable[int]) -> set[int]:
    """One set of them all would take ten times their memory, so a bucket is searched at a time."""
    buckets = [array("I") for _ in range(_BUCKETS)]
    for digest in digests:
        buckets[digest % _BUCKETS].append(digest)
    with_repeats = (bucket for bucket in buckets if len(set(bucket)) < len(bucket))
    return {
        digest for bucket in with_repeats for digest, count in Counter(bucket).items() if count > 1
    }


def find_originals(runs: Iterable[Iterable[Request]]) -> dict[Request, Request]:
    """For each request that an earlier run holds too, that run's copy of it."""
    matcher, originals = Matcher[Request](needs_id=True), dict[Request, Request]()
    fullest: dict[Request, Identity] = {}
    for requests in runs:
        paired, new = set[Request](), []
        for request in requests:
            for other in matcher.find(request.identity):
                # One line that lacks its time is no copy of two requests with different times.
                if other not in paired and request.identity.agrees_with(fullest[other]):
                    originals[request] = other
                    paired.add(other)
                    fullest[other] = fullest[other].filled_from(request.identity)
                    break
            else:
                new.append(request)
        for request in new:
            matcher.add(request.identity, request)
            fullest[request] = request.identity
    return originals
