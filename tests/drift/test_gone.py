"""Fields that a newer release no longer writes."""

import pytest

from aw_contract import drift
from tests.builders import RAW, event, record, usage_event, write
from tests.drift.lines import by_awf, changes_at, job

pytestmark = pytest.mark.requirement("drift-gone")
CREDITS = "ai_credits_this_response"


def gone(path, *names):
    return [rest for kind, *rest in changes_at(path, "kind", *names) if kind == "field-gone"]


def test_the_credits_under_a_new_name(new_run, tmp_path):
    new_run([by_awf("v0.29.12", 1)])
    new_run([by_awf("v0.30.0", n, [CREDITS], credits_this_call=0.5, queue_ms=3) for n in (2, 3)])
    new_run([by_awf("v0.30.1", 4, [CREDITS], credits_this_call=0.5)])
    names = ("pointer", "types", "lines", "runs", "first_seen", "renamed_to")
    assert gone(tmp_path, *names) == [
        [f"/{CREDITS}", ["number"], 3, 2, "v0.30.0", "/credits_this_call"]
    ]


@pytest.mark.parametrize(
    ("name", "is_missed"),
    [
        *((name, True) for name in (CREDITS, "ai_credits_total", "request_id", "output_tokens")),
        ("streaming", True),
        ("x_initiator", False),
        ("effective_tokens_total", False),
    ],
)
def test_only_a_required_field_a_count_credits_or_an_id_is_missed(
    name, is_missed, new_run, tmp_path
):
    optional = {"x_initiator": "user", "ai_credits_total": 1, "effective_tokens_total": 1}
    new_run([by_awf("v0.29.12", 1, **optional)])
    new_run([by_awf("v0.30.0", 2, [name], **optional)])
    assert gone(tmp_path, "pointer") == ([[f"/{name}"]] if is_missed else [])


@pytest.mark.parametrize(
    ("written", "since"),
    [
        ({"v1.0.0": "yy", "v1.1.0": "nn"}, "v1.1.0"),
        ({"v1.0.0": "yy", "v1.1.0": "yn", "v1.2.0": "n", "v1.10.0": "n"}, "v1.2.0"),
        ({"v1.0.0": "n", "v1.1.0": "y", "v1.2.0": "n"}, "v1.2.0"),
        ({"v1.0.0-rc9": "y", "v1.0.0-rc10": "n"}, "v1.0.0-rc10"),
        ({"v1.0.0": "yn", "v1.1.0": "nn"}, None),
        ({"v1.0.0": "yy", "v1.1.0": "ny"}, None),
        ({"v1.9.0": "nn", "v1.10.0": "yy"}, None),
        ({"v1.0.0": "y", "v1.1.0": "n", "v1.2.0": "y"}, None),
        ({"v1.0.0": "y", "v0.0.0-dev": "n", "v1": "n"}, None),
        ({"v1.1.0": "nn"}, None),
    ],
)
def test_an_older_release_always_wrote_it_and_the_newest_never(written, since, tmp_path):
    lines = [(version, mark) for version, marks in written.items() for mark in marks]
    records = [
        by_awf(version, number, [CREDITS] if mark == "n" else [])
        for number, (version, mark) in enumerate(lines)
    ]
    assert gone(write(tmp_path / RAW, records), "first_seen", "runs") == (
        [[since, 1]] if since else []
    )


def test_a_model_that_has_no_price_is_no_evidence_either_way(new_run, tmp_path):
    new_run([by_awf("v0.29.0", 1), by_awf("v0.29.0", 2, [CREDITS], model="local")])
    new_run([by_awf("v0.29.1", 3, [CREDITS], model="local")])
    new_run(events=[usage_event(record(4))], gh_aw="v1.2.0")
    new_run(events=[usage_event(record(5, None, model="local"))], gh_aw="v1.2.1")
    assert drift(tmp_path).changes == ()
    new_run([by_awf("v0.30.0", 6, [CREDITS], model="newer", ai_credits_total=1)])
    assert gone(tmp_path, "pointer", "first_seen", "lines") == [[f"/{CREDITS}", "v0.30.0", 1]]


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("session.result", "totalCostUsd", "costUsd"),
        ("tool.execution_start", "toolCallId", "callId"),
        ("firewall.event", "requestId", "proxyRequestId"),
    ],
)
def test_any_other_figure_or_id_is_missed_once_it_has_a_new_name(
    kind, before, after, new_run, tmp_path
):
    value = 1 if "Usd" in before else "a"
    new_run(events=[event(kind, {before: value})], gh_aw="v1.2.3")
    new_run(events=[event(kind)], gh_aw="v1.3.0")
    assert drift(tmp_path).changes == ()
    new_run(events=[event(kind, {after: value})], gh_aw="v1.3.0")
    assert gone(tmp_path, "pointer", "renamed_to") == [[f"/data/{before}", f"/data/{after}"]]


