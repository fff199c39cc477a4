"""The facts that each adapter gives, before the resolver uses them."""

import ast
from collections import Counter

import pytest

from aw_contract import audit
from aw_contract.artifacts import find_runs, lines
from aw_contract.contract import NEWEST
from aw_contract.evidence.engines.adapters import ADAPTERS
from aw_contract.evidence.engines.tools import ToolKind, kind_of_tool
from aw_contract.evidence.gathering import gather
from tests.attribution import engine_files as files
from tests.attribution.engine_events import init, lifecycle, snapshot
from tests.attribution.engine_files import Asked
from tests.builders import ROOT, at, event, record, write, write_run

FIRST, CHILD = Asked(1, "main", 5, 11), Asked(2, "a", 7, 23)
NOBODY = "unattributed"


def facts(folder, *events):
    (run,) = find_runs(write_run(folder, [record()], events or None))
    return gather(run, NEWEST).engine


def callers(folder, *events):
    return sorted(str(each.caller) for each in facts(folder, *events).requests)


def only_subagent(folder, *events):
    (agent,) = facts(folder, *events).roster.subagents
    return agent


def test_only_the_adapters_know_an_engine_by_name():
    source, names = ROOT / "src/aw_contract", {each.name for each in ADAPTERS}
    # `engines` launches them, and reads no run.
    others = [
        each for each in source.rglob("*.py") if "engines" not in each.relative_to(source).parts
    ]
    assert len(others) > 100
    assert [
        (file.name, node.value)
        for file in others
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and node.value in names
    ] == []


@pytest.mark.parametrize("engine", [each.name for each in ADAPTERS])
def test_no_file_is_read_twice(engine, tmp_path, monkeypatch):
    run = [FIRST, CHILD]
    files.write_rollouts(tmp_path / "mcp-logs", run)
    write(tmp_path / "agent-stdio.log", map(files.streamed, run))
    write(tmp_path / "mcp-logs/s1.jsonl", map(files.transcribed, run))
    write(tmp_path / "sandbox/agent/logs/process-1-1.log", map(files.logged_reply, run))
    write(tmp_path / "agent-session.jsonl", map(files.reply, run))
    (found,) = find_runs(write_run(tmp_path, map(files.record_of, run), [init(engine)]))
    opened, open_source = Counter(), lines.open_source
    monkeypatch.setattr(lines, "open_source", lambda e: opened.update([e.name]) or open_source(e))
    audit(found)
    assert set(opened.values()) == {1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("agent-stdio.log", [files.streamed(CHILD)]),
        ("mcp-logs/rollout-a.jsonl", [files.thread("a"), files.codex_record(CHILD)]),
    ],
)
def test_a_subagent_in_the_engines_own_files_suggests_delegation(name, content, tmp_path):
    assert not facts(tmp_path).roster.suggests_delegation
    write(tmp_path / name, content)
    assert facts(tmp_path).roster.suggests_delegation


@pytest.mark.parametrize(
    "sign",
    [
        event("pi.subagent_dispatch"),
        event("other.subagent_began"),
        files.usage_record(FIRST, initiator="sub-agent"),
        snapshot(a=(1, 1, 1)),
    ],
)
def test_an_event_with_no_agent_id_can_suggest_delegation(sign, tmp_path):
    assert facts(tmp_path, sign).roster.suggests_delegation


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (
            "DELEGATES",
            "Task Agent invoke_agent spawn_agent collab_tool_call delegate agentic_fetch",
        ),
        ("RUNS_A_PROGRAM", "Bash run_shell_command exec_command powershell mcp__crm__create_task"),
        ("PLAIN", "Read view_file TodoWrite webfetch TaskCreate task_complete assign_to_agent"),
        ("PLAIN", "asana.list_tasks github_x mcp__github__x"),
        (
            "PLAIN",
            "mcp__safeoutputs__create_agent_session github_list_collaborators",
        ),
        ("UNKNOWN", "oracle issue_reader run_reviewer create_worker"),
    ],
)
def test_what_a_tools_name_suggests(kind, names):
    assert {kind_of_tool(name, False) for name in names.split()} == {ToolKind[kind]}


def test_a_tool_of_an_mcp_server_runs_outside_the_engine(tmp_path):
    call = event("tool.execution_start", {"toolName": "delegate", "mcpServerName": "helper"})
    roster = facts(tmp_path, init("pi"), call).roster
    assert (roster.suggests_delegation, roster.is_closed) == (False, False)


