"""Each witness gives a lower bound on a phase. A bound that its records do not meet is a loss."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from math import fsum, inf
from operator import or_
from typing import NamedTuple

from aw_contract.artifacts.kinds import Role
from aw_contract.evidence.engines.facts import as_recorded
from aw_contract.evidence.facts import Evidence, PhaseEvidence
from aw_contract.evidence.proxy import Answer, ProxyLog
from aw_contract.requests.answers import unrecorded_answers
from aw_contract.requests.figures import UNKNOWN
from aw_contract.requests.ledger import Copy
from aw_contract.requests.remedies import Remedy
from aw_contract.requests.request import AGENT, Request, figures_of
from aw_contract.sentences import counted, counted_with_verb, listed

# gh-aw can round its sum of credits to three decimals.
_SUMMARY_ROUNDING = 0.001
_FIGURE_NAMES = {
    "requests": "requests",
    "input_tokens": "input tokens",
    "output_tokens": "output tokens",
    "cache_read_tokens": "cache reads",
    "cache_write_tokens": "cache writes",
    "aic": "credits",
}
_LOG_NAMES = {Role.TRACKER: "tracker", Role.SPANS: "log of spans", Role.REFUSALS: "log of refusals"}


class Loss(NamedTuple):
    """A sign that a phase's records are not all of its spend."""

    what: str
    remedy: Remedy
    followed_by: frozenset[Request] | None = None
    """The requests that may come right after the lost ones. None if any may."""


class PhaseFacts(NamedTuple):
    """One phase, with all that speaks of it."""

    name: str
    requests: list[Request]
    rises: dict[Request, float]
    """What the unpriced ones cost by the running total, if no request was lost."""
    copies: list[Copy]
    proxy_logs: list[ProxyLog]
    phase: PhaseEvidence
    run: Evidence


def _answers(facts: PhaseFacts) -> Iterator[Loss]:
    number, answers = unrecorded_answers(facts.proxy_logs, facts.requests)
    if number:
        what = f"{counted_with_verb(number, 'request', 'was', 'were')} answered but not recorded"
        after = _right_after(answers, facts.requests) if len(answers) == number else None
        yield Loss(what, Remedy.FIND_ELSEWHERE, after)


def _right_after(answers: Iterable[Answer], requests: Sequence[Request]) -> frozenset[Request]:
    """The requests that ended while one of these was open, and the next to end after each."""
    timed = sorted((each for each in requests if each.epoch_ms), key=lambda e: e.epoch_ms or 0)
    times, after = [each.epoch_ms or 0 for each in timed], set(requests).difference(timed)
    for answer in answers:
        first = bisect_left(times, answer.began_ms or 0)
        after.update(timed[first : bisect_right(times, answer.ended_ms or inf) + 1])
    return frozenset(after)


def _cut_proxy_logs(facts: PhaseFacts) -> Iterator[Loss]:
    """Only a whole copy with as many lines makes up for a cut one."""
    for role, name in _LOG_NAMES.items():
        logs = [log for log in facts.proxy_logs if log.role is role]
        whole = max((log.lines for log in logs if not log.lost), default=0)
        if any(log.lost and log.lines + log.lost > whole for log in logs):
            yield Loss(f"the proxy's {name} is cut or damaged", Remedy.DOWNLOAD_AGAIN)


def _summaries(facts: PhaseFacts) -> Iterator[Loss]:
    summaries = sorted(set(facts.phase.summaries), key=lambda each: each.file)
    if not summaries:
        return
    if all(each.figures is None for each in summaries):
        yield Loss(f"{summaries[0].file} cannot be read", Remedy.DOWNLOAD_AGAIN)
    costs = [facts.rises.get(e, inf) if e.aic is None else e.aic for e in facts.requests]
    recorded = figures_of(facts.requests)._replace(aic=fsum(costs) + _SUMMARY_ROUNDING)
    for file, figures in summaries:
        more = [
            name
            for key, name in _FIGURE_NAMES.items()
            if (getattr(figures or UNKNOWN, key) or 0) > (getattr(recorded, key) or 0)
        ]
        if more:
            what = f"{file} counts more {listed(more, most=6)} than the records"
            yield Loss(what, Remedy.FIND_ELSEWHERE)
            return


