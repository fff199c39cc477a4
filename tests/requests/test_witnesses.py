"""Each witness bounds a phase from below, and a phase is zero only on positive evidence."""

import json

import pytest

from aw_contract import audit, logs
from tests import layouts
from tests.builders import (
    MAIN,
    RAW,
    audit_with_ledger,
    causes,
    event,
    record,
    subagent,
    usage_event,
    write,
    write_run,
)
from tests.requests.test_completeness import TRACKER, UNRECORDED, answered, execution
from tests.requests.test_signs_of_loss import collection
from tools.made_up.artifacts import artifacts_of
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("phase-status")
SPANS = RAW.replace("token-usage", "otel")
REFUSALS = RAW.replace("token-usage", "upstream-errors")
START_MS = 1_792_576_800_000
"""The time of `record(0)`. `record(9)` began 8.1 seconds later."""
INFO = {"run_id": 7, "run_attempt": "1"}


def run_of(folder, files, records=(), events=None):
    for name, lines in files.items():
        write(folder / name, lines)
    return audit(write_run(folder, list(records) or None, events))


def copied(log, data, after_ms=0, kind="firewall.event"):
    return event(kind, data, {"path": log}, timestamp=START_MS + after_ms)


def tracked(request_id, began, ended, **end):
    start = {"event": "TRACK_START", "requestId": request_id, "status": 200}
    closing = {"event": "TRACK_END", "requestId": request_id, **end}
    return [copied(TRACKER, start, began), *([copied(TRACKER, closing, ended)] if ended else [])]


def span(request_id, path="/responses", code=1):
    attributes = {"awf.request_id": request_id, "url.path": path}
    return {"event": "otel_span", "status": {"code": code}, "attributes": attributes}


def source(path, events, component="firewall"):
    return {"component": component, "phase": "agent", "path": path, "events": events}


SPAN = copied(SPANS, {"event": "otel_span", "status": {"code": 1}})


@pytest.mark.parametrize(
    ("path", "is_free"),
    [
        ("/models", True),
        ("/v1/models?limit=1000", True),
        ("/v1/models/claude-haiku-4-5", True),
        ("/v1beta/models/gemini-3:countTokens", True),
        ("/v1/responses/input_tokens", True),
        ("/v1/images/generations", False),
        ("/v1/decisions", False),
        ("/agent.v1.AgentService/RunSSE", False),
        ("/models/embeddings", False),
        ("/v1/models/gemini-3:predict", False),
        ("/new?next=/models", False),
    ],
)
@pytest.mark.parametrize("log", [TRACKER, SPANS])
def test_only_a_path_that_is_known_to_be_free_needs_no_record(log, path, is_free, tmp_path):
    line = answered("x", path=path) if log == TRACKER else span("x", path)
    agent = run_of(tmp_path, {log: [line]}, [record()]).phases["agent"]
    assert causes(agent) == (() if is_free else (UNRECORDED,))


@pytest.mark.parametrize("result", ["ok", "unsupported_accounting", "something_new"])
def test_a_result_that_is_not_known_to_be_harmless_outranks_a_free_path(result, tmp_path):
    lines = [answered("x", path="/models"), {"event": "TRACK_END", "rid": "x", "result": result}]
    assert run_of(tmp_path, {TRACKER: lines}, [record()]).total.status == "partial"


@pytest.mark.parametrize(
    ("events", "is_free"),
    [
        (tracked("x", 0, 250), True),
        (tracked("x", 8_000, 8_100), True),
        (tracked("x", 0, 251), False),
        (tracked("x", 8_000, 8_101), False),
        (tracked("x", 0, None), False),
        (tracked("x", 0, 9)[1:], False),
        (tracked("x", 0, 9, reason="native_usage_contract_unverified"), False),
    ],
)
def test_an_answer_with_no_path_is_a_model_list_if_it_was_quick_and_first(
    events, is_free, tmp_path
):
    report = run_of(tmp_path, {}, [record(9)], [*events, SPAN, SPAN])
    assert causes(report.phases["agent"]) == (() if is_free else (UNRECORDED,))


