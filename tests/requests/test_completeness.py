"""Each row of the table that gives a phase its status."""

import pytest

from aw_contract import audit, logs
from tests.attribution.engine_events import HAIKU, child_request, init, lifecycle, snapshot
from tests.builders import (
    CLASSIFIER,
    MAIN,
    RAW,
    SESSION,
    causes,
    credits_of,
    event,
    record,
    usage_event,
    write,
    write_run,
)

pytestmark = pytest.mark.requirement("phase-status")
TRACKER = RAW.replace("token-usage", "token-tracker-audit")
UNRECORDED = "1 request was answered but not recorded"


def execution(phase, state, attempt=1):
    return {"component": phase, "run_id": 7, "run_attempt": attempt, "state": state}


def answered(request_id, **fields):
    return {"event": "TRACK_START", "rid": request_id, "path": "/responses", "status": 200} | fields


def tracked(request_id, status=200, phase="agent"):
    data = {"event": "TRACK_START", "requestId": request_id, "status": status}
    return event("firewall.event", data, {"phase": phase})


def result(engine_output, **envelope):
    return event("session.result", {"usage": {"outputTokens": engine_output}}, **envelope)


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"usage/detection/execution.json": [execution("detection", "not_started")]}, "measured"),
        ({"execution.json": [execution("detection", "not_started")]}, "measured"),
        (
            {
                "run_summary.json": [
                    {
                        "run_id": 7,
                        "run": {"attempt": 1},
                        "job_details": [{"name": "detection", "conclusion": "skipped"}],
                    }
                ]
            },
            "measured",
        ),
        ({"usage/detection/execution.json": [execution("detection", "started")]}, "unknown"),
        ({"usage/detection/execution.json": [execution("detection", "not_started", 2)]}, "unknown"),
        ({"usage/detection/execution.json": ["{cut"]}, "unknown"),
        ({f"detection/{RAW}": []}, "unknown"),
        (
            {
                "usage/detection/execution.json": [execution("detection", "not_started")],
                "detection/execution.json": [execution("detection", "started")],
            },
            "unknown",
        ),
        (
            {
                "usage/detection/execution.json": [execution("detection", "not_started")],
                f"detection/{TRACKER}": [answered("d1")],
            },
            "unknown",
        ),
    ],
)
def test_a_phase_with_no_records_is_zero_only_on_proof(files, status, tmp_path):
    write(write_run(tmp_path, [record()]) / "aw_info.json", [{"run_id": 7, "run_attempt": "1"}])
    for name, lines in files.items():
        write(tmp_path / name, lines)
    report = audit(tmp_path, max_aic=1)
    phase, is_zero = report.phases["detection"], status == "measured"
    assert (phase.status, phase.aic, bool(phase.reasons)) == (
        status,
        0 if is_zero else None,
        not is_zero,
    )
    assert report.gates[0].status == ("passed" if is_zero else "unsettled")


def test_a_run_that_never_ran_passes_every_limit(tmp_path):
    write_run(
        tmp_path, events=[event("workflow.job_result", {"jobId": "agent", "result": "skipped"})]
    )
    report = audit(tmp_path, max_aic=0, max_unattributed=0)
    assert (report.total.aic, [gate.status for gate in report.gates]) == (0, ["passed"] * 2)


@pytest.mark.parametrize(("records", "status"), [([], "unknown"), ([record(aic=None)], "partial")])
def test_an_idle_phase_does_not_make_an_unknown_cost_zero(records, status, tmp_path):
    write(write_run(tmp_path, records) / "execution.json", [execution("detection", "not_started")])
    assert (audit(tmp_path).total.aic, audit(tmp_path).total.status) == (None, status)


