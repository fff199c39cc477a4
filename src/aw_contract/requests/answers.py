"""Which of the answers that the proxy saw have no record, and may have cost something."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from aw_contract.artifacts.kinds import Role
from aw_contract.evidence.proxy import Answer, ProxyLog
from aw_contract.requests.request import Request

# Listing models, reading one's entry, and counting a prompt's tokens. Any other path may be paid.
_FREE_PATH = re.compile(
    r"(?:/models(?:/session|/[\w.-]*[0-9][\w.-]*)?"
    r"|/messages/count_tokens|/responses/input_tokens|:countTokens)/?\Z"
)
_LONGEST_MODEL_LIST_MS = 250


class Unrecorded(NamedTuple):
    """The paid answers that have no record."""

    number: int
    answers: list[Answer]
    """Those that have an id. The session's copies of spans can only be counted."""


def logs_by_phase(
    logs: Sequence[ProxyLog], requests: Mapping[str, list[Request]]
) -> defaultdict[str, list[ProxyLog]]:
    """A log's place can mislead, so it goes to the phase whose records it names."""
    by_phase = defaultdict[str, list[ProxyLog]](list)
    if not logs:
        return by_phase
    ids = {phase: {each.identity.id for each in own} - {None} for phase, own in requests.items()}
    for log in logs:
        named = {answer.id for answer in log.answers}
        holders = (e for e in (log.phase, *sorted(ids)) if not named.isdisjoint(ids.get(e, ())))
        by_phase[next(holders, log.phase)].append(log)
    return by_phase


def unrecorded_answers(logs: Sequence[ProxyLog], requests: Sequence[Request]) -> Unrecorded:
    if not logs:
        return Unrecorded(0, [])
    recorded = Counter([each.identity.id for each in requests])
    paid: list[Answer] = []
    free = 0
    if beyond_records := _beyond_records(logs, recorded):
        first_began = min(_beginnings(logs, requests), default=-inf if requests else inf)
        for request_id, answers in beyond_records.items():
            own = [each for each in answers if not _is_free(each, first_began)]
            free += len(answers) - len(own)
            paid += own if len(own) > recorded[request_id] else ()
    by_id = (Counter(each.id for each in paid) - recorded).total() - recorded[None]
    spans = max((len(log.answers) for log in logs if log.role is Role.SPANS), default=0)
    return Unrecorded(max(0, by_id, spans - free - len(requests)), paid)


def _beyond_records(
    logs: Sequence[ProxyLog], recorded: Counter[str | None]
) -> dict[str | None, list[Answer]]:
    """For each id that was answered more often than recorded, what all the logs say of those."""
    merged: dict[str | None, list[Answer]] = {}
    for log in logs:
        counts = Counter([answer.id for answer in log.answers if answer.id])
        merged |= {key: [] for key, count in counts.items() if count > recorded[key]}
    for log in logs if merged else ():
        seen = Counter[str | None]()
        for answer in (each for each in log.answers if each.id in merged):
            known, at = merged[answer.id], seen[answer.id]
            known[at : at + 1] = [_together(known[at], answer) if at < len(known) else answer]
            seen[answer.id] += 1
    return merged


def _together(one: Answer, other: Answer) -> Answer:
    return replace(one, **{e: getattr(one, e) or getattr(other, e) for e in Answer.__slots__})


def _beginnings(logs: Iterable[ProxyLog], requests: Sequence[Request]) -> Iterator[float]:
    recorded = {each.id for each in requests}
    yield from (e.epoch_ms - (e.duration_ms or 0) for e in requests if e.epoch_ms)
    yield from (e.began_ms for log in logs for e in log.answers if e.began_ms and e.id in recorded)


def _is_free(answer: Answer, first_paid_began_ms: float) -> bool:
    if answer.is_idle or answer.is_paid:
        return answer.is_idle
    if answer.path:
        return bool(_FREE_PATH.search(answer.path.partition("?")[0]))
    # With no path, it is taken for a list of models if it was quick and came before any request.
    began, ended = answer.began_ms, answer.ended_ms
    if began is None or ended is None:
        return False
    return ended - began <= _LONGEST_MODEL_LIST_MS and ended <= first_paid_began_ms
