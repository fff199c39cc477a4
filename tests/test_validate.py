import json

import pytest

from aw_contract import validate
from aw_contract.artifacts import parts
from tests.builders import (
    CLASSIFIER,
    EXAMPLE_RUN,
    MAIN,
    RAW,
    SESSION,
    at,
    event,
    record,
    rules_in,
    session,
    subagent,
    usage_event,
    write,
    write_run,
)


def places(report):
    return [(each.rule, each.line, each.pointer) for each in report.findings]


def test_the_example_run_is_clean():
    report = validate(EXAMPLE_RUN, strict=True)
    assert (report.valid, report.files, report.findings) == (True, 2, ())


@pytest.mark.parametrize(
    ("changes", "pointer", "message"),
    [
        (
            {"purpose": "subagent", "caller_source": "caller_header"},
            "/agent_name",
            "purpose is subagent, so agent_name is required",
        ),
        (
            MAIN | {"agent_name": "a"},
            "/agent_name",
            "purpose is not subagent, so agent_name must be absent",
        ),
        ({"purpose": ""}, "/purpose", "purpose must not be empty; leave it out if it is unknown"),
        ({"status": "200"}, "/status", "status must be a whole number"),
        ({"status": 99}, "/status", "status must be at least 100"),
        (
            {"billing": {"quota_a/b": {"ent": 1}}},
            "/billing/quota_a~1b/ent",
            "billing.*.ent must be a string",
        ),
        (
            {"billing": {"quota_a": 1}},
            "/billing/quota_a",
            "billing.* must be an object or a string",
        ),
        ({"model": json.loads("[" * 400 + "]" * 400)}, "/model", "model must be a string"),
    ],
)
def test_a_fault_gets_one_sentence(changes, pointer, message, tmp_path):
    report = validate(write_run(tmp_path, [record() | changes]))
    assert [(each.pointer, each.message) for each in report.findings] == [(pointer, message)]


@pytest.mark.requirement("line-json")
def test_it_goes_on_after_a_bad_line(tmp_path):
    report = validate(write_run(tmp_path, ['{"cut', "", record(1), "7", record(2, status=0)]))
    assert places(report) == [
        ("line-json", 1, ""),
        ("line-json", 4, ""),
        ("record-field", 5, "/status"),
    ]
    assert report.records == 4


@pytest.mark.requirement("report-text")
@pytest.mark.parametrize("output_format", ["text", "json", "github"])
def test_findings_hold_no_values(output_format, run_cli, tmp_path):
    records = [
        record(1) | subagent("SECRET name"),
        record(2, status="SECRET"),
        '{"SECRET',
        record(3) | subagent("SECRET"),
    ]
    events = [
        usage_event(record(3) | subagent("SECRET2"), model="SECRET"),
        event(
            "session.init",
            {"cwd": ["SECRET"]},
            {"path": "/SECRET", "timestampMs": 1},
            timestamp="SECRET",
        ),
        event("workflow.job_result", {"jobId": "SECRET !", "result": "SECRET"}),
    ]
    result = run_cli("validate", write_run(tmp_path, records, events), "--format", output_format)
    assert result.exit_code == 1
    assert "caller-preserved" in result.output
    assert "SECRET" not in result.output


@pytest.mark.requirement("session-header", "session-version")
@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        ([], ["session-header"]),
        (["{cut", *session()], ["session-header", "line-json"]),
        (session(event("session.format", {"version": 1}))[1:], ["session-header"]),
        ([session()[0] | {"data": {"version": 2}}], ["session-version"]),
        (session(event("session.format", {"version": 7})), []),
    ],
)
def test_header(lines, rules, tmp_path):
    assert rules_in(validate(write(tmp_path / SESSION, lines))) == rules


@pytest.mark.requirement("provenance-path")
@pytest.mark.parametrize(
    "path", ["", "/a", "\\a", "C:a", "c:\\a", "..", "../a", "a/..", "a\\..\\b"]
)
def test_unsafe_provenance_paths(path, tmp_path):
    report = validate(write_run(tmp_path, events=[event("a.b", provenance={"path": path})]))
    assert places(report) == [("provenance-path", 2, "/provenance/path")]


@pytest.mark.requirement("caller-preserved")
@pytest.mark.parametrize(
    ("label", "changes", "fields"),
    [
        (CLASSIFIER, {"callerSource": None}, ["callerSource"]),
        (subagent("a"), {"agentName": None, "callerSource": None}, ["agentName", "callerSource"]),
        (subagent("a"), {"agentName": "b"}, ["agentName"]),
        (MAIN, {"purpose": None, "callerSource": None}, ["purpose", "callerSource"]),
    ],
)
def test_a_lost_or_changed_caller_field_is_an_error(label, changes, fields, tmp_path):
    raw = record() | label
    report = validate(write_run(tmp_path, [raw], [usage_event(raw, **changes)]))
    assert places(report) == [("caller-preserved", 2, f"/data/{field}") for field in fields]
    assert not report.valid


