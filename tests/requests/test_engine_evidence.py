"""What is read from an engine's events and files, before any method uses it."""

import pytest

from aw_contract.artifacts import find_runs
from aw_contract.contract import NEWEST
from aw_contract.evidence.engines.copilot import replies_in_process_logs
from aw_contract.evidence.engines.evidence import MAIN_AGENT
from aw_contract.evidence.gathering import gather
from aw_contract.requests.recorded import judge_run
from aw_contract.times import epoch_ms
from tests.attribution import engine_files as files
from tests.attribution.engine_events import child_request, init, lifecycle, snapshot
from tests.attribution.engine_files import Asked
from tests.builders import at, event, record, write, write_run

FIRST, CHILD = Asked(1, "main", 5, 11), Asked(2, "a", 7, 23)


def evidence(folder, *events):
    (run,) = find_runs(write_run(folder, [record()], events or None))
    return judge_run(gather(run, NEWEST)).engine


def only_subagent(folder, *events):
    (agent,) = evidence(folder, *events).subagents.values()
    return agent


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("agent-stdio.log", [files.streamed(CHILD)]),
        ("mcp-logs/rollout-a.jsonl", [files.thread("a"), files.codex_record(CHILD)]),
    ],
)
def test_a_subagent_in_the_engines_own_files_shows_delegation(name, lines, tmp_path):
    write(tmp_path / name, lines)
    assert evidence(tmp_path).shows_delegation


@pytest.mark.parametrize(
    "sign",
    [event("pi.subagent_dispatch"), files.usage_record(FIRST, initiator="sub-agent")],
)
def test_an_event_with_no_agent_id_can_show_delegation(sign, tmp_path):
    assert evidence(tmp_path, sign).shows_delegation


@pytest.mark.parametrize(
    "work",
    [
        files.pi_request(CHILD),
        files.reply(CHILD),
        files.result([CHILD]),
        lifecycle("completed", "a", totalTokens=30),
    ],
)
def test_a_subagent_that_worked_before_it_failed_is_not_idle(work, tmp_path):
    nothing = files.result([Asked(3, "a", 0, 0)])
    assert not only_subagent(tmp_path, work, nothing, lifecycle("failed", "a")).is_idle
    assert only_subagent(tmp_path, nothing, lifecycle("failed", "a")).is_idle


def test_a_later_event_takes_nothing_from_a_subagent(tmp_path):
    agent = only_subagent(
        tmp_path,
        lifecycle("started", "a", agentDisplayName="Reader", model="small"),
        files.result([CHILD]),
        files.result([Asked(3, "a", 0, 0)]),
        lifecycle("configured", "a"),
    )
    assert (agent.display_name, agent.resolved_model, agent.is_started) == ("Reader", "small", True)
    assert agent.usage.output_tokens == 23


def test_an_event_with_only_a_tool_calls_id_is_that_of_the_subagent_it_started(tmp_path):
    reply = event("assistant.message", {"parentToolCallId": "call", "model": "gpt-5.4"})
    made_up = event("assistant.message", {"model": "<synthetic>"}, agentId="a")
    started = lifecycle("started", "a", toolCallId="call")
    assert only_subagent(tmp_path, started, reply, made_up).served_models == {"gpt-5.4"}


def test_one_event_with_no_agent_id_puts_every_unmarked_reply_in_doubt(tmp_path):
    anonymous = event("subagent.started", {"agentName": "b"})
    found = evidence(tmp_path, anonymous, lifecycle("started", "a"), files.reply(CHILD))
    assert found.trusted(MAIN_AGENT, "reply-1") is None


def test_a_reply_that_is_both_mains_and_some_subagents_is_nobodys(tmp_path):
    events = [files.reply(FIRST), files.usage_record(FIRST, initiator="sub-agent")]
    assert evidence(tmp_path, *events).replies == {"reply-1": None}


@pytest.mark.parametrize(
    ("times", "requests"), [((at(1), at(1)), 1), ((at(1), at(2)), 2), ((None, None), 2)]
)
def test_equal_requests_with_no_id_are_one_only_at_one_moment(times, requests, tmp_path):
    events = [files.pi_request(CHILD) | {"timestamp": time} for time in times]
    assert len(evidence(tmp_path, *events).pi_requests) == requests


