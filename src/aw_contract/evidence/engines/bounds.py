"""The least that a run used, by the engine's own accounts."""

from __future__ import annotations

from collections.abc import Iterable

from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.engines.restarts import Total, last_before_restarts, restarts_on_resume
from aw_contract.evidence.engines.totals import as_figures, copilots_totals, distinct_attempts
from aw_contract.requests.figures import UNKNOWN, Figures, add_up
from aw_contract.requests.matching import Counts

# These engines' own results leave out what their sub-agents used.
_MAIN_ONLY_RESULTS = frozenset({"pi", "claude", "codex"})
_OUTPUT_WITHOUT_REASONING = frozenset({"gemini", "opencode"})


def counted_by_engine(engine: EngineEvidence, with_reasoning: bool) -> Figures:
    """The fewest requests and output tokens. `with_reasoning` says how to count the output."""
    if engine.is_restored:
        return UNKNOWN
    is_main_only = not _MAIN_ONLY_RESULTS.isdisjoint(engine.engines)
    results = _results(engine, may_restart=is_main_only)
    streamed = Figures(len(engine.replies), output_tokens=sum(engine.stream_output_tokens.values()))
    accounts = [*copilots_totals(engine), as_figures(results), streamed]
    for told in (engine.usage_records, engine.claude_messages, engine.codex_responses):
        accounts.append(_used(each.counts for each in told if each.is_countable))
    children = [each.counts for each in engine.pi_requests]
    if not (used := _used(children)).requests:
        children = [each.usage for each in engine.subagents.values() if each.usage]
        used = as_figures(children)
    accounts.append(add_up([used, as_figures(results)]) if is_main_only else used)
    output = max(each.output_tokens or 0 for each in accounts)
    has_reasoning = _OUTPUT_WITHOUT_REASONING.isdisjoint(engine.engines)
    if has_reasoning and not with_reasoning:
        output -= sum(engine.reasoning.get(each, 0) for each in (*results, *children))
    elif with_reasoning and not has_reasoning:
        output += sum(engine.reasoning.get(each, 0) for each in results)
    return Figures(max(each.requests or 0 for each in accounts), output_tokens=output)


def _results(engine: EngineEvidence, may_restart: bool) -> list[Counts]:
    """The root results that do not overlap. Copilot's come from several sources, in any order."""
    resumed = engine.results_after_resume if restarts_on_resume(engine.claude_version) else ()
    chosen = []
    for _, results in distinct_attempts(engine.results):
        if may_restart:
            chosen += last_before_restarts(Total(each, each in resumed) for each in results)
        else:
            chosen.append(max(results, key=lambda each: sum(filter(None, each))))
    return chosen


def _used(counts: Iterable[Counts]) -> Figures:
    """A request that used nothing has failed, and the proxy keeps no record of those."""
    return add_up((1, *each, None) for each in counts if any(each))
