"""One sign that spend is missing holds, whatever the run's other files go on to say."""

import gzip

import pytest

from aw_contract import audit
from aw_contract.artifacts import find_runs
from aw_contract.contract import NEWEST
from aw_contract.evidence.gathering import gather
from aw_contract.requests.recorded import judge_run
from tests.attribution.engine_events import init, snapshot
from tests.builders import (
    RAW,
    SESSION,
    causes,
    event,
    record,
    session,
    usage_event,
    write,
    write_run,
)
from tests.requests.test_completeness import (
    SPAN,
    TRACKER,
    answered,
    execution,
    result,
    tracked,
    warning,
)

pytestmark = pytest.mark.requirement("phase-status")
LOG_IN_SESSION = "agent/token-usage.jsonl"


def in_detection(kind, **data):
    return event(kind, data, {"phase": "detection"})


def collection(*sources):
    return event("session.collection", {"sources": sources}, {"component": "collector"})


def log_source(events, phase="agent", component="firewall"):
    path = f"{phase}/token-usage.jsonl"
    return {"component": component, "phase": phase, "path": path, "events": events}


def reasons(folder, records, events=None):
    return causes(audit(write_run(folder, records, events)).total)


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["usage/aw_session.jsonl.gz"], "the session is cut or damaged"),
        (["usage.zip"], "the session is cut or damaged"),
        (["usage/detection/token_usage.jsonl.gz"], "detection: "),
        (["one.zip", "other.zip"], "agent: 2 files that may hold requests cannot be read"),
    ],
)
def test_a_file_that_cannot_be_read_loses_what_its_name_says(names, reason, tmp_path):
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).symlink_to("gone")
    assert reasons(tmp_path, [record()])[0].startswith(reason)


@pytest.mark.parametrize(
    ("events", "status"),
    [
        ([in_detection("usage.report", aic=3), in_detection("usage.report")], "unknown"),
        ([SPAN, in_detection("firewall.event", event="other")], "unknown"),
        ([in_detection("firewall.event", event="otel_span", status={"code": 2})], "measured"),
    ],
)
def test_traffic_in_the_session_outranks_not_started(events, status, tmp_path):
    write(tmp_path / "usage/detection/execution.json", [execution("detection", "not_started")])
    assert audit(write_run(tmp_path, [record()], events)).phases["detection"].status == status


@pytest.mark.parametrize(
    ("source", "phases"),
    [
        (log_source(0, "detection"), ["agent", "detection"]),
        (log_source(0, "detection", "other") | {"path": "other.jsonl"}, ["agent"]),
    ],
)
def test_a_collected_firewall_log_shows_that_its_phase_may_have_run(source, phases, tmp_path):
    assert list(audit(write_run(tmp_path, [record()], [collection(source)])).phases) == phases


@pytest.mark.parametrize(
    ("events", "lost"),
    [
        ([collection(log_source(1), log_source(1))], "1 line"),
        ([collection(log_source(3)), collection()], "2 lines"),
        ([warning("malformed_jsonl", LOG_IN_SESSION)] * 2, "2 lines"),
    ],
    ids=["listed for each attempt", "a later list", "two warnings"],
)
def test_the_collectors_losses_are_added_up(events, lost, tmp_path):
    assert reasons(tmp_path, None, [usage_event(record()), *events]) == (
        f"agent: {lost} of its token log cannot be read or went missing",
    )


def test_an_id_that_was_answered_twice_needs_two_records(tmp_path):
    assert reasons(tmp_path, [record(1)], [tracked("r1")] * 2) == (
        "agent: 1 request was answered but not recorded",
    )


@pytest.mark.parametrize(
    ("lines", "is_unrecorded"),
    [
        ([{"event": "STARTUP"}, answered("r2")], True),
        ([answered("r2", status=299)], True),
        ([answered("r2", status=300)], False),
        (
            [
                answered("r2", event="WS_TRACK_START"),
                {"event": "WS_TRACK_END", "rid": "r2", "msgs": 1},
            ],
            True,
        ),
    ],
)
def test_what_the_tracker_takes_for_an_answer(lines, is_unrecorded, tmp_path):
    write(tmp_path / TRACKER, lines)
    assert bool(reasons(tmp_path, [record(1)])) == is_unrecorded


