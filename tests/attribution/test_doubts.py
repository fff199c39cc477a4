"""Evidence that looks like a match, where another part of the run shows that it may not be."""

import pytest

from tests.attribution import engine_files as files
from tests.attribution.engine_events import init, lifecycle
from tests.attribution.engine_files import Asked, labels
from tests.attribution.test_methods import (
    EQUAL,
    NOBODY,
    PROCESS_LOG,
    RUN,
    TRUTH,
    older_pi_events,
    with_log,
    without_agent_id,
)
from tests.builders import (
    MAIN,
    at,
    audit_with_ledger,
    event,
    subagent,
    write,
    write_run,
)

FIRST, CHILD, LAST = RUN
LIKE_FIRST = FIRST._replace(number=4, agent="a")
"""A sub-agent's request that the proxy never recorded, with the counts of one of main's."""


def callers_on_models(folder, models, events, engine="pi"):
    records = [files.record_of(asked) | {"model": model} for asked, model in models.items()]
    _, ledger = audit_with_ledger(write_run(folder, records, [init(engine), *events]))
    return [row.caller for row in ledger]


def test_replies_that_lost_their_agent_are_not_mains(tmp_path):
    anonymous = [without_agent_id(files.usage_record(each)) for each in RUN]
    done = lifecycle("completed", "a")
    assert labels(tmp_path, RUN, [*anonymous, done])[1] == [NOBODY] * 3
    assert labels(tmp_path, RUN, [*anonymous, files.agent_metrics(RUN)])[1] == TRUTH


def test_a_usage_record_takes_its_subagent_from_the_reply(tmp_path):
    reported = without_agent_id(files.usage_record(CHILD, initiator="sub-agent"))
    for events in ([reported, files.reply(CHILD)], [files.reply(CHILD), reported]):
        assert labels(tmp_path, [CHILD], [*files.started(RUN), *events])[1] == ["subagent/a"]


def test_a_custom_main_agent_is_no_subagent(tmp_path):
    events = [event("subagent.selected", {"agentName": "triager"}), files.usage_record(FIRST)]
    assert labels(tmp_path, [FIRST], events)[1] == ["main"]


def test_two_headings_in_a_row_label_neither_body(tmp_path):
    events = [*files.started(EQUAL), *map(files.reply, EQUAL)]
    one, other = (files.logged_reply(each).partition("\n") for each in EQUAL[1:])
    assert labels(with_log(tmp_path, EQUAL[1:]), EQUAL[1:], events)[2] == {"request-id"}
    write(tmp_path / PROCESS_LOG, [one[0], other[0], one[2], other[2]])
    assert labels(tmp_path, EQUAL[1:], events)[1] == [NOBODY] * 2


def test_an_unrecorded_request_takes_no_equal_record(tmp_path):
    reported = [files.usage_record(each) for each in (LIKE_FIRST, LAST)]
    events = [*files.started(RUN), *reported, files.agent_metrics([FIRST, LIKE_FIRST, LAST])]
    assert labels(tmp_path, [FIRST, LAST], events)[1] == [NOBODY, "main"]
    events = [*map(files.pi_request, (CHILD, LIKE_FIRST)), files.result([FIRST, LAST])]
    assert labels(tmp_path, RUN, events, "pi")[1] == [NOBODY, "subagent/a", NOBODY]


def test_a_subagents_totals_take_no_record_of_another_model(tmp_path):
    reply = event("assistant.message", {"model": "claude-opus-4.5"}, agentId="a")
    events = [*files.started(RUN), reply, files.result([LIKE_FIRST]), files.result([FIRST, LAST])]
    assert labels(tmp_path, [FIRST, LAST], events, "claude")[1] == [NOBODY] * 2


def test_a_retry_may_use_a_tool_calls_id_for_another_agent(tmp_path):
    other = Asked(4, "b", 9, 9)
    lines = [files.streamed(each) | {"parent_tool_use_id": "call"} for each in (CHILD, other)]
    write(tmp_path / "agent-stdio.log", lines)
    assert labels(tmp_path, [CHILD, other], [], "claude")[1] == ["subagent/a", "subagent/b"]


@pytest.mark.parametrize("has_records", [True, False])
def test_a_fork_that_lost_its_first_line_is_not_its_parent(has_records, tmp_path):
    info = dict.fromkeys(("total_token_usage", "last_token_usage"), files.codex_usage(CHILD))
    lines = [files.thread("main"), {"payload": {"type": "token_count", "info": info}}]
    name = "a" if has_records else "00000000-0000-7000-8000-000000000001"
    write(
        tmp_path / f"mcp-logs/rollout-{name}.jsonl",
        lines + [files.codex_record(CHILD)] * has_records,
    )
    assert labels(tmp_path, [CHILD])[1] == [NOBODY]


def test_a_repeated_older_pi_event_is_one_request(tmp_path):
    dispatch, reported, *_ = older_pi_events("a", {}, LIKE_FIRST)
    reported["data"]["event"]["message"]["responseId"] = "reply"
    assert (
        labels(tmp_path, [FIRST, LIKE_FIRST], [dispatch, reported, reported], "pi")[1]
        == [NOBODY] * 2
    )