def test_a_path_in_the_raw_tracker_outranks_that_assumption(tmp_path):
    report = run_of(tmp_path, {TRACKER: [answered("x")]}, [record(9)], tracked("x", 0, 9))
    assert report.total.status == "partial"


def test_an_id_that_another_phase_recorded_hides_no_loss(tmp_path):
    files = {
        f"detection/{TRACKER}": [answered("r1"), answered("r2")],
        f"detection/{RAW}": [record(2)],
    }
    assert causes(run_of(tmp_path, files, [record(1)]).phases["detection"]) == (UNRECORDED,)


@pytest.mark.parametrize(
    ("files", "events", "status"),
    [
        ({SPANS: [span("r1"), span("x", code=2), span("y", code=0)]}, None, "measured"),
        ({"otel.jsonl": [{"resourceSpans": []}, "{cut"]}, None, "measured"),
        ({"spans.jsonl": [span("x")]}, None, "partial"),
        ({SPANS: [span("r1"), span("x", "/models")]}, [SPAN, SPAN], "measured"),
        ({}, [SPAN], "measured"),
        ({}, [SPAN, SPAN], "partial"),
    ],
)
def test_the_proxys_spans(files, events, status, tmp_path):
    assert run_of(tmp_path, files, [record(1)], events).total.status == status


@pytest.mark.parametrize(
    ("raw", "events", "status"),
    [
        ([answered("r1"), "{cut"], None, "partial"),
        ([answered("r1"), "{cut"], tracked("r1", 0, None), "partial"),
        ([answered("r1"), "{cut"], tracked("r1", 0, 9), "measured"),
        (None, [*tracked("r1", 0, 9), collection(source(TRACKER, 3))], "partial"),
        (None, [*tracked("r1", 0, 9), collection(source(TRACKER, 2))], "measured"),
        (
            None,
            [event("session.collection_warning", {"code": "malformed_jsonl", "path": TRACKER})],
            "partial",
        ),
    ],
)
def test_a_cut_tracker_may_hide_an_answer_unless_a_copy_is_whole(raw, events, status, tmp_path):
    report = run_of(tmp_path, {TRACKER: raw} if raw else {}, [record(1)], events)
    assert report.total.status == status


@pytest.mark.parametrize(
    ("figures", "status"),
    [
        ({"input_tokens": 10, "output_tokens": 1, "ai_credits": 1.235}, "measured"),
        ({"input_tokens": 11}, "partial"),
        ({"cache_read_tokens": 1}, "partial"),
        ({"cache_write_tokens": 1}, "partial"),
        ({"ai_credits": 1.237}, "partial"),
        ({"requests": 2}, "partial"),
    ],
)
@pytest.mark.parametrize("file", ["agent_usage.json", "detection_usage.json", "run_summary.json"])
def test_every_figure_of_a_summary_is_a_bound(file, figures, status, tmp_path):
    if file == "run_summary.json":
        totals = {f"total_{k}".replace("ai_credits", "aic"): v for k, v in figures.items()}
        figures = {"token_usage_summary": totals}
    files = {file: [figures], f"detection/{RAW}": [record(1, 1.2346, request_id="d")]}
    phases = run_of(tmp_path, files, [record(1, 1.2346)]).phases
    own, other = ("detection", "agent") if "detection" in file else ("agent", "detection")
    assert (phases[own].status, phases[other].status) == (status, "measured")


@pytest.mark.parametrize(
    ("copies", "status"), [({}, "partial"), ({"usage/agent_usage.json": [{}]}, "measured")]
)
def test_a_summary_that_cannot_be_read_needs_a_copy(copies, status, tmp_path):
    files = {"agent_usage.json": ["{cut"]} | copies
    assert run_of(tmp_path, files, [record()]).total.status == status


def claude_process(version, output, prompt=0, message_prompt=0):
    usage = {"input_tokens": message_prompt}
    return [
        {"type": "system", "subtype": "init", "claude_code_version": version},
        {"type": "assistant", "message": {"id": f"m{output}", "usage": usage}},
        {"type": "result", "modelUsage": {"m": {"outputTokens": output, "inputTokens": prompt}}},
    ]


