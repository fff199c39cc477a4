"""Claude Code. Its stream, and its transcripts if a post-step kept them, have each request.

The session has only totals for each agent. Output counts are often those of a message's first
moment, except in the totals of the main agent.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from aw_contract.artifacts import Run, Source
from aw_contract.artifacts.identity import read_document
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.adapter import GET_SESSION, Adapter
from aw_contract.evidence.engines.counts import (
    MESSAGE_KEYS,
    RESULT_KEYS,
    EngineCounts,
    RunningTotal,
    counts_in,
    output_of,
)
from aw_contract.evidence.engines.events import EngineEvents, one_caller, own_sessions
from aw_contract.evidence.engines.facts import EngineFacts, Remedy, ReportedRequest, Usage
from aw_contract.evidence.engines.reading import SYNTHETIC_MODEL
from aw_contract.evidence.engines.results import main_results, subagent_results, sum_of_disjoint
from aw_contract.values import Json, as_list, as_object, as_text

_USEFUL_LINE = re.compile(rb'"type": ?"(?:assistant|system|result)"|"agentType"')
_FIRST_TO_CARRY_TOTALS = (2, 1, 277)
_FORWARD = Remedy(
    "token-counts", action="if they are a sub-agent's, run Claude Code with --forward-subagent-text"
)


class _Message(NamedTuple):
    session_id: str | None
    agent_ids: tuple[str, ...] | None
    """A sub-agent's own id, and that of the tool call that started it. None for main."""
    name: str | None
    model: str | None
    counts: EngineCounts


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    files = _Files(events, run)
    requests = tuple(_requests(files))
    mains = main_results(events, False, _restarts_on_resume(events.version))
    children = list(subagent_results(events, includes_cache=False))
    outputs = [
        max(each.counts.output_tokens for each in copies)
        for copies in files.by_message_id.values()
        if any(map(files.is_own, copies))
    ]
    roster = events.roster(reports_work=True)
    if any(each.caller != MAIN for each in requests):
        roster = roster.opened()
    remedies = [GET_SESSION, Remedy("token-counts", artifact="agent")]
    if requests:
        can_forward = roster.suggests_delegation and not run.sources_of(Role.CLAUDE_TRANSCRIPT)
        remedies = [_FORWARD] * can_forward
    return EngineFacts(
        requests=requests,
        totals=(
            *mains,
            *(e._replace(usage=e.usage._replace(output_tokens=None)) for e in children),
        ),
        run_totals=(
            sum_of_disjoint([*mains, *children]),
            Usage(requests=len(outputs), output_tokens=sum(outputs)),
            Usage(len(events.message_ids), output_tokens=sum(files.stream_output.values())),
        ),
        roster=roster,
        remedies=tuple(remedies),
    )


def _is_shown_by(events: EngineEvents, run: Run) -> bool:
    streams = (objects_matching(each, _USEFUL_LINE) for each in run.sources_of(Role.STDIO))
    return bool(run.sources_of(Role.CLAUDE_TRANSCRIPT)) or any(map(any, streams))


def _requests(files: _Files) -> Iterator[ReportedRequest]:
    seen: set[Hashable] = set()
    for copies in files.by_message_id.values():
        caller = one_caller(set(map(files.caller_of, copies)))
        seen.add((caller, usage := _usage(copies[0])))
        yield ReportedRequest(caller, usage, copies[0].model)
    # The stream leaves out a foreground sub-agent's last reply, but its tool result has the counts.
    yield from (
        ReportedRequest(caller, usage)
        for caller, usage in dict.fromkeys((files.caller_of(e), _usage(e)) for e in files.last)
        if (caller, usage) not in seen
    )


def _usage(message: _Message) -> Usage:
    return message.counts.usage(includes_cache=False, requests=1)._replace(output_tokens=None)


