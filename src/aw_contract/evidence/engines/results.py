"""Adds up the `session.result` events. What they cover depends on the engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from aw_contract.evidence.engines.counts import EngineCounts, RunningTotal, last_before_restarts
from aw_contract.evidence.engines.events import Agent, Attempt, EngineEvents
from aw_contract.evidence.engines.facts import ReportedTotals, Usage, total_of

# So many results that rise one after another can only be running totals.
_MOST_TURNS = 16


def whole_run_results(events: EngineEvents) -> tuple[Usage, ...]:
    """For an engine whose root results may count every agent, and may come in any order."""
    return either_reading(max(each.results, key=_tokens) for each in _with_results(events))


def restarted_results(events: EngineEvents) -> tuple[Usage, ...]:
    """Their sum where a total that falls shows that the counters restarted."""
    attempts = (map(RunningTotal, each.results) for each in _with_results(events))
    return either_reading(each for totals in attempts for each in last_before_restarts(totals))


def every_result(events: EngineEvents) -> tuple[Usage, ...]:
    return either_reading(each for attempt in _with_results(events) for each in attempt.results)


def either_reading(results: Iterable[EngineCounts]) -> tuple[Usage, ...]:
    """Their sum if input includes the cache, and their sum if it does not."""
    every = list(results)
    return tuple(total_of(each.usage(inside) for each in every) for inside in (True, False))


def main_results(
    events: EngineEvents, includes_cache: bool, restarts_on_resume: bool = False
) -> list[ReportedTotals]:
    """For an engine whose root results count only the main agent.

    A result may be a running total or cover one turn. Either way it is a sum of main's requests.
    """
    totals: list[ReportedTotals] = []
    for attempt in _with_results(events):
        disjoint = last_before_restarts(
            RunningTotal(counts, is_resumed and restarts_on_resume)
            for counts, is_resumed in attempt.results.items()
        )
        overlapping = list(attempt.results.keys() - disjoint)
        caller = events.caller_of(Agent(attempt))
        totals += (ReportedTotals(caller, each.usage(includes_cache)) for each in disjoint)
        if len(overlapping) <= _MOST_TURNS:
            usages = (each.usage(includes_cache) for each in overlapping)
            totals += (ReportedTotals(caller, each, may_overlap=True) for each in usages)
    return totals


def subagent_results(events: EngineEvents, includes_cache: bool) -> Iterator[ReportedTotals]:
    for attempt in events.attempts.values():
        for each in attempt.subagents.values():
            if each.result:
                caller = events.caller_of(Agent(attempt, each))
                yield ReportedTotals(caller, each.result.usage(includes_cache))


def sum_of_disjoint(totals: Iterable[ReportedTotals]) -> Usage:
    return total_of(each.usage for each in totals if not each.may_overlap)


def _with_results(events: EngineEvents) -> list[Attempt]:
    return events.distinct_attempts(lambda each: list(each.results))


def _tokens(counts: EngineCounts) -> int:
    return counts.tokens
