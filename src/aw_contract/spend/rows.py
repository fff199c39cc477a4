"""Splits the agent phase into a row for each caller."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aw_contract.caller import MAIN, NOBODY
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.requests.figures import NOTHING, UNKNOWN
from aw_contract.requests.labels import UNLABELLED, Label
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request, figures_of, models_of
from aw_contract.spend.native import native_rows, stand_ins
from aw_contract.spend.parts import AgentUsage, join_rows

Rows = tuple[AgentUsage, ...]


class AgentRows(NamedTuple):
    """Two views of the agent phase. They differ only where Copilot gives its own figures."""

    usage: Rows
    """With Copilot's figures wherever it has them, as in `gh aw audit`."""
    billed: Rows
    """With the proxy's figures wherever the ledger names the caller."""


def agent_rows(run: RecordedRun, engine: EngineEvidence, declared_only: bool) -> AgentRows:
    phase = run.phases[AGENT]
    by_label: defaultdict[Label, list[Request]] = defaultdict(list)
    for request in phase.requests:
        by_label[request.label].append(request)
    rows = {label: _proxy_row(label, requests) for label, requests in by_label.items()}
    in_ledger = join_rows(rows.values())
    is_all_attributed = phase.status == "measured" and all(e.caller != NOBODY for e in in_ledger)
    lifecycle_of = partial(_lifecycle_rows, engine, is_all_attributed)
    is_all_declared = all(each.evidence == "header" for each in rows or [UNLABELLED])
    if declared_only or is_all_declared or not engine.snapshots:
        both = join_rows([*in_ledger, *lifecycle_of(in_ledger)])
        return AgentRows(both, both)
    billed = _billed(rows, phase.requests, engine)
    usage = _with_native_figures(rows, billed, engine)
    proxy = {row.caller: row.figures for row in in_ledger}
    usage, billed = (
        tuple(replace(row, proxy=proxy.get(row.caller)) for row in view) for view in (usage, billed)
    )
    lifecycle = list(lifecycle_of(usage))
    # A caller that only the engine knows of has its row in both views.
    in_bill = {row.caller for row in billed}
    absent = (_without_figures(row) for row in usage if row.caller not in in_bill)
    return AgentRows(join_rows([*usage, *lifecycle]), join_rows([*billed, *absent, *lifecycle]))


def _proxy_row(label: Label, requests: list[Request]) -> AgentUsage:
    figures, basis = figures_of(requests), (label.basis,) if label.basis else ()
    return AgentUsage(*label.caller, figures, models_of(requests), basis, proxy=figures)


def _without_figures(row: AgentUsage) -> AgentUsage:
    return replace(row, figures=NOTHING if row.figures == NOTHING else UNKNOWN)


def _billed(rows: dict[Label, AgentUsage], requests: list[Request], engine: EngineEvidence) -> Rows:
    named = join_rows(row for label, row in rows.items() if label.evidence)
    unattributed = [request for request in requests if not request.label.evidence]
    native = native_rows(named, engine, may_be_main=UNLABELLED in rows)
    return join_rows([*named, *stand_ins(native, unattributed)])


def _with_native_figures(
    rows: dict[Label, AgentUsage], billed: Rows, engine: EngineEvidence
) -> Rows:
    """Copilot's figures take the place of the requests that have no declared caller."""
    declared = join_rows(row for label, row in rows.items() if label.evidence == "header")
    may_be_main = not rows or any(e.evidence != "header" and not e.doubt for e in rows)
    native = native_rows(declared, engine, may_be_main)
    if not any(row.requests or row.aic for row in native):
        return join_rows([*rows.values(), *native])
    covered = {row.caller for row in native} | {NOBODY}
    others = [
        r for label, r in rows.items() if label.evidence != "header" and r.caller not in covered
    ]
    is_counted = all(row.requests is not None for row in native)
    uncovered = [row for row in billed if row.caller == NOBODY and row.requests and is_counted]
    return join_rows([*declared, *native, *others, *uncovered])


def _lifecycle_rows(
    engine: EngineEvidence, is_all_attributed: bool, rows: Iterable[AgentUsage]
) -> Iterator[AgentUsage]:
    """Rows that hold only counts of invocations, to be joined with those that hold figures."""
    callers = [row.caller for row in rows]
    if engine.attempts and MAIN in callers:
        yield AgentUsage(*MAIN, UNKNOWN, instance_count=len(engine.attempts))
    busy = {each.agent_name for each in callers if each.agent_type == "subagent"}
    busy |= {each.name for each in engine.subagents.values() if not each.is_idle}
    for agent in engine.subagents.values():
        if agent.is_started:
            # A sub-agent made no request only if every request is known to be another's.
            yield AgentUsage(
                "subagent",
                agent.name,
                NOTHING if is_all_attributed and agent.name not in busy else UNKNOWN,
                instance_count=1,
                completed_count=int(agent.outcome == "completed"),
                failed_count=int(agent.outcome == "failed"),
            )
