"""The list of engines, and the choice of one for a run."""

from __future__ import annotations

from dataclasses import replace

from aw_contract.artifacts import Run
from aw_contract.evidence.engines import agy, claude, codex, copilot, gemini, opencode, pi
from aw_contract.evidence.engines.adapter import Adapter, cautious_facts
from aw_contract.evidence.engines.combining import combined_facts
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts, Remedy
from aw_contract.evidence.engines.reading import read_event_files

ADAPTERS = (
    copilot.ADAPTER,
    pi.ADAPTER,
    claude.ADAPTER,
    codex.ADAPTER,
    gemini.ADAPTER,
    agy.ADAPTER,
    opencode.ADAPTER,
)
TRANSLATIONS = {each.name: each.translation for each in ADAPTERS if each.translation}
_BY_NAME = {each.name: each for each in ADAPTERS}


def engine_facts(
    in_session: EngineEvents, run: Run, engine_id: str | None, is_session_damaged: bool
) -> EngineFacts:
    """What the session says of the engine, with what the engine's own files add."""
    accounts = [in_session]
    if in_session.is_empty or is_session_damaged:
        accounts.append(read_event_files(run, TRANSLATIONS))
    accounts = [each for each in accounts if not each.is_empty] or [in_session]
    first, *others = (_facts_of(each, run, engine_id) for each in accounts)
    facts = combined_facts([first, *others]) if others else first
    return facts.restored() if in_session.is_restored else facts


def _facts_of(events: EngineEvents, run: Run, engine_id: str | None) -> EngineFacts:
    names = events.engines or set(filter(None, [engine_id]))
    if adapter := _adapter_for(names, events, run):
        facts = adapter.facts(events, run)
    else:
        facts = cautious_facts(events)
    if not (names or adapter):
        facts = replace(facts, remedies=(*facts.remedies, Remedy("request-id", artifact="agent")))
    return replace(facts, name=min(names, default=None))


def _adapter_for(names: set[str], events: EngineEvents, run: Run) -> Adapter | None:
    if names:
        return _BY_NAME.get(min(names)) if len(names) == 1 else None
    return next((e for e in ADAPTERS if e.is_shown_by and e.is_shown_by(events, run)), None)
