"""Makes one request of two copies. The result is the same whichever was read first."""

from __future__ import annotations

from operator import attrgetter

from aw_contract.contract.findings import FindingLog
from aw_contract.requests.labels import merge_labels
from aw_contract.requests.request import AGENT, Origin, Request

_FIELDS = (
    *("model", "provider", "endpoint", "running_total"),
    *("duration_ms", "fallback_price", "requested_model", "prompt_tokens"),
)
_fields_of = attrgetter(*_FIELDS)


def merge(known: Request, copy: Request, log: FindingLog) -> None:
    """Give `known` all that `copy` says, except for its phase."""
    if known.identity != copy.identity:
        if known.identity.time is None and copy.timestamp is not None:
            known.timestamp = copy.timestamp
        known.identity = known.identity.filled_from(copy.identity)
    if known.label is not copy.label:
        known.label, is_conflict = merge_labels(known.label, copy.label)
        if is_conflict:
            message = f"a copy of this request in {known.file} names another caller"
            log.add("label-conflict", copy.file, copy.line, "", message)
    if known.aic != copy.aic:
        _merge_credits(known, copy, log)
    if _fields_of(known) != _fields_of(copy):
        for name in _FIELDS:
            if _says_better(copy, known, name):
                setattr(known, name, getattr(copy, name))
    if copy.origin > known.origin:
        known.origin = copy.origin
    known.is_named_in_session |= copy.is_named_in_session


def merge_within_run(known: Request, copy: Request, log: FindingLog) -> None:
    if known.phase != copy.phase:
        known.phase = max(known, copy, key=_claim_to_phase).phase
        message = (
            f"a copy of this request in {known.file} is in another phase;"
            f" it counts once, as {known.phase}"
        )
        log.add("copies-agree", copy.file, copy.line, "", message)
    known.is_in_session |= copy.is_in_session
    merge(known, copy, log)


def _says_better(one: Request, other: Request, name: str) -> bool:
    """The proxy's own log outranks a session. Of two equal sources, the higher figure is safer."""
    mine, theirs = getattr(one, name), getattr(other, name)
    return mine is not None and (theirs is None or (one.origin, mine) > (other.origin, theirs))


def _merge_credits(known: Request, copy: Request, log: FindingLog) -> None:
    if (known.origin is Origin.REPRICED) != (copy.origin is Origin.REPRICED):
        known.aic = max(known, copy, key=attrgetter("origin")).aic
        return
    used, unused = (copy, known) if _says_better(copy, known, "aic") else (known, copy)
    if unused.aic is not None:
        message = f"the credits differ from those in {used.file}, which were used"
        log.add("copies-agree", unused.file, unused.line, "", message)
    known.aic = used.aic


def _claim_to_phase(request: Request) -> tuple[bool, bool, str]:
    """The session outranks a file's place. And agent is only what a place says by default."""
    return request.is_in_session, request.phase != AGENT, request.phase
