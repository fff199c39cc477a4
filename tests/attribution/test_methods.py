"""Each kind of evidence, and the traps in it."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from aw_contract import audit
from aw_contract.contract import NEWEST
from tests import layouts
from tests.attribution import engine_files as files
from tests.attribution.engine_events import init, lifecycle
from tests.attribution.engine_files import Asked, labels
from tests.builders import (
    MAIN,
    ROOT,
    credits_of,
    event,
    read,
    record,
    rules_in,
    subagent,
    write,
    write_run,
)
from tools.made_up.artifacts import artifacts_of
from tools.made_up.plans import plan_run

RUN = [
    Asked(1, "main", 5, 11, 0, 900),
    Asked(2, "a", 7, 23, 0, 400),
    Asked(3, "main", 3, 47, 900, 80),
]
EQUAL = [RUN[0], Asked(2, "a", 7, 23, 0, 400), Asked(3, "b", 7, 23, 0, 400)]
TRUTH, NOBODY = [each.caller for each in RUN], "unattributed"
PROCESS_LOG = "sandbox/agent/logs/process-1-1.log"
CONVENTIONS = pytest.mark.parametrize("includes_cache", [False, True])


def with_log(folder, requests):
    write(folder / PROCESS_LOG, map(files.logged_reply, requests))
    return folder


@pytest.mark.parametrize("lay_out", layouts.LAYOUTS)
def test_a_default_run_is_labelled_in_every_layout(lay_out, tmp_path):
    plan, ledger = plan_run(7), []
    lay_out(tmp_path, artifacts_of(plan))
    audit(tmp_path, on_ledger=ledger.extend)
    named = {row.request_id: row.agent_name for row in ledger if row.phase == "agent"}
    assert named == {call.id: call.agent for call in plan.agent_calls}


@pytest.mark.requirement("request-id")
def test_the_process_log_tells_equal_counts_apart(tmp_path):
    events = [*files.started(EQUAL), *map(files.reply, EQUAL)]
    _, callers, evidence = labels(with_log(tmp_path, EQUAL), EQUAL, events)
    assert (callers, evidence) == (["main", "subagent/a", "subagent/b"], {"request-id"})
    assert labels(tmp_path, EQUAL, events, contract="1.0")[1] == callers
    assert labels(tmp_path, EQUAL, events, declared_only=True)[1] == [NOBODY] * 3


def without_agent_id(line):
    return {key: value for key, value in line.items() if key != "agentId"}


@pytest.mark.parametrize(
    ("log", "events", "callers"),
    [
        (RUN, [*map(files.reply, RUN)], ["main", NOBODY, "main"]),
        (
            RUN,
            [*map(without_agent_id, [*files.started(RUN), *map(files.reply, RUN)])],
            [NOBODY] * 3,
        ),
        (
            [RUN[0]._replace(output=12), *RUN[1:]],
            [*map(files.reply, RUN[::2])],
            [NOBODY, NOBODY, "main"],
        ),
    ],
    ids=["no name", "no agentId", "another reply"],
)
def test_a_broken_link_labels_nothing(log, events, callers, tmp_path):
    assert labels(with_log(tmp_path, log), RUN, events)[1] == callers


def test_a_log_with_crlf_and_a_cut_reply(tmp_path):
    first, second, third = map(files.logged_reply, RUN)
    log = write(tmp_path / PROCESS_LOG, [first, second[:-9], third])
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n"))
    events = [*files.started(RUN), *map(files.reply, RUN)]
    assert labels(tmp_path, RUN, events)[1] == ["main", NOBODY, "main"]


def test_an_id_that_two_requests_share_labels_neither(tmp_path):
    records = [files.record_of(each) | {"request_id": "r2"} for each in EQUAL[1:]]
    events = [init("copilot"), *files.started(EQUAL), files.reply(EQUAL[1])]
    report = audit(write_run(with_log(tmp_path, EQUAL[1:2]), records, events))
    assert credits_of(report)[NOBODY] == 1


@pytest.mark.requirement("label-conflict")
def test_evidence_that_disagrees_leaves_the_request_unattributed(tmp_path):
    wrong = files.usage_record(RUN[1]._replace(agent="main"), apiCallId="another")
    events = [*files.started(RUN), *map(files.reply, RUN), wrong, files.agent_metrics(RUN)]
    report, callers, _ = labels(with_log(tmp_path, RUN), RUN, events)
    assert (callers, rules_in(report).count("label-conflict")) == (["main", NOBODY, "main"], 1)
    assert report.unattributed_reasons[0].startswith("the evidence disagrees")


def test_a_declared_label_wins(tmp_path):
    records = [files.record_of(RUN[0]) | subagent("z"), *map(files.record_of, RUN[1:])]
    events = [init("copilot"), *files.started(RUN), *map(files.usage_record, RUN)]
    report = audit(write_run(tmp_path, records, events))
    assert credits_of(report) == {"main": 0.5, "subagent/a": 0.5, "subagent/z": 0.5}


@pytest.mark.requirement("copilot-usage-records", "token-counts")
@CONVENTIONS
def test_usage_records(includes_cache, tmp_path):
    events = [*files.started(RUN), *map(files.usage_record, RUN + RUN)]
    assert labels(tmp_path, RUN, events, includes_cache=includes_cache)[1:] == (
        TRUTH,
        {"token-counts"},
    )


@pytest.mark.parametrize(
    ("usage", "caller"),
    [
        ({"model": "small"}, "main"),
        ({"model": "gpt-5.4"}, NOBODY),
        ({"cacheWriteTokens": 1}, NOBODY),
        ({"outputTokens": 1}, NOBODY),
        ({"initiator": "sub-agent"}, NOBODY),
    ],
)
def test_what_a_usage_record_must_agree_in(usage, caller, tmp_path):
    assert labels(tmp_path, RUN[:2], [files.usage_record(RUN[0], **usage)])[1][0] == caller


def test_a_labelled_request_settles_the_one_with_its_counts(tmp_path):
    events = [*files.started(EQUAL), *map(files.usage_record, EQUAL)]
    report, callers, _ = labels(tmp_path, EQUAL, events)
    assert callers == ["main", NOBODY, NOBODY]
    assert report.unattributed_reasons == (
        "they have the same model and counts as other requests; download the `agent` artifact too",
    )
    assert labels(with_log(tmp_path, EQUAL[1:2]), EQUAL, events)[1][1:] == [
        "subagent/a",
        "subagent/b",
    ]


@pytest.mark.requirement("claude-messages")
def test_claudes_stream_and_transcripts_are_one_account(tmp_path):
    write(tmp_path / "agent-stdio.log", ["[INFO] Starting", *map(files.streamed, RUN[::2] * 2)])
    assert labels(tmp_path, RUN)[1] == ["main", NOBODY, "main"]
    write(tmp_path / "mcp-logs/s1.jsonl", map(files.transcribed, RUN[::2]))
    write(tmp_path / "mcp-logs/s1/subagents/agent-1.jsonl", [files.transcribed(RUN[1])])
    report, callers, _ = labels(tmp_path, RUN)
    assert (callers, report.total.status) == (TRUTH, "measured")


def test_a_transcripts_meta_file_names_its_subagent(tmp_path):
    line = files.transcribed(RUN[1]) | {"attributionAgent": None}
    contents = {
        "mcp-logs/agent-1.jsonl": json.dumps(line),
        "mcp-logs/agent-1.meta.json": '{"agentType": "a"}',
    }
    layouts.write_zip(tmp_path / "agent.zip", contents)
    assert labels(tmp_path, RUN)[1] == [NOBODY, "subagent/a", NOBODY]


def test_a_foreground_childs_last_request_is_in_its_tool_result(tmp_path):
    usage = files.streamed(RUN[1])["message"]["usage"] | {"output_tokens": 23}
    ended = {"type": "user", "tool_use_result": {"agentId": "x", "agentType": "a", "usage": usage}}
    for more in ([], [files.streamed(RUN[1]) | {"agent_id": "x"}]):
        write(tmp_path / "agent-stdio.log", [*map(files.streamed, RUN[::2]), *more, ended])
        assert labels(tmp_path, RUN)[1] == TRUTH


@pytest.mark.parametrize(("events", "first"), [([], "main"), (None, NOBODY)])
def test_a_claude_started_from_the_shell_is_not_main(events, first, tmp_path):
    write(tmp_path / "mcp-logs/s1.jsonl", [files.transcribed(RUN[0])])
    write(tmp_path / "mcp-logs/s2.jsonl", [files.transcribed(RUN[2], "s2")])
    assert labels(tmp_path, RUN[::2], events, "claude")[1] == [first, NOBODY]


@pytest.mark.requirement("codex-rollouts")
def test_the_codex_summary_gives_the_rollouts_labels_and_none_of_their_text(run_cli, tmp_path):
    files.write_rollouts(tmp_path / "raw/mcp-logs", RUN)
    secret = {"type": "response_item", "payload": {"content": "SECRET token_usage_record"}}
    roleless = files.thread("c", agent_role="a SECRET prompt", base_instructions="SECRET")
    write(
        tmp_path / "raw/mcp-logs/rollout-c.jsonl",
        [roleless, secret, files.codex_record(Asked(4, "c", 1, 1))],
    )
    summary = tmp_path / "kept/mcp-logs/any-name.jsonl"
    summary.parent.mkdir(parents=True)
    assert run_cli("codex-usage", tmp_path / "raw", "--output", summary).exit_code == 0
    assert "SECRET" not in summary.read_text()
    for line in read(summary):
        jsonschema.validate(line, NEWEST.bundle("codex-usage"))
    for name in ("raw", "kept"):
        run = [*RUN, Asked(4, "c", 1, 1)]
        assert labels(tmp_path / name, run, includes_cache=True)[1] == [*TRUTH, NOBODY]


@pytest.mark.parametrize("state", ["never started", "wrote nothing", "made no request"])
def test_the_documented_post_step_passes_if_codex_left_nothing(state, run_cli, tmp_path):
    page = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"^ +aw-contract (codex-usage .*)", page, re.MULTILINE)
    _, sessions, _, summary = arguments = line.replace("/tmp/gh-aw", str(tmp_path)).split()
    if state != "never started":
        Path(sessions).mkdir(parents=True)
    if state == "made no request":
        write(Path(sessions, "rollout-1.jsonl"), [files.thread("main")])
    result = run_cli(*arguments)
    assert (result.exit_code, "no summary was written" in result.stderr) == (0, True)
    assert not Path(summary).exists()


def test_codex_usage_refuses_a_file_that_is_no_rollout(run_cli, tmp_path):
    result = run_cli("codex-usage", write(tmp_path / "log.jsonl", [record()]))
    assert (result.exit_code, "holds no Codex rollout" in result.stderr) == (2, True)


def test_a_fork_does_not_take_what_it_replays(tmp_path):
    lines = [files.thread("a"), files.thread("main"), *map(files.codex_record, RUN[:2])]
    write(tmp_path / "mcp-logs/rollout-a.jsonl", lines)
    assert labels(tmp_path, RUN)[1] == [NOBODY, "subagent/a", NOBODY]


@pytest.mark.parametrize(
    ("fork", "caller"), [({}, "subagent/a"), ({"forked_from_id": "main"}, NOBODY)]
)
def test_older_rollouts_repeat_a_running_total(fork, caller, tmp_path):
    info = dict.fromkeys(("total_token_usage", "last_token_usage"), files.codex_usage(RUN[1]))
    count = {"type": "event_msg", "payload": {"type": "token_count", "info": info}}
    write(tmp_path / "mcp-logs/rollout-a.jsonl", [files.thread("a", **fork), count, count])
    assert labels(tmp_path, RUN[1:2])[1] == [caller]


def test_a_codex_started_from_the_shell_is_not_main(tmp_path):
    files.write_rollouts(tmp_path / "mcp-logs", RUN[:1])
    other = RUN[2]._replace(agent="other")
    write(
        tmp_path / "mcp-logs/rollout-2.jsonl",
        [files.thread("other", "other"), files.codex_record(other)],
    )
    assert labels(tmp_path, RUN[::2])[1] == [NOBODY] * 2
    write(tmp_path / "agent-stdio.log", [{"type": "thread.started", "thread_id": "main"}])
    assert labels(tmp_path, RUN[::2])[1] == ["main", NOBODY]


def older_pi_events(name, invocation, asked, **ending):
    usage = {"input": asked.input, "output": asked.output, "cacheWrite": asked.write}
    own = {"agent": name, **invocation}
    message = {"model": "small", "responseModel": files.MODEL, "usage": usage}
    return [
        event("pi.subagent_dispatch", own | {"requestedModel": "small"}),
        event("pi.subagent_event", own | {"event": {"message": message}}),
        event(
            "pi.subagent_event", own | {"event": {"message": {"stopReason": "error", "usage": {}}}}
        ),
        event("pi.subagent_result", own | ending),
    ]


@pytest.mark.requirement("pi-correlation")
@pytest.mark.parametrize("ids", [({}, {}), ({"invocationId": "1"}, {"invocationId": "2"})])
def test_older_pi_events(ids, tmp_path):
    run = [RUN[1], Asked(4, "a", 9, 9)]
    events = older_pi_events("a", ids[0], run[0], outcome="completed")
    events += older_pi_events("a", ids[1], run[1], outcome="SUBAGENT_TIMEOUT")
    report, callers, _ = labels(tmp_path, run, events, "pi")
    (row,) = report.agent_usage
    assert (callers, row.instance_count, row.failed_count) == (["subagent/a"] * 2, 2, 1)


@CONVENTIONS
def test_pis_equal_requests_are_not_paired_by_time(includes_cache, tmp_path):
    events = [*map(files.pi_request, EQUAL[1:]), files.result(EQUAL[:1])]
    assert labels(tmp_path, EQUAL, events, "pi", includes_cache)[1] == ["main", NOBODY, NOBODY]
    assert labels(tmp_path, EQUAL, events, "pi", contract="1.0")[1][1:] == [NOBODY, NOBODY]


@pytest.mark.requirement("pi-leftovers")
@pytest.mark.parametrize(
    ("model", "caller"), [("gpt-5.4", "main"), ("copilot", NOBODY), ("unknown", NOBODY)]
)
def test_a_placeholder_model_is_no_evidence_for_main(model, caller, tmp_path):
    records = [record(1, 4, model=model), files.record_of(RUN[1])]
    report = audit(write_run(tmp_path, records, [init("pi"), files.pi_request(RUN[1])]))
    assert credits_of(report)[caller] == 4


def test_what_pis_own_total_leaves_out_is_not_mains(tmp_path):
    events = [init("pi"), files.pi_request(RUN[1]), files.result([Asked(1, "main", 10, 1)])]
    report = audit(write_run(tmp_path, [record(1), files.record_of(RUN[1]), record(3, 4)], events))
    assert credits_of(report) == {"main": 0.5, "subagent/a": 0.5, NOBODY: 4}


@pytest.mark.requirement("no-delegation")
@CONVENTIONS
@pytest.mark.parametrize("engine", ["claude", "codex", "pi", "gemini"])
def test_a_run_with_no_subagent_is_mains(engine, includes_cache, tmp_path):
    found = labels(tmp_path, RUN[::2], [files.result(RUN[::2])], engine, includes_cache)
    assert found[1:] == (["main"] * 2, {"no-delegation"})


@pytest.mark.parametrize(
    "events",
    [
        [],
        [files.result([RUN[0], RUN[2]._replace(input=4)])],
        [files.result([RUN[0], RUN[2]._replace(read=899, write=81)])],
        [files.result(RUN[::2]), "{cut"],
        [files.result(RUN[::2]), lifecycle("started", "a")],
        [files.result(RUN[::2]), event("tool.execution_start", {"toolName": "spawn_agent"})],
        [files.result(RUN[::2]), event("assistant.message", {"parentToolUseId": "call"})],
    ],
)
@pytest.mark.parametrize("engine", ["claude", "codex"])
def test_any_doubt_stops_that(engine, events, tmp_path):
    report, callers, _ = labels(tmp_path, RUN[::2], events, engine)
    assert (callers, len(report.unattributed_reasons)) == ([NOBODY] * 2, 1)


@pytest.mark.parametrize(
    ("events", "options", "advice"),
    [
        (None, {}, "a token log alone does not say who made a request; download the `usage`"),
        ([init("claude")], {}, "download the `agent` artifact too"),
        ([init("codex")], {}, "aw-contract codex-usage"),
        ([init("pi")], {}, "caller header"),
        ([init("pi")], {"declared_only": True}, "--declared-only"),
    ],
)
def test_what_stays_unattributed_gets_one_line(events, options, advice, tmp_path):
    (line,) = audit(
        write_run(tmp_path, [record(1), record(2)], events), **options
    ).unattributed_reasons
    assert advice in line
    assert audit(write_run(tmp_path, [record() | MAIN]), **options).unattributed_reasons == ()