def _usage_reports(facts: PhaseFacts) -> Iterator[Loss]:
    """These are priced by the engine or by gh-aw, so they show only that there was spend."""
    if facts.phase.reports_usage and not facts.requests:
        yield Loss("gh-aw reports that it used a model", Remedy.FIND_ELSEWHERE)


def _engine(facts: PhaseFacts) -> Iterator[Loss]:
    if facts.name != AGENT:
        return
    totals = facts.run.engine.run_totals
    if not any(each.requests or each.output_tokens for each in totals):
        return
    own = [request for request in facts.requests if request.is_agents]
    totals = tuple(as_recorded(each, own) for each in totals)
    output = sum([request.identity.counts.output_tokens or 0 for request in own])
    for noun, bound, recorded in (
        ("request", max(each.requests or 0 for each in totals), len(own)),
        ("output token", max(each.output_tokens or 0 for each in totals), output),
    ):
        if bound > recorded:
            what = f"the engine counts {counted(bound, noun)}, and the proxy recorded {recorded:,}"
            yield Loss(what, Remedy.FIND_ELSEWHERE)
            return


def _enclaves(facts: PhaseFacts) -> Iterator[Loss]:
    if facts.phase.has_enclave_call:
        what = "enclave_run_agent ran an agent behind another proxy, whose log is not kept"
        yield Loss(what, Remedy.ASK_PROVIDER, frozenset())


def _damaged_copies(facts: PhaseFacts) -> Iterator[Loss]:
    """What a file has lost, unless a copy of the same requests makes up for it."""
    copies = facts.copies
    damaged = [copy for copy in copies if copy.lost or copy.is_cut]
    held = {copy: set(copy.requests) for copy in copies} if damaged else {}
    sessions = {each.file for each in facts.run.sessions}
    lost, cut = 0, set()
    for copy in damaged:
        own = held[copy]
        others = [each for each in copies if not (own and own.isdisjoint(held[each]))]
        lost = max(lost, copy.lost - len(reduce(or_, (held[each] for each in others)) - own))
        if copy.is_cut and not any(e.is_whole and len(held[e]) >= len(own) for e in others):
            cut.add("the session" if copy.file in sessions else "a file")
    if lost:
        after = frozenset(e for c in damaged for at in c.gaps for e in c.requests[at : at + 1])
        what = f"{counted(lost, 'line')} of its token log cannot be read or went missing"
        is_placed = not any(copy.uncollected for copy in damaged)
        yield Loss(what, Remedy.DOWNLOAD_AGAIN, after if is_placed else None)
    for file in sorted(cut):
        yield Loss(f"{file} that could hold its requests is cut or damaged", Remedy.DOWNLOAD_AGAIN)


def _unread_files(facts: PhaseFacts) -> Iterator[Loss]:
    if number := facts.phase.unread_files:
        files = counted(number, "file")
        yield Loss(f"{files} that may hold requests cannot be read", Remedy.MEND_SKIPPED)


def _unfetched(facts: PhaseFacts) -> Iterator[Loss]:
    for what, is_expired in facts.phase.unfetched:
        yield Loss(what, Remedy.ASK_PROVIDER if is_expired else Remedy.COLLECT_AGAIN)


WITNESSES: tuple[Callable[[PhaseFacts], Iterator[Loss]], ...] = (
    _answers,
    _cut_proxy_logs,
    _summaries,
    _usage_reports,
    _engine,
    _enclaves,
    _damaged_copies,
    _unread_files,
    _unfetched,
)
