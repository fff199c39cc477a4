"""Agy. Its session has a usage report for each step, so even a run with no result has totals."""

from __future__ import annotations

from dataclasses import replace

from aw_contract.artifacts import Run
from aw_contract.evidence.engines.adapter import Adapter, whole_run_facts
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.evidence.engines.results import either_reading


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    facts, steps = whole_run_facts(events), events.of_type("usage.report")
    # A step of a conversation that no attempt began is some other agent's.
    has_other_agent = any(each.session_id not in (None, each.agent.attempt.id) for each in steps)
    return replace(
        facts,
        run_totals=(*facts.run_totals, *either_reading(each.counts for each in steps)),
        roster=facts.roster.opened() if has_other_agent else facts.roster,
    )


ADAPTER = Adapter("agy", _facts)