@pytest.mark.parametrize(
    ("stream", "counted"),
    [
        (claude_process("2.1.200", 50) + claude_process("2.1.200", 51), 101),
        (claude_process("2.1.277", 50) + claude_process("2.1.277", 51), 51),
        (claude_process("2.1.277", 50) + claude_process("2.1.277", 20), 70),
        (claude_process("2.1.200", 50, 7, 7) + claude_process("2.1.200", 51, 9, 9), 101),
        (claude_process("2.1.200", 50, 7, 7) + claude_process("2.1.200", 51, 16, 9), 51),
        ([{"type": "turn.completed", "usage": {"output_tokens": n}} for n in (5, 9, 4)], 13),
    ],
)
def test_an_engines_totals_add_only_where_they_restarted(stream, counted, tmp_path):
    files = {"agent-stdio.log": stream, "agent/agent-stdio.log": stream}
    (cause,) = causes(run_of(tmp_path, files, [record(1), record(2)]).phases["agent"])
    assert cause.startswith(f"the engine counts {counted} output tokens")


@pytest.mark.parametrize(("version", "status"), [("2.1.200", "partial"), ("2.2.0", "measured")])
def test_the_session_shows_a_resumed_claude_too(version, status, tmp_path):
    init = event("session.init", {"sourceEngine": "claude", "sessionId": "s"})
    first, second = (event("session.result", {"usage": {"outputTokens": n}}) for n in (50, 51))
    info = event("workflow.info", {"engineId": "claude", "agentVersion": version})
    report = run_of(tmp_path, {}, [record(output_tokens=76)], [info, init, first, init, second])
    assert report.total.status == status


@pytest.mark.parametrize(
    ("engine", "provider", "least"),
    [
        ("agy", "gemini", 20),
        ("codex", "openai", 50),
        ("opencode", "openai", 80),
        ("gemini", "gemini", 50),
    ],
)
def test_output_is_compared_with_reasoning_on_both_sides_or_neither(
    engine, provider, least, tmp_path
):
    usage = {"outputTokens": 50, "reasoningOutputTokens": 30}
    events = [
        event("session.init", {"sourceEngine": engine}),
        event("session.result", {"usage": usage}),
    ]
    for output, status in ((least, "measured"), (least - 1, "partial")):
        records = [record(provider=provider, output_tokens=output)]
        assert run_of(tmp_path, {}, records, events).total.status == status


TOOL = {"name": "mcp__awf-enclave__enclave_run_agent"}


@pytest.mark.parametrize(
    ("files", "events", "is_called"),
    [
        ({}, [event("tool.execution_start", {"toolName": TOOL["name"]})], True),
        ({}, [event("mcp.tool_call", {"toolName": "enclave_run_agent"})], True),
        ({"mcp-logs/rpc-messages.jsonl": [{"payload": {"params": TOOL}}]}, None, True),
        ({"agent-stdio.log": [{"message": {"content": [TOOL]}}]}, None, True),
        ({"sandbox/agent/logs/pi-streaming.jsonl": [{"toolName": TOOL["name"]}]}, None, True),
        ({"mcp-logs/s.jsonl": [{"type": "a", "sessionId": "s", "content": [TOOL]}]}, None, True),
        ({"mcp-logs/rpc-messages.jsonl": [{"result": {"tools": [TOOL]}}]}, None, False),
        ({}, [event("mcp.tool_call", {"toolName": "enclave_run_script"})], False),
        ({}, [event("assistant.message", {"content": "enclave_run_agent"})], False),
    ],
)
def test_an_enclaves_agent_is_spend_that_no_log_has(files, events, is_called, tmp_path):
    assert bool(run_of(tmp_path, files, [record()], events).total.reasons) == is_called


def jobs(**conclusions):
    details = [{"name": f"{k} / detection", "conclusion": v} for k, v in conclusions.items()]
    return {"run_summary.json": [{"run_id": 7, "run": {"attempt": 1}, "job_details": details}]}