def test_a_delegating_call_is_explained_by_its_id_too(tmp_path):
    call = event("tool.execution_start", {"toolName": "subagent", "toolCallId": "c1"})
    for call_id, is_closed in (("c1", True), ("c2", False)):
        started = lifecycle("started", "a", toolCallId=call_id)
        assert facts(tmp_path, init("pi"), call, started).roster.is_closed is is_closed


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
    made_up = event("assistant.message", {"model": "<synthetic>"}, agentId="a")
    assert not only_subagent(tmp_path, work, nothing, lifecycle("failed", "a")).is_idle
    assert only_subagent(tmp_path, nothing, made_up, lifecycle("failed", "a")).is_idle


def test_a_later_event_takes_nothing_from_a_subagent(tmp_path):
    found = facts(
        tmp_path,
        init("pi"),
        lifecycle("started", None, "a", agentDisplayName="Reader", model="small"),
        files.result([CHILD]),
        files.result([Asked(3, "a", 0, 0)]),
        lifecycle("configured", None, "a"),
    )
    (agent,), (totals,) = found.roster.subagents, found.totals
    assert (agent.name, agent.resolved_model, agent.is_started) == ("Reader", "small", True)
    assert totals.usage.output_tokens == 23


def test_an_event_with_only_a_tool_calls_id_is_that_of_the_subagent_it_started(tmp_path):
    request = files.usage_record(FIRST, parentToolCallId="call")
    assert callers(tmp_path, lifecycle("started", "a", toolCallId="call"), request) == [
        "subagent/a"
    ]


def test_one_event_with_no_agent_id_puts_every_unmarked_reply_in_doubt(tmp_path):
    events = [lifecycle("started", "a"), files.usage_record(FIRST), files.usage_record(CHILD)]
    assert callers(tmp_path, *events) == ["main", "subagent/a"]
    anonymous = event("subagent.started", {"agentName": "b"})
    assert callers(tmp_path, anonymous, *events) == ["subagent/a", NOBODY]


@pytest.mark.parametrize(
    ("other", "caller"),
    [
        (files.usage_record(FIRST, initiator="sub-agent"), "subagent"),
        (files.usage_record(FIRST._replace(agent="a")), NOBODY),
    ],
)
def test_a_reply_that_is_also_some_subagents_is_not_mains(other, caller, tmp_path):
    assert callers(tmp_path, files.reply(FIRST), other) == [caller]


def test_the_metrics_name_a_subagent_whose_events_do_not(tmp_path):
    events = [files.usage_record(CHILD), files.agent_metrics([CHILD])]
    assert callers(tmp_path, *events) == ["subagent/a"]


@pytest.mark.parametrize(
    ("times", "requests"), [((at(1), at(1)), 1), ((at(1), at(2)), 2), ((None, None), 2)]
)
def test_equal_requests_with_no_id_are_one_only_at_one_moment(times, requests, tmp_path):
    events = [files.pi_request(CHILD) | {"timestamp": time} for time in times]
    assert len(facts(tmp_path, *events).requests) == requests


@pytest.mark.parametrize(
    ("usage", "prompt"),
    [
        ({"input_tokens": 5, "output_tokens": 11, "cache_read_input_tokens": 2}, 7),
        ({"inputTokens": 5, "outputTokens": 11, "cacheReadInputTokens": 2}, 7),
        (
            {
                "inputTokens": 5,
                "outputTokens": 11,
                "cacheReadInputTokens": 2,
                "inputTokensIncludeCache": True,
            },
            5,
        ),
    ],
)
def test_a_result_in_each_spelling(usage, prompt, tmp_path):
    (totals,) = facts(tmp_path, init("pi"), event("session.result", {"usage": usage})).totals
    assert (totals.usage.prompt_tokens, totals.usage.output_tokens) == (prompt, 11)


