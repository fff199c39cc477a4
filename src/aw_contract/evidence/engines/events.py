"""Reads an engine's events, from a unified session or from the engine's own event file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any

from aw_contract.evidence.engines.evidence import (
    MAIN_AGENT,
    Agent,
    Attempt,
    EngineEvidence,
    EngineRequest,
    counts_in,
)
from aw_contract.evidence.engines.pi_events import OlderPiEvents, ToldRequest
from aw_contract.requests.matching import Counts
from aw_contract.times import epoch_ms
from aw_contract.values import Json, as_count, as_object, as_text

_MODEL_KEYS = ("model", "resolvedModel", "selectedModel", "firstDispatchedModel")
RESULT_KEYS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
_EARLY_RESULT_KEYS = (
    *("input_tokens", "output_tokens"),
    *("cache_read_input_tokens", "cache_creation_input_tokens"),
)
_PARTS_OF_A_REPLY = frozenset({"assistant.message", "assistant.reasoning", "tool.execution_start"})
_DELEGATING_TOOLS = frozenset({"task", "agent", "subagent", "spawn_agent", "collab_tool_call"})
_MAIN_INTERACTIONS = (None, "conversation-agent", "conversation-user", "conversation-compaction")
SYNTHETIC_MODEL = "<synthetic>"
"""Claude Code's mark on a message that it wrote itself, such as an error."""