class _Files:
    """The stream and the transcripts. A message can be in several, and many times in each."""

    def __init__(self, events: EngineEvents, run: Run) -> None:
        self.by_message_id: defaultdict[str, list[_Message]] = defaultdict(list)
        self.last: list[_Message] = []
        """The counts in sub-agents' tool results, which are those of their last requests."""
        self.stream_output: dict[str | None, int] = {}
        """By session id, what the stream's results count over all agents."""
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._asked_for: defaultdict[str, set[str]] = defaultdict(set)
        self._transcribed: set[str] = set()
        for attempt in events.attempts.values():
            for key, each in attempt.subagents.items():
                self._note_name(each.definition, key)
        for source in run.sources_of(Role.STDIO):
            self._read_stream(source)
        for source in run.sources_of(Role.CLAUDE_TRANSCRIPT):
            self._read_transcript(source)
        known = events.session_ids | set(filter(None, self.stream_output))
        self._foreign = self._transcribed - own_sessions(known, self._transcribed)

    def is_own(self, message: _Message) -> bool:
        return message.session_id not in self._foreign

    def caller_of(self, message: _Message) -> Caller:
        if not self.is_own(message):
            return NOBODY
        if message.agent_ids is None:
            return MAIN
        # A retry may use a tool call's id again, for another agent.
        found = [
            by_id[key] for by_id in (self._names, self._asked_for) for key in message.agent_ids
        ]
        only = (name for names in found if len(names) == 1 for name in names)
        return Caller("subagent", message.name or next(only, None))

    def _read_stream(self, source: Source) -> None:
        results = defaultdict[str | None, _Results](_Results)
        for line in objects_matching(source, _USEFUL_LINE):
            session_id, name = as_text(line.get("session_id")), line.get("subagent_type")
            results[session_id].read(line)
            if line.get("subtype") == "task_started":
                self._note_name(name, line.get("task_id"), line.get("tool_use_id"))
            self._read_tool_result(line, line.get("tool_use_result"), session_id)
            ids = line.get("agent_id"), line.get("parent_tool_use_id")
            is_main = "parent_tool_use_id" in line and not any(ids)
            self._read_message(line, session_id, name, None if is_main else ids)
        for session_id, own in results.items():
            # A run can have several copies of its stream.
            output = max(output_of(own.totals), self.stream_output.get(session_id, 0))
            self.stream_output[session_id] = output

    def _read_transcript(self, source: Source) -> None:
        is_subagents = source.name.rpartition("/")[2].startswith("agent-")
        meta = (read_document(_meta_file(source)) if is_subagents else None) or {}
        for line in objects_matching(source, _USEFUL_LINE):
            self._transcribed.add(session_id := as_text(line.get("sessionId")) or "")
            self._read_tool_result(line, line.get("toolUseResult"), session_id)
            if line.get("type") == "progress":
                # Older versions keep a sub-agent's messages only here, in the main transcript.
                data = as_object(line.get("data"))
                ids = data.get("agentId"), line.get("parentToolUseID")
                self._read_message(as_object(data.get("message")), session_id, None, ids)
            elif is_subagents or line.get("agentId") or line.get("isSidechain"):
                name = meta.get("agentType") or line.get("attributionAgent")
                self._read_message(
                    line, session_id, name, (line.get("agentId"), meta.get("toolUseId"))
                )
            else:
                self._read_message(line, session_id, None, None)

    def _read_tool_result(self, line: Json, value: object, session_id: str | None) -> None:
        result = as_object(value)
        if agent_id := as_text(result.get("agentId")):
            calls = (each.get("tool_use_id") for each in _blocks(line))
            self._note_name(name := as_text(result.get("agentType")), agent_id, *calls)
            if (counts := counts_in(as_object(result.get("usage")), MESSAGE_KEYS)).tokens:
                self.last.append(_Message(session_id, (agent_id,), name, None, counts))

    def _read_message(
        self, line: Json, session_id: str | None, name: object, ids: tuple[object, ...] | None
    ) -> None:
        if line.get("type") != "assistant":
            return
        for block in _blocks(line):
            asked = as_text(as_object(block.get("input")).get("subagent_type"))
            if asked and (call := as_text(block.get("id"))):
                self._asked_for[call].add(asked)
        self._note_name(name, *ids or ())
        message = as_object(line.get("message"))
        message_id, model = as_text(message.get("id")), as_text(message.get("model"))
        counts = counts_in(as_object(message.get("usage")), MESSAGE_KEYS)
        if message_id and counts.tokens and model != SYNTHETIC_MODEL:
            agent_ids = None if ids is None else tuple(filter(None, map(as_text, ids)))
            self.by_message_id[message_id].append(
                _Message(session_id, agent_ids, as_text(name), model, counts)
            )

    def _note_name(self, name: object, *ids: object) -> None:
        for key in filter(None, map(as_text, ids)):
            self._names[key].update(filter(None, [as_text(name)]))


def _blocks(line: Json) -> Iterator[Json]:
    return map(as_object, as_list(as_object(line.get("message")).get("content")))


def _meta_file(transcript: Source) -> Source:
    name = (transcript.member or transcript.path).rpartition(".jsonl")[0] + ".meta.json"
    return transcript._replace(member=name) if transcript.member else Source(name)


class _Results:
    """The totals that one session's `result` lines give, over all models and agents."""

    def __init__(self) -> None:
        self.totals: list[RunningTotal] = []
        self._may_restart = False
        self._prompts_since: dict[str | None, int] = {}

    def read(self, line: Json) -> None:
        message = as_object(line.get("message"))
        if line.get("subtype") == "init":
            self._may_restart = _restarts_on_resume(line.get("claude_code_version"))
        elif usage := as_object(message.get("usage")):
            self._prompts_since[as_text(message.get("id"))] = _prompt(
                counts_in(usage, MESSAGE_KEYS)
            )
        elif models := as_object(line.get("modelUsage")).values():
            by_model = [counts_in(as_object(each), RESULT_KEYS) for each in models]
            output = sum(each.output_tokens for each in by_model)
            counts = EngineCounts(sum(map(_prompt, by_model)), output)
            # One process can announce itself again. Its total then has every prompt so far.
            before = _prompt(self.totals[-1].counts) if self.totals else 0
            is_carried = 0 < before + sum(self._prompts_since.values()) <= _prompt(counts)
            self.totals.append(RunningTotal(counts, self._may_restart and not is_carried))
            self._may_restart, self._prompts_since = False, {}


def _prompt(counts: EngineCounts) -> int:
    return counts.tokens - counts.output_tokens


def _restarts_on_resume(version: object) -> bool:
    found = re.match(r"v?(\d{1,9})\.(\d{1,9})\.(\d{1,9})", str(version))
    return bool(found and tuple(map(int, found.groups())) < _FIRST_TO_CARRY_TOTALS)


ADAPTER = Adapter("claude", _facts, _is_shown_by)
