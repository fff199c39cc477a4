"""Reads a request out of a record or an event. Lenient: only a mistyped count loses the line."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from sys import intern
from typing import Any, NamedTuple

from aw_contract.artifacts.kinds import Kind, likely_kind
from aw_contract.contract import Contract
from aw_contract.contract.explaining import Problem
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.spellings import (
    RequestKeys,
    has_usual_keys,
    in_session_spelling,
    is_raw_record,
    request_keys,
)
from aw_contract.requests.labels import Label, read_label
from aw_contract.requests.matching import Counts, Identity, identity_of
from aw_contract.requests.request import EVALS, Origin, Request
from aw_contract.times import request_ms
from aw_contract.values import LARGEST_FIGURE, Json, as_credits, as_object


class _Route(NamedTuple):
    """What many requests have in common: who called which model, and where."""

    label: Label
    problems: tuple[Problem, ...]
    model: str | None
    provider: str | None
    endpoint: str | None


_TIME_TYPES = (str, int, float)
# Each copy of a request has the same time.
_cached_time = lru_cache(maxsize=1024)(request_ms)
# These run for every line, and are twice as quick as the classes' own constructors.
_new_counts = partial(tuple.__new__, Counts)
_new_identity = partial(tuple.__new__, Identity)


class RequestReader:
    """Reads one file's requests. Gives None, with a finding, for a line that is none."""

    def __init__(self, file: str, contract: Contract, log: FindingLog, is_session: bool) -> None:
        self._is_session = is_session
        self._file, self._contract, self._log = file, contract, log
        self._origin = Origin.SESSION if is_session else Origin.TOKEN_LOG
        self._route = _routes_under(contract)
        self._in_record, self._in_payload = request_keys()

    def from_record(self, record: Json, number: int, phase: str) -> Request | None:
        if record.get("event") != "token_usage" and likely_kind(record) is not Kind.TOKEN_USAGE:
            message = "the line is not a token-usage record, so it is not counted"
            self._log.add("record-required", self._file, number, "", message)
            return None
        time, keys = record.get("timestamp"), self._in_record
        if has_usual_keys(record, record, keys):
            request = self._read(record, record, keys, time, number, phase, is_raw=True)
        else:
            request = self._read_respelt(record, time, number, phase, is_raw_record(record))
        if request and type(is_fallback := record.get("ai_credits_fallback_pricing_used")) is bool:
            request.fallback_price = is_fallback
        return _with_fallback(request, record) if "model_fallback" in record else request

    def from_payload(self, data: Json, timestamp: Any, number: int, phase: str) -> Request | None:
        usage, keys = as_object(data.get("usage")), self._in_payload
        if has_usual_keys(data, usage, keys):
            request = self._read(data, usage, keys, timestamp, number, phase, is_raw=False)
        else:
            request = self._read_respelt(data, timestamp, number, phase, is_raw=False)
        return _with_fallback(request, data) if "model_fallback" in data else request

    def _read_respelt(
        self, fields: Json, timestamp: Any, number: int, phase: str, is_raw: bool
    ) -> Request | None:
        data = in_session_spelling(fields)
        usage = as_object(data.get("usage"))
        return self._read(data, usage, self._in_payload, timestamp, number, phase, is_raw)

    def _read(
        self,
        fields: Json,
        usage: Json,
        names: RequestKeys,
        timestamp: Any,
        number: int,
        phase: str,
        is_raw: bool,
    ) -> Request | None:
        get = fields.get
        identity = _identity(get(names.id), timestamp, _new_counts(map(usage.get, names.counts)))
        if identity is None:
            message = (
                "a token count is not a whole number of at least 0, so the line is not counted"
            )
            rule = "record-field" if is_raw else "event-payload"
            self._log.add(rule, self._file, number, "", message)
            return None
        stated = (
            is_raw,
            get("purpose"),
            get(names.agent_name),
            get(names.caller_source),
            get("model"),
            get("provider"),
            get("path"),
        )
        try:
            route = self._route(*stated)
        except TypeError:  # A list or an object cannot be a cache's key.
            route = _route(self._contract, *stated)
        label, problems, model, provider, endpoint = route
        if problems:
            self._report_illegal_label(problems, number, is_raw)
        aic, total = as_credits(get(names.aic)), as_credits(get(names.running_total))
        if phase == EVALS and identity.id is None:
            # gh-aw's own record has one call's credits where the proxy's has a running total.
            aic, total = total if aic is None else aic, None
        timestamp = timestamp if type(timestamp) in _TIME_TYPES else None
        duration_ms, is_in_session = as_credits(get(names.duration_ms)), self._is_session
        is_named_in_session = is_in_session and label.agent_type == "subagent"
        # By position, since keywords would take twice as long.
        return Request(
            identity,
            timestamp,
            label,
            model,
            provider,
            aic,
            total,
            endpoint,
            duration_ms,
            phase,
            self._file,
            number,
            self._origin,
            is_in_session,
            is_named_in_session,
        )

    def _report_illegal_label(self, problems: Iterable[Problem], number: int, is_raw: bool) -> None:
        for problem in problems:
            pointer = problem.pointer if is_raw else f"/data{problem.pointer}"
            message = f"{problem.message}; the request counts, without that label"
            rule = problem.rule or "caller-combination"
            self._log.add(rule, self._file, number, pointer, message)


def _with_fallback(request: Request | None, fields: Json) -> Request | None:
    if request:
        request.requested_model = _shared(
            as_object(fields["model_fallback"]).get("requested_model")
        )
    return request


@cache
def _routes_under(contract: Contract) -> Callable[..., _Route]:
    """`_route`, remembered from one file to the next, without hashing the contract each time."""
    return lru_cache(maxsize=1024)(partial(_route, contract))


def _route(
    contract: Contract,
    is_raw: bool,
    purpose: Any,
    name: Any,
    source: Any,
    model: Any,
    provider: Any,
    path: Any,
) -> _Route:
    label, problems = read_label(contract, is_raw, purpose, name, source)
    return _Route(label, problems, _shared(model), _shared(provider), _shared(path))


def _identity(request_id: Any, timestamp: Any, counts: Any) -> Identity | None:
    """None if a count is mistyped."""
    a, b, c, d = counts
    if (
        type(request_id) is type(timestamp) is str
        and type(a) is type(b) is type(c) is type(d) is int
        and 0 <= a | b | c | d <= LARGEST_FIGURE
        and request_id
    ):
        return _new_identity((request_id, _cached_time(timestamp), counts))
    identity = identity_of(request_id, timestamp, counts)
    return identity if identity.counts.count(None) == counts.count(None) else None


def _shared(text: Any) -> str | None:
    """A long log names the same few models many times."""
    return intern(text) if type(text) is str and text else None
