"""The artifacts that gh-aw uploads for a made-up run."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tools.made_up import logs
from tools.made_up.collector import PROXY_LOGS, events_path, unified_session
from tools.made_up.logs import Json
from tools.made_up.plans import Call, Plan

Files = dict[str, str]
"""The text of each file, by its path."""
TOKEN_LOG = f"{PROXY_LOGS}/token-usage.jsonl"


def artifacts_of(plan: Plan) -> dict[str, Files]:
    """By the artifact's name."""
    info = json.dumps(_info(plan), indent=2) + "\n"
    agent, detection = _proxy_logs(plan.agent_calls), _proxy_logs(plan.detection_calls)
    started = _execution(plan, "agent", "started")
    detected = _execution(plan, "detection", "started" if detection else "not_started")
    summary = json_lines([logs.usage_summary(plan.agent_calls)])
    fallback = {TOKEN_LOG: agent[TOKEN_LOG], "agent_usage.json": summary}
    fallback["agent_execution.json"] = started
    events = json_lines(logs.copilot_events(plan))
    return {
        "activation": {"aw_info.json": info, "aw-prompts/user.txt": "Sort the new issue.\n"},
        "info": {"aw_info.json": info},
        "agent": {
            **agent,
            **fallback,
            "runtime/aw_info.json": info,
            "agent-stdio.log": "[INFO] The agent has finished.\n",
            "agent-session.jsonl": events,
            events_path(plan): events,
            f"sandbox/agent/logs/process-{plan.started_ms}-1.log": logs.process_log(
                plan.agent_calls
            ),
            "safeoutputs.jsonl": json_lines([{"type": "noop", "message": "Nothing to do."}]),
        },
        "agent-output-fallback": fallback,
        "detection": {**detection, "execution.json": detected},
        "usage": {
            "aw_session.jsonl": json_lines(unified_session(plan)),
            "aw_info.json": info,
            "agent_usage.json": summary,
            "agent/token_usage.jsonl": agent[TOKEN_LOG],
            "agent/execution.json": started,
            "detection/token_usage.jsonl": detection.get(TOKEN_LOG, ""),
            "detection/execution.json": detected,
        },
    }


def _info(plan: Plan) -> Json:
    return {
        "run_id": plan.run_id,
        "run_attempt": str(plan.attempt),
        "repository": plan.repository,
        "workflow_name": plan.workflow,
        "engine_id": "copilot",
        "created_at": logs.iso(plan.started_ms),
        "firewall_enabled": True,
    }


def _execution(plan: Plan, phase: str, state: str) -> str:
    run = {"run_id": plan.run_id, "run_attempt": plan.attempt}
    return json_lines([{"version": 1, "component": phase, **run, "state": state}])


def _proxy_logs(calls: Sequence[Call]) -> Files:
    if not calls:
        return {}
    return {
        TOKEN_LOG: json_lines(logs.token_log(calls)),
        f"{PROXY_LOGS}/token-tracker-audit.jsonl": json_lines(logs.tracker_log(calls)),
        f"{PROXY_LOGS}/otel.jsonl": json_lines(logs.span_log(calls)),
    }


def json_lines(lines: Iterable[Json]) -> str:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def downloaded(artifacts: Mapping[str, Files]) -> Files:
    """As `gh run download` leaves them: a folder for each artifact."""
    return {
        f"{name}/{path}": text for name, files in artifacts.items() for path, text in files.items()
    }


def write_files(folder: Path, files: Files) -> Path:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8", newline="")
    return folder
