"""Codex's rollouts, and the summary of them that is safe to upload."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from aw_contract.artifacts import Run, Source
from aw_contract.artifacts.kinds import CODEX_USAGE_TYPE, Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.caller import is_legal_name
from aw_contract.evidence.engines.evidence import (
    MAIN_AGENT,
    Agent,
    EngineEvidence,
    EngineRequest,
    counts_in,
    own_sessions,
)
from aw_contract.evidence.engines.restarts import Total, output_of
from aw_contract.requests.matching import Counts
from aw_contract.values import Json, as_count, as_object, as_text

_ROLLOUT_LINE = re.compile(rb'"(?:session_meta|turn_context|token_usage_record|token_count)"')
_SUMMARY_LINE = re.compile(re.escape(CODEX_USAGE_TYPE.encode()))
_STREAM_LINE = re.compile(rb'"(?:thread\.started|turn\.completed)"')
_THREAD_IN_NAME = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$")
_COUNT_KEYS = ("input_tokens", "output_tokens", "cached_input_tokens", "cache_write_input_tokens")


class Response(NamedTuple):
    """One request in a rollout. Every text in it is an id or a name, so none can hold a prompt."""

    response_id: str | None
    thread_id: str | None
    root_thread_id: str | None
    thread_source: str | None
    """`user` or `subagent`. None if the request may be another thread's."""
    agent_role: str | None
    model: str | None
    counts: Counts

    def to_json(self) -> Json:
        fields = self._asdict()
        counts = fields.pop("counts")._asdict()
        return {"type": CODEX_USAGE_TYPE, **fields, **counts}


def _response(*texts: Any, counts: Counts) -> Response:
    return Response._make((*(text if is_legal_name(text) else None for text in texts), counts))


def responses_in_rollout(source: Source) -> list[Response]:
    recorded: list[Response] = []
    counted: list[Response] = []
    thread: Json = {}
    model, named, has_records = None, _THREAD_IN_NAME.search(source.name), False
    for line in objects_matching(source, _ROLLOUT_LINE):
        kind, payload = line.get("type"), as_object(line.get("payload"))
        if kind == "session_meta":
            # A fork also holds its parent's, which comes first if its own line is lost.
            if not thread and (named is None or named[1] == payload.get("id")):
                thread = payload
        elif kind == "turn_context":
            model = payload.get("model")
        elif kind == "token_usage_record":
            has_records = True
            is_own = payload.get("thread_id", thread.get("id")) == thread.get("id")
            usage = as_object(payload.get("usage"))
            # What a fork replays is in its parent's rollout too, if that was kept.
            if is_own:
                recorded.append(_of_thread(thread, payload.get("response_id"), model, usage))
        elif payload.get("type") == "token_count" and (info := as_object(payload.get("info"))):
            counted.append(_from_running_total(thread, model, info))
    return recorded if has_records else list(dict.fromkeys(counted))


def _of_thread(thread: Json, response_id: Any, model: Any, usage: Json) -> Response:
    root = thread.get("session_id") or (
        None if thread.get("parent_thread_id") else thread.get("id")
    )
    names = thread.get("id"), root, thread.get("thread_source"), thread.get("agent_role")
    return _response(response_id, *names, model, counts=counts_in(usage, _COUNT_KEYS))


def _from_running_total(thread: Json, model: Any, info: Json) -> Response:
    """Older versions only repeat the thread's total, so each new total stands for one request."""
    total = counts_in(as_object(info.get("total_token_usage")), _COUNT_KEYS)
    last = as_object(info.get("last_token_usage"))
    response = _of_thread(thread, "total:" + ":".join(map(str, total)), model, last)
    # Some forks replay their parent's totals, with nothing to mark them.
    return response._replace(thread_source=None) if thread.get("forked_from_id") else response


def _responses_in_summary(source: Source) -> Iterator[Response]:
    for line in objects_matching(source, _SUMMARY_LINE):
        counts = Counts._make(as_count(line.get(key)) or 0 for key in Counts._fields)
        yield _response(*map(line.get, Response._fields[:-1]), counts=counts)


def read_codex_files(run: Run, evidence: EngineEvidence) -> None:
    for source in run.sources_of(Role.STDIO):
        _read_stream(source, evidence)
    found = [
        (source, response)
        for role, read in (
            (Role.CODEX_ROLLOUT, responses_in_rollout),
            (Role.CODEX_USAGE, _responses_in_summary),
        )
        for source in run.sources_of(role)
        for response in read(source)
    ]
    roots = {each.root_thread_id for _, each in found if each.root_thread_id}
    own = own_sessions(evidence.session_ids, roots)
    subagents: dict[str | None, Agent] = {}
    for source, response in found:
        is_own = response.root_thread_id in own or response.root_thread_id is None
        agent = None
        if is_own and response.thread_source == "user" and response.thread_id in own:
            agent = MAIN_AGENT
        elif is_own and response.thread_source == "subagent":
            agent = subagents.setdefault(response.thread_id, Agent(response.agent_role))
            evidence.shows_delegation = True
        request = EngineRequest(
            agent, response.model, response.counts, source.name, is_countable=is_own
        )
        evidence.codex_responses.add(response.response_id or response, request)


def _read_stream(source: Source, evidence: EngineEvidence) -> None:
    """`codex exec --json` names the main thread, and gives its running total after each turn."""
    thread_id, totals = None, defaultdict[str | None, list[Total]](list)
    for line in objects_matching(source, _STREAM_LINE):
        if line.get("type") in ("thread.started", "turn.completed"):
            thread_id = as_text(line.get("thread_id")) or thread_id
            totals[thread_id].append(Total(counts_in(as_object(line.get("usage")), _COUNT_KEYS)))
    for thread_id, own in totals.items():
        evidence.note_stream_output(thread_id, output_of(own))
