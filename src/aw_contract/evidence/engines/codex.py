"""Codex. Its rollouts, or the summary of them that is safe to upload, have each request.

The session and the stream have only the totals of the main thread.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from aw_contract.artifacts import Run, Source
from aw_contract.artifacts.kinds import CODEX_USAGE_TYPE, Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.caller import MAIN, NOBODY, Caller, is_legal_name
from aw_contract.evidence.engines.adapter import GET_SESSION, Adapter
from aw_contract.evidence.engines.counts import EngineCounts, RunningTotal, counts_in, output_of
from aw_contract.evidence.engines.events import EngineEvents, one_caller, own_sessions
from aw_contract.evidence.engines.facts import EngineFacts, Remedy, ReportedRequest, Usage, total_of
from aw_contract.evidence.engines.results import main_results, sum_of_disjoint, whole_run_results
from aw_contract.values import Json, as_object, as_text

_ROLLOUT_LINE = re.compile(rb'"(?:session_meta|turn_context|token_usage_record|token_count)"')
_SUMMARY_LINE = re.compile(re.escape(CODEX_USAGE_TYPE.encode()))
_STREAM_LINE = re.compile(rb'"(?:thread\.started|turn\.completed)"')
_THREAD_IN_NAME = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$")
_COUNT_KEYS = ("input_tokens", "output_tokens", "cached_input_tokens", "cache_write_input_tokens")
_FROM_A_USER = (None, "exec", "cli")
_SUMMARY_KEYS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
_KEEP_ROLLOUTS = Remedy(
    "token-counts", "agent", "add a post-step that runs `aw-contract codex-usage`"
)


class Response(NamedTuple):
    """One request in a rollout. Every text in it is an id or a name, so none can hold a prompt."""

    response_id: str | None
    thread_id: str | None
    root_thread_id: str | None
    thread_source: str | None
    """`user` or `subagent`. None if the request may be another thread's."""
    agent_role: str | None
    model: str | None
    counts: EngineCounts

    def to_json(self) -> Json:
        fields = self._asdict()
        counts = dict(zip(_SUMMARY_KEYS, fields.pop("counts"), strict=False))
        return {"type": CODEX_USAGE_TYPE, **fields, **counts}


def _response(*texts: Any, counts: EngineCounts) -> Response:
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
    # Older versions have no `thread_source`, and say under `source` who began the thread.
    began_by = as_object(thread.get("source")).get("subagent")
    spawn = as_object(as_object(began_by).get("thread_spawn"))
    role = thread.get("agent_role") or spawn.get("agent_role") or spawn.get("agent_type")
    is_child = role or thread.get("parent_thread_id") or thread.get("source") not in _FROM_A_USER
    source = thread.get("thread_source") or ("subagent" if is_child else "user")
    root = thread.get("session_id") or (None if is_child else thread.get("id"))
    names = thread.get("id"), root, source, role
    return _response(response_id, *names, model, counts=counts_in(usage, _COUNT_KEYS))


def _from_running_total(thread: Json, model: Any, info: Json) -> Response:
    """Older versions only repeat the thread's total, so each new total stands for one request."""
    total = counts_in(as_object(info.get("total_token_usage")), _COUNT_KEYS)
    last = as_object(info.get("last_token_usage"))
    response = _of_thread(
        thread, "total:" + ":".join(map(str, total[: len(_COUNT_KEYS)])), model, last
    )
    # Some forks replay their parent's totals, with nothing to mark them.
    return response._replace(thread_source=None) if thread.get("forked_from_id") else response


def _responses_in_summary(source: Source) -> Iterator[Response]:
    for line in objects_matching(source, _SUMMARY_LINE):
        counts = counts_in(line, _SUMMARY_KEYS)
        yield _response(*map(line.get, Response._fields[:-1]), counts=counts)


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    stream_output = _stream_output(run)
    responses = [
        *(e for file in run.sources_of(Role.CODEX_ROLLOUT) for e in responses_in_rollout(file)),
        *(e for file in run.sources_of(Role.CODEX_USAGE) for e in _responses_in_summary(file)),
    ]
    roots = {each.root_thread_id for each in responses if each.root_thread_id}
    own: set[str | None] = {
        *own_sessions(events.session_ids | {*filter(None, stream_output)}, roots)
    }
    # An older sub-agent does not name its root, so it is the run's only if every root is.
    own |= {None} if roots <= own else set()
    copies: defaultdict[Hashable, list[Response]] = defaultdict(list)
    for each in responses:
        if each.counts.tokens:
            copies[each.response_id or each].append(each)
    requests = tuple(
        ReportedRequest(one_caller({_caller(e, own) for e in same}), _usage(same[0]), same[0].model)
        for same in copies.values()
    )
    mains, roster = main_results(events, includes_cache=True), events.roster()
    return EngineFacts(
        requests=requests,
        totals=tuple(e._replace(usage=e.usage._replace(cache_write_tokens=None)) for e in mains),
        run_totals=(
            *whole_run_results(events),
            sum_of_disjoint(mains),
            total_of(_usage(same[0]) for same in copies.values() if same[0].root_thread_id in own),
            Usage(output_tokens=sum(stream_output.values())),
        ),
        roster=roster.opened() if any(each.caller != MAIN for each in requests) else roster,
        remedies=() if requests else (GET_SESSION, _KEEP_ROLLOUTS),
    )


def _caller(response: Response, own_roots: set[str | None]) -> Caller:
    if response.root_thread_id not in own_roots:
        return NOBODY
    if response.thread_source == "subagent":
        return Caller("subagent", response.agent_role)
    is_root = response.thread_id is not None and response.thread_id in own_roots
    return MAIN if is_root and response.thread_source == "user" else NOBODY


def _usage(response: Response) -> Usage:
    return response.counts.usage(includes_cache=True, requests=1)


def _stream_output(run: Run) -> dict[str | None, int]:
    """`codex exec --json` names the main thread, and gives its running total after each turn."""
    output: dict[str | None, int] = {}
    for source in run.sources_of(Role.STDIO):
        thread_id, totals = None, defaultdict[str | None, list[RunningTotal]](list)
        for line in objects_matching(source, _STREAM_LINE):
            if line.get("type") in ("thread.started", "turn.completed"):
                thread_id = as_text(line.get("thread_id")) or thread_id
                counts = counts_in(as_object(line.get("usage")), _COUNT_KEYS)
                totals[thread_id].append(RunningTotal(counts))
        # A run can have several copies of its stream.
        output |= {key: max(output_of(own), output.get(key, 0)) for key, own in totals.items()}
    return output


def _is_shown_by(events: EngineEvents, run: Run) -> bool:
    streams = (objects_matching(each, _STREAM_LINE) for each in run.sources_of(Role.STDIO))
    has_rollouts = any(map(run.sources_of, (Role.CODEX_ROLLOUT, Role.CODEX_USAGE)))
    return has_rollouts or any(map(any, streams))


ADAPTER = Adapter("codex", _facts, _is_shown_by)