class EngineReader:
    """Adds one file's engine events to the evidence. Copies of a file add nothing."""

    def __init__(self, evidence: EngineEvidence, file: str) -> None:
        self._evidence, self._file = evidence, file
        self._attempt_of: dict[str | None, Attempt] = {}
        self._attempt = self._latest = Attempt(None)
        self._repeats: Counter[Hashable] = Counter()
        self._id_of_call: dict[tuple[Attempt, str], str] = {}
        self._resumed: set[Attempt] = set()
        self._older_pi = OlderPiEvents(evidence)

    def read(self, kind: str, event: Json, number: int | None) -> None:
        if kind not in _PARTS_OF_A_REPLY and not kind.startswith(("session.", "subagent.", "pi.")):
            return
        data, provenance = as_object(event.get("data")), as_object(event.get("provenance"))
        native = provenance.get("native")
        source = as_text(as_object(native).get("path")) if native else None
        source = source or as_text(provenance.get("path")) or self._file
        self._attempt = self._attempt_of.get(source, self._latest)
        if kind.startswith("subagent."):
            self._read_subagent(kind, event, data, number)
        elif kind.startswith("pi.subagent_"):
            if told := self._older_pi.read(kind, event, self._attempt):
                self._add_pi_request(told, event, number)
        elif kind in _PARTS_OF_A_REPLY:
            self._read_reply(event, data)
        elif kind == "session.usage_record":
            self._read_usage_record(event, data, number)
        elif kind in ("session.result", "session.shutdown"):
            self._read_totals(self._agent_of(event, data), data)
        elif (
            kind in ("session.init", "session.start") and self._agent_of(event, data) is MAIN_AGENT
        ):
            self._begin_attempt(kind, source, data)

    def _begin_attempt(self, kind: str, source: str, data: Json) -> None:
        if engine := as_text(data.get("sourceEngine")):
            self._evidence.engines.add(engine)
        session_id = as_text(data.get("sessionId"))
        if kind == "session.start" and not session_id and self._repeats["session.init", source]:
            return  # Pi says this whenever its agent starts on a prompt.
        # An attempt can be announced by both event types, so each type counts for itself.
        self._repeats[kind, source] += 1
        attempt = (
            Attempt(session_id) if session_id else Attempt(source, self._repeats[kind, source])
        )
        if kind == "session.init" and self._attempt_of.get(source) == attempt:
            self._resumed.add(attempt)
        if engine == "claude" and (version := as_text(data.get("agentVersion"))):
            self._evidence.claude_version = version
        self._attempt_of[source] = self._latest = attempt
        self._evidence.attempts.add(attempt)

    def _agent_of(self, event: Json, data: Json) -> Agent:
        agent_id = as_text(event.get("agentId")) or as_text(data.get("agentId"))
        call_id = as_text(data.get("parentToolUseId")) or as_text(data.get("parentToolCallId"))
        return self._subagent(agent_id, call_id, None) if agent_id or call_id else MAIN_AGENT

    def _subagent(self, own_id: str | None, call_id: str | None, name: str | None) -> Agent:
        """The invocation with this id, or else the one that this tool call started."""
        attempt, subagents = self._attempt, self._evidence.subagents
        if own_id and call_id:
            self._id_of_call.setdefault((attempt, call_id), own_id)
        key = own_id or (call_id and self._id_of_call.get((attempt, call_id), call_id))
        self._evidence.shows_delegation = True
        known = attempt, key or f"name:{name}"
        return subagents.get(known) or subagents.setdefault(known, Agent())

    def _read_subagent(self, kind: str, event: Json, data: Json, number: int | None) -> None:
        agent_id = as_text(event.get("agentId")) or as_text(data.get("agentId"))
        if agent_id is None and kind in ("subagent.selected", "subagent.deselected"):
            return  # The main agent runs as a custom agent.
        self._evidence.has_anonymous_subagent_events |= agent_id is None
        name, model = as_text(data.get("agentName")), as_text(data.get("model"))
        own_id = agent_id or as_text(data.get("invocationId"))
        agent = self._subagent(own_id, as_text(data.get("toolCallId")), name)
        agent.definition = agent.definition or name
        agent.display_name = agent.display_name or as_text(data.get("agentDisplayName"))
        agent.models.update(each for key in _MODEL_KEYS if (each := as_text(data.get(key))))
        agent.is_started |= kind not in ("subagent.selected", "subagent.configured")
        agent.has_worked |= bool(as_count(data.get("totalTokens")))
        if kind in ("subagent.started", "subagent.configured"):
            agent.requested_model = agent.requested_model or model
            agent.resolved_model = (
                as_text(data.get("resolvedModel")) or model or agent.resolved_model
            )
        elif kind == "subagent.failed":
            agent.outcome = "failed"
        elif kind == "subagent.completed" and not (data.get("cancelled") and agent.outcome):
            agent.outcome = "completed"
        elif kind == "subagent.request":
            self._note_reasoning(counts := counts_in(data), data)
            self._add_pi_request(ToldRequest(agent, model, counts), event, number)

    def _add_pi_request(self, told: ToldRequest, event: Json, number: int | None) -> None:
        told.agent.has_worked = True
        time = epoch_ms(event.get("timestamp")) or told.time
        key = told if told.reply_id or told.time else self._key(event, told)
        request = EngineRequest(told.agent, told.model, told.counts, self._file, number, time)
        self._evidence.pi_requests.add(key, request)

    def _key(self, event: Json, *facts: Hashable) -> Hashable:
        """For a request with no id. One agent cannot end two equal requests at one moment."""
        index = as_count(as_object(event.get("provenance")).get("index"))
        return *facts, epoch_ms(event.get("timestamp")) or index

    def _read_reply(self, event: Json, data: Json) -> None:
        if (as_text(data.get("toolName")) or "").lower() in _DELEGATING_TOOLS:
            self._evidence.shows_delegation = True
            if name := as_text(as_object(data.get("input")).get("agent")):
                self._evidence.called_names.add(name)
        agent, model = self._agent_of(event, data), as_text(data.get("model"))
        if model and model != SYNTHETIC_MODEL and agent is not MAIN_AGENT:
            agent.served_models.add(model)
        # Only Claude Code's message ids are the provider's, with one for each request.
        is_claude = "claude" in self._evidence.engines and model != SYNTHETIC_MODEL
        if reply_id := as_text(data.get("messageId" if is_claude else "apiCallId")):
            self._note_reply(reply_id, agent)

    def _note_reply(self, reply_id: str, agent: Agent | None) -> None:
        """None is some sub-agent, which another event may name."""
        replies = self._evidence.replies
        known = replies.setdefault(reply_id, agent)
        if known is not agent:
            replies[reply_id] = None if MAIN_AGENT in (known, agent) else known or agent
            if known and agent:
                self._evidence.disputed_replies.add(reply_id)
        if agent and agent is not MAIN_AGENT:
            agent.has_worked = True

    def _read_usage_record(self, event: Json, data: Json, number: int | None) -> None:
        usage = as_object(data.get("usage"))
        agent: Agent | None = self._agent_of(event, usage | data)
        if agent is MAIN_AGENT and not _may_be_mains(usage):
            agent, self._evidence.shows_delegation = None, True
        reply_id = as_text(usage.get("apiCallId"))
        if reply_id:
            self._note_reply(reply_id, agent)
        model, counts = as_text(usage.get("model")), counts_in(usage)
        key = as_text(as_object(usage.get("accounting")).get("usageId")) or reply_id
        self._evidence.usage_records.add(
            key or self._key(event, agent, model, counts),
            EngineRequest(agent, model, counts, self._file, number, reply_id=reply_id),
        )

    def _note_reasoning(self, counts: Counts, usage: Json) -> None:
        if reasoning := as_count(
            usage.get("reasoningOutputTokens") or usage.get("reasoningTokens")
        ):
            self._evidence.reasoning[counts] = reasoning

    def _read_totals(self, agent: Agent, data: Json) -> None:
        evidence, usage = self._evidence, as_object(data.get("usage"))
        keys: Any = _EARLY_RESULT_KEYS if "output_tokens" in usage else RESULT_KEYS
        self._note_reasoning(counts := counts_in(usage, keys), usage)
        if agent is not MAIN_AGENT:
            agent.usage = counts if any(counts) else agent.usage
            agent.has_worked |= any(counts)
            return
        if any(counts):
            _append_new(evidence.results.setdefault(self._attempt, []), counts)
            if self._attempt in self._resumed:
                self._resumed.remove(self._attempt)
                evidence.results_after_resume.add(counts)
        if snapshot := as_object(data.get("agentMetrics")):
            _append_new(evidence.snapshots.setdefault(self._attempt, []), snapshot)
            for key in snapshot.keys() - {"main"}:
                evidence.shows_delegation = True
                named = evidence.subagents.get((self._attempt, key), Agent())
                named.definition = named.definition or as_text(
                    as_object(snapshot[key]).get("agentName")
                )
        if metrics := as_object(data.get("modelMetrics")):
            evidence.model_metrics[self._attempt] = metrics


def _may_be_mains(usage: Json) -> bool:
    return (
        usage.get("interactionType") in _MAIN_INTERACTIONS and usage.get("initiator") != "sub-agent"
    )


def _append_new(items: list[Any], item: Any) -> None:
    if item not in items:
        items.append(item)
