"""From the proxy's snake_case records, through `project` and `validate`, to the report."""

import json

from aw_contract import audit, logs, validate
from aw_contract.caller import parse_header
from tests.attribution.engine_events import child_request, init, snapshot
from tests.builders import (
    CLASSIFIER,
    MAIN,
    RAW,
    ROOT,
    SESSION,
    at,
    credits_of,
    read,
    rows_of,
    subagent,
    usage_event,
    write,
    write_run,
)
from tests.conformance.suite import HEADER_CASES

FIXTURES = ROOT / "tests" / "fixtures"
PI_RUN = read(FIXTURES / "smoke" / "pi.jsonl")
CLASSIFIER_RECORD, MAIN_RECORD, HAIKU_RECORD, MINI_RECORD = PI_RUN


def publish(run_cli, run, records, *options):
    """The payloads of the session that `project` writes for these records."""
    (run / SESSION).parent.mkdir(parents=True)
    run_cli("project", write(run / RAW, records), "--output", run / SESSION, *options)
    assert validate(run / SESSION).valid
    return [each["data"] for each in read(run / SESSION)[1:]]


def label_of(payload):
    return {key: payload[key] for key in ("purpose", "agentName", "callerSource") if key in payload}


def test_invalid_or_missing_caller_is_absent_and_backward_compatible(run_cli, tmp_path):
    rejected = [case["instance"] for case in HEADER_CASES if not case["valid"]]
    assert [value for value in rejected if parse_header(value)] == []
    # The proxy writes no caller fields for these. Even if one did, they would not get through.
    names = [v.removeprefix("subagent/") for v in rejected if str(v).startswith("subagent/")]
    older = [each for file in sorted(FIXTURES.glob("producer/*")) for each in read(file)]
    records = [MAIN_RECORD, *older]
    records += [
        MAIN_RECORD | subagent(name) | {"request_id": f"r{n}"} for n, name in enumerate(names)
    ]
    longest = parse_header("subagent/" + "n" * 119).record_fields()

    *unlabelled, last = publish(run_cli, tmp_path, [*records, HAIKU_RECORD | longest])

    assert list(map(label_of, unlabelled)) == [{}] * len(records)
    assert last["agentName"] == "n" * 119
    rows = rows_of(audit(tmp_path / SESSION))
    assert list(rows) == ["subagent/" + "n" * 119, "unattributed"]
    assert rows["unattributed"].input_tokens == sum(each["input_tokens"] for each in records)


def test_awf_owned_purpose_wins_over_caller(run_cli, tmp_path):
    own = {"purpose": "routing_classification", "callerSource": "awf"}
    conflicting = CLASSIFIER_RECORD | {"request_id": "conflict", "agent_name": "haiku-whoami"}
    payloads = publish(run_cli, tmp_path / "agent-phase", [CLASSIFIER_RECORD, conflicting])
    assert list(map(label_of, payloads)) == [own, own]

    marked = MAIN_RECORD | {"purpose": "threat_detection", "caller_source": "awf"}
    payloads = publish(run_cli, tmp_path / "later", [marked, MINI_RECORD], "--phase", "detection")
    assert list(map(label_of, payloads)) == [own | {"purpose": "threat_detection"}, {}]

    # Neither a sub-agent's matching request nor a copy's label takes the classifier's request.
    events = [init("pi"), child_request("a", CLASSIFIER_RECORD)]
    events.append(usage_event(CLASSIFIER_RECORD | subagent("a")))
    report = audit(write_run(tmp_path / "disputed", [CLASSIFIER_RECORD | CLASSIFIER], events))
    assert credits_of(report) == {"subagent/a": None, "awf/routing_classification": 0.03}


def test_proxy_caller_precedes_correlation_and_preserves_fallback(run_cli, tmp_path):
    def alike(number, aic, label):
        return (
            MAIN_RECORD
            | label
            | {"request_id": f"r{number}", "timestamp": at(1), "ai_credits_this_response": aic}
        )

    # One model, one set of counts and one time, in an order that misleads correlation.
    records = [alike(1, 1, MAIN), alike(2, 2, subagent("z")), alike(3, 4, subagent("a"))]
    misleading = [child_request("a", MAIN_RECORD, 0), child_request("z", MAIN_RECORD, 2)]
    metrics = snapshot(main=(1, 4700, 1.5), a=(1, 4700, 4.5), z=(1, 4700, 2.5))
    for engine, evidence in (("pi", misleading), ("copilot", [metrics])):
        run = write_run(
            tmp_path / engine, records, [init(engine), *evidence, *map(usage_event, records)]
        )
        for source in (run, run / RAW, run / SESSION):
            report = audit(source)
            assert credits_of(report) == {"main": 1, "subagent/a": 4, "subagent/z": 2}
            assert {row.basis for row in report.agent_usage} == {("declared",)}
            assert (report.total.requests, report.total.aic) == (3, 7)
        one, many = (
            json.loads(run_cli(c, run, "--format", "json").stdout) for c in ("audit", "logs")
        )
        assert (many["agent_usage"], many["runs"]) == (one["agent_usage"], [one])

    children = [
        child_request("haiku-whoami", HAIKU_RECORD),
        child_request("mini-whoami", MINI_RECORD),
    ]
    assert credits_of(logs(write_run(tmp_path / "older", PI_RUN, [init("pi"), *children]))) == {
        "main": 0.12,
        "subagent/haiku-whoami": 0.5,
        "subagent/mini-whoami": 0.45,
        "awf/routing_classification": 0.03,
    }
