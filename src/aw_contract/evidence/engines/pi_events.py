"""The `pi.subagent_*` events, in which older sessions describe Pi's sub-agents."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from aw_contract.evidence.engines.evidence import Agent, Attempt, EngineEvidence, counts_in
from aw_contract.requests.matching import Counts
from aw_contract.times import epoch_ms
from aw_contract.values import Json, as_object, as_text

_COUNT_KEYS = ("input", "output", "cacheRead", "cacheWrite")


class ToldRequest(NamedTuple):
    """A request that one of these events tells of."""

    agent: Agent
    model: str | None
    counts: Counts
    reply_id: str | None = None
    time: float | None = None


class OlderPiEvents:
    """Reads one file's events of this form."""

    def __init__(self, evidence: EngineEvidence) -> None:
        self._evidence = evidence
        self._dispatches: Counter[str | None] = Counter()

    def read(self, kind: str, event: Json, attempt: Attempt) -> ToldRequest | None:
        data = as_object(event.get("data"))
        name = as_text(data.get("agent")) or as_text(data.get("agentName"))
        self._dispatches[name] += kind == "pi.subagent_dispatch"
        # Without an id, an event belongs to the latest invocation of that name.
        key = as_text(data.get("invocationId")) or as_text(event.get("agentId"))
        key = key or f"name:{name}:{self._dispatches[name]}"
        self._evidence.shows_delegation = True
        agent = self._evidence.subagents.setdefault((attempt, key), Agent())
        agent.definition = agent.definition or name
        agent.is_started = True
        agent.requested_model = agent.requested_model or as_text(data.get("requestedModel"))
        agent.resolved_model = agent.resolved_model or as_text(data.get("resolvedModel"))
        agent.models.update(filter(None, [agent.requested_model, agent.resolved_model]))
        if kind == "pi.subagent_result":
            agent.outcome = "failed" if _has_failed(data) else "completed"
        return _request(agent, as_object(data.get("event")))


def _has_failed(result: Json) -> bool:
    outcome = as_text(result.get("outcome")) or ""
    has_error = any(result.get(key) for key in ("error", "errorMessage"))
    return outcome == "failed" or outcome.startswith("SUBAGENT_") or has_error


def _request(agent: Agent, inner: Json) -> ToldRequest | None:
    message = as_object(inner.get("message"))
    is_reply = inner.get("type", "message_end") == "message_end"
    counts = counts_in(as_object(message.get("usage")), _COUNT_KEYS)
    if not (is_reply and message.get("role", "assistant") == "assistant" and any(counts)):
        return None
    asked, served = as_text(message.get("model")), as_text(message.get("responseModel"))
    agent.models.update(filter(None, [asked, served]))
    reply_id, time = as_text(message.get("responseId")), epoch_ms(message.get("timestamp"))
    return ToldRequest(agent, served or asked, counts, reply_id, time)
