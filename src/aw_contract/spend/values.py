"""The reports that `audit` and `logs` give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from aw_contract.contract.findings import Finding, Skipped
from aw_contract.requests.completeness import Status
from aw_contract.requests.figures import rounded
from aw_contract.requests.request import AGENT
from aw_contract.spend.parts import (
    AgentUsage,
    Gate,
    Group,
    LedgerRow,
    Phase,
    join_phases,
    known_credits,
    shares_of,
)
from aw_contract.spend.selection import Selection
from aw_contract.spend.waste import Waste
from aw_contract.version import __version__


@dataclass(frozen=True, kw_only=True)
class Spend:
    """Who spent what, in one run or in many."""

    contract: str
    phases: Mapping[str, Phase]
    agent_usage: tuple[AgentUsage, ...]
    skipped: tuple[Skipped, ...] = ()
    gates: tuple[Gate, ...] = ()
    total_reasons: tuple[str, ...] = ()
    """Why the total may lack more than its phases say."""
    callers: tuple[AgentUsage, ...] = ()
    """The agent phase by caller, from the ledger alone. Gates and tables use these."""
    unattributed_reasons: tuple[str, ...] = ()
    """Why requests have no caller in the ledger, and what would settle it."""
    waste: Waste = field(default_factory=Waste)

    @cached_property
    def total(self) -> Phase:
        total = join_phases(self.phases.values())
        own = (f"{name}: {each}" for name, phase in self.phases.items() for each in phase.reasons)
        is_doubtful = self.total_reasons and total.status == "measured"
        status: Status = "partial" if is_doubtful else total.status
        return replace(total, status=status, reasons=(*own, *self.total_reasons))

    @property
    def unreconciled_aic(self) -> float | None:
        """The agent phase's credits less those of its rows."""
        recorded = self.phases[AGENT].aic
        return None if recorded is None else rounded(recorded - known_credits(self.agent_usage))

    @property
    def shares(self) -> tuple[float | None, ...]:
        """Each row's part of the rows' credits."""
        return shares_of(self.agent_usage)

    @property
    def may_lack_runs(self) -> bool:
        return False

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "package": __version__,
            "total": self.total.to_json(),
            "phases": {name: phase.to_json() for name, phase in self.phases.items()},
            "agent_usage": list(map(AgentUsage.to_json, self.agent_usage, self.shares)),
            "unreconciled_aic": self.unreconciled_aic,
            "unattributed_reasons": list(self.unattributed_reasons),
            "waste": self.waste._asdict(),
            "gates": [gate.to_json() for gate in self.gates],
            "skipped": [skipped.to_json() for skipped in self.skipped],
        }


@dataclass(frozen=True, kw_only=True)
class Audit(Spend):
    """Who spent what in one run."""

    run: str
    path: str
    repository: str | None
    workflow: str | None
    findings: tuple[Finding, ...]
    named_in_session: frozenset[str]
    """The sub-agents that have a declared request in the unified session."""
    has_whole_session: bool
    has_unplaced_file: bool
    """A file was not read that could be any phase's, or another run's."""
    missing_aic: float
    """Credits in a proxy's running total for which there is no record."""
    engine: str | None = None
    attempt: int | None = None
    outcome: str | None = None
    """The agent job's result, such as `success` or `failure`."""
    credit_limit: float | None = None
    """The most that the workflow lets its agent spend."""
    has_reached_limit: bool = False
    top_requests: tuple[LedgerRow, ...] = ()
    """The costliest requests, if they were asked for."""
    groups: tuple[Group, ...] = field(default=(), compare=False)
    """Every phase's spend by agent. The runs of a `Logs` leave this to it."""

    @property
    def name(self) -> str:
        """The attempts of a re-run share an id, and each is judged by itself."""
        return f"{self.run} attempt {self.attempt}" if (self.attempt or 1) > 1 else self.run

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "package": __version__,
            **self._about(),
            "credit_limit": self.credit_limit,
            **super().to_json(),
            "top_requests": [row._asdict() for row in self.top_requests],
            "findings": [finding.to_json() for finding in self.findings],
        }

    def to_brief_json(self) -> dict[str, Any]:
        """Which run it is, and its total."""
        return self._about() | self.total.to_json()

    def _about(self) -> dict[str, Any]:
        names = ("run", "path", "repository", "workflow", "engine", "attempt", "outcome")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, kw_only=True)
class Logs(Spend):
    """Who spent what over many runs."""

    by: str
    """The keys of the groups, with commas between them."""
    groups: tuple[Group, ...]
    runs: tuple[Audit, ...]
    timezone: str = "UTC"
    selection: Selection | None = None
    """What the filters did, if there were any."""
    top_runs: tuple[Audit, ...] = ()
    """The costliest runs, if they were asked for."""

    @property
    def may_lack_runs(self) -> bool:
        """It has none, or one that belongs in it may be absent."""
        chosen = self.selection
        return not self.runs or bool(chosen and (chosen.unplaced or chosen.uncollected))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "by": self.by,
            "timezone": self.timezone,
            "selection": self.selection and self.selection.to_json(),
            "groups": [group.to_json() for group in self.groups],
            "top_runs": [run.to_brief_json() for run in self.top_runs],
            "runs": [run.to_json() for run in self.runs],
        }
