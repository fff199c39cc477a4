"""A stand-in for gh-aw's collector, which merges a run's logs into `usage/aw_session.jsonl`.

It follows gh-aw's session specification for the events that bear on usage, and leaves out most
others. There is a module for each engine. None imports the package under test.
"""

from datetime import datetime
from itertools import accumulate

from tests.engines.collector.events import event, renamed

_SESSION = "usage/aw_session.jsonl"
TOKEN_LOG = "sandbox/firewall/logs/api-proxy-logs/token-usage.jsonl"

_INFO = {
    "engineId": "engine_id",
    "workflow": "workflow_name",
    "repository": "repository",
    "runId": "run_id",
    "runAttempt": "run_attempt",
}
_RECORD = {
    "provider": "provider",
    "model": "model",
    "path": "path",
    "requestId": "request_id",
    "status": "status",
    "aic": "ai_credits_this_response",
    "totalAic": "ai_credits_total",
    "durationMs": "duration_ms",
}
_COUNTS = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheReadInputTokens": "cache_read_tokens",
    "cacheCreationInputTokens": "cache_write_tokens",
}


def collect(info, engine_log, engine_events, records):
    """The session of a run whose records have no caller fields. `engine_log` is a path."""
    sources = {
        ("workflow", "runtime/aw_info.json"): [
            event("workflow.info", renamed(info, _INFO), timestamp=info["created_at"])
        ],
        ("agent", engine_log): engine_events,
        ("firewall", TOKEN_LOG): [*map(_token_usage, records)],
    }
    keyed = [
        (key, _placed(each, component, "agent", path, index))
        for (component, path), events in sources.items()
        for index, (key, each) in enumerate(zip(_sort_keys(events), events, strict=True))
    ]
    merged = [each for _, each in sorted(keyed, key=lambda pair: pair[0])]
    summary = {
        "sources": [
            {"component": component, "phase": "agent", "path": path, "events": len(events)}
            for (component, path), events in sources.items()
        ],
        "warnings": 0,
        "untimedEvents": sum("timestamp" not in each for each in merged),
        "absentComponents": ["mcp", "safe_output", "experiment", "grader", "eval"],
    }
    own = ("collector", "conclusion", _SESSION)
    return [
        _placed(event("session.format", {"version": 1}), *own, index=0),
        *merged,
        _placed(event("session.collection", summary), *own, index=1),
    ]


def _token_usage(record):
    data = renamed(record, _RECORD) | {"usage": renamed(record, _COUNTS)}
    return event("firewall.token_usage", data, timestamp=record["timestamp"])


def _sort_keys(events):
    """The latest time so far in the source, so that it keeps its order. With no times, last."""
    times = [*map(_epoch_ms, events)]
    first = next(filter(None, times), float("inf"))
    return accumulate((time or first for time in times), max)


def _epoch_ms(event):
    return "timestamp" in event and round(
        datetime.fromisoformat(event["timestamp"]).timestamp() * 1000
    )


def _placed(event, component, phase, path, index):
    provenance = {"component": component, "phase": phase, "path": path, "index": index}
    if time := _epoch_ms(event):
        provenance["timestampMs"] = time
    return event | {"provenance": provenance}