def test_a_call_that_one_copy_of_the_tracker_shows_to_be_free_stays_free(tmp_path):
    write(tmp_path / TRACKER, [answered("r2", path="/models")])
    write(tmp_path / TRACKER.replace("/logs/", "/audit/"), [answered("r3", path="/models")])
    write(tmp_path / RAW, [record(1)])
    assert reasons(tmp_path, None, [tracked("r2"), tracked("r3")]) == ()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (f"detection/{TRACKER}", {"event": "other"}),
        ("run_summary.json", {"job_details": [{"name": "detection", "conclusion": "success"}]}),
        ("usage/detection_usage.json", {"ai_credits": 2}),
    ],
)
def test_any_trace_of_a_phase_with_no_log_makes_it_unknown(name, content, tmp_path):
    write(tmp_path / "agent" / RAW, [record()])
    write(tmp_path / name, [content])
    assert audit(tmp_path).phases["detection"].status == "unknown"


def test_an_empty_log_that_the_proxy_made_shows_that_it_started(tmp_path):
    write(tmp_path / "agent" / RAW, [record()])
    write(tmp_path / "detection" / RAW, [])
    assert audit(tmp_path).phases["detection"].status == "unknown"


@pytest.mark.parametrize(
    ("cut", "what"), [(SESSION, "the session"), (RAW, "a file")], ids=["session", "log"]
)
def test_a_file_that_ends_early_is_named_as_the_loss(cut, what, tmp_path):
    many = [record(number) for number in range(1, 900)]
    lines = session(*map(usage_event, many)) if cut == SESSION else many
    plain = write(tmp_path / cut, lines)
    plain.with_suffix(".jsonl.gz").write_bytes(gzip.compress(plain.read_bytes())[:-20])
    plain.unlink()
    agent = audit(tmp_path).phases["agent"]
    assert causes(agent) == (f"{what} that could hold its requests is cut or damaged",)
    assert agent.requests > 0


def test_a_bad_line_in_the_only_session_may_have_been_a_request(tmp_path):
    events = [usage_event(record()), "{cut", collection(log_source(1))]
    assert reasons(tmp_path, None, events) == (
        "agent: the session that could hold its requests is cut or damaged",
    )


@pytest.mark.parametrize(
    ("totals", "reason"),
    [
        (snapshot(main=(3, 10, 1)), "counts 3 requests, and the proxy recorded 1"),
        (result(500), "counts 500 output tokens, and the proxy recorded 7"),
    ],
)
def test_the_reason_says_how_much_the_engine_counted(totals, reason, tmp_path):
    found = reasons(tmp_path, [record(output_tokens=7)], [init("copilot"), totals])
    assert found == (f"agent: the engine {reason}",)


def test_of_two_sessions_the_longer_speaks_for_the_run(tmp_path):
    first = usage_event(record(1))
    write(tmp_path / "agent/aw_session.jsonl", session(first))
    write(tmp_path / SESSION, session(first, usage_event(record(2)), "{cut"))
    assert not audit(tmp_path).has_whole_session


@pytest.mark.parametrize(("engine", "status"), [("pi", "partial"), ("copilot", "measured")])
def test_a_subagents_result_adds_to_the_roots_only_where_that_is_mains_alone(
    engine, status, tmp_path
):
    events = [init(engine), result(6), result(4, agentId="child")]
    assert audit(write_run(tmp_path, [record(output_tokens=7)], events)).total.status == status


@pytest.mark.parametrize(("recorded", "status"), [(6, "measured"), (5, "partial")])
def test_the_results_of_one_attempt_may_be_cumulative(recorded, status, tmp_path):
    events = [init("copilot"), result(4), result(6)]
    report = audit(write_run(tmp_path, [record(output_tokens=recorded)], events))
    assert report.total.status == status


ENGINE_SOURCE = {"component": "agent", "phase": "agent", "path": "own.jsonl", "events": 2}


@pytest.mark.parametrize(
    ("signs", "is_closed"),
    [
        ([collection()], True),
        ([collection(ENGINE_SOURCE)], False),
        ([collection(ENGINE_SOURCE | {"component": "mcp"})], True),
        ([warning("unrecognized_engine_log", "x"), warning("other", "x")], False),
    ],
)
def test_the_collector_can_show_that_a_subagent_may_be_lost(signs, is_closed, tmp_path):
    (run,) = find_runs(write_run(tmp_path, [record()], [init("pi"), *signs]))
    assert judge_run(gather(run, NEWEST)).engine.roster.is_closed is is_closed


def test_lines_lost_from_two_logs_of_a_phase_are_added_up(tmp_path):
    lost = [warning("malformed_jsonl", f"{folder}/token-usage.jsonl") for folder in ("a", "b")]
    assert reasons(tmp_path, None, [usage_event(record()), *lost])[0].startswith("agent: 2 lines")
