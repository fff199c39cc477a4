"""Claude Code's stream in agent-stdio.log, and its transcripts if a post-step kept them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aw_contract.artifacts import Run, Source
from aw_contract.artifacts.identity import read_document
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.evidence.engines.events import RESULT_KEYS, SYNTHETIC_MODEL
from aw_contract.evidence.engines.evidence import (
    MAIN_AGENT,
    Agent,
    EngineEvidence,
    EngineRequest,
    counts_in,
    own_sessions,
)
from aw_contract.evidence.engines.restarts import Total, output_of, restarts_on_resume
from aw_contract.requests.matching import Counts
from aw_contract.values import Json, as_object, as_text

_USEFUL_LINE = re.compile(rb'"type": ?"(?:assistant|system|result)"|"agentType"')
_COUNT_KEYS = (
    *("input_tokens", "output_tokens"),
    *("cache_read_input_tokens", "cache_creation_input_tokens"),
)


class _Message(NamedTuple):
    id: str
    session_id: str | None
    request: EngineRequest


class _Subagents:
    """A sub-agent goes by its own id, and by the id of the tool call that started it."""

    def __init__(self, evidence: EngineEvidence) -> None:
        self._evidence = evidence
        self._by_id = {key: agent for (_, key), agent in evidence.subagents.items()}

    def find(self, name: object, *ids: object) -> Agent:
        keys = [key for key in map(as_text, ids) if key]
        known = (self._by_id[key] for key in keys if key in self._by_id)
        # A retry may use a tool call's id again, for another agent.
        fitting = (each for each in known if not name or each.definition in (None, name))
        agent = next(fitting, None) or Agent()
        agent.definition = agent.definition or as_text(name)
        self._evidence.shows_delegation = True
        self._by_id |= dict.fromkeys(keys, agent)
        return agent


class _Results:
    """The totals that one session's `result` lines give, over all models."""

    def __init__(self) -> None:
        self.totals: list[Total] = []
        self._may_restart = False
        self._prompts_since: dict[str | None, int] = {}

    def read(self, line: Json) -> None:
        message = as_object(line.get("message"))
        if line.get("subtype") == "init":
            self._may_restart = restarts_on_resume(line.get("claude_code_version"))
        elif usage := as_object(message.get("usage")):
            self._prompts_since[as_text(message.get("id"))] = _prompt(counts_in(usage, _COUNT_KEYS))
        elif models := as_object(line.get("modelUsage")).values():
            by_model = (counts_in(as_object(each), RESULT_KEYS) for each in models)
            counts = Counts._make(map(sum, zip(*by_model, strict=True)))
            # One process can announce itself again. Its total then has every prompt so far.
            so_far = sum(_prompt(e.counts) for e in self.totals[-1:]) + sum(
                self._prompts_since.values()
            )
            is_carried = 0 < so_far <= _prompt(counts)
            self.totals.append(Total(counts, self._may_restart and not is_carried))
            self._may_restart, self._prompts_since = False, {}


def _prompt(counts: Counts) -> int:
    return sum(filter(None, counts._replace(output_tokens=0)))


def read_claude_files(run: Run, evidence: EngineEvidence) -> None:
    subagents, last_requests = _Subagents(evidence), list[EngineRequest]()
    for source in run.sources_of(Role.STDIO):
        for message in _stream(source, subagents, last_requests, evidence):
            evidence.claude_messages.add(message.id, message.request)
    by_session: defaultdict[str, list[_Message]] = defaultdict(list)
    for source in run.sources_of(Role.CLAUDE_TRANSCRIPT):
        for message in _transcript(source, subagents):
            by_session[message.session_id or ""].append(message)
    own = own_sessions(evidence.session_ids, set(by_session))
    for session_id, messages in by_session.items():
        for message_id, _, request in messages:
            told = (
                request if session_id in own else request._replace(agent=None, is_countable=False)
            )
            evidence.claude_messages.add(message_id, told)
    # The stream leaves out a foreground sub-agent's last reply, but its tool result has the counts.
    seen = {
        (each.agent, each.counts._replace(output_tokens=0)) for each in evidence.claude_messages
    }
    for request in last_requests:
        if (key := (request.agent, request.counts._replace(output_tokens=0))) not in seen:
            evidence.claude_messages.add(key, request)


def _stream(
    source: Source,
    subagents: _Subagents,
    last_requests: list[EngineRequest],
    evidence: EngineEvidence,
) -> Iterator[_Message]:
    results = defaultdict[str | None, _Results](_Results)
    for line in objects_matching(source, _USEFUL_LINE):
        session_id, name = as_text(line.get("session_id")), line.get("subagent_type")
        results[session_id].read(line)
        if line.get("subtype") == "task_started" and name:
            subagents.find(name, line.get("task_id"), line.get("tool_use_id"))
        elif (result := as_object(line.get("tool_use_result"))).get("agentId"):
            agent = subagents.find(result.get("agentType"), result["agentId"])
            if any(counts := counts_in(as_object(result.get("usage")), _COUNT_KEYS)):
                last_requests.append(
                    EngineRequest(agent, None, counts, source.name, is_countable=False)
                )
        elif line.get("type") == "assistant":
            ids = line.get("agent_id"), line.get("parent_tool_use_id")
            is_main = "parent_tool_use_id" in line and not any(ids)
            agent = MAIN_AGENT if is_main else subagents.find(name, *ids)
            yield from _message(line, agent, session_id, source)
    for session_id, own in results.items():
        evidence.note_stream_output(session_id, output_of(own.totals))


def _transcript(source: Source, subagents: _Subagents) -> Iterator[_Message]:
    is_subagents = source.name.rpartition("/")[2].startswith("agent-")
    meta = (read_document(_meta_file(source)) if is_subagents else None) or {}
    for line in objects_matching(source, _USEFUL_LINE):
        if line.get("type") == "assistant":
            agent = MAIN_AGENT
            if is_subagents or line.get("agentId") or line.get("isSidechain"):
                name = meta.get("agentType") or line.get("attributionAgent")
                agent = subagents.find(name, line.get("agentId"), meta.get("toolUseId"))
            yield from _message(line, agent, as_text(line.get("sessionId")), source)


def _meta_file(transcript: Source) -> Source:
    name = (transcript.member or transcript.path).rpartition(".jsonl")[0] + ".meta.json"
    return transcript._replace(member=name) if transcript.member else Source(name)


def _message(line: Json, agent: Agent, session_id: str | None, file: Source) -> Iterator[_Message]:
    message = as_object(line.get("message"))
    message_id, model = as_text(message.get("id")), as_text(message.get("model"))
    counts = counts_in(as_object(message.get("usage")), _COUNT_KEYS)
    if message_id and any(counts) and model != SYNTHETIC_MODEL:
        yield _Message(message_id, session_id, EngineRequest(agent, model, counts, file.name))
