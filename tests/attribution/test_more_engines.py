"""Gemini, Agy, OpenCode and unknown engines, whose results cover the whole run. All made up."""

import pytest

from tests.attribution.engine_events import init, lifecycle
from tests.builders import audit_with_ledger, event, record, write_run

pytestmark = pytest.mark.requirement("no-delegation")
NOBODY = "unattributed"
USAGE = {"inputTokens": 30, "outputTokens": 2}


def outcome(folder, engine, events, **fields):
    records = [record(1, **fields), record(2, **fields)]
    report, ledger = audit_with_ledger(write_run(folder, records, [init(engine), *events]))
    (caller,) = {row.caller for row in ledger}
    return caller, report.total.status


def result(**usage):
    return event("session.result", {"usage": USAGE | usage})


def tool(name):
    return event("tool.execution_start", {"toolName": name})


@pytest.mark.parametrize(
    ("engine", "provider", "counted", "recorded"),
    [
        ("gemini", "gemini", 2, 1),
        ("agy", "gemini", 22, 1),
        ("agy", "anthropic", 22, 11),
        ("opencode", "openai", 2, 11),
        ("opencode", "gemini", 2, 1),
    ],
)
def test_reasoning_is_counted_on_both_sides_or_neither(
    engine, provider, counted, recorded, tmp_path
):
    totals = result(outputTokens=counted, reasoningOutputTokens=20)
    found = outcome(tmp_path, engine, [totals], provider=provider, output_tokens=recorded)
    assert found == ("main", "measured")


@pytest.mark.parametrize("engine", ["gemini", "agy", "opencode", "goose"])
@pytest.mark.parametrize(
    ("sign", "caller"),
    [
        (tool("read_file"), "main"),
        (tool("run_shell_command"), "main"),
        (tool("safeoutputs_assign_to_agent"), "main"),
        (tool("invoke_agent"), NOBODY),
        (tool("task"), NOBODY),
        (tool("delegateToWorker"), NOBODY),
        (lifecycle("failed", "a"), NOBODY),
        (event("agy.subagent_step"), NOBODY),
        (event("opencode.tool_use", {"part": {"tool": "task"}}), NOBODY),
    ],
)
def test_any_sign_of_a_subagent_leaves_the_run_unattributed(engine, sign, caller, tmp_path):
    assert outcome(tmp_path, engine, [sign, result()]) == (caller, "measured")


@pytest.mark.parametrize(
    ("engine", "sign", "caller"),
    [
        ("gemini", tool("save_memory"), "main"),
        ("gemini", tool("codebase_investigator"), NOBODY),
        ("opencode", event("opencode.tool_use", {"tool": "read"}), "main"),
        ("opencode", event("opencode.step_finish"), "main"),
        ("goose", tool("save_memory"), NOBODY),
        ("cursor", event("cursor.tool_call"), NOBODY),
        ("cursor", event("cursor.thinking"), "main"),
    ],
)
def test_on_an_unknown_engine_an_unknown_tool_may_delegate(engine, sign, caller, tmp_path):
    assert outcome(tmp_path, engine, [sign, result()])[0] == caller


@pytest.mark.parametrize("engine", ["gemini", "agy", "opencode", "goose"])
def test_a_result_that_may_cover_subagents_splits_no_run(engine, tmp_path):
    assert outcome(tmp_path, engine, [result(inputTokens=10, outputTokens=1)])[0] == NOBODY


def step(input_tokens, session_id="s1"):
    usage = {"inputTokens": input_tokens, "outputTokens": 1}
    return event("usage.report", {"sessionId": session_id, "usage": usage})


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([step(10), step(20, None)], ("main", "measured")),
        ([step(10), step(20, "other")], (NOBODY, "measured")),
        ([step(10), step(20), step(30)], (NOBODY, "partial")),
    ],
)
def test_agys_steps_are_totals_for_a_run_that_has_no_result(steps, expected, tmp_path):
    assert outcome(tmp_path, "agy", steps) == expected


@pytest.mark.parametrize("engine", ["gemini", "agy", "opencode", "goose"])
@pytest.mark.parametrize(
    ("outputs", "expected"),
    [
        ((5, 15), ("main", "measured")),
        ((15, 5), ("main", "measured")),
        ((16, 5), (NOBODY, "partial")),
    ],
)
def test_the_results_of_a_resumed_session_may_add_up(engine, outputs, expected, tmp_path):
    first, second = (result(inputTokens=15, outputTokens=each) for each in outputs)
    assert outcome(tmp_path, engine, [first, init(engine), second], output_tokens=10) == expected
