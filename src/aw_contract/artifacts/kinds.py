"""Tells token logs and sessions from other JSON Lines files."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    """Each value is the name of the schema for one line."""

    TOKEN_USAGE = "token-usage"
    SESSION = "session-event"


KNOWN_NAMES = {
    "token-usage.jsonl": Kind.TOKEN_USAGE,
    "token_usage.jsonl": Kind.TOKEN_USAGE,
    "evals_token_usage.jsonl": Kind.TOKEN_USAGE,
    "aw_session.jsonl": Kind.SESSION,
}
# gh-aw's own summaries of the same requests. They can look like the proxy's log.
LOOKALIKE_NAMES = frozenset({"agent_usage.jsonl", "detection_usage.jsonl", "agent-session.jsonl"})

_COUNT_KEYS = frozenset({"input_tokens", "output_tokens", "inputTokens", "outputTokens", "usage"})
_OLDEST_RECORD_KEYS = frozenset(
    {"timestamp", "request_id", "model", "path", "status", "input_tokens", "duration_ms"}
)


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