@pytest.mark.parametrize(
    ("raw", "in_session", "reasons"),
    [
        ([answered("r1"), answered("r2")], [], [UNRECORDED]),
        ([answered("r1"), answered("r1")], [], [UNRECORDED]),
        (None, [tracked("r1"), tracked("r2")], [UNRECORDED]),
        ([answered("r2")], [tracked("r2")], [UNRECORDED]),
        ([answered("r2", path="/v1beta/models/g:streamGenerateContent?alt=sse")], [], [UNRECORDED]),
        ([{"event": "TRACK_END", "rid": "r2", "result": "no_usage"}], [], [UNRECORDED]),
        ([{"event": "WS_TRACK_START", "rid": "r2", "path": "/v1/responses"}], [], [UNRECORDED]),
        ([answered("r1")], [tracked("r1")], []),
        ([answered("r2", status=429)], [tracked("r2", 429)], []),
        ([answered("r2", path="/models")], [tracked("r2")], []),
        ([answered("r2", path="/v1/messages/count_tokens?beta=true")], [tracked("r2")], []),
        (
            [
                answered("r2", event="WS_TRACK_START"),
                {"event": "WS_TRACK_END", "rid": "r2", "msgs": 0},
            ],
            [],
            [],
        ),
    ],
)
def test_an_answer_with_no_record(raw, in_session, reasons, tmp_path):
    write_run(tmp_path, [record(1)], in_session)
    if raw:
        write(tmp_path / TRACKER, raw)
    assert list(causes(audit(tmp_path).phases["agent"])) == reasons


@pytest.mark.parametrize(
    ("totals", "missing"),
    [
        ([1, 2, 3], 0),
        ([1, 3, 2, 4], 0),
        ([1, 2, 1, 2], 0),
        ([1, None, 3], 0),
        ([1, 2.000001], 0),
        ([2, 3], 1),
        ([1, 2.001], 0.001),
        ([1, 5, 1, 2, 3, 4, 5], 3),
        ([1, 2, 3, 2, 3], 1),
    ],
)
def test_the_running_total_shows_what_is_missing_across_restarts(totals, missing, tmp_path):
    records = [record(n, 1, ai_credits_total=total) for n, total in enumerate(totals)]
    report = audit(write_run(tmp_path, records))
    assert (report.missing_aic, report.total.status) == (
        missing,
        "partial" if missing else "measured",
    )


def usage_record(reply_id, output=1):
    return event("session.usage_record", {"usage": {"apiCallId": reply_id, "outputTokens": output}})


def claude_message(message_id, **data):
    return event("assistant.message", {"messageId": message_id, **data})


@pytest.mark.parametrize(
    ("events", "status"),
    [
        ([snapshot(main=(2, 1, 1))], "partial"),
        ([snapshot(main=(1, 1, 1)), snapshot(main=(1, 2, 1))], "measured"),
        ([snapshot(main=(1, 9, 1)), snapshot(main=(1, 2, 1))], "partial"),
        (
            [
                init("copilot"),
                snapshot(main=(1, 1, 1)),
                init("copilot", "s2"),
                snapshot(main=(1, 1, 1)),
            ],
            "partial",
        ),
        (
            [event("session.shutdown", {"modelMetrics": {"m": {"requests": {"count": 2}}}})],
            "partial",
        ),
        ([usage_record("a"), usage_record("b")], "partial"),
        ([usage_record("a"), usage_record("a")], "measured"),
        ([usage_record("a", 2)], "partial"),
        ([init("claude"), claude_message("a"), claude_message("b")], "partial"),
        (
            [init("claude"), claude_message("a"), claude_message("b", model="<synthetic>")],
            "measured",
        ),
        ([init("claude"), result(1), result(1, agentId="child")], "partial"),
        ([init("codex"), result(1), result(2)], "partial"),
        ([init("codex"), result(1), result(1)], "measured"),
        ([init("pi"), result(1), child_request("a", record(2))], "partial"),
        ([init("pi"), result(1), event("session.start"), result(1)], "measured"),
        ([init("pi"), event("session.result", {"numTurns": 9})], "measured"),
        ([event("durable.restore", {"parentRunId": 6}), init("codex"), result(9)], "measured"),
    ],
)
def test_the_engine_counts_more_than_the_proxy_recorded(events, status, tmp_path):
    report = audit(write_run(tmp_path, [record(1), record(2) | CLASSIFIER], events))
    assert report.total.status == status
    assert all("the engine counts" in reason for reason in report.total.reasons)


