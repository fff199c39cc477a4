"""OpenCode. Its one result is a sum, and its output leaves the reasoning out."""

from __future__ import annotations

from aw_contract.artifacts import Run
from aw_contract.evidence.engines.adapter import Adapter, whole_run_facts
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.values import Json, as_object


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    return whole_run_facts(events, output_has_reasoning=False)


def _as_tool_call(kind: str, event: Json) -> Json | None:
    """An event that gh-aw passes on as it is may name a tool, such as `task`."""
    data = as_object(event.get("data"))
    name = as_object(data.get("part")).get("tool") or data.get("tool") or data.get("toolName")
    return {"type": "tool.execution_start", "data": {"toolName": name}} if name else None


ADAPTER = Adapter("opencode", _facts, translation=_as_tool_call)