def test_a_result_in_the_early_spelling(tmp_path):
    result = event("session.result", {"usage": {"input_tokens": 5, "output_tokens": 11}})
    assert list(evidence(tmp_path, result).results.values()) == [[(5, 11, 0, 0)]]


def test_older_pi_events_of_parallel_invocations_are_told_apart_by_id(tmp_path):
    def told(step, invocation, **data):
        return event(f"pi.subagent_{step}", {"agent": "a", "invocationId": invocation, **data})

    found = evidence(
        tmp_path,
        told("dispatch", "1", requestedModel="small", resolvedModel="gpt-5.4-mini"),
        told("dispatch", "2"),
        told("result", "1", errorMessage="It broke."),
        told("result", "2"),
    )
    assert [(a.requested_model, a.resolved_model, a.outcome) for a in found.subagents.values()] == [
        ("small", "gpt-5.4-mini", "failed"),
        (None, None, "completed"),
    ]


@pytest.mark.parametrize(
    ("kind", "role", "models"),
    [
        ("message_end", "assistant", ["served"]),
        ("message_update", "assistant", []),
        ("message_end", "toolResult", []),
    ],
)
def test_only_the_end_of_a_reply_is_a_request_in_older_pi_events(kind, role, models, tmp_path):
    message = {"role": role, "model": "asked", "responseModel": "served", "usage": {"output": 1}}
    told = event("pi.subagent_event", {"agent": "a", "event": {"type": kind, "message": message}})
    assert [each.model for each in evidence(tmp_path, told).pi_requests] == models


def claude_requests(folder, *events):
    return list(evidence(folder, *events).claude_messages)


@pytest.mark.parametrize(
    ("name", "marks"),
    [("s1", {"agentId": "x"}), ("s1", {"isSidechain": True}), ("agent-1", {})],
)
def test_any_one_mark_keeps_a_transcripts_line_from_being_mains(name, marks, tmp_path):
    write(tmp_path / f"mcp-logs/{name}.jsonl", [files.transcribed(FIRST) | marks])
    (request,) = claude_requests(tmp_path)
    assert request.agent is not MAIN_AGENT


def test_a_meta_file_beside_an_unpacked_transcript_names_it(tmp_path):
    line = files.transcribed(CHILD) | {"attributionAgent": None}
    write(tmp_path / "mcp-logs/agent-1.jsonl", [line])
    write(tmp_path / "mcp-logs/agent-1.meta.json", [{"agentType": "a"}])
    assert [each.agent.name for each in claude_requests(tmp_path)] == ["a"]


@pytest.mark.parametrize("change", [{"id": None}, {"usage": {}}, {"model": "<synthetic>"}])
def test_a_claude_message_that_no_model_gave_is_no_request(change, tmp_path):
    line = files.streamed(FIRST)
    write(tmp_path / "agent-stdio.log", [line | {"message": line["message"] | change}])
    assert claude_requests(tmp_path) == []


def test_a_message_has_its_fullest_count_and_no_agent_if_two_claim_it(tmp_path):
    begun, ended = files.streamed(FIRST), files.streamed(FIRST._replace(agent="a"))
    ended["message"]["usage"]["output_tokens"] = 11
    write(tmp_path / "agent-stdio.log", [begun, ended])
    (request,) = claude_requests(tmp_path)
    assert (request.counts.output_tokens, request.agent) == (11, None)


def test_a_started_task_names_its_messages_even_after_another_has_started(tmp_path):
    started = [
        {"type": "system", "subtype": "task_started", "subagent_type": name, "tool_use_id": call}
        for name, call in (("a", "call-a"), ("b", "call-b"))
    ]
    write(tmp_path / "agent-stdio.log", [*started, files.streamed(CHILD) | {"subagent_type": None}])
    assert [each.agent.name for each in claude_requests(tmp_path)] == ["a"]


def test_requests_that_may_be_repeats_or_another_sessions_are_not_counted(tmp_path):
    usage = files.streamed(CHILD)["message"]["usage"]
    ended = {"type": "user", "tool_use_result": {"agentId": "x", "agentType": "a", "usage": usage}}
    write(tmp_path / "agent-stdio.log", [ended])
    write(tmp_path / "mcp-logs/s2.jsonl", [files.transcribed(FIRST, "s2")])
    assert [each.is_countable for each in claude_requests(tmp_path, init("claude"))] == [False] * 2


