"""What is kept of an engine's events, in the vocabulary that gh-aw gives to every engine."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.counts import EngineCounts
from aw_contract.evidence.engines.facts import UNNAMED_SUBAGENT, Roster, Subagent
from aw_contract.evidence.engines.tools import ToolKind
from aw_contract.times import epoch_ms
from aw_contract.values import Json


@dataclass(slots=True, eq=False)
class Invocation:
    """One run of a sub-agent."""

    definition: str | None = None
    display_name: str | None = None
    models: set[str] = field(default_factory=set)
    requested_model: str | None = None
    resolved_model: str | None = None
    outcome: str | None = None
    is_started: bool = False
    has_worked: bool = False
    """The engine shows that it used a model."""
    result: EngineCounts | None = None

    def frozen(self) -> Subagent:
        return Subagent(
            name=self.definition or self.display_name,
            models=frozenset(self.models),
            requested_model=self.requested_model,
            resolved_model=self.resolved_model,
            outcome=self.outcome,
            is_started=self.is_started,
            is_idle=self.outcome == "failed" and not self.has_worked,
        )


@dataclass(slots=True, eq=False)
class Attempt:
    """One session of the engine."""

    id: str | None = None
    source: str | None = None
    """The file that announced it. None for the events that come before any announcement."""
    began: Any = None
    last_seen: Any = None
    is_in_shell: bool = False
    """Its last event starts a program, and none says that the program has ended."""
    subagents: dict[str, Invocation] = field(default_factory=dict)
    id_of_call: dict[str, str] = field(default_factory=dict)
    """The sub-agent that each tool call started."""
    results: dict[EngineCounts, bool] = field(default_factory=dict)
    """Those that are no sub-agent's, in order, and whether each is the first after a resume."""
    agent_metrics: list[Json] = field(default_factory=list)
    model_metrics: Json = field(default_factory=dict)


class Agent(NamedTuple):
    """Whose an event is. With no invocation, it has no mark of a sub-agent."""

    attempt: Attempt
    invocation: Invocation | None = None


class RequestEvent(NamedTuple):
    """An event that gives one request's counts."""

    agent: Agent
    model: str | None
    counts: EngineCounts
    reply_id: str | None
    session_id: str | None
    role: tuple[Any, Any]
    """Its `interactionType` and `initiator`."""
    file: str
    line: int | None


@dataclass
class EngineEvents:
    """Over every attempt of a run. Copies of a file add nothing."""

    is_from_session: bool = True
    """False if the events come from the engine's own files."""
    engines: set[str] = field(default_factory=set)
    version: str | None = None
    is_restored: bool = False
    """The engine carried on an earlier run's session, so its figures include that run's."""
    attempts: dict[Hashable, Attempt] = field(default_factory=dict)
    requests: dict[str, dict[Hashable, RequestEvent]] = field(default_factory=dict)
    """By the type of event."""
    replies: dict[str, set[Agent]] = field(default_factory=dict)
    """Who got each reply, by its `apiCallId`."""
    message_ids: set[str] = field(default_factory=set)
    tools: dict[str, ToolKind] = field(default_factory=dict)
    """Those that were called."""
    delegations: dict[str | None, str | None] = field(default_factory=dict)
    """The agent that each call to a delegating tool asks for, by the call's id."""
    has_anonymous_subagent_events: bool = False
    """Older collectors drop `agentId`, so there an event without one need not be main's."""

    @property
    def is_empty(self) -> bool:
        return not any(e.source or e.subagents or e.agent_metrics for e in self.attempts.values())

    @property
    def invocations(self) -> list[Invocation]:
        return [each for at in self.attempts.values() for each in at.subagents.values()]

    @property
    def session_ids(self) -> set[str]:
        return {each.id for each in self.attempts.values() if each.id}

    def of_type(self, kind: str) -> Iterable[RequestEvent]:
        return self.requests.get(kind, {}).values()

    @cached_property
    def nested(self) -> set[Attempt]:
        """Sessions that began during another. An agent started those, so none of them is main."""
        named = [each for each in self.attempts.values() if each.id and each.began]
        return {inner for inner in named for outer in named if _begins_during(inner, outer)}

    def caller_of(self, agent: Agent) -> Caller:
        if agent.attempt in self.nested:
            return NOBODY
        if own := agent.invocation:
            return Caller("subagent", own.definition or own.display_name)
        return MAIN

    def distinct_attempts(self, content: Callable[[Attempt], Any]) -> list[Attempt]:
        """Those with some content. One can come through two sources: the copy with an id counts."""
        found = [each for each in self.attempts.values() if content(each)]
        if len(found) < 2:
            return found
        texts = {each: json.dumps(content(each), sort_keys=True) for each in found}
        with_id = {text for each, text in texts.items() if each.id}
        source = {text: each.source for each, text in texts.items() if not each.id}
        return [
            each
            for each, text in texts.items()
            if each.id or (text not in with_id and source[text] == each.source)
        ]

    def roster(self, reports_work: bool = False) -> Roster:
        """With `reports_work`, a sub-agent that shows no work before it failed did none."""
        subagents = tuple(each.frozen() for each in self.invocations)
        has_busy = any(not (reports_work and each.is_idle) for each in subagents)
        started = [each for each in self.attempts.values() if each.source]
        return Roster(
            attempts=len(set(started) - self.nested),
            subagents=subagents,
            suggests_delegation=has_busy or self.has_unlisted_agent,
        )

    @property
    def has_unlisted_agent(self) -> bool:
        """A call suggests delegation and its agent has no events, or another session began."""
        calls = {call for each in self.attempts.values() for call in each.id_of_call}
        names = {each.definition for each in self.invocations} - {None}
        return bool(self.nested) or any(
            call not in calls and name not in names for call, name in self.delegations.items()
        )


def _begins_during(inner: Attempt, outer: Attempt) -> bool:
    if inner.source == outer.source:
        return False
    ended = inf if outer.is_in_shell else epoch_ms(outer.last_seen) or 0
    return (epoch_ms(outer.began) or inf) < (epoch_ms(inner.began) or 0) < ended


def one_caller(claimed: set[Caller]) -> Caller:
    """The caller that several accounts of one request agree on, or else NOBODY."""
    if MAIN not in claimed and len(claimed) > 1:
        claimed = claimed - {UNNAMED_SUBAGENT}
    return next(iter(claimed)) if len(claimed) == 1 else NOBODY


def own_sessions(known: set[str], found: set[str]) -> set[str]:
    """Which of the sessions in an engine's folder are the run's.

    An engine that an agent starts from its shell writes to the same folder. It is not main.
    """
    return known or (found if len(found) == 1 else set())