@pytest.mark.parametrize(
    "line",
    [
        {"type": "result", "modelUsage": {"m": {"outputTokens": 2}}},
        {"type": "turn.completed", "usage": {"output_tokens": 2}},
    ],
)
def test_an_engines_own_stream_counts_too(line, tmp_path):
    write(write_run(tmp_path, [record()]) / "agent-stdio.log", ["[INFO] Starting", line])
    assert audit(tmp_path, declared_only=True, contract="1.0").total.status == "partial"


@pytest.mark.parametrize(("output", "status"), [(1, "measured"), (2, "partial")])
def test_gh_aws_summary_shows_a_log_that_was_cut_between_lines(output, status, tmp_path):
    write(write_run(tmp_path, [record()]) / "usage/agent_usage.json", [{"output_tokens": output}])
    assert audit(tmp_path).total.status == status


@pytest.mark.parametrize("damaged", [RAW, "agent.zip"])
def test_a_whole_session_makes_up_for_a_file_that_cannot_be_read(damaged, tmp_path):
    write(tmp_path / damaged, ["[", "]"])
    report = audit(write_run(tmp_path, events=[usage_event(record())]), max_aic=1)
    assert (len(report.skipped), report.total.status, report.gates[0].status) == (
        1,
        "measured",
        "passed",
    )


INFO = event("workflow.info", {"cliVersion": "v1.0.1"}, {"component": "workflow"})
COLLECTION = event("session.collection", {"sources": []}, {"component": "collector"})


@pytest.mark.parametrize(
    ("events", "status"),
    [
        ([INFO, COLLECTION], "measured"),
        ([INFO, COLLECTION, event("grader.result", {}, {"component": "grader"})], "measured"),
        ([INFO, "{bad", COLLECTION], "measured"),
        ([usage_event(record(1))], "measured"),
        ([init("pi"), usage_event(record(2))], "measured"),
        ([INFO], "partial"),
        ([init("pi"), "{cut"], "partial"),
        (["{bad", init("pi")], "partial"),
        ([init("pi"), usage_event(record(1))], "partial"),
    ],
)
def test_a_cut_session_may_have_lost_a_whole_phase(events, status, tmp_path):
    report = audit(write_run(tmp_path, [record(1), record(2)], events))
    assert (report.phases["agent"].status, report.total.status) == ("measured", status)
    assert logs(tmp_path).total == report.total


def test_a_whole_copy_of_a_session_makes_up_for_a_cut_one(tmp_path):
    whole = (
        write_run(tmp_path, events=[INFO, usage_event(record()), COLLECTION]) / SESSION
    ).read_text()
    (tmp_path / "aw_session.jsonl").write_text(whole[:-40])
    assert audit(tmp_path).total.status == "measured"


@pytest.mark.parametrize("output_format", ["text", "json", "markdown", "github"])
@pytest.mark.parametrize("command", ["audit", "logs"])
def test_every_format_gives_the_reason(command, output_format, run_cli, tmp_path):
    write_run(tmp_path, [record(1)], [tracked("r2")])
    assert UNRECORDED in run_cli(command, tmp_path, "--format", output_format).stdout


def test_over_many_runs_a_reason_names_its_run_or_counts_them(tmp_path):
    for number in (1, 2):
        write_run(tmp_path / f"run-{number}", [record(number)], [tracked("lost")])
    write_run(tmp_path / "run-3", [record(3, None)])
    assert list(causes(logs(tmp_path).total)) == [
        f"agent: {UNRECORDED} (2 runs)",
        "agent: 1 request is unpriced (run 3)",
    ]


def test_a_subagent_that_never_ended_is_unknown_not_zero(tmp_path):
    report = audit(write_run(tmp_path, [record() | MAIN], [lifecycle("started", "a")]))
    assert credits_of(report) == {"main": 0.5, "subagent/a": None}


def warning(code, path):
    return event(
        "session.collection_warning", {"code": code, "path": path}, {"component": "collector"}
    )


