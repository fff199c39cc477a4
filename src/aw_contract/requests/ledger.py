"""One row for each request of a run, however many files hold a copy of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from aw_contract.contract.findings import FindingLog
from aw_contract.requests.labels import merge_labels
from aw_contract.requests.request import AGENT, Identity, Request


@dataclass(slots=True, eq=False)
class Copy:
    """What one file holds of one phase."""

    file: str
    stated_phase: str
    requests: list[Request] = field(default_factory=list)
    """One for each line that gave a request."""
    lost: int = 0
    """How many of its lines were, or may have been, a request that cannot be read."""
    is_cut: bool = False
    """Nobody can count what it lacks."""
    has_just_lost: bool = False

    @property
    def phase(self) -> str:
        """Another copy may have shown that the file's place is misleading."""
        return self.requests[0].phase if self.requests else self.stated_phase

    @property
    def is_whole(self) -> bool:
        return bool(self.requests) and not (self.lost or self.is_cut)

    def identities(self) -> Counter[Identity]:
        """A line that is repeated counts once. Only requests with no id can count more often."""
        return Counter(each.identity for each in set(self.requests))

    def lose_line(self) -> None:
        self.lost += 1
        self.has_just_lost = True


class Ledger:
    """Takes in every line that is a request, and merges the copies."""

    def __init__(self, log: FindingLog) -> None:
        self.copies: list[Copy] = []
        self._log = log
        self._requests: dict[Hashable, Request] = {}
        self._untimed: list[Hashable] = []
        self._occurrences: Counter[tuple[Copy, Identity]] = Counter()

    def new_copy(self, file: str, phase: str) -> Copy:
        self.copies.append(Copy(file, phase))
        return self.copies[-1]

    def add(self, request: Request, copy: Copy, may_be_repriced: bool = False) -> None:
        """`may_be_repriced` says that gh-aw, and not the proxy, may have set its credits."""
        identity = request.identity
        key: Hashable = identity
        if identity.id is None:
            # Equal lines in one file are separate requests. With no time either, so little is
            # known that only the phase keeps strangers apart.
            self._occurrences[copy, identity] += 1
            key = identity, self._occurrences[copy, identity], identity.time or request.phase
        request.follows_lost_line, copy.has_just_lost = copy.has_just_lost, False
        known = self._requests.setdefault(key, request)
        copy.requests.append(known)
        if known is not request:
            self._merge(known, request, may_be_repriced)
            return
        if identity.time is None:
            self._untimed.append(key)
        if may_be_repriced and request.aic is not None:
            message = "these credits have no running total, so gh-aw may have computed them"
            self._log.add("credits-recorded", request.file, request.line, "", message)

    def by_phase(self) -> dict[str, list[Request]]:
        """The requests, once every line has been added."""
        if self._untimed:
            self._merge_untimed()
        phases: defaultdict[str, list[Request]] = defaultdict(list)
        for request in self._requests.values():
            phases[request.phase].append(request)
        self._requests.clear()
        for requests in phases.values():
            self._report_shared_ids(requests)
        return dict(phases)

    def _merge_untimed(self) -> None:
        timed: defaultdict[Identity, list[Request]] = defaultdict(list)
        for request in self._requests.values():
            if request.identity.time is not None:
                timed[request.identity.without_time].append(request)
        for key in self._untimed:
            untimed = self._requests[key]
            candidates = timed.get(untimed.identity, [])
            if untimed.id is None:
                candidates = [each for each in candidates if each.file != untimed.file]
            if candidates:
                del self._requests[key]
                known = candidates[0]
                # If it could be a copy of several, what it says is about none of them.
                if len(candidates) == 1:
                    self._merge(known, untimed, may_be_repriced=False)
                if untimed.id is None:
                    timed[untimed.identity].remove(known)
                untimed.identity, untimed.phase = known.identity, known.phase

    def _merge(self, known: Request, copy: Request, may_be_repriced: bool) -> None:
        if known.phase != copy.phase:
            known.phase = max(known, copy, key=_claim_to_phase).phase
            self._report(
                "copies-agree",
                copy,
                f"a copy of this request in {known.file} is in another phase;"
                f" it counts once, as {known.phase}",
            )
        if known.label is not copy.label:
            known.label, is_conflict = merge_labels(known.label, copy.label)
            if is_conflict:
                message = f"a copy of this request in {known.file} names another caller"
                self._report("label-conflict", copy, message)
        if known.aic != copy.aic and copy.aic is not None and not may_be_repriced:
            if known.aic is None:
                known.aic = copy.aic
            else:
                message = f"the credits differ from those in {known.file}, which were used"
                self._report("copies-agree", copy, message)
        known.is_in_session |= copy.is_in_session
        known.is_named_in_session |= copy.is_named_in_session
        known.model = known.model or copy.model
        known.provider = known.provider or copy.provider
        known.requested_model = known.requested_model or copy.requested_model
        known.endpoint = known.endpoint or copy.endpoint
        if known.running_total is None:
            known.running_total = copy.running_total
        if known.duration_ms is None:
            known.duration_ms = copy.duration_ms
        if known.fallback_price is None:
            known.fallback_price = copy.fallback_price

    def _report_shared_ids(self, requests: list[Request]) -> None:
        seen: set[str | None] = set()
        for request in requests:
            request_id = request.identity.id
            if request_id in seen and request_id is not None:
                message = "a different request has the same id; both are counted"
                self._report("request-id-repeated", request, message)
            seen.add(request_id)

    def _report(self, rule: str, request: Request, message: str) -> None:
        self._log.add(rule, request.file, request.line, "", message)


def _claim_to_phase(request: Request) -> tuple[bool, bool]:
    """The session outranks a file's place. And agent is only what a place says by default."""
    return request.is_in_session, request.phase != AGENT
