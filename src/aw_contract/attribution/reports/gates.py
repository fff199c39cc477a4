"""Limits that a CI job can enforce. A gate fails on what is known, and passes only on evidence."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from aw_contract.attribution.reports.parts import AgentUsage, Gate
from aw_contract.attribution.reports.selection import Names, as_names
from aw_contract.attribution.reports.values import Audit, Logs, Spend
from aw_contract.errors import InvalidOption
from aw_contract.requests.figures import rounded
from aw_contract.requests.labels import NOBODY, Caller
from aw_contract.requests.request import AGENT
from aw_contract.sentences import counted, listed

EVERY_OTHER = "*"
_SUBAGENT = "subagent/"


@dataclass(frozen=True)
class Limits:
    """The gates that were asked for."""

    max_aic: float | None
    max_run_aic: float | None
    max_unattributed: float | None
    max_agent_aic: Mapping[str, float]
    require_agents: tuple[str, ...]


def limits_of(
    max_aic: float | None,
    max_run_aic: float | None,
    max_unattributed: float | None,
    max_agent_aic: Mapping[str, float] | None,
    require_agents: Names,
) -> Limits:
    check_limit("max_aic", max_aic)
    check_limit("max_run_aic", max_run_aic)
    check_limit("max_unattributed", max_unattributed, most=100)
    budgets = dict(max_agent_aic or {})
    for name, budget in budgets.items():
        check_limit("max_agent_aic", budget)
        # These look like callers, but would match none, and so the gate could never fail.
        if name.startswith("phase/") or (EVERY_OTHER in name and name != EVERY_OTHER):
            raise InvalidOption("max_agent_aic", "must name one caller of the agent phase, or *")
    return Limits(max_aic, max_run_aic, max_unattributed, budgets, as_names(require_agents))


def check_limit(option: str, limit: float | None, most: float = math.inf) -> None:
    """NaN fails every comparison, so a gate with it would never fail."""
    if limit is not None and not 0 <= limit <= most:
        bounds = "of at least 0" if most == math.inf else f"from 0 to {most}"
        raise InvalidOption(option, f"must be a number {bounds}")


def check_gates(report: Audit | Logs, limits: Limits) -> Iterator[Gate]:
    runs = report.runs if isinstance(report, Logs) else (report,)
    if limits.max_aic is not None:
        yield _credits_gate(report, limits.max_aic)
    if limits.max_run_aic is not None:
        yield _run_gate(report, runs, limits.max_run_aic)
    if limits.max_unattributed is not None:
        yield _unattributed_gate(report, runs, limits.max_unattributed)
    for name in limits.max_agent_aic:
        yield _budget_gate(report, name, limits.max_agent_aic)
    for name in limits.require_agents:
        yield _agent_gate(report, runs, name)


def _credits_gate(spend: Spend, limit: float) -> Gate:
    gate, total = f"--max-aic {limit:.12g}", spend.total
    if total.aic is not None and total.aic > limit:
        return Gate(gate, "failed", f"{total.aic:.6f} credits were spent")
    if total.status == "measured":
        return Gate(gate, "passed", f"{total.aic:.6f} credits were spent")
    known = "no" if total.aic is None else f"{total.aic:.6f}"
    return Gate(gate, "unsettled", f"{known} credits are known, but not all spend was measured")


def _run_gate(spend: Spend, runs: Sequence[Audit], limit: float) -> Gate:
    gate = f"--max-run-aic {limit:.12g}"
    costs = sorted(((run.total.aic or 0, _name_of(run)) for run in runs), reverse=True)
    if over := [f"{name} ({aic:.6f})" for aic, name in costs if aic > limit]:
        return Gate(gate, "failed", f"{counted(len(over), 'run')} cost more: {listed(over)}")
    if spend.total.status != "measured":
        return Gate(
            gate, "unsettled", "no run is known to cost more, but not all spend was measured"
        )
    dearest, name = costs[0]
    return Gate(gate, "passed", f"the dearest run, {name}, cost {dearest:.6f} credits")


def _name_of(run: Audit) -> str:
    """The attempts of a re-run share an id, and each is judged by itself."""
    return f"{run.run} attempt {run.attempt}" if (run.attempt or 1) > 1 else run.run


def _unattributed_gate(spend: Spend, runs: Sequence[Audit], limit: float) -> Gate:
    gate, phase = f"--max-unattributed {limit:.12g}", spend.phases[AGENT]
    if phase.status != "measured":
        return Gate(gate, "unsettled", f"the agent phase is {phase.status}")
    if phase.aic:
        part, unit = sum(map(_unattributed_credits, runs)) / phase.aic, "credits"
    else:
        requests = sum(row.requests or 0 for row in spend.billed if row.caller == NOBODY)
        part, unit = requests / (phase.requests or 1), "requests"
    percent = rounded(100 * part)
    message = f"{percent:.4g}% of the agent phase's {unit} are unattributed"
    return Gate(gate, "failed" if percent > limit else "passed", message)


def _unattributed_credits(spend: Spend) -> float:
    """Under a 1.0 pin, native rows can fall short of the phase. That is nobody's either."""
    named = sum(row.aic or 0 for row in spend.billed if row.caller != NOBODY)
    unnamed = sum(row.aic or 0 for row in spend.billed if row.caller == NOBODY)
    return max(rounded((spend.phases[AGENT].aic or 0) - named), unnamed)