def test_a_rollout_with_no_session_id_is_its_own_root_unless_it_has_a_parent(tmp_path):
    turn = {"type": "turn_context", "payload": {"model": "gpt-5.4"}}
    for asked in (FIRST, CHILD):
        lines = [files.thread(asked.agent, session_id=None), turn, files.codex_record(asked)]
        write(tmp_path / f"mcp-logs/rollout-{asked.agent}.jsonl", lines)
    child, main = evidence(tmp_path).codex_responses
    assert (main.agent, child.agent.name, main.model) == (MAIN_AGENT, "a", "gpt-5.4")


@pytest.mark.parametrize("thread_source", [None, "subagent"])
def test_a_root_thread_is_mains_only_if_a_user_began_it(thread_source, tmp_path):
    lines = [files.thread("main", thread_source=thread_source), files.codex_record(FIRST)]
    write(tmp_path / "mcp-logs/rollout-1.jsonl", lines)
    (request,) = evidence(tmp_path).codex_responses
    assert request.agent is not MAIN_AGENT


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace('  "id": "reply-1"', '  "id": "reply-0",\n  "id": "reply-1"'),
        lambda text: text.replace('  "id": "reply-1"', '  "other": 1'),
        lambda text: text.removesuffix("\n}"),
    ],
    ids=["two ids", "no id", "no end"],
)
def test_a_damaged_reply_in_the_process_log_is_not_used(damage, tmp_path):
    entry = "2026-10-21T10:00:01.000Z [INFO] Something else"
    lines = [damage(files.logged_reply(FIRST)), entry, files.logged_reply(CHILD)]
    write(tmp_path / "sandbox/agent/logs/process-1-1.log", lines)
    (run,) = find_runs(write_run(tmp_path, [record()]))
    assert list(replies_in_process_logs(run)) == [("r2", "reply-2", 23)]


def opening(kind, session_id=None, **envelope):
    return event(f"session.{kind}", {"sessionId": session_id}, **envelope)


@pytest.mark.parametrize(
    ("events", "attempts"),
    [
        ([opening("init"), opening("start"), opening("start")], 1),
        ([opening("init"), opening("init")], 2),
        ([opening("start"), opening("start")], 2),
        ([opening("init", "a"), opening("start", "a")], 1),
        ([opening("init", "a"), opening("start", "b")], 2),
        ([opening("init", "a"), opening("init", "b", agentId="child")], 1),
        ([opening("init", "a"), opening("idle", "b")], 1),
    ],
)
def test_what_begins_another_attempt(events, attempts, tmp_path):
    assert len(evidence(tmp_path, *events).attempts) == attempts


def test_an_event_belongs_to_the_attempt_of_the_engine_file_that_it_came_from(tmp_path):
    def in_file(name, line):
        return line | {"provenance": line["provenance"] | {"native": {"path": name}}}

    events = [
        in_file("one", opening("start", "a")),
        in_file("one", lifecycle("started", "reader")),
        in_file("two", opening("start", "b")),
        in_file("one", lifecycle("completed", "reader")),
    ]
    assert only_subagent(tmp_path, *events).outcome == "completed"


@pytest.mark.parametrize(("cancelled", "outcome"), [(True, "failed"), (False, "completed")])
def test_a_cancelled_completion_does_not_undo_a_failure(cancelled, outcome, tmp_path):
    events = [lifecycle("failed", "a"), lifecycle("completed", "a", cancelled=cancelled)]
    assert only_subagent(tmp_path, *events).outcome == outcome


def test_a_subagents_request_keeps_its_events_time(tmp_path):
    (told,) = evidence(tmp_path, child_request("a", record(5))).pi_requests
    assert told.time == epoch_ms(at(5))


@pytest.mark.parametrize(
    "told", [opening("init"), lifecycle("started", "a"), snapshot(main=(1, 1, 1))]
)
def test_the_engines_own_events_serve_only_if_the_session_has_none(told, tmp_path):
    write(tmp_path / "agent-session.jsonl", [lifecycle("started", "b")])
    assert not evidence(tmp_path).is_from_session
    assert evidence(tmp_path, told).is_from_session


@pytest.mark.parametrize(("events", "engines"), [([], {"codex"}), ([init("pi")], {"pi"})])
def test_the_runs_engine_is_taken_only_if_no_event_names_one(events, engines, tmp_path):
    write(tmp_path / "aw_info.json", [{"engine_id": "codex"}])
    assert evidence(tmp_path, *events).engines == engines
