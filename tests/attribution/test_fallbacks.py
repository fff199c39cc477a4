import json

import pytest

from aw_contract import audit
from aw_contract.evidence.engines.model_names import model_name
from tests.attribution.engine_events import HAIKU, child_request, init, lifecycle, snapshot
from tests.builders import (
    CLASSIFIER,
    MAIN,
    SESSION,
    at,
    audit_with_ledger,
    credits_of,
    event,
    record,
    rows_of,
    rules_in,
    subagent,
    usage_event,
    write_run,
)

CHILD = record(2, 0.25, model=HAIKU)


def pi_run(folder, records, *events):
    return audit(write_run(folder, records, [init("pi"), *events]))


@pytest.mark.requirement("attribution-precedence")
def test_a_declared_subagent_needs_no_lifecycle_and_may_be_named_main(tmp_path):
    report = audit(write_run(tmp_path, [record(1) | MAIN, record(2, 0.25) | subagent("main")]))
    assert credits_of(report) == {"main": 0.5, "subagent/main": 0.25}
    assert rows_of(report)["subagent/main"].instance_count is None


@pytest.mark.parametrize(
    "spelling",
    [
        HAIKU,
        "copilot/claude-haiku-4.5",
        " Copilot-Completions/Claude-Haiku-4-5?effort=low",
        "a/claude-haiku-4.5:a",
        "claude-haiku-4-5-2025-10-01",
    ],
)
def test_model_identity(spelling):
    assert model_name(spelling).identity == "claude-haiku-4.5"


@pytest.mark.requirement("pi-correlation")
def test_children_that_finish_out_of_order_find_their_records(tmp_path):
    other = record(3, 0.125, model=HAIKU)
    report = pi_run(
        tmp_path,
        [record(1), CHILD, other],
        child_request("b", other, 1),
        child_request("a", CHILD, 9),
    )
    assert credits_of(report) == {"main": 0.5, "subagent/a": 0.25, "subagent/b": 0.125}
    assert [row.basis for row in report.agent_usage] == [
        ("inferred",),
        ("correlated",),
        ("correlated",),
    ]
    assert credits_of(audit(tmp_path, declared_only=True))["unattributed"] == 0.875


def test_equal_counts_do_not_give_mains_request_to_a_child(tmp_path):
    equal = CHILD | {"request_id": "main's", "timestamp": at(1)}
    report = pi_run(tmp_path, [equal, CHILD], child_request("a", CHILD))
    assert credits_of(report) == {"subagent/a": None, "unattributed": 0.5}
    assert rules_in(report) == ["pi-correlation"]


def test_a_declared_request_is_not_matched_again(tmp_path):
    equal = CHILD | {"request_id": "equal"}
    report = pi_run(tmp_path, [CHILD | subagent("a"), equal], child_request("a", CHILD))
    assert credits_of(report) == {"subagent/a": 0.25, "unattributed": 0.25}


def test_a_prefix_must_name_the_records_provider(tmp_path):
    report = pi_run(tmp_path, [CHILD], child_request("a", CHILD | {"model": f"anthropic/{HAIKU}"}))
    assert credits_of(report)["subagent/a"] != 0.25


def test_every_attempt_counts(tmp_path):
    later = record(5, 0.125, model="gpt-5.4-mini")
    events = [child_request("a", CHILD), init("pi", "s2"), child_request("a", later)]
    row = rows_of(pi_run(tmp_path, [CHILD, later], *events))["subagent/a"]
    assert (row.aic, row.instance_count) == (0.375, 2)


def test_a_copy_of_the_session_adds_nothing(tmp_path):
    before = pi_run(tmp_path, [record(1), CHILD], child_request("a", CHILD))
    (tmp_path / "aw_session.jsonl").write_bytes((tmp_path / SESSION).read_bytes())
    assert audit(tmp_path) == before