def listing(events):
    source = {"component": "agent", "phase": "agent", "path": "agent.jsonl", "events": events}
    return event("session.collection", {"sources": [source]}, {"component": "collector"})


@pytest.mark.requirement("pi-leftovers")
@pytest.mark.parametrize(
    ("more", "is_inferred"),
    [
        ([warning("malformed_jsonl", "agent.jsonl")], False),
        ([warning("symlink_not_read", "sandbox/agent/logs/pi-streaming.jsonl")], False),
        ([warning("unrecognized_engine_log", "other.log")], False),
        ([listing(3)], False),
        ([usage_event(record(1))], False),
        ([listing(2)], True),
        ([warning("invalid_harness_retry", "agent/harness_retry.json")], True),
        ([lifecycle("started", "unended", model=HAIKU)], True),
    ],
)
def test_nothing_is_mains_by_inference_if_a_subagent_may_be_lost(more, is_inferred, tmp_path):
    child = record(2, 0.25, model=HAIKU)
    events = [init("pi"), child_request("a", child), *more]
    assert (
        "main" in credits_of(audit(write_run(tmp_path, [record(1), child], events)))
    ) == is_inferred


@pytest.mark.parametrize("free_requests", [1, 2])
def test_a_gap_before_a_free_request_is_seen(free_requests, tmp_path):
    free = [record(2 + n, 0, ai_credits_total=9) for n in range(free_requests)]
    total = audit(write_run(tmp_path, [record(1, 2, ai_credits_total=2), *free])).total
    assert total.status == "partial"
    assert "shows 7 credits that no record has" in total.reasons[0]


def test_a_free_request_logged_early_is_no_gap(tmp_path):
    records = [record(1, 0, ai_credits_total=2), record(2, 2, ai_credits_total=2)]
    assert audit(write_run(tmp_path, records)).total.status == "measured"


@pytest.mark.parametrize(("others", "status"), [((1, 2), "measured"), ((8, 9), "partial")])
def test_only_a_copy_makes_up_for_a_cut_log(others, status, tmp_path):
    write(tmp_path / RAW, [record(1), '{"request_id": "r2'])
    write(tmp_path / RAW.replace("/logs/", "/audit/"), map(record, others))
    assert audit(tmp_path).total.status == status


def test_a_damaged_tracker_is_reported(tmp_path):
    write(write_run(tmp_path, [record(1)]) / TRACKER, [answered("r1"), '{"event": "TRACK_ST'])
    finding, status = audit(tmp_path).findings
    assert (finding.rule, finding.line, status.rule) == ("line-json", 2, "phase-status")


def test_an_answer_with_usage_counts_on_any_path(tmp_path):
    ended = {"event": "TRACK_END", "rid": "r2", "result": "ok"}
    write(write_run(tmp_path, [record(1)]) / TRACKER, [answered("r2", path="/new"), ended])
    assert causes(audit(tmp_path).phases["agent"]) == (UNRECORDED,)


SPAN = event(
    "firewall.event", {"event": "otel_span", "status": {"code": 1}}, {"phase": "detection"}
)


@pytest.mark.parametrize(
    ("report", "events", "status"),
    [
        ({"provider": "unknown"}, None, "measured"),
        ({"provider": "copilot", "ai_credits": 3}, None, "unknown"),
        ({"provider": "unknown"}, [SPAN], "unknown"),
    ],
)
def test_traffic_outranks_not_started(report, events, status, tmp_path):
    write_run(tmp_path, [record(1)], events)
    write(tmp_path / "usage/detection/execution.json", [execution("detection", "not_started")])
    write(tmp_path / "usage/detection_usage.jsonl", [report])
    assert audit(tmp_path).phases["detection"].status == status


@pytest.mark.parametrize(("state", "phase"), [("started", "detection"), ("not_started", "agent")])
def test_a_lone_artifact_says_whose_it_is(state, phase, tmp_path):
    write(write_run(tmp_path, [record(1)]) / "execution.json", [execution("detection", state)])
    assert audit(tmp_path).phases[phase].requests == 1
