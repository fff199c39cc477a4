"""The lines that the proxy and Copilot write during a made-up run."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any

from tools.made_up.plans import Call, Plan

Json = dict[str, Any]
ENDPOINT = "/v1/messages"
_DURATION_MS = 1_500


def iso(epoch_ms: int) -> str:
    moment = datetime.fromtimestamp(epoch_ms / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def token_log(calls: Sequence[Call]) -> Iterator[Json]:
    for call, total in zip(calls, accumulate(call.aic for call in calls), strict=True):
        yield {
            "_schema": "token-usage/v0.29.0",
            "timestamp": iso(call.ended_ms),
            "event": "token_usage",
            "request_id": call.id,
            "provider": "copilot",
            "model": call.model,
            "path": ENDPOINT,
            "status": 200,
            "streaming": True,
            "input_tokens": call.input_tokens,
            "output_tokens": call.output_tokens,
            "cache_read_tokens": call.cache_read_tokens,
            "cache_write_tokens": call.cache_write_tokens,
            "duration_ms": _DURATION_MS,
            "ai_credits_this_response": call.aic,
            "ai_credits_total": round(total, 6),
        }


def tracker_log(calls: Sequence[Call]) -> Iterator[Json]:
    for call in calls:
        start = {"ts": call.ended_ms - 900, "event": "TRACK_START", "rid": call.id}
        yield start | {"provider": "copilot", "path": ENDPOINT, "status": 200}
        yield {"ts": call.ended_ms - 1, "event": "TRACK_END", "rid": call.id, "result": "ok"}


def span_log(calls: Sequence[Call]) -> Iterator[Json]:
    for call in calls:
        span = {"timestamp": iso(call.ended_ms + 1), "event": "otel_span", "status": {"code": 1}}
        yield span | {"attributes": {"awf.request_id": call.id}}


def usage_summary(calls: Sequence[Call]) -> Json:
    names = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
    counts = {name: sum(getattr(call, name) for call in calls) for name in names}
    return counts | {"ai_credits": round(sum(call.aic for call in calls), 6)}


def process_log(calls: Sequence[Call]) -> str:
    blocks = (
        f"{iso(call.ended_ms)} [DEBUG] [rust:model_wire] response (Request-ID {call.id}):\ndata:\n"
        + json.dumps(
            {"id": _reply_id(call), "usage": {"completion_tokens": call.output_tokens}}, indent=2
        )
        for call in calls
    )
    return "".join(f"{block}\n" for block in blocks)


def copilot_events(plan: Plan) -> Iterator[Json]:
    calls = plan.agent_calls
    start = {"sessionId": session_id(plan), "model": calls[0].model}
    yield _event("session.start", start, calls[0].ended_ms - 2_000)
    yield _event("session.init", start | {"sourceEngine": "copilot"}, calls[0].ended_ms - 2_000)
    first, last = {c.agent: c for c in reversed(calls)}, {c.agent: c for c in calls}
    for call in calls:
        agent, now = call.agent, call.ended_ms
        named = {"agentName": agent, "toolCallId": f"call-{agent}", "model": call.requested_model}
        if agent != "main" and call is first[agent]:
            yield _event("subagent.started", named, now - _DURATION_MS, agent)
        reply = {"model": call.model, "apiCallId": _reply_id(call)}
        kind = "conversation-agent" if agent == "main" else "conversation-subagent"
        usage = reply | _counts([call]) | {"interactionType": kind}
        yield _event("session.usage_record", {"usage": usage}, now + 3, agent)
        yield _event("assistant.message", reply | {"content": "Working."}, now + 4, agent)
        if agent != "main" and call is last[agent]:
            yield _event("subagent.completed", named, now + 5, agent)
    metrics = {_agent_id(agent) or "main": _metrics(agent, calls) for agent in last}
    yield _event("session.result", {"agentMetrics": metrics}, calls[-1].ended_ms + 100)


def session_id(plan: Plan) -> str:
    return f"session-{plan.run_id}-{plan.attempt}"


def _reply_id(call: Call) -> str:
    return f"msg_{call.id[-12:]}"


def _agent_id(agent: str) -> str | None:
    return None if agent == "main" else f"agent-{agent}"


def _event(kind: str, data: Json, now: int, agent: str = "main") -> Json:
    own = {"agentId": _agent_id(agent)} if agent != "main" else {}
    return {"type": kind, "timestamp": iso(now), **own, "data": data}


def _counts(calls: Sequence[Call]) -> Json:
    """Copilot's input includes the cache."""
    return {
        "inputTokens": sum(call.prompt_tokens for call in calls),
        "outputTokens": sum(call.output_tokens for call in calls),
        "cacheReadTokens": sum(call.cache_read_tokens for call in calls),
        "cacheWriteTokens": sum(call.cache_write_tokens for call in calls),
    }


def _metrics(agent: str, calls: Sequence[Call]) -> Json:
    own = [call for call in calls if call.agent == agent]
    credits = {"totalNanoAiu": round(sum(call.aic for call in own) * 1e9)}
    by_model = {own[0].model: {"requests": {"count": len(own)}, "usage": _counts(own), **credits}}
    return ({} if agent == "main" else {"agentName": agent}) | credits | {"modelMetrics": by_model}