VERDICT, ANSWERS = "usage/detection/detection_result.json", "usage/evals.jsonl"


@pytest.mark.parametrize(
    ("files", "phase", "status"),
    [
        (jobs(call="success"), "detection", "unknown"),
        (jobs(call="skipped"), "detection", "measured"),
        (jobs(one="skipped", other="failure"), "detection", "unknown"),
        ({VERDICT: [{"secret_leak": False}]}, "detection", "unknown"),
        ({VERDICT: [{"conclusion": "skipped"}]}, "detection", "measured"),
        ({VERDICT: [{"reason": "detection_skipped"}]}, "detection", "measured"),
        ({"detection/detection.log": ["clean"]}, "detection", "unknown"),
        ({"safe-outputs-items/safe-output-items.jsonl": [{}]}, "detection", "unknown"),
        ({ANSWERS: [{"answer": "YES"}]}, "evals", "unknown"),
        ({"evals.jsonl": [{"answer": "YES"}]}, "evals", "unknown"),
        ({ANSWERS: []}, "evals", None),
        ({"safeoutputs.jsonl": [{"type": "add_comment"}]}, "detection", "unknown"),
        ({"agent_output.json": [{"items": [{}]}]}, "detection", "unknown"),
        ({"aw-fix.patch": ["diff"]}, "detection", "unknown"),
        ({"agent_output.json": [{"items": []}], "safeoutputs.jsonl": []}, "detection", None),
        ({"aw.patch": ["diff"], "usage/detection/token_usage.jsonl": []}, "detection", None),
    ],
)
def test_a_sign_that_a_later_phase_ran_yields_only_to_execution_json(
    files, phase, status, tmp_path
):
    report = run_of(tmp_path, files | {"aw_info.json": [INFO]}, [record()])
    assert getattr(report.phases.get(phase), "status", None) == status
    report = run_of(tmp_path, {f"{phase}/execution.json": [execution(phase, "not_started")]})
    assert (report.phases[phase].aic, report.total.status) == (0, "measured")


NOOP = event("safe_output.request", {"type": "noop"}, {"component": "safe_output"})
EMPTY_LOG = collection(source(RAW, 0))
REFUSED = {"event": "UPSTREAM_ERROR_RESPONSE", "request_id": "x", "status": 400}
REFUSAL = copied(REFUSALS, {"requestId": "x"}, kind="firewall.upstream_error")


@pytest.mark.parametrize(
    ("files", "events", "is_zero"),
    [
        ({"aw_info.json": [{"engine_id": "none"}]}, None, True),
        ({"aw_info.json": [{"engine_id": "none"}], TRACKER: [answered("x")]}, None, False),
        ({"aw_info.json": [{"engine_id": "pi", "firewall_enabled": False}]}, None, False),
        ({}, [NOOP, EMPTY_LOG], True),
        ({}, [EMPTY_LOG], False),
        ({}, [NOOP, collection()], False),
        ({}, [NOOP, "{cut", EMPTY_LOG], False),
        ({}, [NOOP, event("session.init"), EMPTY_LOG], False),
        ({}, [NOOP, collection(source(RAW, 0), source("events.jsonl", 2, "agent"))], False),
        ({TRACKER: [REFUSED]}, None, True),
        ({TRACKER: [answered("x", status=429)]}, None, True),
        ({TRACKER: [answered("list", path="/models")], REFUSALS: [REFUSED]}, None, True),
        ({}, [*tracked("list", 0, 9), REFUSAL], True),
        ({}, [REFUSAL, EMPTY_LOG], True),
        ({REFUSALS: [REFUSED]}, None, False),
        ({TRACKER: [answered("list", path="/models")]}, None, False),
        ({TRACKER: [REFUSED, answered("y")]}, None, False),
        ({TRACKER: [REFUSED, "{cut"]}, None, False),
        ({TRACKER: [REFUSED], "agent_usage.json": [{"output_tokens": 1}]}, None, False),
    ],
)
def test_an_agent_with_no_records_cost_nothing_only_on_evidence(files, events, is_zero, tmp_path):
    agent = run_of(tmp_path, files, events=events).phases["agent"]
    assert (agent.status, agent.aic) == (("measured", 0) if is_zero else ("unknown", None))


