"""Reads an engine's events, from a unified session or from the engine's own event files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping

from aw_contract.artifacts import Run
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.evidence.engines.counts import MESSAGE_KEYS, REQUEST_KEYS, RESULT_KEYS, counts_in
from aw_contract.evidence.engines.events import (
    Agent,
    Attempt,
    EngineEvents,
    Invocation,
    RequestEvent,
)
from aw_contract.evidence.engines.tools import ToolKind, kind_of_tool
from aw_contract.times import epoch_ms
from aw_contract.values import Json, as_count, as_object, as_text

Translation = Callable[[str, Json], Json | None]
"""Given an event of an engine's own type, gives the common event that says the same, if any."""

SYNTHETIC_MODEL = "<synthetic>"
"""The mark on a message that the engine wrote itself, such as an error."""
_EVENT = re.compile(rb'"type": ?"(?!tool\.execution_(?:complete|update))\w+\.')
_PARTS_OF_A_REPLY = frozenset({"assistant.message", "assistant.reasoning", "tool.execution_start"})
_MODEL_KEYS = ("model", "resolvedModel", "selectedModel", "firstDispatchedModel")
_AGENT_KEYS = ("agent", "agent_name", "agent_type", "subagent_type")
_ABOUT_DELEGATION = re.compile(r"sub_?agent|delegat|spawn", re.IGNORECASE)


def read_event_files(run: Run, translations: Mapping[str, Translation]) -> EngineEvents:
    """The events in the engine's own files, which the session copies."""
    events = EngineEvents(is_from_session=False)
    for source in run.sources_of(Role.ENGINE_EVENTS):
        reader = EventReader(events, source.name, translations)
        for event in objects_matching(source, _EVENT):
            reader.read(as_text(event.get("type")) or "", event, None)
    return events


