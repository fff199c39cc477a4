"""What a session file must be, beyond the schema of its lines."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from aw_contract.contract.explaining import Problem

FORMAT_VERSION = 1
SESSION_PATH = "usage/aw_session.jsonl"

_UNSAFE_PATH = re.compile(r"\A(?:\Z|[/\\]|[A-Za-z]:)|(?:\A|[/\\])\.\.(?:\Z|[/\\])")


def header() -> dict[str, Any]:
    source = {"component": "collector", "phase": "conclusion", "path": SESSION_PATH, "index": 0}
    return {"type": "session.format", "data": {"version": FORMAT_VERSION}, "provenance": source}


def has_known_version(header_event: dict[str, Any]) -> bool:
    data = header_event.get("data")
    version = data.get("version") if isinstance(data, dict) else None
    # In Python, True equals 1.
    return version == FORMAT_VERSION and version is not True


def is_safe_path(path: str) -> bool:
    return not _UNSAFE_PATH.search(path)


def rule_for(problem: Problem) -> str:
    """The rule that a schema problem in an event breaks."""
    in_payload = len(problem.path) > 1 and problem.path[0] == "data"
    return problem.rule or ("event-payload" if in_payload else "event-envelope")


class UsageSource(NamedTuple):
    """How the collector files a phase's token log."""

    type: str
    component: str


def usage_source(phase: str) -> UsageSource:
    if phase == "evals":
        return UsageSource("usage.report", "usage")
    return UsageSource("firewall.token_usage", "firewall")


def usage_phase(event_type: object, component: object, phase: object) -> str | None:
    """The phase whose request this event is, if it is one.

    The collector files the evals log as usage reports. Other usage reports repeat other events.
    """
    if event_type == "firewall.token_usage" and component == "firewall" and isinstance(phase, str):
        return phase
    return "evals" if event_type == "usage.report" and phase == "evals" else None