def test_older_pi_events_of_parallel_invocations_are_set_apart_by_id(tmp_path):
    def older(step, invocation, **data):
        return event(f"pi.subagent_{step}", {"agent": "a", "invocationId": invocation, **data})

    found = facts(
        tmp_path,
        older("dispatch", "1", requestedModel="small", resolvedModel="gpt-5.4-mini"),
        older("dispatch", "2"),
        older("result", "1", errorMessage="It broke."),
        older("result", "2"),
    )
    assert [(a.requested_model, a.resolved_model, a.outcome) for a in found.roster.subagents] == [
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
    older = event("pi.subagent_event", {"agent": "a", "event": {"type": kind, "message": message}})
    assert [each.model for each in facts(tmp_path, older).requests] == models


@pytest.mark.parametrize(
    ("name", "marks"),
    [("s1", {"agentId": "x"}), ("s1", {"isSidechain": True}), ("agent-1", {})],
)
def test_any_one_mark_keeps_a_transcripts_line_from_being_mains(name, marks, tmp_path):
    write(tmp_path / f"mcp-logs/{name}.jsonl", [files.transcribed(FIRST) | marks])
    assert callers(tmp_path) == ["subagent"]


NAMELESS = files.transcribed(CHILD) | {"attributionAgent": None}
ENDED = {"type": "user", "sessionId": "s1", "toolUseResult": {"agentId": "id-a", "agentType": "a"}}


@pytest.mark.parametrize(
    ("name", "content"), [("agent-1.meta.json", {"agentType": "a"}), ("s1.jsonl", ENDED)]
)
def test_a_meta_file_or_the_main_transcript_names_a_subagent(name, content, tmp_path):
    write(tmp_path / "mcp-logs/agent-1.jsonl", [NAMELESS])
    write(tmp_path / "mcp-logs" / name, [content])
    assert callers(tmp_path) == ["subagent/a"]


def asks_for(name, call="call-a"):
    line = files.transcribed(FIRST)
    block = {"type": "tool_use", "id": call, "input": {"subagent_type": name}}
    return line | {"message": line["message"] | {"content": [block]}}


@pytest.mark.parametrize(
    ("naming", "caller"),
    [
        ([ENDED], "subagent/a"),
        ([asks_for("a")], "subagent/a"),
        ([asks_for("A"), ENDED], "subagent/a"),
        ([asks_for("a"), asks_for("b")], "subagent"),
        ([asks_for("a", "another")], "subagent"),
    ],
)
def test_older_transcripts_have_a_subagents_requests_in_progress_lines(naming, caller, tmp_path):
    inner = {"type": "assistant", "message": NAMELESS["message"]}
    data = {"type": "agent_progress", "agentId": "id-a", "message": inner}
    progress = {"type": "progress", "sessionId": "s1", "parentToolUseID": "call-a", "data": data}
    write(tmp_path / "mcp-logs/s1.jsonl", [files.transcribed(FIRST), progress, progress, *naming])
    assert callers(tmp_path) == ["main", caller]


@pytest.mark.parametrize("change", [{"id": None}, {"usage": {}}, {"model": "<synthetic>"}])
def test_a_claude_message_that_no_model_gave_is_no_request(change, tmp_path):
    line = files.streamed(FIRST)
    write(tmp_path / "agent-stdio.log", [line | {"message": line["message"] | change}])
    assert callers(tmp_path) == []


def most_counted(found):
    totals = found.run_totals
    return max(e.requests or 0 for e in totals), max(e.output_tokens or 0 for e in totals)


def test_a_message_has_its_fullest_count_and_no_agent_if_two_claim_it(tmp_path):
    begun, ended = files.streamed(FIRST), files.streamed(FIRST._replace(agent="a"))
    ended["message"]["usage"]["output_tokens"] = 11
    write(tmp_path / "agent-stdio.log", [begun, ended])
    assert (most_counted(facts(tmp_path)), callers(tmp_path)) == ((1, 11), [NOBODY])


def test_a_started_task_names_its_messages_even_after_another_has_started(tmp_path):
    started = [
        {"type": "system", "subtype": "task_started", "subagent_type": name, "tool_use_id": call}
        for name, call in (("a", "call-a"), ("b", "call-b"))
    ]
    write(tmp_path / "agent-stdio.log", [*started, files.streamed(CHILD) | {"subagent_type": None}])
    assert callers(tmp_path) == ["subagent/a"]


def test_requests_that_may_be_repeats_or_another_sessions_are_not_counted(tmp_path):
    usage = files.streamed(CHILD)["message"]["usage"]
    ended = {"type": "user", "tool_use_result": {"agentId": "x", "agentType": "a", "usage": usage}}
    write(tmp_path / "agent-stdio.log", [ended])
    write(tmp_path / "mcp-logs/s2.jsonl", [files.transcribed(FIRST, "s2")])
    assert callers(tmp_path, init("claude")) == ["subagent/a", NOBODY]
    assert most_counted(facts(tmp_path, init("claude"))) == (0, 0)


def write_rollout(folder, asked, **meta):
    turn = {"type": "turn_context", "payload": {"model": "gpt-5.4"}}
    first = {"type": "session_meta", "payload": {"id": asked.agent, **meta}}
    write(
        folder / f"mcp-logs/rollout-{asked.agent}.jsonl", [first, turn, files.codex_record(asked)]
    )


@pytest.mark.parametrize(
    ("meta", "caller"),
    [
        (
            {"parent_thread_id": "main", "thread_source": "subagent", "agent_role": "a"},
            "subagent/a",
        ),
        ({"agent_role": "a"}, "subagent/a"),
        ({"source": {"subagent": {"thread_spawn": {"agent_role": "a"}}}}, "subagent/a"),
        ({"source": {"subagent": {"thread_spawn": {"agent_type": "a"}}}}, "subagent/a"),
        ({"source": {"subagent": "review"}}, "subagent"),
        ({"source": "other"}, "subagent"),
        ({"parent_thread_id": "main"}, "subagent"),
    ],
)
def test_older_rollouts_have_no_session_id_and_no_thread_source(meta, caller, tmp_path):
    write_rollout(tmp_path, FIRST, source="exec")
    write_rollout(tmp_path, CHILD, **meta)
    assert callers(tmp_path) == ["main", caller]
    assert {each.model for each in facts(tmp_path).requests} == {"gpt-5.4"}


def test_an_older_subagent_may_be_that_of_a_codex_started_from_a_shell(tmp_path):
    for asked in (FIRST, Asked(3, "other", 1, 1)):
        write_rollout(tmp_path, asked, source="exec")
    write_rollout(tmp_path, CHILD, agent_role="a")
    assert callers(tmp_path, init("codex", "main")) == ["main", NOBODY, NOBODY]


@pytest.mark.parametrize("thread_source", ["memory", "subagent"])
def test_a_root_thread_is_mains_only_if_a_user_began_it(thread_source, tmp_path):
    write_rollout(tmp_path, FIRST, thread_source=thread_source)
    assert callers(tmp_path) in ([NOBODY], ["subagent"])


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
    assert facts(tmp_path, *events).roster.attempts == attempts


def in_file(name, line, second=None):
    placed = line | {"provenance": line["provenance"] | {"native": {"path": name}}}
    return placed | ({} if second is None else {"timestamp": at(second)})


def test_an_event_belongs_to_the_attempt_of_the_engine_file_that_it_came_from(tmp_path):
    events = [
        in_file("one", opening("start", "a")),
        in_file("one", lifecycle("started", "reader")),
        in_file("two", opening("start", "b")),
        in_file("one", lifecycle("completed", "reader")),
    ]
    assert only_subagent(tmp_path, *events).outcome == "completed"


@pytest.mark.parametrize(
    ("last", "second", "caller"),
    [
        (files.reply(FIRST), 2, "main"),
        (files.reply(FIRST), 9, NOBODY),
        (event("tool.execution_start", {"toolName": "view"}), 2, "main"),
        (event("tool.execution_start", {"toolName": "bash"}), 2, NOBODY),
    ],
)
def test_a_session_that_begins_during_another_is_no_retry(last, second, caller, tmp_path):
    other = Asked(2, "main", 7, 23)
    events = [
        in_file("one", opening("start", "a"), 1),
        in_file("two", opening("start", "b"), 3),
        in_file("two", files.usage_record(other), 4),
        in_file("two", files.agent_metrics([other]), 5),
        in_file("one", last, second),
    ]
    found = facts(tmp_path, *events)
    assert [str(each.caller) for each in (*found.requests, *found.totals)] == [caller] * 2
    is_retry = caller == "main"
    assert (found.roster.attempts, len(found.native)) == (1 + is_retry, is_retry)


@pytest.mark.parametrize(
    ("kind", "attempts"),
    [("tool.execution_complete", 2), ("assistant.turn_end", 2), ("tool.execution_update", 1)],
)
def test_a_session_that_begins_after_a_shell_has_ended_is_a_retry(kind, attempts, tmp_path):
    events = [
        in_file("one", opening("start", "a"), 1),
        in_file("one", event("tool.execution_start", {"toolName": "bash"}), 2),
        in_file("one", event(kind), 3),
        in_file("two", opening("start", "b"), 4),
    ]
    assert facts(tmp_path, *events).roster.attempts == attempts


@pytest.mark.parametrize(("cancelled", "outcome"), [(True, "failed"), (False, "completed")])
def test_a_cancelled_completion_does_not_undo_a_failure(cancelled, outcome, tmp_path):
    events = [lifecycle("failed", "a"), lifecycle("completed", "a", cancelled=cancelled)]
    assert only_subagent(tmp_path, *events).outcome == outcome


@pytest.mark.parametrize(
    "in_session", [opening("init"), lifecycle("started", "a"), snapshot(main=(1, 1, 1))]
)
def test_the_engines_own_events_serve_only_if_the_session_has_none(in_session, tmp_path):
    write(tmp_path / "agent-session.jsonl", [lifecycle("started", "b")])
    assert only_subagent(tmp_path).name == "b"
    assert "b" not in [each.name for each in facts(tmp_path, in_session).roster.subagents]


@pytest.mark.parametrize(("events", "name"), [([], "codex"), ([init("pi")], "pi")])
def test_the_runs_engine_is_taken_only_if_no_event_names_one(events, name, tmp_path):
    write(tmp_path / "aw_info.json", [{"engine_id": "codex"}])
    assert facts(tmp_path, *events).name == name


def test_a_run_with_two_engines_gets_the_cautious_default(tmp_path):
    events = [init("pi"), files.pi_request(CHILD)]
    assert callers(tmp_path, *events) == ["subagent/a"]
    assert callers(tmp_path, *events, init("claude", "s2")) == []
