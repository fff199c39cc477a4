"""Limits that a CI job can enforce. A gate fails on what is known, and passes only on evidence."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from aw_contract.caller import MAIN, NOBODY, SUBAGENT_PREFIX
from aw_contract.errors import InvalidOption
from aw_contract.requests.figures import NOTHING, rounded
from aw_contract.requests.request import AGENT, PHASES
from aw_contract.sentences import counted, listed
from aw_contract.spend.budgets import (
    EVERY_OTHER,
    caller_named,
    check_limit,
    credits_in,
    probable_slip,
)
from aw_contract.spend.costs import PHASE_PREFIX, Cost, callers_in_ledger, cost_of
from aw_contract.spend.parts import Gate
from aw_contract.spend.selection import Names, as_names
from aw_contract.spend.values import Audit, Logs, Spend

Credits = float | str
"""A number, or text such as `1K`."""


@dataclass(frozen=True)
class Limits:
    """The gates that were asked for."""

    max_aic: float | None
    max_run_aic: float | None
    max_unattributed: float | None
    max_agent_aic: Mapping[str, float]
    require_agents: tuple[str, ...]


def limits_of(
    max_aic: Credits | None,
    max_run_aic: Credits | None,
    max_unattributed: float | None,
    max_agent_aic: Mapping[str, Credits] | None,
    require_agents: Names,
) -> Limits:
    check_limit("max_unattributed", max_unattributed, most=100)
    budgets = {k: credits_in("max_agent_aic", v) for k, v in (max_agent_aic or {}).items()}
    # A pattern would match no caller, and so the gate could never fail.
    if any(EVERY_OTHER in name and name != EVERY_OTHER for name in budgets):
        raise InvalidOption("max_agent_aic", "must name one caller, or *")
    return Limits(
        None if max_aic is None else credits_in("max_aic", max_aic),
        None if max_run_aic is None else credits_in("max_run_aic", max_run_aic),
        max_unattributed,
        budgets,
        as_names(require_agents),
    )


def check_gates(report: Audit | Logs, limits: Limits) -> Iterator[Gate]:
    runs = report.runs if isinstance(report, Logs) else (report,)
    if limits.max_aic is not None:
        yield _credits_gate(report, limits.max_aic)
    if limits.max_run_aic is not None:
        yield _run_gate(report, runs, limits.max_run_aic)
    if limits.max_unattributed is not None:
        yield _unattributed_gate(report, limits.max_unattributed)
    for name in limits.max_agent_aic:
        yield _budget_gate(report, name, limits.max_agent_aic)
    for name in limits.require_agents:
        yield _agent_gate(report, runs, name)


def _credits_gate(report: Audit | Logs, limit: float) -> Gate:
    cost = cost_of(report)
    message = f"{cost.least:.6f} credits were spent"
    if (status := cost.against(limit)) == "unsettled":
        known = "no" if report.total.aic is None else f"{cost.least:.6f}"
        message = f"{known} credits are known, but {cost.doubt}"
    return Gate(f"--max-aic {limit:.12g}", status, message)


def _run_gate(report: Audit | Logs, runs: Sequence[Audit], limit: float) -> Gate:
    costs = sorted(((cost_of(run).least, run.name) for run in runs), reverse=True)
    highest, name = costs[0] if costs else (0, None)
    doubt = cost_of(report).doubt
    status = Cost(highest, inf if doubt else highest).against(limit)
    over = [f"{name} ({aic:.6f})" for aic, name in costs if aic > limit]
    message = {
        "failed": f"{counted(len(over), 'run')} cost more: {listed(over)}",
        "unsettled": f"no run is known to cost more, but {doubt}",
        "passed": f"the costliest run, {name}, cost {highest:.6f} credits",
    }[status]
    return Gate(f"--max-run-aic {limit:.12g}", status, message)


def _unattributed_gate(report: Audit | Logs, limit: float) -> Gate:
    gate, phase = f"--max-unattributed {limit:.12g}", report.phases[AGENT]
    cost = cost_of(report, str(NOBODY))
    if cost.doubt:
        # What is missing could be anyone's, so the share has no least value either.
        return Gate(gate, "unsettled", cost.doubt)
    if phase.aic:
        part, unit = cost.least / phase.aic, "credits"
    else:
        requests = callers_in_ledger(report).get(str(NOBODY), NOTHING).requests or 0
        part, unit = requests / (phase.requests or 1), "requests"
    percent = rounded(100 * part)
    message = f"{percent:.4g}% of the agent phase's {unit} are unattributed"
    return Gate(gate, Cost(percent, percent).against(limit), message)


def _budget_gate(report: Audit | Logs, name: str, budgets: Mapping[str, float]) -> Gate:
    limit = budgets[name]
    gate = f"--max-agent-aic {name}={limit:.12g}"
    seen = [str(row.caller) for row in report.callers if row.agent_name or row.caller == NOBODY]
    seen += [PHASE_PREFIX + each for each in report.phases]
    budgeted = {caller_named(each, seen) for each in budgets}
    unbudgeted = [each for each in seen if each not in budgeted]
    caller = caller_named(name, seen)
    if name == EVERY_OTHER:
        covered = [each for each in unbudgeted if each.startswith(SUBAGENT_PREFIX)]
    else:
        covered = [caller] if caller in seen else []
    # A caller that was never seen spent 0, or else some of what is unattributed.
    costs = {each: cost_of(report, each) for each in covered or [caller]}
    highest = max(costs, key=costs.__getitem__)
    cost = costs[highest]
    if (status := cost.against(limit)) == "failed":
        over = [
            f"{each} spent {c.least:.6f} credits" for each, c in costs.items() if c.least > limit
        ]
        return Gate(gate, status, listed(over))
    if covered:
        what = _spent(highest, cost, report)
    elif name == EVERY_OTHER:
        what = "no other sub-agent was seen"
    else:
        what = _never_seen(name, report)
        is_certain = caller in (str(MAIN), str(NOBODY), *(PHASE_PREFIX + each for each in PHASES))
        if not is_certain and (slip := probable_slip(name, unbudgeted)):
            return Gate(gate, "unsettled", f"{what}, and {slip}")
    joiner = "but" if cost.most == inf else "and"
    return Gate(gate, status, what if status == "passed" else f"{what}, {joiner} {cost.doubt}")


def _spent(caller: str, cost: Cost, report: Audit | Logs) -> str:
    phases = {PHASE_PREFIX + name: phase.figures for name, phase in report.phases.items()}
    figures = (callers_in_ledger(report) | phases).get(caller)
    if figures is None or figures.aic is None:
        return f"{caller} has no known credits"
    return f"{caller} spent {cost.least:.6f} credits"


def _never_seen(name: str, spend: Spend) -> str:
    seen = [str(row.caller) for row in spend.callers if row.caller != NOBODY]
    return (
        f"{name} was never seen ({f'seen: {listed(seen, most=20)}' if seen else 'no caller was'})"
    )


def _agent_gate(report: Audit | Logs, runs: Sequence[Audit], name: str) -> Gate:
    gate, names = f"--require-agent {name}", {name, name.removeprefix(SUBAGENT_PREFIX)}
    if any(names & run.named_in_session for run in runs):
        return Gate(gate, "passed", "the unified session has declared requests for it")
    if report.may_lack_runs:
        return Gate(gate, "unsettled", "no run was chosen, or one that belongs may be absent")
    if report.skipped or not all(run.has_whole_session for run in runs):
        return Gate(gate, "unsettled", "the unified session is missing or cannot be read whole")
    if any(run.phases[AGENT].status == "unknown" for run in runs):
        return Gate(gate, "unsettled", "the agent phase has no proxy records")
    is_seen = any(
        row.agent_type == "subagent" and row.agent_name in names for row in report.callers
    )
    message = "the unified session has no declared request for it"
    return Gate(gate, "failed", message if is_seen else f"{message}; {_never_seen(name, report)}")
