"""What the engine's own events say about its agents, over every attempt of a run."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aw_contract.attribution.figures import as_count, as_object, as_text
from aw_contract.attribution.ledger import Counts
from aw_contract.times import epoch_ms

COUNT_KEYS = ("inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens")
ENGINE_EVENTS = frozenset(
    {
        *("session.init", "session.start", "session.result", "session.shutdown"),
        *("subagent.started", "subagent.configured", "subagent.selected", "subagent.request"),
        *("subagent.completed", "subagent.failed"),
        *("pi.subagent_dispatch", "pi.subagent_event", "pi.subagent_result"),
    }
)
_MODEL_KEYS = ("model", "resolvedModel", "selectedModel", "firstDispatchedModel")

Attempt = tuple[str | None, int]
"""An engine session: its id and 0, or else its source and its number there."""


@dataclass(slots=True)
class Instance:
    """One invocation of a sub-agent."""

    definition: str | None = None
    display_name: str | None = None
    models: set[str] = field(default_factory=set)
    outcome: str | None = None
    is_started: bool = False
    has_worked: bool = False
    """The session shows that it used a model."""

    @property
    def name(self) -> str | None:
        return self.definition or self.display_name


class ChildRequest(NamedTuple):
    instance: Instance
    model: str
    counts: Counts
    time: float | None
    file: str
    line: int


@dataclass
class EngineEvidence:
    engines: set[str] = field(default_factory=set)
    attempts: set[Attempt] = field(default_factory=set)
    instances: dict[tuple[Attempt, str], Instance] = field(default_factory=dict)
    child_requests: dict[tuple[Any, ...], ChildRequest] = field(default_factory=dict)
    snapshots: dict[Attempt, dict[str, Any]] = field(default_factory=dict)
    """Each attempt's last `agentMetrics`."""
    has_unread_subagents: bool = False
    """Older Pi sessions describe sub-agents in a form that is not documented."""


class EngineReader:
    """Adds one session file's engine events to the evidence. Copies of a file add nothing."""

    def __init__(self, evidence: EngineEvidence, file: str) -> None:
        self._evidence, self._file = evidence, file
        self._attempt_of: dict[str | None, Attempt] = {}
        self._latest: Attempt = (None, 0)
        self._repeats: Counter[tuple[Any, ...]] = Counter()
        self._ids: dict[tuple[Attempt, str], str] = {}

    def read(self, kind: str, event: dict[str, Any], number: int) -> None:
        data, provenance = as_object(event.get("data")), event["provenance"]
        source = as_text(as_object(provenance.get("native")).get("path"))
        source = source or as_text(provenance.get("path"))
        agent_id = as_text(event.get("agentId")) or as_text(data.get("agentId"))
        attempt = self._attempt_of.get(source, self._latest)
        if kind.startswith("subagent."):
            instance_id = self._instance_id(attempt, agent_id, data)
            self._read_subagent(kind, (attempt, instance_id), data, event.get("timestamp"), number)
        elif kind.startswith("pi."):
            self._evidence.has_unread_subagents = True
        elif agent_id is None and kind in ("session.init", "session.start"):
            self._begin_attempt(kind, source, data)
        elif agent_id is None and (snapshot := as_object(data.get("agentMetrics"))):
            self._evidence.snapshots[attempt] = snapshot

    def _begin_attempt(self, kind: str, source: str | None, data: dict[str, Any]) -> None:
        if engine := as_text(data.get("sourceEngine")):
            self._evidence.engines.add(engine)
        # An attempt can be announced by both event types, so each type counts for itself.
        self._repeats[kind, source] += 1
        session_id = as_text(data.get("sessionId"))
        attempt = (session_id, 0) if session_id else (source, self._repeats[kind, source])
        self._attempt_of[source] = self._latest = attempt
        self._evidence.attempts.add(attempt)

    def _instance_id(self, attempt: Attempt, agent_id: str | None, data: dict[str, Any]) -> str:
        own_id = agent_id or as_text(data.get("invocationId"))
        call_id = as_text(data.get("toolCallId"))
        if own_id and call_id:
            self._ids[attempt, call_id] = own_id
        if call_id and not own_id:
            return self._ids.get((attempt, call_id), call_id)
        return own_id or f"name:{as_text(data.get('agentName'))}"

    def _read_subagent(
        self, kind: str, key: tuple[Attempt, str], data: dict[str, Any], timestamp: Any, number: int
    ) -> None:
        instance = self._evidence.instances.setdefault(key, Instance())
        instance.definition = instance.definition or as_text(data.get("agentName"))
        instance.display_name = instance.display_name or as_text(data.get("agentDisplayName"))
        instance.models.update(model for k in _MODEL_KEYS if (model := as_text(data.get(k))))
        instance.is_started |= kind not in ("subagent.selected", "subagent.configured")
        instance.has_worked |= kind == "subagent.request" or bool(as_count(data.get("totalTokens")))
        if kind == "subagent.failed":
            instance.outcome = "failed"
        elif kind == "subagent.completed" and not (data.get("cancelled") and instance.outcome):
            instance.outcome = "completed"
        elif kind == "subagent.request":
            counts: Any = tuple(as_count(data.get(name)) or 0 for name in COUNT_KEYS)
            model, time = as_text(data.get("model")) or "", epoch_ms(timestamp)
            likeness = (key, model, counts, time)
            self._repeats[likeness] += 1
            self._evidence.child_requests.setdefault(
                (likeness, self._repeats[likeness]),
                ChildRequest(instance, model, counts, time, self._file, number),
            )