@pytest.mark.requirement("pi-leftovers")
@pytest.mark.parametrize(
    ("leftover", "more_events"),
    [
        (record(1, model="claude-haiku-4.5"), []),
        (record(1, model=""), []),
        (record(1) | subagent("not legal"), []),
        (record(1), [usage_event(record(1), purpose="subagent")]),
        (record(1), [lifecycle("started", "b", model="small")]),
        (record(1), [event("pi.subagent_event")]),
        (record(1), [event("firewall.model_routing", {"stage": "selection"}, timestamp=at(1))]),
    ],
)
def test_a_doubtful_leftover_is_not_mains(leftover, more_events, tmp_path):
    credits = credits_of(
        pi_run(tmp_path, [leftover, CHILD], child_request("a", CHILD), *more_events)
    )
    assert ("main" not in credits, credits["unattributed"]) == (True, 0.5)


@pytest.mark.parametrize(
    ("model", "caller"), [("gpt-5.4", "main"), ("gpt-5.4-mini", "unattributed")]
)
def test_aliases_expand_by_the_runs_info(model, caller, tmp_path):
    info = {"sub_agent_models": [{"model": "small", "patterns": ["github-copilot/gpt-5*mini*"]}]}
    (tmp_path / "aw_info.json").write_text(json.dumps(info))
    report = pi_run(tmp_path, [record(model=model)], lifecycle("started", "a", model="small"))
    assert credits_of(report) == {caller: 0.5, "subagent/a": None}


def test_nothing_is_inferred_without_subagents_or_for_another_engine(tmp_path):
    assert credits_of(pi_run(tmp_path, [record(1)])) == {"unattributed": 0.5}
    write_run(tmp_path, [record(1), CHILD], [init("claude"), child_request("a", CHILD)])
    assert credits_of(audit(tmp_path)) == {"subagent/a": None, "unattributed": 0.75}


@pytest.mark.requirement("native-metrics", "credits-reconcile")
def test_native_rows_have_the_last_snapshots_figures(tmp_path):
    records = [record(1, 0.25) | CLASSIFIER, record(2), record(3)]
    events = [
        init("copilot"),
        snapshot(main=(1, 1, 0.1)),
        snapshot(main=(1, 20, 1.0), a=(1, 30, 0.75)),
    ]
    report, ledger = audit_with_ledger(write_run(tmp_path, records, events))
    assert credits_of(report) == {
        "main": 1.0,
        "subagent/a": 0.75,
        "awf/routing_classification": 0.25,
    }
    assert (report.total.aic, report.unreconciled_aic) == (1.25, -0.75)
    assert report.shares == (0.5, 0.375, 0.125)
    assert rules_in(report) == ["credits-reconcile"]
    assert "0.750000 credits more than the proxy's" in report.findings[0].message
    assert [row.caller for row in ledger] == ["awf/routing_classification", "main", "subagent/a"]
    assert credits_of(audit(tmp_path, declared_only=True))["unattributed"] == 1.0


def test_in_a_partly_labelled_run_only_an_agent_with_undeclared_requests_is_native(tmp_path):
    records = [record(1) | MAIN, record(2) | subagent("a"), record(3, 0.25)]
    report = audit(write_run(tmp_path, records, [snapshot(main=(1, 10, 0.6), a=(2, 50, 0.8))]))
    rows = [(row.requests, row.input_tokens, row.aic, row.basis) for row in report.agent_usage]
    assert rows == [(1, 10, 0.5, ("declared",)), (2, 50, 0.8, ("native",))]
    assert (report.agent_usage[1].proxy.aic, report.unreconciled_aic) == (0.75, -0.05)


def test_in_a_labelled_run_native_rows_are_not_used(tmp_path):
    report = audit(
        write_run(tmp_path, [record(1) | MAIN], [snapshot(main=(2, 99, 9), a=(1, 1, 1))])
    )
    assert credits_of(report) == {"main": 0.5}


def test_a_nameless_subagent_does_not_go_to_main_by_native_metrics(tmp_path):
    events = [usage_event(record(), purpose="subagent"), snapshot(main=(1, 10, 0.5))]
    assert credits_of(audit(write_run(tmp_path, events=events))) == {"unattributed": 0.5}


