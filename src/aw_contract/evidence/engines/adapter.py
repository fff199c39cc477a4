"""What an adapter gives, and the cautious one for an engine that has none."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from aw_contract.artifacts import Run
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts, Remedy, Usage
from aw_contract.evidence.engines.reading import Translation
from aw_contract.evidence.engines.results import every_result, restarted_results, whole_run_results
from aw_contract.evidence.engines.tools import ToolKind

GET_SESSION = Remedy("engine-totals", artifact="usage")


@dataclass(frozen=True)
class Adapter:
    """All that is particular to one engine."""

    name: str
    facts: Callable[[EngineEvents, Run], EngineFacts]
    is_shown_by: Callable[[EngineEvents, Run], bool] | None = None
    """For a run that names no engine, whether it has something that only this one leaves."""
    translation: Translation | None = None
    """For the events whose type starts with its name."""


def whole_run_facts(events: EngineEvents, output_has_reasoning: bool = True) -> EngineFacts:
    """For an engine whose results may count its sub-agents' requests as well as main's."""

    def counted(totals: tuple[Usage, ...]) -> tuple[Usage, ...]:
        return totals if output_has_reasoning else tuple(map(_with_reasoning, totals))

    return EngineFacts(
        run_totals=counted(whole_run_results(events) + restarted_results(events)),
        possible_totals=counted(every_result(events)),
        roster=events.roster(),
        remedies=(GET_SESSION,),
    )


def _with_reasoning(usage: Usage) -> Usage:
    return usage._replace(output_tokens=(usage.output_tokens or 0) + usage.reasoning_tokens)


def cautious_facts(events: EngineEvents) -> EngineFacts:
    """For an engine that we do not know. Any tool that we do not know either may delegate."""
    facts = whole_run_facts(events)
    is_doubtful = ToolKind.UNKNOWN in events.tools.values()
    return replace(facts, roster=facts.roster.opened()) if is_doubtful else facts