def test_the_same_requests_from_another_release_are_no_copy(tmp_path):
    write(tmp_path / "before" / RAW, [by_awf("v0.29.12")])
    write(tmp_path / "after" / RAW, [by_awf("v0.30.0", 1, [CREDITS])])
    assert gone(tmp_path, "pointer") == [[f"/{CREDITS}"]]


def test_a_session_is_dated_by_gh_aws_release(new_run, tmp_path):
    new_run(events=[usage_event(record(1)), job()], gh_aw="v1.2.3")
    renamed = usage_event(record(2), aic=None, aiCredits=1, usage={"inputTokens": 1})
    no_result = event("workflow.job_result", {"jobId": "agent"}, {"component": "workflow"})
    new_run(events=[renamed, no_result], gh_aw="v1.3.0")
    assert gone(tmp_path, "event_type", "pointer", "first_seen") == [
        ["firewall.token_usage", "/data/aic", "v1.3.0"],
        ["firewall.token_usage", "/data/usage/cacheCreationInputTokens", "v1.3.0"],
        ["firewall.token_usage", "/data/usage/cacheReadInputTokens", "v1.3.0"],
        ["firewall.token_usage", "/data/usage/outputTokens", "v1.3.0"],
        ["workflow.job_result", "/data/result", "v1.3.0"],
    ]


@pytest.mark.parametrize(("engine", "is_missed"), [("pi", True), ("claude", False)])
def test_an_engines_events_are_compared_with_that_engines(engine, is_missed, new_run, tmp_path):
    new_run(events=[event("subagent.request", {"inputTokens": 1})], gh_aw="v1.2.3", engine="pi")
    new_run(events=[event("subagent.request")], gh_aw="v1.3.0", engine=engine)
    assert bool(gone(tmp_path)) == is_missed


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("usage.report", {"provider": "unknown", "totalAic": 0}, {"provider": "unknown"}),
        ("firewall.event", {"event": "TRACK_END", "requestId": "r1"}, {"event": "otel_span"}),
        ("firewall.token_usage", {"request_id": "r1"}, {"requestId": "r1"}),
        ("session.result", {"usage": {"inputTokens": 1}}, {"status": "error"}),
        ("tool.execution_start", {"agentId": "t1"}, {}),
    ],
)
def test_what_ordinary_runs_differ_in_is_not_missed(kind, before, after, new_run, tmp_path):
    new_run(events=[event(kind, before)], gh_aw="v1.0.1")
    new_run(events=[event(kind, after)], gh_aw="v1.2.3")
    assert drift(tmp_path).changes == ()


@pytest.mark.parametrize(
    ("lost", "added", "expected"),
    [
        ([CREDITS], {"aiCreditsThisResponse": 1}, ["/aiCreditsThisResponse"]),
        ([CREDITS], {"ai_credits_note": "a", "queue_ms": 1.5}, [None]),
        ([CREDITS], {"billing": {"ai_credits": 1}}, [None]),
        (["input_tokens"], {"prompt_tokens": 1}, ["/prompt_tokens"]),
        (
            [CREDITS, "ai_credits_total"],
            {"aic_this_response": 1, "aic_total": 1},
            ["/aic_this_response", "/aic_total"],
        ),
        (["request_id"], {"requestID": "r", "trace_id": "t"}, ["/requestID"]),
        (
            ["input_tokens", "output_tokens"],
            {"completion_tokens": 1, "prompt_tokens": 1},
            [None, None],
        ),
        (
            ["input_tokens", "output_tokens"],
            {"output_token_count": 1},
            [None, "/output_token_count"],
        ),
    ],
)
def test_a_new_name_is_a_like_one_of_the_same_object_and_type(
    lost, added, expected, new_run, tmp_path
):
    new_run([by_awf("v0.29.12", 1, ai_credits_total=1)])
    new_run([by_awf("v0.30.0", 2, lost, ai_credits_total=1, **added)])
    assert gone(tmp_path, "renamed_to") == [[each] for each in expected]