def test_an_illegal_label_need_not_be_preserved(tmp_path):
    raw = record() | subagent("a b")
    assert rules_in(validate(write_run(tmp_path, [raw], [usage_event(raw)]))) == ["caller-name"]


def test_requests_that_share_an_id_are_compared_with_their_own_copies(tmp_path):
    records = [record(n, request_id="same") | subagent(f"a{n}") for n in (1, 2, 3)]
    events = [usage_event(each, aic=9) for each in records[1:]]
    report = validate(write_run(tmp_path, records, events))
    assert report.valid
    assert [p for p in places(report) if p[0] == "copies-agree"] == [
        ("copies-agree", 2, "/data/aic"),
        ("copies-agree", 3, "/data/aic"),
        ("copies-agree", 1, ""),
    ]


def test_each_phase_is_compared_with_its_own_log(tmp_path):
    agent, detection = record(1), record(2) | CLASSIFIER
    write(tmp_path / "usage/detection/token_usage.jsonl", [detection])
    events = [usage_event(agent), usage_event(detection, "detection", callerSource=None)]
    report = validate(write_run(tmp_path, [agent], events))
    assert places(report) == [("caller-preserved", 3, "/data/callerSource")]


@pytest.mark.requirement("copies-agree")
def test_other_differences_are_warnings_that_strict_fails(tmp_path):
    events = [
        usage_event(record(1, output_tokens=5, duration_ms=900.0) | MAIN),
        usage_event(record(2)),
    ]
    run = write_run(tmp_path, [record(1)], events)
    report = validate(run)
    pointers = ["/data/purpose", "/data/callerSource", "/data/usage/outputTokens", ""]
    assert [(f.rule, f.pointer) for f in report.findings] == [("copies-agree", p) for p in pointers]
    assert report.valid
    assert not validate(run, strict=True).valid


@pytest.mark.requirement("request-id-repeated", "running-total")
def test_ids_and_totals_are_followed_for_each_proxy(tmp_path):
    first, second = record(1, ai_credits_total=2), record(2, request_id="r1", ai_credits_total=1)
    same = write_run(tmp_path / "same", events=[usage_event(first), usage_event(second)])
    apart = write_run(
        tmp_path / "apart", events=[usage_event(first), usage_event(second, "detection")]
    )
    assert rules_in(validate(same)) == ["request-id-repeated", "running-total"]
    assert rules_in(validate(apart)) == []


@pytest.mark.requirement("event-order")
def test_order(tmp_path):
    def otel(second, index):
        return event(
            "otel.log", {}, {"component": "otel", "path": "o", "index": index}, timestamp=at(second)
        )

    events = [
        event("a.b", timestamp=at(5)),
        event("a.untimed"),
        otel(6, 1),
        otel(7, 0),
        event("a.b", provenance={"index": 0}, timestamp=at(8)),
        otel(6, 2),
    ]
    assert places(validate(write_run(tmp_path, events=events))) == [
        ("event-order", 6, "/provenance/index"),
        ("event-order", 7, "/timestamp"),
    ]


@pytest.mark.requirement("timestamp-ms")
@pytest.mark.parametrize(
    ("timestamp", "stated", "agrees"),
    [
        ("1970-01-01t01:00:01.5+01:00", 1500, True),
        ("1970-01-01T00:00:01.123456789z", 1123.456789, True),
        (1500, 1500, True),
        (1.5, 1500, True),
        ("1500000000", 1500, True),
        ("1970-01-01T00:00:01", 1000, False),
        ("1970-01-01T00:00:01Z", 1002, False),
        (None, 1000, False),
        ("9" * 400, 1e308, False),
    ],
)
def test_timestamp_ms(timestamp, stated, agrees, tmp_path):
    timed = event("a.b", provenance={"timestampMs": stated}, timestamp=timestamp)
    assert rules_in(validate(write_run(tmp_path, events=[timed]))) == (
        [] if agrees else ["timestamp-ms"]
    )


