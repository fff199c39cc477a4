import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aw_contract import audit, project, validate
from aw_contract.contract import NEWEST, Contract
from aw_contract.contract.resources import SCHEMAS
from aw_contract.contract.spellings import projection_of
from aw_contract.projection.session import project_event
from tests.builders import (
    EXAMPLE_RUN,
    MAIN,
    RAW,
    ROOT,
    SESSION,
    at,
    event,
    read,
    record,
    session,
    subagent,
    usage_event,
    write,
)
from tests.conformance.suite import SCHEMA_CASES, describe

DELIVERY = {
    "type": "timeout",
    "trigger": "little_left",
    "threshold": None,
    "conversation": None,
    "first": True,
}


@pytest.mark.requirement("projection-fields")
def test_a_record_becomes_its_allow_listed_event():
    raw = record(x_initiator="agent", ai_credits_total=2, billing={}, new=1) | subagent("reader")
    assert json.dumps(project(raw)) == json.dumps(
        {
            "type": "firewall.token_usage",
            "timestamp": at(1),
            "data": {
                "provider": "copilot",
                "model": "gpt-5.6-luna",
                "purpose": "subagent",
                "agentName": "reader",
                "callerSource": "caller_header",
                "path": "/responses",
                "xInitiator": "agent",
                "requestId": "r1",
                "status": 200,
                "aic": 0.5,
                "totalAic": 2,
                "durationMs": 900,
                "usage": {
                    "inputTokens": 10,
                    "outputTokens": 1,
                    "cacheReadInputTokens": 0,
                    "cacheCreationInputTokens": 0,
                },
            },
        }
    )


@pytest.mark.parametrize(
    ("fields", "data"),
    [
        ({}, {}),
        ({"aic": 0, "ai_credits_this_response": 1}, {"aic": 0}),
        ({"xInitiator": "a", "x_initiator": "b"}, {"xInitiator": "b"}),
        (
            {"usage": {"output_tokens": 2, "new": 1}, "input_tokens": 1},
            {"usage": {"outputTokens": 2}},
        ),
        ({"usage": {}, "input_tokens": 1}, {"usage": {}}),
        ({"usage": None, "input_tokens": 1}, {"usage": {"inputTokens": 1}}),
        ({"usage": None}, {"usage": None}),
        ({"usage": "x", "input_tokens": 1}, {}),
        (
            {"overflowed_tokens": ["cache_read_tokens", "x"]},
            {"usage": {"overflowedTokens": ["cacheReadInputTokens", "x"]}},
        ),
        (
            {"steering": {"type": "token", "threshold": 80, "x": 1}},
            {"steering": {"type": "token", "threshold": 80}},
        ),
        ({"steering": {"type": "token", "threshold": 50}}, {}),
        ({"steering_delivery": DELIVERY | {"x": 1}}, {"steeringDelivery": DELIVERY}),
        ({"steering_delivery": DELIVERY | {"threshold": 80}}, {}),
        ({"input_tokens": None, "output_tokens": 1}, {"usage": {"outputTokens": 1}}),
        ({"purpose": "agent", "requestId": "r"}, {"purpose": "agent", "requestId": "r"}),
    ],
)
def test_the_collectors_rules(fields, data):
    assert project(fields)["data"] == data


def test_a_new_field_is_one_schema_edit(tmp_path):
    file = shutil.copytree(SCHEMAS, tmp_path / "schemas") / "session/usage.schema.json"
    schema = json.loads(file.read_bytes())
    field = {"type": "string", "x-projects-from": ["awsRegion", "aws_region"]}
    schema["$defs"]["TokenUsagePayload"]["properties"]["awsRegion"] = field
    file.write_text(json.dumps(schema))
    projected, _ = project_event({"aws_region": "north"}, Contract(tmp_path / "schemas"))
    assert projected["data"] == {"awsRegion": "north"}


RULES = projection_of(NEWEST)
KEYS = sorted({"usage", "timestamp"}.union(*RULES.fields.values(), *RULES.counts.values()))
VALUES = st.sampled_from(
    [
        None,
        0,
        200,
        1.5,
        -1,
        True,
        "",
        "a b",
        "agent",
        "subagent",
        "awf",
        "caller_header",
        ["input_tokens"],
        DELIVERY,
    ]
)


@pytest.mark.requirement("projection-idempotent")
@given(
    st.dictionaries(st.sampled_from(KEYS), VALUES | st.dictionaries(st.sampled_from(KEYS), VALUES))
)
def test_projecting_twice_changes_nothing(fields):
    once = project(fields)
    assert project(once) == once
    assert project(once["data"])["data"] == once["data"]
    assert RULES.payload_checker.accepts(once["data"])


@pytest.mark.requirement("projection-valid")
@pytest.mark.parametrize(
    "case",
    [
        c
        for c in SCHEMA_CASES
        if c["requirement"].startswith("caller") and c["schema"] == "token-usage"
    ],
    ids=describe,
)
def test_a_label_survives_only_if_it_is_legal(case):
    raw, data = case["instance"], project(case["instance"])["data"]
    label = [data.get(key) for key in ("purpose", "agentName", "callerSource")]
    given_label = [raw.get(key) for key in ("purpose", "agent_name", "caller_source")]
    assert data["usage"]["inputTokens"] == raw["input_tokens"]
    if case["valid"]:
        assert label == given_label
    elif label != [None] * 3:
        assert label == [given_label[0], None, given_label[2]]
        assert label[0] not in ("agent", "subagent")


