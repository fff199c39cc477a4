"""Lays a recording out as `gh run download` does, with a folder for each artifact."""

import json
import shutil

from tests.engines.collector import TOKEN_LOG, collect


def download_usage(recording, folder):
    records, info = recording.run.records, _info(recording)
    session = collect(info, recording.source, recording.events, records)
    _write(folder / "usage/aw_session.jsonl", session)
    _write(folder / "usage/aw_info.json", [info])
    _write(folder / "usage/agent/token_usage.jsonl", records)
    # gh-aw writes this even when detection did not run.
    _write(folder / "usage/detection/token_usage.jsonl", [])


def download_both(recording, folder):
    download_usage(recording, folder)
    agent, run = folder / "agent", recording.run
    _write(agent / TOKEN_LOG, run.records)
    (agent / "agent-stdio.log").write_text(run.stderr + run.stdout)
    (agent / "mcp-logs").mkdir()
    for path, source in recording.folders.items():
        # The upload leaves out hidden files.
        shutil.copytree(source, agent / path, ignore=shutil.ignore_patterns(".*"))


def download_with_transcripts(recording, folder):
    """After a post-step that copies Claude Code's transcripts."""
    download_both(recording, folder)
    shutil.copytree(recording.home / ".claude/projects", folder / "agent/mcp-logs/projects")


def download_with_rollouts(recording, folder):
    """After a post-step that copies Codex's rollouts."""
    download_both(recording, folder)
    shutil.copytree(recording.home / ".codex/sessions", folder / "agent/mcp-logs/sessions")


def _info(recording):
    return {
        "engine_id": recording.engine_id,
        "workflow_name": "triage",
        "repository": "example/project",
        "run_id": 7,
        "run_attempt": "1",
        "created_at": "2026-01-01T00:00:00.000Z",
    }


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
