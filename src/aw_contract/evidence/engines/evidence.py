"""What an engine says about its agents and their requests, over every attempt of a run."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from aw_contract.requests.matching import Counts
from aw_contract.values import Json, as_count

COUNT_KEYS = ("inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens")


class Attempt(NamedTuple):
    """One engine session. Without an id, it is known by its source and its number there."""

    id_or_source: str | None
    number: int = 0

    @property
    def has_id(self) -> bool:
        return not self.number


@dataclass(slots=True, eq=False)
class Agent:
    """The main agent, or one invocation of a sub-agent."""

    definition: str | None = None
    display_name: str | None = None
    models: set[str] = field(default_factory=set)
    served_models: set[str] = field(default_factory=set)
    """Those that its own replies name."""
    requested_model: str | None = None
    resolved_model: str | None = None
    outcome: str | None = None
    is_started: bool = False
    has_worked: bool = False
    """The engine shows that it used a model."""
    usage: Counts | None = None
    """What the session says that all of its requests used."""

    @property
    def name(self) -> str | None:
        return self.definition or self.display_name

    @property
    def is_idle(self) -> bool:
        """It failed, with no sign of a request. One that never ended may have made any number."""
        return self.outcome == "failed" and not self.has_worked


MAIN_AGENT = Agent()


class EngineRequest(NamedTuple):
    """One request, as the engine tells it."""

    agent: Agent | None
    """None if the engine does not say whose it is."""
    model: str | None
    counts: Counts
    file: str
    line: int | None = None
    time: float | None = None
    reply_id: str | None = None
    is_countable: bool = True
    """False if it may repeat another, or be a second engine's that did not use the proxy."""


class EngineRequests:
    """An engine's requests. Lines that repeat a request's key add nothing."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, EngineRequest] = {}

    def add(self, key: Hashable, request: EngineRequest) -> None:
        known = self._by_key.setdefault(key, request)
        if known is not request:
            # A stream gives a message's output count before the message has ended.
            fullest = max(known, request, key=lambda each: each.counts.output_tokens or 0)
            self._by_key[key] = fullest._replace(
                agent=known.agent if known.agent is request.agent else None
            )

    def __iter__(self) -> Iterator[EngineRequest]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)


@dataclass
class EngineEvidence:
    """What the engine's events and its own files say."""

    engines: set[str] = field(default_factory=set)
    attempts: set[Attempt] = field(default_factory=set)
    subagents: dict[tuple[Attempt, str], Agent] = field(default_factory=dict)
    shows_delegation: bool = False
    called_names: set[str] = field(default_factory=set)
    """The sub-agents that Pi's `subagent` tool was asked to run."""
    has_anonymous_subagent_events: bool = False
    """Older collectors drop `agentId`, so there an event without one need not be main's."""
    is_restored: bool = False
    """The engine carried on an earlier run's session, so its totals include that run's."""
    is_from_session: bool = True
    """False if the events come from the engine's own files."""
    snapshots: dict[Attempt, list[Json]] = field(default_factory=dict)
    """Copilot's `agentMetrics`, in order."""
    model_metrics: dict[Attempt, Json] = field(default_factory=dict)
    """Copilot's last `modelMetrics`, which cover every agent."""
    results: dict[Attempt, list[Counts]] = field(default_factory=dict)
    """The usage in each `session.result` that is no sub-agent's."""
    results_after_resume: set[Counts] = field(default_factory=set)
    """Those that are the first since their session was announced again."""
    claude_version: str | None = None
    reasoning: dict[Counts, int] = field(default_factory=dict)
    """The reasoning tokens that came with a result or a request."""
    stream_output_tokens: dict[str | None, int] = field(default_factory=dict)
    """By session id, what the results in agent-stdio.log count."""
    replies: dict[str, Agent | None] = field(default_factory=dict)
    """Who got each reply, by the provider's id for it."""
    disputed_replies: set[str] = field(default_factory=set)
    pi_requests: EngineRequests = field(default_factory=EngineRequests)
    usage_records: EngineRequests = field(default_factory=EngineRequests)
    claude_messages: EngineRequests = field(default_factory=EngineRequests)
    codex_responses: EngineRequests = field(default_factory=EngineRequests)

    def note_stream_output(self, session_id: str | None, output: int) -> None:
        """A run can have several copies of its stream."""
        known = self.stream_output_tokens.get(session_id, 0)
        self.stream_output_tokens[session_id] = max(output, known)

    def trusted(self, agent: Agent | None, reply_id: str | None) -> Agent | None:
        """The agent that an event gives for a reply, unless other events put that in doubt."""
        is_doubtful = agent is MAIN_AGENT and not self._marks_subagent_replies
        return None if is_doubtful or reply_id in self.disputed_replies else agent

    @cached_property
    def _marks_subagent_replies(self) -> bool:
        """Only then is an unmarked reply main's. Not so if sub-agents worked and none is marked."""
        if self.has_anonymous_subagent_events:
            return False
        owners = {*self.replies.values(), *(each.agent for each in self.usage_records)}
        have_worked = any(
            each.has_worked or each.outcome == "completed" for each in self.subagents.values()
        ) or any(each.keys() - {"main"} for every in self.snapshots.values() for each in every)
        return bool(owners - {MAIN_AGENT}) or not have_worked

    @property
    def session_ids(self) -> set[str]:
        named = (each.id_or_source for each in self.attempts if each.has_id)
        return set(filter(None, [*named, *self.stream_output_tokens]))


def counts_in(usage: Json, keys: tuple[str, str, str, str] = COUNT_KEYS) -> Counts:
    """The counts under `keys`. Engines leave out a count that is zero."""
    return Counts._make([as_count(usage.get(key)) or 0 for key in keys])


def own_sessions(known: set[str], found: set[str]) -> set[str]:
    """Which of the sessions in an engine's folder are the run's.

    An engine that an agent starts from its shell writes to the same folder. It is not main.
    """
    return known or (found if len(found) == 1 else set())
