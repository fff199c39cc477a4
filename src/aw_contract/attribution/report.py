"""The values that an audit gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from aw_contract.attribution.figures import Figures, add_up, rounded, sum_known
from aw_contract.attribution.labels import AgentType, Basis
from aw_contract.findings import Finding, Skipped

Status = Literal["measured", "partial", "unknown"]
_PHASE_ORDER = {"agent": 0, "detection": 1, "evals": 2}


class _HasFigures:
    """Lets `row.aic` stand for `row.figures.aic`, as in the JSON."""

    figures: Figures
    requests = property(lambda self: self.figures.requests)
    input_tokens = property(lambda self: self.figures.input_tokens)
    output_tokens = property(lambda self: self.figures.output_tokens)
    cache_read_tokens = property(lambda self: self.figures.cache_read_tokens)
    cache_write_tokens = property(lambda self: self.figures.cache_write_tokens)
    aic = property(lambda self: self.figures.aic)


@dataclass(frozen=True)
class Phase(_HasFigures):
    figures: Figures
    status: Status

    def to_json(self) -> dict[str, Any]:
        return {**self.figures._asdict(), "status": self.status}


def join_phases(phases: Iterable[Phase]) -> Phase:
    phases = list(phases)
    statuses = {phase.status for phase in phases} or {"unknown"}
    status = statuses.pop() if len(statuses) == 1 else "partial"
    return Phase(add_up(phase.figures for phase in phases), status)


def in_phase_order(phases: Mapping[str, Phase]) -> dict[str, Phase]:
    return dict(sorted(phases.items(), key=lambda item: (_PHASE_ORDER.get(item[0], 3), item[0])))


@dataclass(frozen=True)
class AgentUsage(_HasFigures):
    agent_type: AgentType
    agent_name: str | None
    figures: Figures
    models: tuple[str, ...] = ()
    basis: tuple[Basis, ...] = ()
    instance_count: int | None = None
    completed_count: int | None = None
    failed_count: int | None = None

    def to_json(self, share: float | None) -> dict[str, Any]:
        return {
            "agent_type": self.agent_type,
            "agent_name": self.agent_name,
            **self.figures._asdict(),
            "share": share,
            "models": list(self.models),
            "basis": list(self.basis),
            "instance_count": self.instance_count,
            "completed_count": self.completed_count,
            "failed_count": self.failed_count,
        }


def join_rows(rows: Iterable[AgentUsage]) -> tuple[AgentUsage, ...]:
    """One row for each caller: main, the sub-agents by name, AWF, then what is unattributed."""
    callers: dict[tuple[AgentType, str | None], list[AgentUsage]] = {}
    for row in rows:
        callers.setdefault((row.agent_type, row.agent_name), []).append(row)
    order = sorted(callers, key=lambda key: (_AGENT_TYPES.index(key[0]), key[1] or ""))
    return tuple(_joined(callers[key]) for key in order)


_AGENT_TYPES: tuple[AgentType, ...] = get_args(AgentType)
_BASES: tuple[Basis, ...] = get_args(Basis)


def _joined(rows: list[AgentUsage]) -> AgentUsage:
    if len(rows) == 1:
        return rows[0]
    bases = {basis for row in rows for basis in row.basis}
    return AgentUsage(
        rows[0].agent_type,
        rows[0].agent_name,
        add_up(row.figures for row in rows),
        tuple(sorted({model for row in rows for model in row.models})),
        tuple(basis for basis in _BASES if basis in bases),
        sum_known(row.instance_count for row in rows),
        sum_known(row.completed_count for row in rows),
        sum_known(row.failed_count for row in rows),
    )


@dataclass(frozen=True)
class Gate:
    gate: str
    status: Literal["passed", "failed", "unsettled"]
    message: str

    def to_json(self) -> dict[str, str]:
        return {"gate": self.gate, "status": self.status, "message": self.message}


@dataclass(frozen=True, kw_only=True)
class Spend:
    """Who spent what, in one run or in many."""

    contract: str
    phases: Mapping[str, Phase]
    agent_usage: tuple[AgentUsage, ...]
    skipped: tuple[Skipped, ...] = ()
    gates: tuple[Gate, ...] = ()

    @property
    def total(self) -> Phase:
        return join_phases(self.phases.values())

    @property
    def unreconciled_aic(self) -> float | None:
        """The agent phase's credits less those of its rows."""
        recorded = self.phases["agent"].figures.aic
        return None if recorded is None else rounded(recorded - self._rows_aic)

    @property
    def shares(self) -> tuple[float | None, ...]:
        """Each row's part of the rows' credits."""
        whole = self._rows_aic
        credits = (row.figures.aic for row in self.agent_usage)
        return tuple(None if aic is None or not whole else aic / whole for aic in credits)

    @property
    def _rows_aic(self) -> float:
        return sum(row.figures.aic or 0 for row in self.agent_usage)

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "total": self.total.to_json(),
            "phases": {name: phase.to_json() for name, phase in self.phases.items()},
            "agent_usage": list(map(AgentUsage.to_json, self.agent_usage, self.shares)),
            "unreconciled_aic": self.unreconciled_aic,
            "gates": [gate.to_json() for gate in self.gates],
            "skipped": [skipped.to_json() for skipped in self.skipped],
        }


class LedgerRow(NamedTuple):
    """One request."""

    run: str
    repository: str | None
    workflow: str | None
    phase: str
    time: str | float | None
    request_id: str | None
    provider: str | None
    model: str | None
    caller: str
    agent_type: AgentType
    agent_name: str | None
    basis: Basis | None
    input_tokens: int | None
    output_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    aic: float | None


@dataclass(frozen=True, kw_only=True)
class Audit(Spend):
    run: str
    path: str
    repository: str | None
    workflow: str | None
    findings: tuple[Finding, ...]
    named_in_session: frozenset[str]
    """The sub-agents that have a declared request in the unified session."""
    has_whole_session: bool
    missing_aic: float
    """Credits in a proxy's running total for which there is no record."""

    def to_json(self) -> dict[str, Any]:
        names = {name: getattr(self, name) for name in ("run", "path", "repository", "workflow")}
        findings = [finding.to_json() for finding in self.findings]
        return {"contract": self.contract, **names, **super().to_json(), "findings": findings}


@dataclass(frozen=True)
class Group(_HasFigures):
    key: str | None
    figures: Figures


@dataclass(frozen=True, kw_only=True)
class Logs(Spend):
    by: str
    groups: tuple[Group, ...]
    runs: tuple[Audit, ...]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "by": self.by,
            "groups": [{"key": group.key, **group.figures._asdict()} for group in self.groups],
            "runs": [run.to_json() for run in self.runs],
        }
