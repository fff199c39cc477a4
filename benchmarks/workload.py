"""Writes seeded, made-up runs: a token log, and a session with a tool call for each request."""

from __future__ import annotations

import json
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TextIO

from aw_contract import project
from aw_contract.caller import MAIN, Caller
from aw_contract.contract.session_format import SESSION_PATH, header
from aw_contract.times import epoch_ms

LOG_PATH = "sandbox/firewall/logs/api-proxy-logs/token-usage.jsonl"
_START = datetime(2026, 11, 3, tzinfo=UTC).timestamp()
_CLASSIFIER = {"purpose": "routing_classification", "caller_source": "awf"}
_CALLERS = [MAIN] * 4 + [Caller("subagent", name) for name in ("scout", "editor", "qa/lint")]
_ENDPOINTS = {"gpt-5.6-luna": "/responses", "claude-haiku-4-5-20251001": "/v1/messages?beta=true"}

Json = dict[str, Any]


def records(seed: int, count: int, labelled: bool = True) -> Iterator[Json]:
    rng = random.Random(seed)
    spent = 0
    for number in range(count):
        moment = datetime.fromtimestamp(_START + 2 * number + rng.random(), UTC)
        model, micro_credits = rng.choice(list(_ENDPOINTS)), rng.randrange(10_000, 900_000)
        spent += micro_credits
        label = rng.choice(_CALLERS).record_fields() if labelled else {}
        yield {
            "_schema": "token-usage/v0.28.70",
            "timestamp": f"{moment:%Y-%m-%dT%H:%M:%S}.{moment.microsecond // 1000:03}Z",
            "event": "token_usage",
            "request_id": str(uuid.UUID(bytes=rng.randbytes(16))),
            **(label if number else _CLASSIFIER),
            "provider": "copilot",
            "model": model,
            "path": _ENDPOINTS[model],
            "status": 200,
            "streaming": True,
            "input_tokens": rng.randrange(30_000),
            "output_tokens": rng.randrange(2_000),
            "cache_read_tokens": rng.randrange(20_000),
            "cache_write_tokens": rng.randrange(6_000),
            "duration_ms": rng.randrange(100, 900),
            "response_bytes": rng.randrange(700_000),
            "x_initiator": "agent",
            "ai_credits_this_response": micro_credits / 1e6,
            "ai_credits_total": spent / 1e6,
        }


def write_run(folder: Path, seed: int, count: int, labelled: bool = True) -> None:
    """Without labels, Pi's sub-agent requests take the tool calls' place, to be correlated."""
    with _create(folder / LOG_PATH) as log, _create(folder / SESSION_PATH) as session:
        _write(session, header())
        start = {"type": "session.init", "data": {"sourceEngine": "pi", "sessionId": f"s{seed}"}}
        _write(session, _sourced(start, "agent", "agent-session.jsonl", 0))
        for index, record in enumerate(records(seed, count, labelled)):
            _write(log, record)
            _write(session, _sourced(project(record), "firewall", LOG_PATH, index))
            own = _tool_call(record) if labelled or not index else _child_request(record)
            own["timestamp"] = record["timestamp"]
            _write(session, _sourced(own, "agent", "agent-session.jsonl", index + 1))


def write_log(file: Path, lines: Iterator[Json]) -> None:
    with _create(file) as log:
        for line in lines:
            _write(log, line)


def _tool_call(record: Json) -> Json:
    output = "ok\n" * (record["response_bytes"] % 200)
    data = {"toolCallId": record["request_id"][:8], "toolName": "bash", "success": True}
    return {"type": "tool.execution_complete", "data": data | {"output": output}}


def _child_request(record: Json) -> Json:
    names = ("inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens")
    counts = [value for key, value in record.items() if key.endswith("_tokens")]
    data = {"agentName": "scout", "model": record["model"], **dict(zip(names, counts, strict=True))}
    return {"type": "subagent.request", "agentId": "a1", "data": data}


def _sourced(event: Json, component: str, path: str, index: int) -> Json:
    source = {"component": component, "phase": "agent", "path": path, "index": index}
    time = epoch_ms(event.get("timestamp"))
    return event | {"provenance": source | ({"timestampMs": round(time)} if time else {})}


def _create(file: Path) -> TextIO:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file.open("w", encoding="utf-8")


def _write(output: TextIO, line: Json) -> None:
    output.write(json.dumps(line, separators=(",", ":")) + "\n")
