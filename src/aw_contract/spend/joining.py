"""Adds several runs' audits up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import fsum
from typing import Any, TypeVar

from aw_contract.requests.figures import UNKNOWN
from aw_contract.requests.request import AGENT
from aw_contract.sentences import counted
from aw_contract.spend.groups import Grouping, join_groups
from aw_contract.spend.parts import (
    GroupPart,
    Phase,
    in_phase_order,
    join_phases,
    join_rows,
)
from aw_contract.spend.selection import Selection
from aw_contract.spend.values import Audit, Logs
from aw_contract.spend.waste import FAILED, join_waste

Value = TypeVar("Value")
_MOST_REASONS = 20


def spend_of(audits: Sequence[Audit]) -> dict[str, Any]:
    """The fields of a `Spend` that covers these runs."""
    names = {AGENT, *(name for audit in audits for name in audit.phases)}
    callers = join_rows(row for audit in audits for row in audit.callers)
    has_native = any(audit.agent_usage != audit.callers for audit in audits)
    usage = (row for audit in audits for row in audit.agent_usage)
    return {
        "phases": in_phase_order({name: _phase(name, audits) for name in names}),
        "total_reasons": _by_run(audits, (audit.total_reasons for audit in audits)),
        "agent_usage": join_rows(usage) if has_native else callers,
        "callers": callers,
        "unattributed_reasons": _by_run(audits, (each.unattributed_reasons for each in audits)),
        "skipped": tuple(each for audit in audits for each in audit.skipped),
        "waste": join_waste([audit.waste for audit in audits]),
    }


def _phase(name: str, audits: Sequence[Audit]) -> Phase:
    phases = [audit.phases.get(name) for audit in audits]
    reasons = _by_run(audits, (phase.reasons if phase else () for phase in phases))
    return replace(join_phases(filter(None, phases)), reasons=reasons)


def _by_run(audits: Sequence[Audit], reasons: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """Each reason once, with the run that it is about or the number of them."""
    runs: defaultdict[str, list[str]] = defaultdict(list)
    for audit, own in zip(audits, reasons, strict=True):
        for reason in own:
            runs[reason].append(audit.run)
    if not runs or len({(audit.path, audit.run) for audit in audits}) == 1:
        return tuple(runs)
    lines = [
        f"{reason} (run {names[0]})" if len(names) == 1 else f"{reason} ({len(names):,} runs)"
        for reason, names in sorted(runs.items(), key=lambda item: -len(item[1]))
    ]
    if len(lines) > _MOST_REASONS:
        lines[_MOST_REASONS:] = [
            f"{len(lines) - _MOST_REASONS:,} more, which each run's report gives"
        ]
    return tuple(lines)


def with_unchosen_runs(report: Logs) -> Logs:
    """Spend is unknown, not zero, if no run was chosen or one that belongs may be absent."""
    if not report.may_lack_runs:
        return report
    agent, reasons = report.phases[AGENT], _why_runs_lack(report.selection)
    agent = replace(
        join_phases([agent, Phase(UNKNOWN, "unknown")]), reasons=(*agent.reasons, *reasons)
    )
    return replace(report, phases={**report.phases, AGENT: agent})


def _why_runs_lack(selection: Selection | None) -> list[str]:
    if not selection:
        return ["the history holds no run; collect some"]
    reasons = []
    if selection.unplaced:
        runs = counted(len(selection.unplaced), "run")
        advice = "complete or move what is listed as unplaced, or collect again"
        reasons.append(f"the filters cannot place {runs}; {advice}")
    if selection.uncollected:
        runs = counted(len(selection.uncollected), "run")
        advice = "collect from an earlier date"
        reasons.append(f"`collect --since` left out {runs} of these dates; {advice}")
    return reasons or ["no run was chosen; widen the filters, or download more runs"]


def join_calls(calls: Sequence[Audit], parts: Iterable[GroupPart]) -> Audit:
    """One audit for the reusable workflows that one run called."""
    spend, outcomes = spend_of(calls), [call.outcome for call in calls]
    failed = spend["waste"].failed_runs
    return replace(
        calls[0],
        **spend | {"waste": spend["waste"]._replace(failed_runs=failed and 1)},
        outcome=next((each for each in FAILED if each in outcomes), _common(outcomes)),
        credit_limit=_common(call.credit_limit for call in calls),
        has_reached_limit=any(call.has_reached_limit for call in calls),
        workflow=_common(call.workflow for call in calls),
        engine=_common(call.engine for call in calls),
        groups=tuple(replace(group, runs=1) for group in join_groups(parts, Grouping())),
        findings=tuple(each for call in calls for each in call.findings),
        named_in_session=frozenset(name for call in calls for name in call.named_in_session),
        has_whole_session=all(call.has_whole_session for call in calls),
        has_unplaced_file=any(call.has_unplaced_file for call in calls),
        missing_aic=fsum(call.missing_aic for call in calls),
    )


def _common(values: Iterable[Value]) -> Value | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
