"""The parts that reports are made of: phases, rows, groups and gates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from aw_contract.caller import AgentType, Caller
from aw_contract.requests.completeness import Status
from aw_contract.requests.figures import NOTHING, Figures, add_up, rounded, sum_known, usd_of
from aw_contract.requests.labels import Basis, EvidenceName
from aw_contract.requests.request import PHASES

Value = TypeVar("Value")
Keys = tuple[tuple[str, str | None], ...]
"""What a group is grouped by: each key with its value."""


class HasFigures:
    """Lets `row.aic` stand for `row.figures.aic`, as in the JSON."""

    figures: Figures

    @property
    def requests(self) -> int | None:
        return self.figures.requests

    @property
    def input_tokens(self) -> int | None:
        return self.figures.input_tokens

    @property
    def output_tokens(self) -> int | None:
        return self.figures.output_tokens

    @property
    def cache_read_tokens(self) -> int | None:
        return self.figures.cache_read_tokens

    @property
    def cache_write_tokens(self) -> int | None:
        return self.figures.cache_write_tokens

    @property
    def aic(self) -> float | None:
        return self.figures.aic

    @property
    def prompt_tokens(self) -> int | None:
        return self.figures.prompt_tokens

    @property
    def cache_hit_rate(self) -> float | None:
        return self.figures.cache_hit_rate

    @property
    def fallback_aic(self) -> float | None:
        return self.figures.fallback_aic

    @property
    def usd(self) -> float | None:
        return usd_of(self.figures.aic)


@dataclass(frozen=True)
class Phase(HasFigures):
    """What one phase used, or several together, and whether that is all of it."""

    figures: Figures
    status: Status
    reasons: tuple[str, ...] = ()
    """Why it is not measured."""

    def to_json(self) -> dict[str, Any]:
        state = {"status": self.status, "reasons": list(self.reasons)}
        return {**self.figures.to_json(), "usd": self.usd, **state}


def join_phases(phases: Iterable[Phase | GroupPart | Cell]) -> Phase:
    every = list(phases)
    # The zeros of a phase that never ran must not pass for what another's requests cost.
    active = [each for each in every if each.figures != NOTHING or each.status != "measured"]
    statuses = {each.status for each in active or every} or {"unknown"}
    status = statuses.pop() if len(statuses) == 1 else "partial"
    return Phase(add_up([each.figures for each in active or every]), status)


def in_phase_order(phases: Mapping[str, Value]) -> dict[str, Value]:
    return {name: phases[name] for name in (*PHASES, *sorted(phases)) if name in phases}


@dataclass(frozen=True)
class AgentUsage(HasFigures):
    """What one caller used in the agent phase."""

    agent_type: AgentType
    agent_name: str | None
    figures: Figures
    models: tuple[str, ...] = ()
    basis: tuple[Basis, ...] = ()
    instance_count: int | None = None
    completed_count: int | None = None
    failed_count: int | None = None
    proxy: Figures | None = None
    """What the ledger has for this caller. It differs from `figures` if those are native."""

    @property
    def caller(self) -> Caller:
        return Caller(self.agent_type, self.agent_name)

    def to_json(self, share: float | None) -> dict[str, Any]:
        figures = self.figures.to_json()
        return {
            "agent_type": self.agent_type,
            "agent_name": self.agent_name,
            **figures,
            "share": share,
            "models": list(self.models),
            "basis": list(self.basis),
            "instance_count": self.instance_count,
            "completed_count": self.completed_count,
            "failed_count": self.failed_count,
            "proxy": figures if self.proxy == self.figures else self.proxy and self.proxy.to_json(),
        }


_AGENT_TYPES: tuple[AgentType, ...] = get_args(AgentType)
_BASES: tuple[Basis, ...] = get_args(Basis)


def known_credits(rows: Iterable[HasFigures]) -> float:
    """Not rounded, so that more can be worked out from it."""
    # How `sum` rounds depends on the order and on the version of Python.
    return fsum(row.aic or 0 for row in rows)


def shares_of(rows: Sequence[HasFigures]) -> tuple[float | None, ...]:
    """Each row's part of the rows' credits."""
    whole = known_credits(rows)
    return tuple(None if row.aic is None or not whole else row.aic / whole for row in rows)


def join_rows(rows: Iterable[AgentUsage]) -> tuple[AgentUsage, ...]:
    """One row for each caller: main, the sub-agents by name, AWF, then what is unattributed."""
    callers = defaultdict[tuple[AgentType, str | None], list[AgentUsage]](list)
    for row in rows:
        callers[row.agent_type, row.agent_name].append(row)
    order = sorted(callers, key=lambda each: (_AGENT_TYPES.index(each[0]), each[1] or ""))
    return tuple(_joined(callers[caller]) for caller in order)


def _joined(rows: list[AgentUsage]) -> AgentUsage:
    if len(rows) == 1:
        return rows[0]
    in_ledger, own = [row.proxy for row in rows if row.proxy], [row.figures for row in rows]
    figures = add_up(own)
    bases = {basis for row in rows for basis in row.basis}
    return AgentUsage(
        agent_type=rows[0].agent_type,
        agent_name=rows[0].agent_name,
        figures=figures,
        models=tuple(sorted({model for row in rows for model in row.models})),
        basis=tuple(basis for basis in _BASES if basis in bases),
        instance_count=sum_known([row.instance_count for row in rows]),
        completed_count=sum_known([row.completed_count for row in rows]),
        failed_count=sum_known([row.failed_count for row in rows]),
        proxy=figures if in_ledger == own else add_up(in_ledger) if in_ledger else None,
    )


@dataclass(frozen=True)
class Group(HasFigures):
    """What the requests with the same keys used."""

    key: str | None
    figures: Figures
    keys: Mapping[str, str | None] = field(default_factory=dict, hash=False)
    runs: int = 1
    status: Status = "measured"
    models: frozenset[str] = frozenset()

    @property
    def aic_per_run(self) -> float | None:
        return None if self.aic is None else rounded(self.aic / self.runs)

    def to_json(self) -> dict[str, Any]:
        figures = self.figures.to_json() | {"usd": self.usd}
        covers = {"runs": self.runs, "aic_per_run": self.aic_per_run, "status": self.status}
        return {"key": self.key, "keys": dict(self.keys), **figures, **covers}


class Cell(NamedTuple):
    """Some of one caller's requests in one run, added up."""

    phase: str
    caller: str
    models: tuple[str, ...]
    figures: Figures
    status: Status
    provider: str | None = None
    time_ms: int | None = None


class GroupPart(NamedTuple):
    """What one cell adds to a group. It is kept small, because `logs` holds those of every run."""

    keys: Keys
    figures: Figures
    status: Status
    models: tuple[str, ...]
    is_first_of_run: bool


@dataclass(frozen=True)
class Gate:
    """The verdict on one limit."""

    gate: str
    status: Literal["passed", "failed", "unsettled"]
    message: str

    def to_json(self) -> dict[str, str]:
        return {"gate": self.gate, "status": self.status, "message": self.message}


class LedgerRow(NamedTuple):
    """One request. New columns are added at the end."""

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
    evidence: EvidenceName | None = None
    engine: str | None = None
    attempt: int | None = None
    endpoint: str | None = None
    duration_ms: float | None = None
    fallback_price: bool | None = None
    """Whether the proxy had no price for the model, and used a fallback."""
    usd: float | None = None
    status: Status | None = None
    """That of its run's total."""
    outcome: str | None = None
    prompt_tokens: int | None = None

    @property
    def cache_hit_rate(self) -> float | None:
        prompt, read = self.prompt_tokens, self.cache_read_tokens
        return Figures(prompt_tokens=prompt, cache_read_tokens=read).cache_hit_rate
