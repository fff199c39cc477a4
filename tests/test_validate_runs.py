"""What contract 1.1.0 changed in `validate`, and that a pin to 1.0 keeps its verdicts."""

import pytest

from aw_contract import validate, validate_record
from aw_contract.contract import NEWEST
from aw_contract.models import TokenUsageRecord
from tests.builders import (
    BASE_EVENT,
    MAIN,
    RAW,
    SESSION,
    at,
    event,
    record,
    rules_in,
    subagent,
    usage_event,
    write,
    write_run,
)

COPY = "usage/agent/token_usage.jsonl"


@pytest.mark.requirement("logs-agree")
@pytest.mark.parametrize(
    ("copy", "pointers"),
    [
        ([record(aic=9) | MAIN], ["/ai_credits_this_response"]),
        ([record(output_tokens=9) | MAIN], ["/output_tokens"]),
        ([record(timestamp=at(9)) | MAIN], ["/timestamp"]),
        ([record() | subagent("a")], ["/purpose"]),
        ([record()], []),
        ([record(timestamp="2026-10-21T12:00:01+02:00") | MAIN, record(2)], []),
        ([record(2, request_id="r1")], []),
    ],
)
def test_two_logs_that_contradict_each_other(copy, pointers, tmp_path):
    write(write_run(tmp_path, [record() | MAIN]) / COPY, copy)
    findings = validate(tmp_path).findings
    assert [(each.rule, each.pointer) for each in findings] == [("logs-agree", p) for p in pointers]
    assert validate(tmp_path, contract="1.0", strict=True).valid


def test_a_log_is_compared_with_the_phase_that_the_session_gives_it(tmp_path):
    write_run(
        tmp_path, [record(1)], [usage_event(record(1)), usage_event(record(2), "detection", aic=9)]
    )
    write(tmp_path / "renamed.jsonl", [record(2)])
    assert [(f.rule, f.pointer) for f in validate(tmp_path).findings] == [
        ("copies-agree", "/data/aic")
    ]


def test_the_spelling_of_a_time_is_no_difference(tmp_path):
    copy = usage_event(record(timestamp="2026-10-21T12:00:01+02:00"))
    assert validate(write_run(tmp_path, [record()], [copy]), strict=True).valid


@pytest.mark.requirement("pin-scope")
@pytest.mark.parametrize("folder", ["agent-output-fallback", "agent (1)", "rescue"])
def test_a_pin_does_not_choose_which_files_are_compared(folder, tmp_path):
    write(tmp_path / folder / RAW, [record() | MAIN])
    write_run(tmp_path, events=[usage_event(record())])
    for pin in ("1.0", "1.1"):
        assert "caller-preserved" in rules_in(validate(tmp_path, contract=pin))


@pytest.mark.requirement("log-empty")
@pytest.mark.parametrize(
    ("path", "rules"),
    [
        ("usage/detection/token_usage.jsonl", []),
        (f"detection/{RAW}", ["log-empty"]),
        (COPY, ["log-empty"]),
    ],
)
def test_only_the_placeholder_may_be_empty(path, rules, tmp_path):
    write(write_run(tmp_path, [record()]) / path, [])
    assert rules_in(validate(tmp_path)) == rules


@pytest.mark.requirement("collection-counts")
@pytest.mark.parametrize(("counts", "is_valid"), [((1, 2), True), ((3, 0), True), ((3, 3), False)])
def test_a_source_is_listed_once_for_each_attempt(counts, is_valid, tmp_path):
    source = {"component": "agent", "phase": "agent", "path": "agent.jsonl"}
    sources = [
        source | {"events": count, "attemptId": f"harness:{n}"} for n, count in enumerate(counts)
    ]
    data = {"sources": sources, "warnings": 0, "untimedEvents": 3, "absentComponents": []}
    closing = event("session.collection", data, {"component": "collector", "path": SESSION})
    write_run(tmp_path, events=[*[event("a.b")] * 3, closing])
    assert validate(tmp_path, strict=True).valid == is_valid


@pytest.mark.parametrize("command", ["validate", "project"])
def test_a_finding_says_when_a_newer_contract_accepts_the_line(command, run_cli, tmp_path):
    events = [event("firewall.event", {"status": {"code": 1}}), event("session.init", {"cwd": 1})]
    session = write_run(tmp_path, events=events) / SESSION
    span, other = (
        line
        for line in run_cli(command, session, "--contract", "1.0").output.splitlines()
        if ": error: " in line
    )
    assert f"(contract {NEWEST.version} accepts this line)" in span
    assert "accepts" not in other


def test_ignored_findings_are_counted_but_do_not_fail(run_cli, tmp_path):
    write_run(tmp_path, [record(n, agentname="a") for n in (1, 2)] + [record(3, status="x")])
    report = validate(tmp_path, strict=True, ignore=["record-field"])
    assert (report.valid, report.errors, set(rules_in(report))) == (False, 0, {"field-near-miss"})
    assert report.counts == {"field-near-miss": 2, "record-field": 1}
    result = run_cli(
        "validate", tmp_path, "--strict", "--ignore", "record-field", "--ignore", "field-near-miss"
    )
    assert result.exit_code == 0
    assert "By rule: field-near-miss 2 (ignored), record-field 1 (ignored)" in result.stdout
    assert run_cli("validate", tmp_path, "--ignore", "near-miss").exit_code == 2


def test_a_file_that_was_not_read_is_never_valid(tmp_path):
    write(write_run(tmp_path, [record()]) / "agent.zip", ["junk"])
    assert not validate(tmp_path, ignore=["file-readable"]).valid


@pytest.mark.parametrize(
    ("value", "rules"),
    [
        (record(), []),
        (TokenUsageRecord(**record()), []),
        (BASE_EVENT, []),
        (record(status="x"), ["record-field"]),
        (record(agentname="a"), ["field-near-miss"]),
        (BASE_EVENT | {"data": {"cwd": 1}}, ["event-payload"]),
        (BASE_EVENT | {"type": []}, ["event-envelope"]),
        (
            BASE_EVENT | {"provenance": BASE_EVENT["provenance"] | {"path": "../a"}},
            ["provenance-path"],
        ),
        (record(duration_ms=float("nan")), ["line-json"]),
        (record(extra={1, 2}), ["line-json"]),
        ([record()], ["line-json"]),
        (None, ["line-json"]),
    ],
)
def test_one_value_in_memory(value, rules):
    report = validate_record(value, strict=True)
    assert (rules_in(report), report.valid) == (rules, not rules)


def test_one_value_under_a_pin():
    span = BASE_EVENT | {"type": "firewall.event", "data": {"status": {"code": 1}}}
    assert [validate_record(span, contract=pin).valid for pin in ("1.0", "1.1")] == [False, True]
    assert not validate_record({}).valid


@pytest.mark.parametrize("changed", [None, 3, 512, 1100])
def test_a_long_log_is_compared_with_the_session_to_its_last_line(changed, tmp_path):
    records = [record(number) for number in range(1, 1101)]
    events = [usage_event(each) for each in records]
    if changed:
        events[changed - 1]["data"]["aic"] = 9
    report = validate(write_run(tmp_path, records, events))
    expected = [("copies-agree", changed + 1)] if changed else []
    assert [(each.rule, each.line) for each in report.findings] == expected
