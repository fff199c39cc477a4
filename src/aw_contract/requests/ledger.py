"""One row for each request of a run, however many files hold a copy of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import islice

from aw_contract.contract.findings import FindingLog
from aw_contract.requests.matching import Identity, Matcher
from aw_contract.requests.merging import merge_within_run
from aw_contract.requests.request import Origin, Request


@dataclass(slots=True, eq=False)
class Copy:
    """What one file holds of one phase."""

    file: str
    stated_phase: str
    requests: list[Request] = field(default_factory=list)
    """One for each line that gave a request."""
    gaps: list[int] = field(default_factory=list)
    """For each line that cannot be read, how many requests came before it."""
    uncollected: int = 0
    """How many lines the collector lost, at places that it does not give."""
    is_cut: bool = False
    """Nobody can count what it lacks."""

    @property
    def phase(self) -> str:
        """Another copy may have shown that the file's place is misleading."""
        return self.requests[0].phase if self.requests else self.stated_phase

    @property
    def lost(self) -> int:
        """How many of its lines were, or may have been, a request."""
        return len(self.gaps) + self.uncollected

    @property
    def is_whole(self) -> bool:
        return bool(self.requests) and not (self.lost or self.is_cut)

    def lose_line(self) -> None:
        self.gaps.append(len(self.requests))


class Ledger:
    """Takes in every line that is a request, and merges the copies."""

    def __init__(self, log: FindingLog) -> None:
        self.copies: list[Copy] = []
        self._log = log
        self._requests: dict[Hashable, Request] = {}
        self._occurrences: Counter[tuple[Copy, Identity]] = Counter()

    def new_copy(self, file: str, phase: str) -> Copy:
        self.copies.append(Copy(file, phase))
        return self.copies[-1]

    def add(self, request: Request, copy: Copy) -> None:
        """Lines with equal identities are merged at once, which keeps a long run small."""
        identity = request.identity
        key: Hashable = identity
        if identity.id is None:
            # Equal lines in one file are separate requests.
            self._occurrences[copy, identity] += 1
            key = identity, self._occurrences[copy, identity], identity.time or request.phase
        known = self._requests.setdefault(key, request)
        copy.requests.append(known)
        if known is not request:
            merge_within_run(known, request, self._log)

    def add_copy(self, copy: Copy) -> Copy:
        """Take in what another ledger has read, which is left as it is."""
        own = replace(copy, requests=[])
        self.copies.append(own)
        for request in copy.requests:
            self.add(replace(request), own)
        return own

    def by_phase(self) -> dict[str, list[Request]]:
        """The requests, once every line has been added."""
        requests = list(self._requests.values())
        self._requests.clear()
        if not all(each.identity.is_complete for each in requests):
            originals = self._merge_incomplete(requests)
            requests = [each for each in requests if each not in originals]
            for copy in self.copies:
                copy.requests = [originals.get(each, each) for each in copy.requests]
        phases: defaultdict[str, list[Request]] = defaultdict(list)
        for request in requests:
            phases[request.phase].append(request)
        for each in phases.values():
            self._report_doubts(each)
        return dict(phases)

    def _merge_incomplete(self, requests: list[Request]) -> dict[Request, Request]:
        """For each line that lacks something, the fuller line that it is a copy of, if any."""
        files: defaultdict[Request, set[str]] = defaultdict(set)
        for copy in self.copies:
            for request in copy.requests:
                files[request].add(copy.file)
        matcher = Matcher[Request](needs_id=False)
        for request in requests:
            if request.identity.is_complete:
                matcher.add(request.identity, request)
        originals, incomplete = {}, (each for each in requests if not each.identity.is_complete)
        for line in sorted(incomplete, key=_fullest_first):
            found = (
                each
                for each in matcher.find(line.identity)
                if _may_be_one(line, each, files[line].isdisjoint(files[each]))
            )
            if not (candidates := list(islice(found, 2))):
                matcher.add(line.identity, line)
                continue
            originals[line] = known = candidates[0]
            files[known] |= files[line]
            # If it could be a copy of several, what it says is about none of them.
            if len(candidates) == 1:
                merge_within_run(known, line, self._log)
        return originals

    def _report_doubts(self, requests: list[Request]) -> None:
        seen: set[str | None] = set()
        for request in requests:
            request_id = request.identity.id
            if request_id in seen and request_id is not None:
                message = "a different request has the same id; both are counted"
                self._report("request-id-repeated", request, message)
            seen.add(request_id)
            if request.identity.time is None:
                message = (
                    "the request has no time that can be read, so it belongs to no day;"
                    " a time needs its zone, as in 2026-11-30T12:00:00Z"
                )
                rule = "event-envelope" if request.origin < Origin.TOKEN_LOG else "record-field"
                self._log.add(rule, request.file, request.line, "/timestamp", message)
            if request.origin is Origin.REPRICED and request.aic is not None:
                message = "these credits have no running total, so gh-aw may have computed them"
                self._report("credits-recorded", request, message)

    def _report(self, rule: str, request: Request, message: str) -> None:
        self._log.add(rule, request.file, request.line, "", message)


def _fullest_first(request: Request) -> tuple[bool, bool, int, str]:
    """Ties go by the values, so that the order of reading decides nothing."""
    request_id, time, counts = request.identity
    return request_id is None, time is None, counts.count(None), repr(request.identity)


def _may_be_one(line: Request, known: Request, are_in_other_files: bool) -> bool:
    # A merge may have given `known` more than the matcher has.
    if not line.identity.agrees_with(known.identity):
        return False
    if line.id and known.id:
        return True
    # With no time either, so little is known that only the phase keeps requests apart.
    is_dated = line.epoch_ms is not None and known.epoch_ms is not None
    return are_in_other_files and (is_dated or line.phase == known.phase)
