"""What an engine says about a run, in terms that are the same for every engine."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aw_contract.caller import Caller
from aw_contract.evidence.engines.model_names import leaves_out_reasoning
from aw_contract.requests.figures import Figures
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.request import Request

UNNAMED_SUBAGENT = Caller("subagent")


class Usage(NamedTuple):
    """What an engine counted. None is a figure that it does not give, or that may not be final."""

    requests: int | None = None
    prompt_tokens: int | None = None
    """All of the input, with the cache."""
    output_tokens: int | None = None
    """With the reasoning."""
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int = 0

    def without_reasoning(self) -> Usage:
        output = self.output_tokens and max(0, self.output_tokens - self.reasoning_tokens)
        return self._replace(output_tokens=output, reasoning_tokens=0)


def total_of(usages: Iterable[Usage]) -> Usage:
    """A figure is known only if it is known of each."""
    sums = [None if None in column else sum(column) for column in zip(*usages, strict=True)]
    return Usage._make(sums or (0,) * len(Usage._fields))


def as_recorded(usage: Usage, requests: Iterable[Request]) -> Usage:
    """The engine's figures, with the output counted as the proxy counts it for these requests."""
    lacks_reasoning = usage.reasoning_tokens and any(map(leaves_out_reasoning, requests))
    return usage.without_reasoning() if lacks_reasoning else usage


class ReportedRequest(NamedTuple):
    """One request, as the engine reports it. Its caller is NOBODY if it could be anyone."""

    caller: Caller
    usage: Usage
    model: str | None = None
    request_ids: frozenset[str] = frozenset()
    """The proxy's id for it is one of these, if there are any."""
    file: str | None = None
    line: int | None = None


class ReportedTotals(NamedTuple):
    """The sums of some of one caller's requests."""

    caller: Caller
    usage: Usage
    model: str | None = None
    may_overlap: bool = False
    """Other totals of that caller may count the same requests."""


class Subagent(NamedTuple):
    """One invocation of a sub-agent."""

    name: str | None
    models: frozenset[str]
    """Every spelling of a model that its events have."""
    requested_model: str | None
    resolved_model: str | None
    outcome: str | None
    is_started: bool
    is_idle: bool
    """It failed, with no sign of a request. One that never ended may have made any number."""


class Roster(NamedTuple):
    """The agents that may have called."""

    attempts: int = 0
    """How often the main agent was started."""
    subagents: tuple[Subagent, ...] = ()
    suggests_delegation: bool = True
    is_closed: bool = False
    """Nothing suggests an agent that is not listed."""

    def opened(self) -> Roster:
        """For a session that may have lost an agent."""
        return self._replace(suggests_delegation=True, is_closed=False)


class NativeUsage(NamedTuple):
    """The engine's own figures for one agent, at its own prices."""

    caller: Caller
    figures: Figures
    models: tuple[str, ...]
    has_only_display_name: bool


class Remedy(NamedTuple):
    """A way to get more evidence of callers: an artifact to download, a thing to do, or both."""

    evidence: EvidenceName
    artifact: str | None = None
    action: str | None = None


@dataclass(frozen=True)
class EngineFacts:
    """All that attribution and completeness know of the engine."""

    name: str | None = None
    is_restored: bool = False
    """It carried on an earlier run's session."""
    requests: tuple[ReportedRequest, ...] = ()
    """Each request is here at most once with ids, and once without."""
    totals: tuple[ReportedTotals, ...] = ()
    run_totals: tuple[Usage, ...] = ()
    """The run used at least each of these."""
    possible_totals: tuple[Usage, ...] = ()
    """What it used if the counters restarted at each result, which nothing shows."""
    roster: Roster = field(default_factory=Roster)
    native: tuple[NativeUsage, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    unmatched_rule: str | None = None
    """The rule to cite, if any, for a reported request that has no clear record."""

    def restored(self) -> EngineFacts:
        """Its totals then include an earlier run's requests, which the proxy never saw."""
        roster = self.roster.opened()
        return replace(self, is_restored=True, totals=(), run_totals=(), roster=roster)
