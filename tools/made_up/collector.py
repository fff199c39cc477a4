"""Merges a made-up run's logs into a unified session, as gh-aw's collector does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from tools.made_up import logs
from tools.made_up.logs import Json
from tools.made_up.plans import Call, Plan

PROXY_LOGS = "sandbox/firewall/logs/api-proxy-logs"
_SESSION = "usage/aw_session.jsonl"
_PAYLOAD_KEYS = {
    "provider": "provider",
    "model": "model",
    "path": "path",
    "requestId": "request_id",
    "status": "status",
    "aic": "ai_credits_this_response",
    "totalAic": "ai_credits_total",
    "durationMs": "duration_ms",
}
_USAGE_KEYS = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheReadInputTokens": "cache_read_tokens",
    "cacheCreationInputTokens": "cache_write_tokens",
}


class _Source(NamedTuple):
    component: str
    phase: str
    path: str
    events: Sequence[Json]


def events_path(plan: Plan) -> str:
    return f"sandbox/agent/logs/copilot-session-state/{logs.session_id(plan)}/events.jsonl"


def unified_session(plan: Plan) -> list[Json]:
    sources = list(_sources(plan))
    events = [event for source in sources for event in _with_provenance(source)]
    events.sort(key=lambda event: event["provenance"].get("timestampMs", float("inf")))
    collection = {
        "sources": [source._asdict() | {"events": len(source.events)} for source in sources],
        "warnings": 0,
        "untimedEvents": sum("timestamp" not in event for event in events),
        "absentComponents": ["mcp", "safe_output", "experiment", "grader", "eval"],
    }
    own = [_event("session.format", {"version": 1}), _event("session.collection", collection)]
    header, closing = _with_provenance(_Source("collector", "conclusion", _SESSION, own))
    return [header, *events, closing]


def _sources(plan: Plan) -> Iterator[_Source]:
    info = {"engineId": "copilot", "cliVersion": "v1.0.1", "workflow": plan.workflow}
    info |= {"repository": plan.repository, "runAttempt": str(plan.attempt)}
    named = _event("workflow.info", {**info, "runId": plan.run_id}, logs.iso(plan.started_ms))
    yield _Source("workflow", "agent", "runtime/aw_info.json", [named])
    prompt = _event("prompt.user", {"content": "Sort the new issue."})
    yield _Source("prompt", "activation", "aw-prompts/user.txt", [prompt])
    yield _Source("agent", "agent", events_path(plan), list(logs.copilot_events(plan)))
    yield from _proxy_sources("agent", PROXY_LOGS, plan.agent_calls)
    if plan.detection_calls:
        yield from _proxy_sources(
            "detection", f"threat-detection/{PROXY_LOGS}", plan.detection_calls
        )
    result = [_event("execution.result", {})]
    yield _Source("execution", "agent", "agent_execution.json", result)
    yield _Source("execution", "detection", "threat-detection/execution.json", result)
    results = {"activation": "success", "agent": plan.outcome, "detection": "success"}
    jobs = ({"jobId": job, "result": result} for job, result in results.items())
    yield _Source(
        "workflow", "conclusion", _SESSION, [_event("workflow.job_result", j) for j in jobs]
    )


def _proxy_sources(phase: str, folder: str, calls: Sequence[Call]) -> Iterator[_Source]:
    spans = [_firewall_event(line, line["timestamp"]) for line in logs.span_log(calls)]
    tracked = [_firewall_event(line, line["ts"]) for line in logs.tracker_log(calls)]
    yield _Source("firewall", phase, f"{folder}/otel.jsonl", spans)
    yield _Source("firewall", phase, f"{folder}/token-tracker-audit.jsonl", tracked)
    requests = list(map(_usage_event, logs.token_log(calls)))
    yield _Source("firewall", phase, f"{folder}/token-usage.jsonl", requests)


def _firewall_event(line: Json, timestamp: str | int) -> Json:
    kept = {"event": "event", "status": "status", "requestId": "rid"}
    return _event("firewall.event", {k: line[v] for k, v in kept.items() if v in line}, timestamp)


def _usage_event(record: Json) -> Json:
    data = {name: record[key] for name, key in _PAYLOAD_KEYS.items()}
    data["usage"] = {name: record[key] for name, key in _USAGE_KEYS.items()}
    return _event("firewall.token_usage", data, record["timestamp"])


def _event(kind: str, data: Json, timestamp: str | int | None = None) -> Json:
    return {"type": kind, **({"timestamp": timestamp} if timestamp else {}), "data": data}


def _with_provenance(source: _Source) -> Iterable[Json]:
    for index, event in enumerate(source.events):
        origin: Json = {"component": source.component, "phase": source.phase, "path": source.path}
        origin["index"] = index
        if time := event.get("timestamp"):
            is_text = isinstance(time, str)
            origin["timestampMs"] = (
                round(datetime.fromisoformat(time).timestamp() * 1000) if is_text else time
            )
        yield event | {"provenance": origin}
