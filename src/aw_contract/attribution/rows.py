"""Splits the agent phase into a row for each caller."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from aw_contract.attribution.engine import EngineEvidence
from aw_contract.attribution.figures import NOTHING, UNKNOWN
from aw_contract.attribution.labels import UNLABELLED, Label
from aw_contract.attribution.ledger import Request, figures_of
from aw_contract.attribution.native import MAIN, native_usage, remainder
from aw_contract.attribution.report import AgentUsage, Status, join_rows


def agent_rows(
    requests: list[Request], engine: EngineEvidence, status: Status, declared_only: bool
) -> tuple[AgentUsage, ...]:
    by_label: defaultdict[Label, list[Request]] = defaultdict(list)
    for request in requests:
        by_label[request.label].append(request)
    rows = join_rows(_proxy_row(label, each) for label, each in by_label.items())
    is_all_attributed = status == "measured" and rows[-1].agent_type != "unattributed"
    # With no records, or with unlabelled ones, the engine's own figures are the best there is.
    if not declared_only and (not rows or rows[-1].agent_type == "unattributed"):
        native = list(_native_rows(rows, engine, may_be_main=not rows or UNLABELLED in by_label))
        if any(row.figures.requests or row.figures.aic for row in native):
            rows = rows[:-1]
        rows = join_rows([*rows, *native])
    return join_rows([*rows, *_lifecycle_rows(rows, engine, is_all_attributed)])


def _proxy_row(label: Label, requests: list[Request]) -> AgentUsage:
    models = sorted({request.model for request in requests if request.model})
    basis = (label.basis,) if label.basis else ()
    return AgentUsage(label.agent_type, label.agent_name, figures_of(requests), (*models,), basis)


def _native_rows(
    rows: tuple[AgentUsage, ...], engine: EngineEvidence, may_be_main: bool
) -> Iterator[AgentUsage]:
    labelled = {(row.agent_type, row.agent_name): row.figures for row in rows}
    # An agent known only by its display name may be one of those that are declared.
    needs_definition = any(row.agent_type == "subagent" for row in rows)
    for key, usage in native_usage(engine, needs_definition).items():
        rest = remainder(usage.figures, labelled.get(key))
        if rest and (may_be_main or key != MAIN):
            yield AgentUsage(*key, rest, tuple(sorted(usage.models)), ("native",))


def _lifecycle_rows(
    rows: tuple[AgentUsage, ...], engine: EngineEvidence, is_all_attributed: bool
) -> Iterator[AgentUsage]:
    """Rows that hold only counts of invocations, to be joined with those that hold figures."""
    if engine.attempts and rows and rows[0].agent_type == "main":
        yield AgentUsage(*MAIN, UNKNOWN, instance_count=len(engine.attempts))
    busy = {row.agent_name for row in rows if row.agent_type == "subagent"}
    busy |= {
        each.name
        for each in engine.instances.values()
        if each.has_worked or each.outcome == "completed"
    }
    for instance in engine.instances.values():
        if instance.is_started:
            # A sub-agent made no request only if every request is known to be another's.
            is_idle = is_all_attributed and instance.name not in busy
            yield AgentUsage(
                "subagent",
                instance.name,
                NOTHING if is_idle else UNKNOWN,
                instance_count=1,
                completed_count=int(instance.outcome == "completed"),
                failed_count=int(instance.outcome == "failed"),
            )
