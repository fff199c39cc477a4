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

    RUN_FOLDER = auto()
    INFO = auto()
    EXECUTION = auto()
    RUN_SUMMARY = auto()
    USAGE_SUMMARY = auto()
    USAGE_REPORTS = auto()
    TRACKER = auto()
    STDIO = auto()
    ENGINE_EVENTS = auto()
    COPILOT_LOG = auto()
    CLAUDE_TRANSCRIPT = auto()
    CODEX_ROLLOUT = auto()
    CODEX_USAGE = auto()
    UNUSED = auto()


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
VAGUE_ROLES = frozenset({Role.EXECUTION, Role.RUN_SUMMARY})
CODEX_USAGE_TYPE = "aw-contract.codex_usage"
OTHER_ARCHIVES = (".tar", ".tar.gz", ".tgz")

_ROLES = {
    "": Role.RUN_FOLDER,
    "aw_info.json": Role.INFO,
    "execution.json": Role.EXECUTION,
    "agent_execution.json": Role.EXECUTION,
    "evals_status.json": Role.EXECUTION,
    "run_summary.json": Role.RUN_SUMMARY,
    "agent_usage.json": Role.USAGE_SUMMARY,
    "detection_usage.json": Role.USAGE_SUMMARY,
    "agent_usage.jsonl": Role.USAGE_REPORTS,
    "detection_usage.jsonl": Role.USAGE_REPORTS,
    "token-tracker-audit.jsonl": Role.TRACKER,
    "agent-stdio.log": Role.STDIO,
    "agent-session.jsonl": Role.ENGINE_EVENTS,
} | dict.fromkeys(
    (
        # This can look like the proxy's log.
        "token-diag.jsonl",
        # These only need not be opened.
        *("audit.jsonl", "otel.jsonl", "model-routing.jsonl", "upstream-errors.jsonl"),
        *("agent-errors.jsonl", "github_rate_limits.jsonl", "rpc-messages.jsonl"),
        *("safeoutputs.jsonl", "safe-output-items.jsonl", "safe-output-outcomes.jsonl"),
    ),
    Role.UNUSED,
)
_COPILOT_LOG = re.compile(r"process-[0-9-]+\.log")
_WORTH_OPENING = re.compile(r"\.jsonl|\.ndjson|\.(?:zip|tar|tar\.gz|tgz)\Z", re.IGNORECASE)

_COUNT_KEYS = frozenset({"input_tokens", "output_tokens", "inputTokens", "outputTokens", "usage"})
_OLDEST_RECORD_KEYS = frozenset(
    {"timestamp", "request_id", "model", "path", "status", "input_tokens", "duration_ms"}
)


@lru_cache(maxsize=1024)
def may_matter(name: str) -> bool:
    """Whether a file of this name is worth a closer look."""
    return bool(name and (role_by_name(name.removesuffix(".gz")) or _WORTH_OPENING.search(name)))


def role_by_name(name: str) -> Role | None:
    return _ROLES.get(name) or (Role.COPILOT_LOG if _COPILOT_LOG.fullmatch(name) else None)


def role_by_line(line: Mapping[str, Any]) -> Role | None:
    """The engine's file that a line comes from."""
    kind = line.get("type")
    if kind == CODEX_USAGE_TYPE:
        return Role.CODEX_USAGE
    if kind == "session_meta" and "payload" in line:
        return Role.CODEX_ROLLOUT
    if kind == "session.start" and "data" in line and "provenance" not in line:
        return Role.ENGINE_EVENTS
    return Role.CLAUDE_TRANSCRIPT if kind and "sessionId" in line else None


def certain_kind(line: Mapping[str, Any]) -> Kind | None:
    """The kind of a file that opens with this line, if the line leaves no doubt."""
    if is_header(line):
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
    is_other_log = "event" in line or ("type" in line and "request_id" not in line)
    return None if is_other_log or _COUNT_KEYS.isdisjoint(line) else Kind.TOKEN_USAGE


def is_header(event: Mapping[str, Any]) -> bool:
    provenance = event.get("provenance")
    return (
        event.get("type") == "session.format"
        and isinstance(provenance, dict)
        and provenance.get("component") == "collector"
    )


def is_evals_summary(record: Mapping[str, Any]) -> bool:
    """Whether a line of the evals log is gh-aw's own record of a call rather than the proxy's."""
    return "input_tokens" in record and record.keys().isdisjoint(("request_id", "_schema", "event"))
