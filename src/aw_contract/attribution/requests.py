"""Reads a request out of a record or an event. Lenient: only a mistyped count loses the line."""

from __future__ import annotations

from sys import intern
from typing import Any

from aw_contract.artifacts.kinds import Kind, likely_kind
from aw_contract.attribution.figures import LARGEST_FIGURE, as_count, as_credits, as_object
from aw_contract.attribution.labels import Reading, read_label
from aw_contract.attribution.ledger import Request
from aw_contract.contract import Contract
from aw_contract.findings import FindingLog
from aw_contract.projection.record import Json, copy_fields, is_raw_record, projection_of
from aw_contract.times import epoch_ms

_RECORD_COUNTS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
_USAGE_COUNTS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


class RequestReader:
    """Reads one file's requests. Gives None, with a finding, for a line that is none."""

    def __init__(self, file: str, contract: Contract, log: FindingLog, is_session: bool) -> None:
        self._is_session = is_session
        self._file, self._contract, self._log = file, contract, log
        self._labels: dict[tuple[Any, ...], Reading] = {}

    def from_record(self, record: Json, number: int) -> Request | None:
        get = record.get
        if likely_kind(record) is not Kind.TOKEN_USAGE:
            message = "the line is not a token-usage record, so it is not counted"
            self._log.add("record-required", self._file, number, "", message)
            return None
        if "ai_credits_this_response" not in record or "request_id" not in record:
            payload = copy_fields(record, projection_of(self._contract))
            return self.from_payload(payload, get("timestamp"), number, is_raw_record(record))
        return self._request(
            number,
            (get("request_id"), get("timestamp"), *map(get, _RECORD_COUNTS)),
            (True, get("purpose"), get("agent_name"), get("caller_source")),
            record,
            get("ai_credits_this_response"),
            get("ai_credits_total"),
        )

    def from_payload(
        self, data: Json, timestamp: Any, number: int, is_raw: bool = False
    ) -> Request | None:
        get = data.get
        return self._request(
            number,
            (get("requestId"), timestamp, *map(as_object(get("usage")).get, _USAGE_COUNTS)),
            (is_raw, get("purpose"), get("agentName"), get("callerSource")),
            data,
            get("aic"),
            get("totalAic"),
        )

    def _request(
        self,
        number: int,
        identity: tuple[Any, ...],
        caller: tuple[Any, ...],
        fields: Json,
        aic: Any,
        total: Any,
    ) -> Request | None:
        request_id, time, a, b, c, d = identity
        is_usual = (
            type(request_id) is type(time) is str
            and type(a) is type(b) is type(c) is type(d) is int
            and 0 <= a | b | c | d <= LARGEST_FIGURE
            and request_id
        )
        if not is_usual and not (identity := _tidied(identity)):
            rule = "record-field" if caller[0] else "event-payload"
            message = (
                "a token count is not a whole number of at least 0, so the line is not counted"
            )
            self._log.add(rule, self._file, number, "", message)
            return None
        try:
            label, problems = self._labels[caller]
        except KeyError:
            label, problems = self._labels[caller] = read_label(self._contract, *caller)
        except TypeError:
            label, problems = read_label(self._contract, *caller)
        for problem in problems:
            pointer = problem.pointer if caller[0] else f"/data{problem.pointer}"
            message = f"{problem.message}; the request counts, without that label"
            self._log.add(
                problem.rule or "caller-combination", self._file, number, pointer, message
            )
        model, provider = fields.get("model"), fields.get("provider")
        request_id, timestamp, a, b, c, d = identity
        return Request(
            (request_id, epoch_ms(timestamp) or timestamp, a, b, c, d),
            timestamp,
            label,
            intern(model) if type(model) is str and model else None,
            intern(provider) if type(provider) is str else None,
            as_credits(aic),
            as_credits(total),
            self._file,
            number,
            self._is_session and label.agent_type == "subagent",
        )


def _tidied(identity: tuple[Any, ...]) -> tuple[Any, ...]:
    """The identity with None for what is absent or unusable; empty if a count is mistyped."""
    request_id, time, *counts = identity
    if any(count is not None and as_count(count) is None for count in counts):
        return ()
    return (
        request_id if type(request_id) is str and request_id else None,
        time if type(time) in (str, int, float) else None,
        *map(as_count, counts),
    )


def take_total_as_own(request: Request) -> None:
    """gh-aw's own evals record has one call's credits where the proxy's has a running total."""
    if request.aic is None:
        request.aic = request.running_total
    request.running_total = None