UNREPORTED = Asked(4, "a", 9, 5)
ON_TWO_MODELS = {FIRST: "claude-sonnet-4.5", CHILD: files.MODEL}


def tool(name, **data):
    return event("tool.execution_start", {"toolName": name, **data})


@pytest.mark.requirement("pi-leftovers")
@pytest.mark.parametrize(
    ("sign", "caller"),
    [
        (tool("read"), "main"),
        (tool("mcp__github__issue_read"), "main"),
        (tool("subagent", input={"agent": "a"}), "main"),
        (lifecycle("failed", "b", model="small"), "main"),
        (files.result([CHILD]), "main"),
        (tool("bash"), NOBODY),
        (event("tool.execution_complete", {"toolName": "bash"}), NOBODY),
        (tool("mcp__helper__delegate"), NOBODY),
        (tool("consult"), NOBODY),
        (tool("subagent", input={"agent": "b"}), NOBODY),
        (tool("subagent"), NOBODY),
        (lifecycle("started", "b", model="small"), NOBODY),
        (lifecycle("failed", "b", model="claude-sonnet-4-5"), NOBODY),
        (files.result([CHILD, UNREPORTED]), NOBODY),
        (files.pi_request(UNREPORTED), NOBODY),
        (files.result([FIRST, LAST]), NOBODY),
        (event("durable.restore", {"parentRunId": 7}), NOBODY),
    ],
)
def test_a_leftover_is_mains_only_if_no_other_agent_may_have_made_it(sign, caller, tmp_path):
    found = callers_on_models(tmp_path, ON_TWO_MODELS, [files.pi_request(CHILD), sign])
    assert found == [caller, "subagent/a"]


def test_leftovers_on_two_models_are_nobodys(tmp_path):
    models = ON_TWO_MODELS | {UNREPORTED: "gpt-5.4"}
    found = callers_on_models(tmp_path, models, [files.pi_request(CHILD)])
    assert found == [NOBODY, "subagent/a", NOBODY]


@pytest.mark.parametrize(("model", "caller"), [("gpt-5.4", "main"), ("gpt-5.5", NOBODY)])
def test_a_leftover_must_be_on_the_model_of_mains_declared_requests(model, caller, tmp_path):
    declared = files.record_of(FIRST) | MAIN | {"model": "gpt-5.4"}
    records = [declared, files.record_of(CHILD), files.record_of(LAST) | {"model": model}]
    write_run(tmp_path, records, [init("pi"), files.pi_request(CHILD)])
    assert audit_with_ledger(tmp_path)[1][-1].caller == caller


def test_no_leftover_is_mains_where_a_request_may_be_lost(tmp_path):
    found = callers_on_models(with_lost_answer(tmp_path), ON_TWO_MODELS, [files.pi_request(CHILD)])
    assert found == [NOBODY, "subagent/a"]


def test_a_pi_started_from_a_shell_is_not_main(tmp_path):
    models = dict.fromkeys(RUN, files.MODEL) | {Asked(4, "shell", 6000, 9): "gpt-5.4"}
    events = [files.pi_request(CHILD), files.result([FIRST, LAST])]
    assert callers_on_models(tmp_path, models, events) == [*TRUTH, NOBODY]


def test_only_requests_after_the_routing_can_be_mains(tmp_path):
    routed = event("firewall.model_routing", {"stage": "selection"}, timestamp=at(1))
    models = {FIRST: "claude-sonnet-4.5", CHILD: files.MODEL, LAST: "claude-sonnet-4.5"}
    found = callers_on_models(tmp_path, models, [files.pi_request(CHILD), routed])
    assert found == [NOBODY, "subagent/a", "main"]


@pytest.mark.parametrize(
    ("declared", "reported", "caller"), [(1, 2, "subagent/a"), (2, 3, "subagent/a"), (2, 2, NOBODY)]
)
def test_each_declared_record_accounts_for_one_of_pis_requests(
    declared, reported, caller, tmp_path
):
    equal = [CHILD._replace(number=n) for n in range(declared + 1)]
    records = [files.record_of(each) | subagent("a") for each in equal[:-1]]
    events = [files.pi_request(CHILD._replace(number=n)) for n in range(reported)]
    write_run(tmp_path, [*records, files.record_of(equal[-1])], [init("pi"), *events])
    assert audit_with_ledger(tmp_path)[1][-1].caller == caller


@pytest.mark.parametrize(
    ("in_session", "callers"),
    [
        ([], (NOBODY, "subagent/a")),
        ([without_agent_id(files.reply(CHILD))], ("main", NOBODY)),
    ],
    ids=["no event", "no mark"],
)
def test_copilots_own_events_have_what_the_session_lost(in_session, callers, tmp_path):
    events = [*files.started([CHILD]), *in_session]
    before = labels(with_log(tmp_path, [CHILD]), [CHILD], events)[1]
    own_file = tmp_path / "sandbox/agent/logs/copilot-session-state/s1/events.jsonl"
    start = {"type": "session.start", "data": {"sessionId": "s1"}}
    write(own_file, [start, *files.started([CHILD]), files.reply(CHILD)])
    assert (*before, *labels(tmp_path, [CHILD], events)[1]) == callers