def test_refusals_are_counted_once_and_unsettle_no_month(tmp_path):
    refusals = [REFUSED, REFUSED | {"request_id": "y"}]
    files = {TRACKER: [answered("x", status=400), *refusals], REFUSALS: refusals}
    (finding,) = run_of(tmp_path / "run-1", files).findings
    assert finding.message == "the agent phase cost nothing: the provider refused its 2 requests"
    write_run(tmp_path / "run-2", [record()])
    assert logs(tmp_path, max_aic=1).gates[0].status == "passed"


@pytest.mark.parametrize(
    ("files", "events", "costs"),
    [
        ({}, None, [1, 10, 1]),
        ({}, tracked("x", 1_100, 1_900), [1, None, 1]),
        ({}, tracked("x", 3_100, 3_900), [1, 10, 1]),
        ({}, tracked("x", 1_100, None), [1, None, None]),
        ({"agent_usage.json": [{"output_tokens": 4}]}, None, [None] * 3),
    ],
)
def test_a_rise_in_the_total_after_a_lost_request_is_not_the_next_ones(
    files, events, costs, tmp_path
):
    callers, totals = (MAIN, subagent("a"), MAIN), (1, 11, 12)
    records = [record(n + 1, None, ai_credits_total=totals[n]) | callers[n] for n in range(3)]
    run_of(tmp_path, files, records, events)
    assert [row.aic for row in audit_with_ledger(tmp_path)[1]] == costs


def test_a_renamed_file_that_cannot_be_read_is_a_loss_of_the_phase_that_it_lies_in(tmp_path):
    (write_run(tmp_path, [record(1)]) / "evals").mkdir()
    (tmp_path / "evals/tokens.jsonl").write_text(json.dumps(record(2)), "utf-16")
    statuses = {name: phase.status for name, phase in audit(tmp_path).phases.items()}
    assert statuses == {"agent": "measured", "evals": "unknown"}


@pytest.mark.parametrize(
    ("lay_out", "advice"),
    [
        (layouts.run_download, "look the cost up"),
        (layouts.browser_zips, "look the cost up"),
        (layouts.gh_aw_audit, "look the cost up"),
        (layouts.usage_only, "download the `agent` artifact, or"),
        (layouts.usage_unpacked, "download the `agent` artifact, or"),
        (layouts.without_usage, "download the `usage` artifact, or"),
    ],
)
def test_a_reason_never_asks_for_an_artifact_that_is_there(lay_out, advice, tmp_path):
    artifacts = artifacts_of(plan_run(7))
    for files in artifacts.values():
        files |= {"agent_usage.json": '{"ai_credits": 99}'} if "agent_usage.json" in files else {}
    lay_out(tmp_path, artifacts)
    (reason,) = audit(tmp_path).phases["agent"].reasons
    assert reason.startswith(f"agent_usage.json counts more credits than the records; {advice}")


def test_a_copy_of_a_model_lists_span_is_no_loss_in_a_later_phase(tmp_path):
    in_detection = [
        each | {"provenance": each["provenance"] | {"phase": "detection", "path": "d.jsonl"}}
        for each in (*tracked("list", 0, 6), SPAN, SPAN)
    ]
    events = [*in_detection, usage_event(record(9), "detection")]
    assert run_of(tmp_path, {}, [record(1)], events).total.status == "measured"


def test_a_run_summary_of_a_later_attempt_still_shows_spend(tmp_path):
    summary = {"run_id": 7, "run": {"attempt": 2}, "token_usage_summary": {"total_aic": 9}}
    files = {"aw_info.json": [INFO], "run_summary.json": [summary]}
    assert run_of(tmp_path, files, [record()]).total.status == "partial"


def test_a_usage_report_with_only_tokens_shows_that_its_phase_ran(tmp_path):
    files = {"usage/detection_usage.jsonl": [{"input_tokens": 5}]}
    assert run_of(tmp_path, files, [record()]).phases["detection"].status == "unknown"
