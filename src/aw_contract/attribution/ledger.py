"""One row for each request of a phase, however many files hold a copy of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from aw_contract.attribution.figures import (
    CREDIT_TOLERANCE,
    Figures,
    rounded,
    sum_credits,
    sum_known,
)
from aw_contract.attribution.labels import Label, merge_labels
from aw_contract.findings import FindingLog

Counts = tuple[int | None, int | None, int | None, int | None]
Identity = tuple[Any, ...]
"""What copies of a request share: its id, its time and its four token counts.

The time is in epoch milliseconds if it parses, so that its spelling makes no difference.
"""


@dataclass(slots=True)
class Request:
    identity: Identity
    timestamp: str | float | None
    label: Label
    model: str | None
    provider: str | None
    aic: float | None
    running_total: float | None
    file: str
    line: int
    is_named_in_session: bool = False
    follows_lost_line: bool = False

    @property
    def id(self) -> str | None:
        return self.identity[0]  # type: ignore[no-any-return]

    @property
    def epoch_ms(self) -> float | None:
        return None if isinstance(time := self.identity[1], str) else time

    @property
    def counts(self) -> Counts:
        return self.identity[2:]


def figures_of(requests: Sequence[Request]) -> Figures:
    # A column at a time, since a long log has no room for a second copy of its rows.
    counts = [sum_known([each.identity[at] for each in requests]) for at in (2, 3, 4, 5)]
    credits = sum_credits([each.aic for each in requests])
    return Figures._make((len(requests) or None, *counts, credits))


def in_time_order(requests: Iterable[Request]) -> list[Request]:
    """Undated requests come last."""
    return sorted(requests, key=lambda request: request.epoch_ms or float("inf"))


@dataclass
class PhaseLedger:
    """A phase that ran, and its requests."""

    requests: dict[Identity, Request] = field(default_factory=dict)
    lines_seen: Counter[str] = field(default_factory=Counter)
    """For each file, how many of its lines gave a request."""
    lines_lost: Counter[str] = field(default_factory=Counter)
    """For each file, how many of its lines were a request that cannot be read."""
    is_cut_short: bool = False
    """A file broke off, so nobody can count what is missing."""
    has_whole_log: bool = False
    _unnamed: Counter[tuple[str, Identity]] = field(default_factory=Counter)
    _just_lost: str | None = None

    def lose(self, file: str) -> None:
        self.lines_lost[file] += 1
        self._just_lost = file

    def add(self, request: Request, log: FindingLog, may_be_repriced: bool = False) -> None:
        self.lines_seen[request.file] += 1
        if self._just_lost:
            request.follows_lost_line, self._just_lost = self._just_lost == request.file, None
        key = request.identity
        if key[0] is None:
            # Without an id, equal lines in one file are separate requests.
            self._unnamed[request.file, key] += 1
            key = (*key, self._unnamed[request.file, key])
        first = self.requests.setdefault(key, request)
        if first is request:
            if may_be_repriced and request.aic is not None:
                message = "these credits have no running total, so gh-aw may have computed them"
                log.add("credits-recorded", request.file, request.line, "", message)
            return
        first.is_named_in_session |= request.is_named_in_session
        if first.label is not request.label:
            first.label, is_conflict = merge_labels(first.label, request.label)
            if is_conflict:
                message = f"a copy of this request in {first.file} names another caller"
                log.add("label-conflict", request.file, request.line, "", message)
        if first.aic != request.aic and request.aic is not None and not may_be_repriced:
            if first.aic is None:
                first.aic = request.aic
            else:
                message = f"the credits differ from those in {first.file}, which were used"
                log.add("copies-agree", request.file, request.line, "", message)
        if first.running_total is None:
            first.running_total = request.running_total
        first.model = first.model or request.model
        first.provider = first.provider or request.provider

    @property
    def has_lost_requests(self) -> bool:
        """Whether a line was unreadable and no other copy makes up for it."""
        return (self.is_cut_short and not self.has_whole_log) or any(
            self.lines_seen[file] + lost > len(self.requests)
            for file, lost in self.lines_lost.items()
        )


def settle(ledger: PhaseLedger, log: FindingLog) -> list[Request]:
    """The phase's requests, each with its credits if they were recorded at all."""
    requests = list(ledger.requests.values())
    if any(request.aic is None for request in requests):
        requests = in_time_order(requests)
        _credit_from_running_total(requests, ledger.has_lost_requests, log)
    if len({request.identity[0] for request in requests}) < len(requests):
        _report_shared_ids(requests, log)
    return requests


def _credit_from_running_total(requests: list[Request], has_gaps: bool, log: FindingLog) -> None:
    running = 0.0
    for request in requests:
        total = request.running_total
        # After a gap, the rise includes what another request cost.
        is_own_rise = not (has_gaps and request.follows_lost_line)
        if request.aic is None and total is not None and is_own_rise:
            has_restarted = total < running - CREDIT_TOLERANCE
            request.aic = total if has_restarted else max(0.0, rounded(total - running))
        if request.aic is None:
            message = "the request has no recorded credits; its tokens count, its cost is unknown"
            log.add("credits-recorded", request.file, request.line, "", message)
        running = total if total is not None else running + (request.aic or 0)


def missing_credits(requests: list[Request], log: FindingLog) -> float:
    """By how much the running total exceeds the sum, which it does when records are missing."""
    if not requests:
        return 0
    highest = max(requests, key=lambda request: request.running_total or 0)
    gap = (highest.running_total or 0) - sum(each.aic or 0 for each in requests)
    if gap <= CREDIT_TOLERANCE * (len(requests) + 1):
        return 0
    message = f"the running total is {gap:.6f} credits above the sum of the requests here"
    log.add("running-total", highest.file, highest.line, "", message)
    return gap


def _report_shared_ids(requests: list[Request], log: FindingLog) -> None:
    seen: set[str | None] = set()
    for request in requests:
        if request.id is not None and request.id in seen:
            message = "a different request has the same id; both are counted"
            log.add("request-id-repeated", request.file, request.line, "", message)
        seen.add(request.id)