@pytest.mark.parametrize("label", [subagent("a"), {"purpose": "subagent"}, subagent("no name")])
def test_a_record_that_speaks_of_a_subagent_shows_that_the_run_delegated(label, tmp_path):
    records = [files.record_of(FIRST), files.record_of(CHILD) | label]
    events = [init("codex"), files.result([FIRST, CHILD])]
    _, ledger = audit_with_ledger(write_run(tmp_path, records, events))
    assert ledger[0].caller == NOBODY


@pytest.mark.parametrize(("priced", "caller"), [(files.MODEL, "subagent/a"), (None, NOBODY)])
def test_an_alias_takes_the_model_that_holds_its_credits(priced, caller, tmp_path):
    metrics = files.agent_metrics([CHILD], model="small")
    if priced:
        credits_only = {"requests": {"count": 0}, "totalNanoAiu": 500_000_000}
        metrics["data"]["agentMetrics"]["a"]["modelMetrics"][priced] = credits_only
    models = {CHILD._replace(number=1): "gpt-5.6-luna", CHILD: files.MODEL}
    events = [lifecycle("started", "a"), metrics]
    assert callers_on_models(tmp_path, models, events, "copilot") == [NOBODY, caller]


def test_mains_total_withdraws_a_label_even_if_it_needs_every_record(tmp_path):
    events = [files.pi_request(LIKE_FIRST), files.result([FIRST])]
    report, callers, _ = labels(tmp_path, [FIRST], events, "pi")
    assert (callers, report.total.status) == ([NOBODY], "partial")


def with_lost_answer(folder):
    answer = {"event": "TRACK_START", "rid": "lost", "path": "/v1/messages", "status": 200}
    return write(folder / "token-tracker-audit.jsonl", [answer]).parent


@pytest.mark.requirement("engine-totals")
@pytest.mark.parametrize(
    ("engine", "totals", "callers"),
    [
        ("claude", [files.result([FIRST, LAST]), files.result([CHILD])], [NOBODY] * 3),
        ("copilot", [files.agent_metrics(RUN)], TRUTH),
    ],
)
def test_where_a_request_may_be_lost_only_totals_that_count_requests_give_labels(
    engine, totals, callers, tmp_path
):
    events = [*files.started(RUN), *totals]
    assert labels(tmp_path, RUN, events, engine)[1] == TRUTH
    assert labels(with_lost_answer(tmp_path), RUN, events, engine)[1] == callers


@pytest.mark.parametrize(("output", "callers"), [(11, ["main", "main"]), (99, [NOBODY, NOBODY])])
def test_mains_output_shows_a_record_that_has_only_the_input_of_its_lost_request(
    output, callers, tmp_path
):
    write(with_lost_answer(tmp_path) / "agent-stdio.log", map(files.streamed, [FIRST, LAST]))
    events = [*files.started(RUN), files.result([FIRST, LAST])]
    assert labels(tmp_path, [FIRST._replace(output=output), LAST], events, "claude")[1] == callers


@pytest.mark.parametrize("is_declared", [True, False])
def test_a_second_candidate_is_found_in_a_long_run_too(is_declared, tmp_path):
    mains = [Asked(10 + n, "main", 1000 + n * n, 50 + n) for n in range(90)]
    children = [Asked(200 + n, "a", 2000 + 3 * n * n, 60 + n) for n in range(90)]
    label = MAIN if is_declared else {}
    records = [files.record_of(each) | label for each in mains]
    records += map(files.record_of, [*children, FIRST])
    events = [*map(files.pi_request, [*children, LIKE_FIRST]), files.result([*mains, FIRST])]
    _, ledger = audit_with_ledger(write_run(tmp_path, records, [init("pi"), *events]))
    assert [row.caller for row in ledger[90:]] == ["subagent/a"] * 90 + [NOBODY]


def test_a_leftover_that_asked_for_a_subagents_model_is_not_mains(tmp_path):
    fell_back = {"model": "gpt-5.4", "model_fallback": {"requested_model": files.MODEL}}
    records = [files.record_of(FIRST) | {"model": "gpt-5.4"}, files.record_of(CHILD) | fell_back]
    write_run(tmp_path, records, [init("pi"), *files.started([CHILD])])
    assert audit_with_ledger(tmp_path)[1][-1].caller == NOBODY


def test_an_id_settles_a_record_that_two_callers_totals_need(tmp_path):
    events = [*files.started(RUN), *map(files.reply, [FIRST, LIKE_FIRST])]
    events.append(files.agent_metrics([FIRST, LIKE_FIRST]))
    assert labels(with_log(tmp_path, [FIRST, LIKE_FIRST]), [FIRST], events)[1] == ["main"]