def test_each_attempts_last_snapshot_counts(tmp_path):
    events = [
        init("copilot"),
        snapshot(main=(1, 10, 0.5)),
        init("copilot", "s2"),
        snapshot(main=(1, 10, 0.5)),
    ]
    report = audit(write_run(tmp_path, [record(1), record(2)], events))
    assert (credits_of(report), report.unreconciled_aic) == ({"main": 1.0}, 0)


def test_instances_and_outcomes(tmp_path):
    events = [
        *(lifecycle("started", "a", agent_id) for agent_id in "123"),
        lifecycle("completed", "a", "1"),
        lifecycle("failed", "a", "2"),
        lifecycle("completed", "a", "2", cancelled=True),
    ]
    row = rows_of(audit(write_run(tmp_path, [record()], events)))["subagent/a"]
    assert (row.instance_count, row.completed_count, row.failed_count) == (3, 1, 1)
    assert (row.requests, row.aic, row.basis) == (None, None, ())


@pytest.mark.parametrize(
    "events",
    [
        [lifecycle("failed", "b", model="small", totalTokens=11)],
        [child_request("b", record(9, model="asked-for-1"))],
        [child_request("b", record(9, model="anthropic/gpt-5.6-luna"))],
        ['{"type": "subagent.started", "data": {"agentNa'],
    ],
    ids=["unknown alias", "fallback model", "another provider", "cut session"],
)
def test_what_may_be_a_subagents_request_is_not_mains(events, tmp_path):
    credits = credits_of(pi_run(tmp_path, [CHILD, record(9)], child_request("a", CHILD), *events))
    assert credits | {"subagent/b": None} == {
        "subagent/a": 0.25,
        "subagent/b": None,
        "unattributed": 0.5,
    }
    assert credits.get("subagent/b") is None


def test_a_bad_line_may_have_been_a_subagents_so_nothing_is_left_for_main(tmp_path):
    report = pi_run(tmp_path, [record(1), CHILD], "{cut", child_request("a", CHILD), "{cut")
    assert credits_of(report) == {"subagent/a": 0.25, "unattributed": 0.5}


def test_a_subagent_that_worked_is_not_shown_as_zero(tmp_path):
    events = [lifecycle("completed", "a"), lifecycle("failed", "b")]
    report = audit(write_run(tmp_path, [record(1) | MAIN], events))
    assert credits_of(report) == {"main": 0.5, "subagent/a": None, "subagent/b": 0}


@pytest.mark.parametrize("session_ids", [(None, "s1"), ("s1", None), (None, None), ("s1", "s1")])
@pytest.mark.parametrize("key_order", [list, reversed])
def test_one_snapshot_from_two_sources_counts_once(session_ids, key_order, tmp_path):
    events = [
        each | {"provenance": each["provenance"] | {"path": f"source-{number}"}}
        for number, session_id in enumerate(session_ids)
        for each in (init("copilot", session_id), snapshot(main=(1, 10, 0.5)))
    ]
    metrics = events[-1]["data"]["agentMetrics"]
    metrics["main"] = dict(key_order(metrics["main"].items()))
    assert credits_of(audit(write_run(tmp_path, [record(1)], events))) == {"main": 0.5}


def test_a_display_name_does_not_repeat_a_declared_subagent(tmp_path):
    metrics = snapshot(main=(1, 20, 0.5), a=(1, 10, 5))
    entry = metrics["data"]["agentMetrics"]["a"]
    entry["agentDisplayName"] = entry.pop("agentName").upper()
    report = audit(write_run(tmp_path, [record(1, 5) | subagent("a"), record(2)], [metrics]))
    assert credits_of(report) == {"main": 0.5, "subagent/a": 5}


@pytest.mark.parametrize(
    ("prefix", "provider", "allowed"),
    [
        ("github-copilot", "copilot", True),
        ("copilot-responses-2", "GitHub", True),
        ("codex", "openai", True),
        ("anthropic", "copilot", False),
        ("anthropic", "openai", False),
    ],
)
def test_a_models_prefix_names_its_provider(prefix, provider, allowed):
    assert model_name(f"{prefix}/m-1").allows(provider) is allowed
