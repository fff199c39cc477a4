"""The tables of the audit and logs reports, before they become text or Markdown."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from aw_contract.cli.render.tables import (
    ESSENTIAL,
    UNKNOWN_CELL,
    Column,
    Table,
    amount_cell,
    count_cell,
    percent_cell,
    usd_cells,
)
from aw_contract.requests.figures import UNKNOWN
from aw_contract.spend.costs import PHASE_PREFIX
from aw_contract.spend.groups import UNKNOWN_KEY
from aw_contract.spend.parts import AgentUsage, HasFigures, LedgerRow, join_rows, shares_of
from aw_contract.spend.values import Audit, Logs

_BAR_WIDTH = 10


def tables_of(report: Audit | Logs) -> Iterator[Table]:
    """The split that was asked for, if there is anything to split, and then the phases."""
    if isinstance(report, Logs) and report.groups:
        yield _groups_table(report)
    elif isinstance(report, Audit) and (report.callers or report.agent_usage):
        yield _agents_table(report)
    phases = {**report.phases, "total": report.total}
    yield [
        Column("Phase", list(phases), is_foreign=True),
        *_sum_columns(list(phases.values())),
        Column("Status", [phase.status for phase in phases.values()]),
    ]
    if isinstance(report, Audit) and report.top_requests:
        yield _requests_table(report.top_requests)
    elif isinstance(report, Logs) and report.top_runs:
        yield _runs_table(report.top_runs)


def _figure_columns(rows: Sequence[HasFigures | LedgerRow]) -> Table:
    hits = ["" if e.prompt_tokens == 0 else percent_cell(e.cache_hit_rate, 0) for e in rows]
    return [
        Column("Prompt", [count_cell(row.prompt_tokens) for row in rows], 8, True),
        Column("Cached", hits, 7, True),
        Column("Output", [count_cell(row.output_tokens) for row in rows], 3, True),
        Column("Credits", [amount_cell(row.aic) for row in rows], ESSENTIAL, True),
        Column("Est. USD", usd_cells([row.usd for row in rows]), 9, True),
    ]


def _sum_columns(rows: Sequence[HasFigures]) -> Table:
    requests = Column("Requests", [count_cell(row.requests) for row in rows], 6, True)
    return [requests, *_figure_columns(rows)]


def _share_columns(rows: Sequence[HasFigures]) -> Table:
    shares = shares_of(rows)
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return [
        Column("Share", list(map(percent_cell, shares)), 2, True),
        Column(
            "", [block * round((each or 0) * _BAR_WIDTH) for each in shares], 0, is_drawing=True
        ),
    ]


def _agents_table(report: Audit) -> Table:
    # A caller that only the engine's own figures name has a row with none of the ledger's.
    in_ledger = {row.caller for row in report.callers}
    others = (row for row in report.agent_usage if row.caller not in in_ledger)
    rows = join_rows([*report.callers, *(AgentUsage(*row.caller, UNKNOWN) for row in others)])
    native = {row.caller: row.aic for row in report.agent_usage if "native" in row.basis}
    own = [amount_cell(native[row.caller]) if row.caller in native else "" for row in rows]
    invocations = list(map(_invocations, rows))
    return [
        Column("Agent", list(map(_name_of, rows)), is_foreign=True),
        *_sum_columns(rows),
        *_share_columns(rows),
        *([Column("Engine's", own, 7, True)] if shows_native_credits(report) else []),
        Column("Basis", [", ".join(row.basis) for row in rows], 7),
        *([Column("Invocations", invocations, 1)] if any(invocations) else []),
    ]


def shows_native_credits(report: Audit) -> bool:
    """Whether the engine's own credits add something to the ledger's, and so get a column."""
    in_ledger = {row.caller: row.aic for row in report.callers}
    return any(row.aic not in (None, in_ledger.get(row.caller)) for row in report.agent_usage)


def _name_of(row: AgentUsage) -> str:
    # The prefix keeps a sub-agent that is named main apart from the main agent.
    return "subagent/(unnamed)" if str(row.caller) == "subagent" else str(row.caller)


def _invocations(row: AgentUsage) -> str:
    if row.agent_type != "subagent" or not row.instance_count:
        return ""
    unended = row.instance_count - (row.completed_count or 0) - (row.failed_count or 0)
    outcomes = {"completed": row.completed_count, "failed": row.failed_count, "unended": unended}
    return ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items() if count)


def _groups_table(report: Logs) -> Table:
    groups = report.groups
    per_run = [amount_cell(group.aic_per_run) for group in groups]
    notes = ["" if group.status == "measured" else group.status for group in groups]
    return [
        *(
            Column(
                key.capitalize(),
                [each.keys[key] or UNKNOWN_KEY for each in groups],
                is_foreign=True,
            )
            for key in report.by.split(",")
        ),
        Column("Runs", [count_cell(group.runs) for group in groups], 7, True),
        *_sum_columns(groups),
        *([Column("Per run", per_run, 7, True)] if any(each.runs > 1 for each in groups) else []),
        *_share_columns(groups),
        *([Column("Status", notes)] if any(notes) else []),
    ]


def _runs_table(runs: Sequence[Audit]) -> Table:
    totals = [run.total for run in runs]
    notes = ["" if each.status == "measured" else each.status for each in totals]
    return [
        Column("Costliest runs", [run.name for run in runs], is_foreign=True),
        Column("Repository", [run.repository or UNKNOWN_CELL for run in runs], 6, is_foreign=True),
        Column("Workflow", [run.workflow or UNKNOWN_CELL for run in runs], 11, is_foreign=True),
        Column("Outcome", [run.outcome or UNKNOWN_CELL for run in runs], 10, is_foreign=True),
        *_sum_columns(totals),
        *([Column("Status", notes)] if any(notes) else []),
    ]


def _requests_table(rows: Sequence[LedgerRow]) -> Table:
    callers = [row.caller if row.phase == "agent" else PHASE_PREFIX + row.phase for row in rows]
    return [
        Column("Costliest requests", callers, is_foreign=True),
        Column("Model", [row.model or UNKNOWN_CELL for row in rows], 10, is_foreign=True),
        *_figure_columns(rows),
        Column("Time", [str(row.time or UNKNOWN_CELL) for row in rows], 1, is_foreign=True),
        Column("Id", [row.request_id or UNKNOWN_CELL for row in rows], 0, is_foreign=True),
    ]
