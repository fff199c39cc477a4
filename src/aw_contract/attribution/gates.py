"""Limits that a CI job can enforce. A gate passes only on evidence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from aw_contract.attribution.figures import rounded
from aw_contract.attribution.report import Audit, Gate, Spend


def check_gates(
    spend: Spend,
    runs: Sequence[Audit],
    max_aic: float | None,
    max_unattributed: float | None,
    require_agents: Iterable[str],
) -> Iterator[Gate]:
    if max_aic is not None:
        yield _credits_gate(spend, runs, max_aic)
    if max_unattributed is not None:
        yield _unattributed_gate(spend, runs, max_unattributed)
    for name in [require_agents] if isinstance(require_agents, str) else require_agents:
        yield _agent_gate(spend, runs, name)


def _credits_gate(spend: Spend, runs: Sequence[Audit], limit: float) -> Gate:
    gate, total = f"--max-aic {limit:.12g}", spend.total
    if total.aic is not None and total.aic > limit:
        return Gate(gate, "failed", f"{total.aic:.6f} credits were spent")
    is_whole = total.status == "measured" and not spend.skipped
    if is_whole and total.aic + sum(run.missing_aic for run in runs) <= limit:
        return Gate(gate, "passed", f"{total.aic:.6f} credits were spent")
    known = "no" if total.aic is None else f"{total.aic:.6f}"
    return Gate(gate, "unsettled", f"{known} credits are known, but not all spend was measured")


def _unattributed_gate(spend: Spend, runs: Sequence[Audit], limit: float) -> Gate:
    gate, phase = f"--max-unattributed {limit:.12g}", spend.phases["agent"]
    if phase.status != "measured":
        return Gate(gate, "unsettled", f"the agent phase is {phase.status}")
    rows = [row for row in spend.agent_usage if row.agent_type == "unattributed"]
    if phase.aic:
        # Credits that the engine's own figures fall short by belong to nobody either.
        short = sum(max(run.unreconciled_aic or 0, 0) for run in runs)
        part, unit = (sum(row.aic for row in rows) + short) / phase.aic, "credits"
    else:
        part, unit = sum(row.requests for row in rows) / phase.requests, "requests"
    percent = rounded(100 * part)
    message = f"{percent:.4g}% of the agent phase's {unit} are unattributed"
    return Gate(gate, "failed" if percent > limit else "passed", message)


def _agent_gate(spend: Spend, runs: Sequence[Audit], name: str) -> Gate:
    gate = f"--require-agent {name}"
    if any(name in run.named_in_session for run in runs):
        return Gate(gate, "passed", "the unified session has declared requests for it")
    if spend.skipped or not all(run.has_whole_session for run in runs):
        return Gate(gate, "unsettled", "the unified session is missing or cannot be read whole")
    if any(run.phases["agent"].status == "unknown" for run in runs):
        return Gate(gate, "unsettled", "the agent phase has no proxy records")
    return Gate(gate, "failed", "the unified session has no declared request for it")
