"""Copilot's own per-agent metrics, for the requests that carry no label."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from aw_contract.attribution.engine import COUNT_KEYS, Attempt, EngineEvidence, Instance
from aw_contract.attribution.figures import (
    NOTHING,
    Figures,
    add_up,
    as_count,
    as_credits,
    as_object,
    as_text,
    rounded,
)
from aw_contract.attribution.labels import AgentType

AgentKey = tuple[AgentType, str | None]
MAIN: AgentKey = ("main", "main")
_NANO = 1e9


class NativeUsage(NamedTuple):
    figures: Figures
    models: frozenset[str]


def native_usage(engine: EngineEvidence, needs_definition: bool) -> dict[AgentKey, NativeUsage]:
    """Each agent's figures, added over its invocations and over the run's attempts."""
    parts: defaultdict[AgentKey, list[NativeUsage]] = defaultdict(list)
    for key, entry in _entries(engine, needs_definition):
        parts[key].append(_usage_of(entry))
    return {
        key: NativeUsage(
            add_up(part.figures for part in each),
            frozenset(model for part in each for model in part.models),
        )
        for key, each in parts.items()
    }


def _entries(
    engine: EngineEvidence, needs_definition: bool
) -> Iterator[tuple[AgentKey, dict[str, Any]]]:
    for attempt in _distinct_attempts(engine):
        for agent_id, value in engine.snapshots[attempt].items():
            entry = as_object(value)
            instance = engine.instances.get((attempt, agent_id), Instance())
            definition = as_text(entry.get("agentName")) or instance.definition
            name = definition or instance.display_name or as_text(entry.get("agentDisplayName"))
            if agent_id == "main":
                yield MAIN, entry
            elif definition or not needs_definition:
                yield ("subagent", name), entry


def _distinct_attempts(engine: EngineEvidence) -> Iterator[Attempt]:
    """One snapshot can come through two sources. The copy with the session's id counts first."""
    texts = {at: json.dumps(each, sort_keys=True) for at, each in engine.snapshots.items()}
    with_id = {text for (_, number), text in texts.items() if not number}
    last_source = {text: source for (source, number), text in texts.items() if number}
    for (source, number), text in texts.items():
        if not number or (text not in with_id and last_source[text] == source):
            yield source, number


def _usage_of(entry: dict[str, Any]) -> NativeUsage:
    models = {name: _model_figures(m) for name, m in as_object(entry.get("modelMetrics")).items()}
    figures = add_up(models.values()) if entry.get("modelMetrics") != {} else NOTHING
    # An alias can hold the requests while its model holds the credits, so the agent's own figure
    # comes first.
    if (credits := _credits(entry)) is not None:
        figures = figures._replace(aic=credits)
    used = frozenset(name for name, each in models.items() if each.requests or each.aic)
    return NativeUsage(figures, used)


def _model_figures(value: Any) -> Figures:
    metrics = as_object(value)
    usage = as_object(metrics.get("usage"))
    requests = as_count(as_object(metrics.get("requests")).get("count"))
    figures: list[Any] = [requests, *(as_count(usage.get(key)) for key in COUNT_KEYS)]
    figures.append(_credits(metrics))
    return Figures(*(figure or 0 for figure in figures) if requests == 0 else figures)


def _credits(metrics: dict[str, Any]) -> float | None:
    nano = as_credits(metrics.get("totalNanoAiu"))
    return None if nano is None else nano / _NANO


def remainder(native: Figures, labelled: Figures | None) -> Figures | None:
    """What the engine counted beyond an agent's labelled requests; None if there is no more."""
    if labelled is None:
        return native
    if native.requests is None or native.requests <= (labelled.requests or 0):
        return None
    rest: list[Any] = [
        None if whole is None else max(0, whole - (part or 0))
        for whole, part in zip(native, labelled, strict=True)
    ]
    figures = Figures(*rest)
    return figures if figures.aic is None else figures._replace(aic=rounded(figures.aic))