class EventReader:
    """Adds one file's events to those of its run."""

    def __init__(
        self, events: EngineEvents, file: str, translations: Mapping[str, Translation]
    ) -> None:
        """`translations` are by the first part of an event's type."""
        self._events, self._file, self._translations = events, file, translations
        self._attempt_of: dict[str, Attempt] = {}
        self._attempt = self._latest = events.attempts.setdefault(None, Attempt())
        self._repeats: Counter[Hashable] = Counter()
        self._resumed: set[Attempt] = set()

    def read(self, kind: str, event: Json, number: int | None) -> None:
        family, data = kind.partition(".")[0], as_object(event.get("data"))
        if kind in _PARTS_OF_A_REPLY or family in ("session", "subagent", "usage"):
            self._read_common(kind, event, data, number)
            self._attempt.last_seen = event.get("timestamp") or self._attempt.last_seen
            self._attempt.is_in_shell = (
                family == "tool" and self._note_tool(data) is ToolKind.RUNS_A_PROGRAM
            )
        elif family == "tool" or kind == "assistant.turn_end":
            self._note_tool(data)
            self._attempt.is_in_shell &= kind == "tool.execution_update"
        elif family in self._translations and (common := self._translations[family](kind, event)):
            self.read(common["type"], event | common, number)
        else:
            self._note_unknown_event(kind)

    def _note_unknown_event(self, kind: str) -> None:
        if _ABOUT_DELEGATION.search(kind):
            self._events.delegations[None] = None
        elif "tool" in kind:
            self._events.tools[kind] = ToolKind.UNKNOWN

    def _note_tool(self, data: Json) -> ToolKind | None:
        if not (name := as_text(data.get("toolName"))):
            return None
        events = self._events
        if (kind := events.tools.get(name)) is None:
            events.tools[name] = kind = kind_of_tool(name, bool(data.get("mcpServerName")))
        if kind is ToolKind.DELEGATES:
            call = as_text(data.get("toolCallId"))
            asked = map(as_text, map(as_object(data.get("input")).get, _AGENT_KEYS))
            events.delegations[call] = next(filter(None, asked), events.delegations.get(call))
        return kind

    def _read_common(self, kind: str, event: Json, data: Json, number: int | None) -> None:
        provenance = as_object(event.get("provenance"))
        native = provenance.get("native")
        source = as_text(as_object(native).get("path")) if native else None
        source = source or as_text(provenance.get("path")) or self._file
        self._attempt = self._attempt_of.get(source, self._latest)
        if kind in _PARTS_OF_A_REPLY:
            self._read_reply(self._agent_of(event, data), data)
        elif kind.startswith("subagent."):
            self._read_subagent(kind, event, data, number)
        elif kind in ("session.usage_record", "usage.report"):
            usage = as_object(data.get("usage"))
            self._add_request(kind, self._agent_of(event, usage | data), event, usage, number)
        elif kind in ("session.result", "session.shutdown"):
            self._read_totals(self._agent_of(event, data), data)
        elif kind in ("session.init", "session.start"):
            self._begin_attempt(kind, source, event, data)

    def _begin_attempt(self, kind: str, source: str, event: Json, data: Json) -> None:
        if self._agent_of(event, data).invocation:
            return
        events, session_id = self._events, as_text(data.get("sessionId"))
        events.engines.update(filter(None, [as_text(data.get("sourceEngine"))]))
        events.version = as_text(data.get("agentVersion")) or events.version
        if kind == "session.start" and not session_id and self._repeats["session.init", source]:
            return  # The agent is only starting on a prompt.
        # An attempt can be announced by both event types, so each type counts for itself.
        self._repeats[kind, source] += 1
        key = session_id or (source, self._repeats[kind, source])
        new = Attempt(session_id, source, began=event.get("timestamp"))
        attempt = events.attempts.setdefault(key, new)
        if kind == "session.init" and self._attempt_of.get(source) is attempt:
            self._resumed.add(attempt)
        self._attempt_of[source] = self._attempt = self._latest = attempt

    def _agent_of(self, event: Json, data: Json) -> Agent:
        agent_id = as_text(event.get("agentId")) or as_text(data.get("agentId"))
        call_id = as_text(data.get("parentToolUseId")) or as_text(data.get("parentToolCallId"))
        key = agent_id or call_id
        return Agent(self._attempt, self._invocation(key, call_id) if key else None)

    def _invocation(self, key: str, call_id: str | None) -> Invocation:
        """By its own id, or else by that of the tool call that started it."""
        attempt = self._attempt
        if call_id:
            started = attempt.id_of_call.setdefault(call_id, key)
            key = started if key == call_id else key
        return attempt.subagents.get(key) or attempt.subagents.setdefault(key, Invocation())

    def _read_subagent(self, kind: str, event: Json, data: Json, number: int | None) -> None:
        agent_id = as_text(event.get("agentId")) or as_text(data.get("agentId"))
        if agent_id is None and kind in ("subagent.selected", "subagent.deselected"):
            return  # The main agent runs as a custom agent.
        self._events.has_anonymous_subagent_events |= agent_id is None
        name, model = as_text(data.get("agentName")), as_text(data.get("model"))
        call_id = as_text(data.get("toolCallId"))
        if not (key := agent_id or as_text(data.get("invocationId")) or call_id):
            # With no id, an event belongs to the latest invocation of that name.
            self._repeats[name] += kind == "subagent.started"
            key = f"{name} {self._repeats[name]}"
        own = self._invocation(key, call_id)
        own.definition = own.definition or name
        own.display_name = own.display_name or as_text(data.get("agentDisplayName"))
        own.models.update(each for key in _MODEL_KEYS if (each := as_text(data.get(key))))
        own.is_started |= kind not in ("subagent.selected", "subagent.configured")
        own.has_worked |= bool(as_count(data.get("totalTokens")))
        if kind in ("subagent.started", "subagent.configured"):
            own.requested_model = own.requested_model or model
            own.resolved_model = as_text(data.get("resolvedModel")) or model or own.resolved_model
        elif kind == "subagent.failed":
            own.outcome = "failed"
        elif kind == "subagent.completed" and not (data.get("cancelled") and own.outcome):
            own.outcome = "completed"
        elif kind == "subagent.request":
            self._add_request(kind, Agent(self._attempt, own), event, data, number)

    def _add_request(
        self, kind: str, agent: Agent, event: Json, usage: Json, number: int | None
    ) -> None:
        counts = counts_in(usage, RESULT_KEYS if kind == "usage.report" else REQUEST_KEYS)
        model, reply_id = as_text(usage.get("model")), as_text(usage.get("apiCallId"))
        self._note_reply(agent, reply_id)
        # A request that used nothing has failed, and the proxy keeps no record of those.
        if not counts.tokens:
            return
        if agent.invocation:
            agent.invocation.has_worked = True
        key: Hashable = as_text(as_object(usage.get("accounting")).get("usageId")) or reply_id
        if key is None:
            # One agent cannot end two equal requests at one moment.
            index = as_count(as_object(event.get("provenance")).get("index"))
            moment = as_text(usage.get("requestId")) or epoch_ms(event.get("timestamp")) or index
            key = agent, model, counts, moment
        role = usage.get("interactionType"), usage.get("initiator")
        session_id = as_text(as_object(event.get("data")).get("sessionId"))
        self._events.requests.setdefault(kind, {}).setdefault(
            key, RequestEvent(agent, model, counts, reply_id, session_id, role, self._file, number)
        )

    def _read_reply(self, agent: Agent, data: Json) -> None:
        if data.get("model") == SYNTHETIC_MODEL:
            return
        self._note_reply(agent, as_text(data.get("apiCallId")))
        if message_id := as_text(data.get("messageId")):
            self._events.message_ids.add(message_id)
        if agent.invocation:
            agent.invocation.has_worked = True

    def _note_reply(self, agent: Agent, reply_id: str | None) -> None:
        if reply_id:
            self._events.replies.setdefault(reply_id, set()).add(agent)

    def _read_totals(self, agent: Agent, data: Json) -> None:
        attempt, usage = agent.attempt, as_object(data.get("usage"))
        counts = counts_in(usage, MESSAGE_KEYS if "output_tokens" in usage else RESULT_KEYS)
        if own := agent.invocation:
            own.result = counts if counts.tokens else own.result
            own.has_worked |= bool(counts.tokens)
            return
        if counts.tokens:
            attempt.results.setdefault(counts, attempt in self._resumed)
            self._resumed.discard(attempt)
        metrics = as_object(data.get("agentMetrics"))
        if metrics and metrics not in attempt.agent_metrics:
            attempt.agent_metrics.append(metrics)
        attempt.model_metrics = as_object(data.get("modelMetrics")) or attempt.model_metrics
