"""Reads the files that an engine wrote itself. They are in the `agent` artifact, if anywhere."""

from __future__ import annotations

import re

from aw_contract.artifacts import Run
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.evidence.engines.claude import read_claude_files
from aw_contract.evidence.engines.codex import read_codex_files
from aw_contract.evidence.engines.events import EngineReader
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.values import as_text

_EVENT = re.compile(rb'"(?:session|subagent|assistant|pi)\.')


def with_own_files(in_session: EngineEvidence, run: Run, engine_id: str | None) -> EngineEvidence:
    """What the session says of the engine, with what the engine's files add."""
    evidence = in_session
    if not (in_session.attempts or in_session.subagents or in_session.snapshots):
        evidence = read_event_files(run) or in_session
    if engine_id and not evidence.engines:
        evidence.engines.add(engine_id)
    if evidence.engines.isdisjoint(("copilot", "pi")):
        read_claude_files(run, evidence)
        read_codex_files(run, evidence)
    return evidence


def read_event_files(run: Run) -> EngineEvidence | None:
    """The events in Copilot's events.jsonl and in agent-session.jsonl, which the session copies."""
    files = run.sources_of(Role.ENGINE_EVENTS)
    if not files:
        return None
    evidence = EngineEvidence(is_from_session=False)
    for source in files:
        reader = EngineReader(evidence, source.name)
        for event in objects_matching(source, _EVENT):
            reader.read(as_text(event.get("type")) or "", event, None)
    return evidence