def _budget_gate(spend: Spend, name: str, budgets: Mapping[str, float]) -> Gate:
    limit, phase = budgets[name], spend.phases[AGENT]
    gate = f"--max-agent-aic {name}={limit:.12g}"
    rows = [row for row in spend.billed if _has_budget(row, name, budgets)]
    dearest = max(rows, key=lambda row: row.aic or 0, default=None)
    spent = (dearest.aic if dearest else None) or 0
    if over := [
        f"{row.caller} spent {row.aic:.6f} credits" for row in rows if (row.aic or 0) > limit
    ]:
        return Gate(gate, "failed", listed(over))
    if dearest is None:
        what = "no other sub-agent was seen" if name == EVERY_OTHER else _never_seen(name, spend)
    elif dearest.aic is None:
        what = f"{dearest.caller} has no known credits"
    else:
        what = f"{dearest.caller} spent {spent:.6f} credits"
    if phase.status != "measured":
        return Gate(gate, "unsettled", f"{what}, but the agent phase is {phase.status}")
    nameless = sum(row.aic or 0 for row in spend.billed if row.caller == Caller("subagent"))
    doubtful = 0 if name == str(NOBODY) else _unattributed_credits(spend) + nameless
    if rounded(spent + doubtful) > limit:
        return Gate(gate, "unsettled", f"{what}, and {doubtful:.6f} credits have no known caller")
    return Gate(gate, "passed", what)


def _has_budget(row: AgentUsage, name: str, budgets: Mapping[str, float]) -> bool:
    if name == EVERY_OTHER:
        is_named = any(_is_called(row.caller, other) for other in budgets)
        return row.agent_type == "subagent" and row.agent_name is not None and not is_named
    return _is_called(row.caller, name)


def _is_called(caller: Caller, name: str) -> bool:
    """A sub-agent's prefix may be left out, except for one that is named like another caller."""
    is_bare_name = caller == Caller("subagent", name) and name not in ("main", str(NOBODY))
    return is_bare_name or str(caller) == name


def _never_seen(name: str, spend: Spend) -> str:
    seen = [str(row.caller) for row in spend.billed if row.caller != NOBODY]
    return (
        f"{name} was never seen ({f'seen: {listed(seen, most=20)}' if seen else 'no caller was'})"
    )


def _agent_gate(report: Audit | Logs, runs: Sequence[Audit], name: str) -> Gate:
    gate, names = f"--require-agent {name}", {name, name.removeprefix(_SUBAGENT)}
    if any(names & run.named_in_session for run in runs):
        return Gate(gate, "passed", "the unified session has declared requests for it")
    if isinstance(report, Logs) and report.selection and (report.selection.unplaced or not runs):
        return Gate(gate, "unsettled", "the filters chose no run, or could not place one")
    if report.skipped or not all(run.has_whole_session for run in runs):
        return Gate(gate, "unsettled", "the unified session is missing or cannot be read whole")
    if any(run.phases[AGENT].status == "unknown" for run in runs):
        return Gate(gate, "unsettled", "the agent phase has no proxy records")
    is_seen = any(row.agent_type == "subagent" and row.agent_name in names for row in report.billed)
    message = "the unified session has no declared request for it"
    return Gate(gate, "failed", message if is_seen else f"{message}; {_never_seen(name, report)}")