@pytest.mark.requirement("session-version")
@pytest.mark.parametrize("version", [2, 0, True, "1", None])
def test_a_session_of_another_format_is_not_projected(version, run_cli, tmp_path):
    first, *rest = session(usage_event(record()))
    file = write(tmp_path / "aw_session.jsonl", [first | {"data": {"version": version}}, *rest])
    result = run_cli("project", file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "is not in session format 1" in result.stderr


@pytest.mark.requirement("projection-session", "projection-never-invents")
@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        (f"run/{RAW}", (), (RAW, "agent")),
        (
            f"run/threat-detection/{RAW}",
            ("--phase", "detection"),
            (f"threat-detection/{RAW}", "detection"),
        ),
        (f"run/threat-detection/{RAW}", (), (f"threat-detection/{RAW}", "detection")),
        (f"run/detection/{RAW}", ("--phase", "agent"), (f"detection/{RAW}", "agent")),
        (f"tmp/gh-aw/{RAW}", (), (RAW, "agent")),
        ("downloads/monday.jsonl", (), ("monday.jsonl", "agent")),
    ],
)
def test_the_command_writes_a_valid_session(path, options, expected, run_cli, tmp_path):
    log = write(tmp_path / path, [record(1), "", record(2)])
    output = tmp_path / "aw_session.jsonl"
    assert run_cli("project", log, "--output", output, *options).exit_code == 0
    assert validate(output, strict=True).valid
    _, first, second = read(output)
    assert "purpose" not in first["data"]
    source = {"component": "firewall", "phase": expected[1], "path": expected[0], "index": 1}
    assert second["provenance"] == source | {"timestampMs": 1792576802000}
    assert run_cli("project", output).stdout == output.read_text()


def test_records_from_before_event_existed_keep_their_counts(run_cli, tmp_path):
    log = ROOT / "tests/fixtures/producer/awf-v0.25.20.jsonl"
    run_cli("project", log, "--output", tmp_path / "aw_session.jsonl")
    assert audit(tmp_path).total.input_tokens == sum(each["input_tokens"] for each in read(log))


def test_a_session_passes_through(run_cli):
    assert run_cli("project", EXAMPLE_RUN / SESSION).stdout == (EXAMPLE_RUN / SESSION).read_text()


def test_what_a_valid_session_cannot_hold_is_reported(run_cli, tmp_path):
    usage = event("firewall.token_usage", {"agentName": "SECRET !", "aic": 1})
    lines = session(usage, event("a.b", provenance={"path": "../a"}), "{cut", event("c.d"))[1:]
    result = run_cli("project", write(tmp_path / "in.jsonl", lines))
    written = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["type"], each["data"]) for each in written] == [
        ("session.format", {"version": 1}),
        ("firewall.token_usage", {"aic": 1}),
        ("c.d", {}),
        *(
            (
                "session.collection_warning",
                {"code": "malformed_jsonl", "path": SESSION, "line": line},
            )
            for line in (2, 3)
        ),
    ]
    assert result.exit_code == 1
    assert all(rule in result.stderr for rule in ("caller-name", "provenance-path", "line-json"))
    assert "SECRET" not in result.output


def test_a_usage_report_loses_an_illegal_name_in_either_spelling():
    report = event("usage.report", {"agent_name": "not legal", "stepIndex": 1})
    assert project(report)["data"] == {"stepIndex": 1}


def test_the_record_is_not_changed():
    raw = record(agent_name="a", steering={"type": "token", "threshold": 80, "x": 1}) | MAIN
    before = json.dumps(raw)
    project(raw)
    assert json.dumps(raw) == before


@pytest.mark.parametrize(
    "records",
    [
        [record(n, 0.5, ai_credits_total=n / 2) for n in (1, 2)],
        [{"input_tokens": 1, "output_tokens": 1, "ai_credits": each} for each in (0.25, 0.75)],
    ],
    ids=["the proxy's", "gh-aw's own"],
)
def test_an_evals_log_becomes_usage_reports_of_the_same_cost(records, run_cli, tmp_path):
    log, output = write(tmp_path / "evals_token_usage.jsonl", records), tmp_path / "out.jsonl"
    assert run_cli("project", log, "--output", output).exit_code == 0
    for each in read(output)[1:]:
        assert (each["type"], each["provenance"]["component"]) == ("usage.report", "usage")
        assert each["provenance"].keys() <= {"component", "phase", "path", "index", "timestampMs"}
    assert [audit(path).phases["evals"].aic for path in (log, output, tmp_path)] == [1, 1, 1]
    assert validate(tmp_path, strict=True).valid


def test_a_session_keeps_a_steering_value_of_a_newer_collector():
    newer = event("firewall.token_usage", {"steering": {"type": "new", "threshold": 50}})
    assert project(newer) == newer
