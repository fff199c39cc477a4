"""The kinds of file in a run, and the names and lines that give each away."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any


class Kind(StrEnum):
    """A kind of artifact. Each value is the name of the schema for one line."""

    TOKEN_USAGE = "token-usage"
    SESSION = "session-event"


KNOWN_NAMES = {
    "token-usage.jsonl": Kind.TOKEN_USAGE,
    "token_usage.jsonl": Kind.TOKEN_USAGE,
    "evals_token_usage.jsonl": Kind.TOKEN_USAGE,
    "aw_session.jsonl": Kind.SESSION,
}


class Role(StrEnum):
    """What a file is for, if it is no artifact."""

    INFO = auto()
    EXECUTION = auto()
    RUN_SUMMARY = auto()
    USAGE_SUMMARY = auto()
    USAGE_REPORTS = auto()
    VERDICT = auto()
    EVAL_ANSWERS = auto()
    OUTPUT = auto()
    TRACKER = auto()
    SPANS = auto()
    REFUSALS = auto()
    TOOL_CALLS = auto()
    STDIO = auto()
    ENGINE_EVENTS = auto()
    COPILOT_LOG = auto()
    CLAUDE_TRANSCRIPT = auto()
    CODEX_ROLLOUT = auto()
    CODEX_USAGE = auto()
    LEDGER = auto()
    """One that we exported."""
    HISTORY = auto()
    """One that `collect` made."""
    SIGN_OF_RUN = auto()
    """It is gh-aw's, and says nothing of spend."""


ENGINE_ROLES = frozenset(
    {
        Role.ENGINE_EVENTS,
        Role.COPILOT_LOG,
        Role.CLAUDE_TRANSCRIPT,
        Role.CODEX_ROLLOUT,
        Role.CODEX_USAGE,
    }
)
"""Files that an engine wrote. They belong to a run, but do not make one."""
CODEX_USAGE_TYPE = "aw-contract.codex_usage"

_ROLES = {
    "aw_info.json": Role.INFO,
    "execution.json": Role.EXECUTION,
    "agent_execution.json": Role.EXECUTION,
    "evals_status.json": Role.EXECUTION,
    "run_summary.json": Role.RUN_SUMMARY,
    "agent_usage.json": Role.USAGE_SUMMARY,
    "detection_usage.json": Role.USAGE_SUMMARY,
    "agent_usage.jsonl": Role.USAGE_REPORTS,
    "detection_usage.jsonl": Role.USAGE_REPORTS,
    "detection_result.json": Role.VERDICT,
    "agent_output.json": Role.OUTPUT,
    "safeoutputs.jsonl": Role.OUTPUT,
    "safe_output.jsonl": Role.OUTPUT,
    "safe-output-items.jsonl": Role.OUTPUT,
    "token-tracker-audit.jsonl": Role.TRACKER,
    "upstream-errors.jsonl": Role.REFUSALS,
    "rpc-messages.jsonl": Role.TOOL_CALLS,
    "pi-streaming.jsonl": Role.TOOL_CALLS,
    "agent-stdio.log": Role.STDIO,
    "agent-session.jsonl": Role.ENGINE_EVENTS,
} | dict.fromkeys(
    (
        # These can look like a token log or a session.
        *("token-diag.jsonl", "durable-session.jsonl"),
        *("model-routing.jsonl", "agent-errors.jsonl", "github_rate_limits.jsonl"),
        *("safe-output-outcomes.jsonl", "temporary-id-map.json"),
        *("harness_retry.json", "aw-info.jsonl", "detection.log"),
    ),
    Role.SIGN_OF_RUN,
)
# Other programs use these names too, so each counts only in a folder of that kind.
_ROLES_IN_FOLDER = {
    ("api-proxy-logs", "otel.jsonl"): Role.SPANS,
    ("mcp-logs", "gateway.jsonl"): Role.TOOL_CALLS,
    ("usage", "evals.jsonl"): Role.EVAL_ANSWERS,
    ("evals", "evals.jsonl"): Role.EVAL_ANSWERS,
    ("activation", "prompt.txt"): Role.SIGN_OF_RUN,
}
_ROLES_BY_PATTERN = {
    re.compile(r"process-[0-9-]+\.log"): Role.COPILOT_LOG,
    re.compile(r"aw(?:-.+)?\.(?:patch|bundle)"): Role.OUTPUT,
}
_PHASE_IN_NAME = re.compile(
    r"(detection)(?:_usage\.|_result\.|\.log)|(evals)(?:_token_usage[. ]|\.jsonl)"
)
REFUSAL_EVENT = "UPSTREAM_ERROR_RESPONSE"
ROLE_OF_PROXY_EVENT = {
    "otel_span": Role.SPANS,
    REFUSAL_EVENT: Role.REFUSALS,
    "TRACK_START": Role.TRACKER,
    "WS_TRACK_START": Role.TRACKER,
}

