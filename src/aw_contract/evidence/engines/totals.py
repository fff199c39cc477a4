"""Adds up an engine's own totals. Snapshots overlap, so each attempt's counts once."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, TypeVar

from aw_contract.evidence.engines.evidence import (
    COUNT_KEYS,
    MAIN_AGENT,
    Agent,
    Attempt,
    EngineEvidence,
)
from aw_contract.requests.figures import Figures, add_up
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import counts_of
from aw_contract.values import Json, as_count, as_credits, as_object, as_text

Totals = TypeVar("Totals")
_NANO = 1e9


def distinct_attempts(by_attempt: Mapping[Attempt, Totals]) -> Iterator[tuple[Attempt, Totals]]:
    """One attempt can come through two sources. The copy with the session's id counts first."""
    if len(by_attempt) < 2:
        yield from by_attempt.items()
        return
    texts = {at: json.dumps(each, sort_keys=True) for at, each in by_attempt.items()}
    with_id = {text for attempt, text in texts.items() if attempt.has_id}
    last_source = {text: at.id_or_source for at, text in texts.items() if not at.has_id}
    for attempt, text in texts.items():
        if attempt.has_id or (text not in with_id and last_source[text] == attempt.id_or_source):
            yield attempt, by_attempt[attempt]


def last_snapshots(engine: EngineEvidence) -> Iterator[tuple[Attempt, Json]]:
    """Each attempt's last `agentMetrics`, which is what `gh aw audit` reports."""
    return distinct_attempts({attempt: each[-1] for attempt, each in engine.snapshots.items()})


def additive_snapshots(engine: EngineEvidence) -> Iterator[tuple[Attempt, Json]]:
    """The snapshots that add up to the whole. One that is lower than the last has restarted."""
    for attempt, last in last_snapshots(engine):
        snapshots = engine.snapshots[attempt]
        for snapshot, following in pairwise(snapshots):
            before, after = _snapshot_figures(snapshot), _snapshot_figures(following)
            if any((b or 0) > (a or 0) for b, a in zip(before, after, strict=True)):
                yield attempt, snapshot
        yield attempt, last


def agent_in_snapshot(engine: EngineEvidence, attempt: Attempt, key: str, entry: Json) -> Agent:
    """Whose an entry of `agentMetrics` is, by its own names and those of the lifecycle events."""
    if key == "main":
        return MAIN_AGENT
    known = engine.subagents.get((attempt, key), Agent())
    return Agent(
        as_text(entry.get("agentName")) or known.definition,
        known.display_name or as_text(entry.get("agentDisplayName")),
    )


def figures_by_model(model_metrics: Any) -> dict[str, Figures]:
    return {model: _model_figures(each) for model, each in as_object(model_metrics).items()}


def _model_figures(value: Any) -> Figures:
    metrics = as_object(value)
    usage = as_object(metrics.get("usage"))
    requests = as_count(as_object(metrics.get("requests")).get("count"))
    figures: list[Any] = [requests, *(as_count(usage.get(key)) for key in COUNT_KEYS)]
    figures.append(credits_in(metrics))
    return Figures(*(figure or 0 for figure in figures) if requests == 0 else figures)


def credits_in(metrics: Json) -> float | None:
    nano = as_credits(metrics.get("totalNanoAiu"))
    return None if nano is None else nano / _NANO


def _snapshot_figures(snapshot: Json) -> Figures:
    entries = (as_object(entry).get("modelMetrics") for entry in snapshot.values())
    return add_up(each for entry in entries for each in figures_by_model(entry).values())


def ways_to_add_results(engine: EngineEvidence) -> list[Counts]:
    """The root results over all attempts. One attempt's may be cumulative, or each cover a turn."""
    attempts = [results for _, results in distinct_attempts(engine.results)]
    every = [each for results in attempts for each in results]
    largest = [max(results, key=lambda each: sum(filter(None, each))) for results in attempts]
    return list(dict.fromkeys(counts_of(as_figures(each)) for each in (every, largest) if each))


def copilots_totals(engine: EngineEvidence) -> list[Figures]:
    by_model = [figures_by_model(each) for _, each in distinct_attempts(engine.model_metrics)]
    return [
        add_up(_snapshot_figures(snapshot) for _, snapshot in additive_snapshots(engine)),
        add_up(figures for each in by_model for figures in each.values()),
    ]


def whole_run_totals(engine: EngineEvidence) -> list[Figures]:
    """Each of the ways in which the session may add up the run's attempts."""
    return [
        *copilots_totals(engine),
        *(as_figures([each]) for each in ways_to_add_results(engine)),
    ]


def as_figures(counts: Iterable[Counts]) -> Figures:
    return add_up((None, *each, None) for each in counts)