@pytest.mark.requirement("collection-counts")
@pytest.mark.parametrize(
    ("count", "untimed", "pointers"),
    [(2, 1, []), (3, 1, ["/data/sources/0/events"]), (2, 0, ["/data/untimedEvents"])],
)
def test_collection_counts(count, untimed, pointers, tmp_path):
    source = {"component": "agent", "phase": "agent", "path": "agent.jsonl", "events": count}
    data = {"sources": [source], "warnings": 4, "untimedEvents": untimed, "absentComponents": []}
    events = [
        event("a.b", timestamp=at(1)),
        event("a.b"),
        event("session.collection", data, {"component": "collector", "path": SESSION}),
        event("grader.result", {}, {"component": "grader", "path": "graders.json"}),
    ]
    assert [f.pointer for f in validate(write_run(tmp_path, events=events)).findings] == pointers


@pytest.mark.requirement("field-near-miss")
@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("agentname", "agent_name"),
        ("callerSource", "caller_source"),
        ("agent_nmae", "agent_name"),
        ("purpse", "purpose"),
        ("Path", None),
        ("agent_role", None),
    ],
)
def test_near_misses_in_a_record(key, meant, tmp_path):
    findings = validate(write_run(tmp_path, [record(**{key: "x"})])).findings
    assert [each.message.split()[-1] for each in findings] == ([f"{meant}?"] if meant else [])


def test_near_misses_in_an_event(tmp_path):
    data = {"agent_name": "a", "usage": {"inputtokens": 1}}
    odd = event("firewall.token_usage", data, {"timestampms": 1}, agentID="a")
    pointers = [
        "/agentID",
        "/provenance/timestampms",
        "/data/agent_name",
        "/data/usage/inputtokens",
    ]
    assert [f.pointer for f in validate(write_run(tmp_path, events=[odd])).findings] == pointers


@pytest.mark.requirement("log-empty")
def test_an_empty_log_is_valid_with_a_warning(run_cli, tmp_path):
    write(tmp_path / RAW, [])
    assert rules_in(validate(tmp_path)) == ["log-empty"]
    assert run_cli("validate", tmp_path).exit_code == 0
    assert run_cli("validate", tmp_path, "--strict").exit_code == 1


def test_text_groups_repeats_and_json_lists_each(run_cli, tmp_path):
    write_run(tmp_path, [record(n, status="x") for n in range(50)])
    text = run_cli("validate", tmp_path).output
    assert text.count("status must be") == 1
    assert "50 times in all; also on line 2, 3, 4, 5, 6, ..." in text
    report = json.loads(run_cli("validate", tmp_path, "--format", "json").output)
    assert [each["line"] for each in report["findings"]] == list(range(1, 51))


def test_the_limit_on_findings_keeps_the_counts_and_the_errors(tmp_path):
    for name in "ab":
        write_run(
            tmp_path / name, [*(record(n, agentname="a") for n in range(9)), record(9, status=0)]
        )
    report = validate(tmp_path, max_findings=3)
    assert (report.valid, report.errors, report.warnings) == (False, 2, 18)
    assert rules_in(report) == ["field-near-miss", "record-field", "record-field"]
    assert len(validate(tmp_path, max_findings=0).findings) == 20


def test_kind_comes_from_the_content_unless_it_is_given(run_cli, tmp_path):
    file = write(tmp_path / "token-usage.jsonl", session())
    assert run_cli("validate", file).exit_code == 0
    assert "request_id is required" in run_cli("validate", file, "--kind", "token-usage").output
    assert run_cli("validate", "-", stdin=json.dumps(record())).exit_code == 0


def test_processes_change_nothing_in_the_output(run_cli, tmp_path):
    for number in range(40):
        write_run(tmp_path / f"run-{number}", [record(number), record(99, input_tokens=-number)])
    for command in ("validate", "logs"):
        alone, spread = (run_cli(command, tmp_path, "--format", "json", "-j", n) for n in (1, 2))
        assert "run-39" in alone.output
        assert (spread.exit_code, spread.output) == (alone.exit_code, alone.output)


def test_a_log_read_in_parts_gives_the_same_report(monkeypatch, tmp_path):
    lines = [record(n, ai_credits_total=n, region="north") for n in range(400)]
    lines[50], lines[120], lines[121] = "", "{cut", record(121, agentname="a")
    lines[200], lines[300] = record(3), record(300, ai_credits_total=1)
    file = write(tmp_path / RAW, lines)
    file.write_bytes(file.read_bytes().rstrip())
    monkeypatch.setattr(parts, "PART_BYTES", 3000)
    totals = set()
    spread = validate(file, jobs=2, progress=lambda done, total: totals.add(total))
    assert min(totals) > 30
    assert spread == validate(file)
    assert (spread.records, [each.line for each in spread.findings]) == (399, [121, 122, 201, 301])