_COUNT_KEYS = frozenset({"input_tokens", "output_tokens", "inputTokens", "outputTokens", "usage"})
_OLDEST_RECORD_KEYS = frozenset(
    {"timestamp", "request_id", "model", "path", "status", "input_tokens", "duration_ms"}
)
_LEDGER_KEYS = frozenset({"run", "phase", "request_id", "caller", "agent_type", "aic"})


def role_by_name(name: str, folder_kind: str = "") -> Role | None:
    by_pattern = (role for pattern, role in _ROLES_BY_PATTERN.items() if pattern.fullmatch(name))
    return _ROLES.get(name) or _ROLES_IN_FOLDER.get((folder_kind, name)) or next(by_pattern, None)


@lru_cache(maxsize=1024)
def phase_by_name(name: str) -> str | None:
    found = _PHASE_IN_NAME.match(name)
    return found and (found[1] or found[2])


def role_by_line(line: Mapping[str, Any]) -> Role | None:
    """The proxy's or the engine's file that a line comes from."""
    kind, event = line.get("type"), line.get("event")
    if isinstance(event, str) and event in ROLE_OF_PROXY_EVENT:
        return ROLE_OF_PROXY_EVENT[event]
    if kind == CODEX_USAGE_TYPE:
        return Role.CODEX_USAGE
    if kind == "session_meta" and "payload" in line:
        return Role.CODEX_ROLLOUT
    if kind == "session.start" and "data" in line and "provenance" not in line:
        return Role.ENGINE_EVENTS
    return Role.CLAUDE_TRANSCRIPT if kind and "sessionId" in line else None


def certain_kind(line: Mapping[str, Any]) -> Kind | None:
    """The kind of a file that has this line near its start, if the line leaves no doubt."""
    if is_header(line) or line.get("type") == "firewall.token_usage":
        return Kind.SESSION
    if "event" in line:
        return Kind.TOKEN_USAGE if line["event"] == "token_usage" else None
    return Kind.TOKEN_USAGE if line.keys() >= _OLDEST_RECORD_KEYS else None


def likely_kind(line: Mapping[str, Any]) -> Kind | None:
    """The kind that a line of an artifact resembles, even if the line is invalid."""
    if line.get("event") == "token_usage" or str(line.get("_schema")).startswith("token-usage/"):
        return Kind.TOKEN_USAGE
    if "request_id" not in line and ("provenance" in line or ("type" in line and "data" in line)):
        return Kind.SESSION
    is_other = "event" in line or ("type" in line and "request_id" not in line)
    is_record = not (is_other or _COUNT_KEYS.isdisjoint(line) or is_ledger_row(line))
    return Kind.TOKEN_USAGE if is_record else None


def is_header(event: Mapping[str, Any]) -> bool:
    provenance = event.get("provenance")
    return (
        event.get("type") == "session.format"
        and isinstance(provenance, dict)
        and provenance.get("component") == "collector"
    )


def is_ledger_row(line: Mapping[str, Any]) -> bool:
    return line.keys() >= _LEDGER_KEYS


def is_evals_summary(record: Mapping[str, Any], phase: str) -> bool:
    """Whether a line of a token log is gh-aw's own record of a call rather than the proxy's."""
    return (
        phase == "evals"
        and "input_tokens" in record
        and record.keys().isdisjoint(("request_id", "_schema", "event"))
    )
