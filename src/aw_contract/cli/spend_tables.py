"""The cells of the audit and logs reports, before they become text or Markdown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from aw_contract.attribution.figures import Figures
from aw_contract.attribution.report import AgentUsage, Audit, Logs
from aw_contract.cli.output import counted
from aw_contract.findings import Finding

FIGURE_HEADINGS = ("Requests", "Input", "Output", "Cache read", "Cache write", "Credits")
UNKNOWN_CELL = "?"
MOST_FINDINGS = 50


class Row(NamedTuple):
    name: str
    """Text from the artifacts; not yet escaped."""
    figures: Figures
    share: float | None
    note: str = ""


class Table(NamedTuple):
    subject: str
    rows: list[Row]
    note_heading: str = ""
    has_shares: bool = True


def title_of(report: Audit | Logs) -> str:
    if isinstance(report, Logs):
        return counted(len(report.runs), "run")
    names = ", ".join(name for name in (report.workflow, report.repository) if name)
    return f"Run {report.run}" + (f" ({names})" if names else "")


def tables_of(report: Audit | Logs) -> Iterator[Table]:
    """The split that was asked for, if there is anything to split, and then the phases."""
    if isinstance(report, Logs) and report.by != "agent":
        whole = report.total.aic
        rows = [
            Row(
                g.key or "(unknown)",
                g.figures,
                g.aic / whole if whole and g.aic is not None else None,
            )
            for g in report.groups
        ]
        yield Table(report.by.capitalize(), rows)
    elif report.agent_usage:
        rows = [
            Row(_name_of(row), row.figures, share, _note_on(row))
            for row, share in zip(report.agent_usage, report.shares, strict=True)
        ]
        yield Table("Agent", rows, "Basis")
    phases = {**report.phases, "total": report.total}
    rows = [Row(name, phase.figures, None, phase.status) for name, phase in phases.items()]
    yield Table("Phase", rows, "Status", has_shares=False)


def _name_of(row: AgentUsage) -> str:
    if row.agent_type in ("main", "unattributed"):
        return row.agent_type
    # The prefix keeps a sub-agent that is named main apart from the main agent.
    return f"{row.agent_type}/{'(unnamed)' if row.agent_name is None else row.agent_name}"


def _note_on(row: AgentUsage) -> str:
    basis = ", ".join(row.basis)
    if row.agent_type != "subagent" or row.instance_count is None:
        return basis
    outcomes = f"{row.instance_count} started, {row.completed_count} completed"
    failures = f", {row.failed_count} failed" if row.failed_count else ""
    return f"{basis} ({outcomes}{failures})".lstrip()


def figure_cells(figures: Figures) -> list[str]:
    counts = [UNKNOWN_CELL if count is None else f"{count:,}" for count in figures[:-1]]
    return [*counts, UNKNOWN_CELL if figures.aic is None else f"{figures.aic:,.6f}"]


def share_cell(share: float | None) -> str:
    return UNKNOWN_CELL if share is None else f"{share:.1%}"


def unreconciled_sentence(report: Audit | Logs) -> str | None:
    gap = report.unreconciled_aic
    if gap is None or abs(gap) < 5e-7:
        return None
    return f"Unreconciled: {gap:+,.6f} credits (the agent phase less the sum of its agents)"


def findings_of(report: Audit | Logs) -> list[Finding]:
    """What could not be read at all comes first."""
    runs = report.runs if isinstance(report, Logs) else (report,)
    unread = [Finding("file-readable", "error", s.path, None, "", s.reason) for s in report.skipped]
    return list(dict.fromkeys([*unread, *(finding for run in runs for finding in run.findings)]))


def unlisted_sentence(findings: list[Finding]) -> str | None:
    unlisted = len(findings) - MOST_FINDINGS
    return (
        f"{counted(unlisted, 'more finding')}; --format json lists all." if unlisted > 0 else None
    )
