"""Gemini CLI. Its one result counts its sub-agents' requests too, so it cannot split a run."""

from __future__ import annotations

from dataclasses import replace

from aw_contract.artifacts import Run
from aw_contract.evidence.engines.adapter import Adapter, whole_run_facts
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts

# The sign of a sub-agent is a call to `invoke_agent`, or to a built-in agent by its own name.
_BUILT_IN_AGENTS = frozenset({"codebase_investigator", "cli_help", "generalist"})


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    facts = whole_run_facts(events, output_has_reasoning=False)
    if _BUILT_IN_AGENTS.isdisjoint(events.tools):
        return facts
    return replace(facts, roster=facts.roster.opened())


ADAPTER = Adapter("gemini", _facts)
