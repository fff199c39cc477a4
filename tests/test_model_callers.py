"""A model's `caller`, and projecting a model."""

import itertools

import pytest
from pydantic import ValidationError

from aw_contract import project
from aw_contract.models import Caller, TokenUsageRecord, v1_0, v1_1
from tests.builders import (
    BASE_EVENT,
    CLASSIFIER,
    MAIN,
    audit_with_ledger,
    event,
    record,
    session,
    subagent,
    write,
)

VERSIONS = pytest.mark.parametrize("models", [v1_0, v1_1], ids=["1.0", "1.1"])


@VERSIONS
@pytest.mark.parametrize(
    ("fields", "caller"),
    [
        (MAIN, Caller("main", "main")),
        (subagent("reader"), Caller("subagent", "reader")),
        (subagent("main"), Caller("subagent", "main")),
        (CLASSIFIER, Caller("awf", "routing_classification")),
        ({"x_initiator": "agent"}, None),
        ({"caller": "main"}, None),
    ],
)
def test_a_record_its_event_and_the_payload_name_one_caller(models, fields, caller):
    raw = models.TokenUsageRecord(**record(**fields))
    assert (raw.caller, raw.model_dump()) == (caller, record(**fields))
    for kind in ("firewall.token_usage", "usage.report"):
        line = models.SessionEvent.model_validate(BASE_EVENT | project(raw) | {"type": kind})
        assert line.caller == line.data.caller == caller


def test_a_subagent_without_a_name_is_unknown():
    assert v1_1.TokenUsagePayload(purpose="subagent").caller is None


def labels():
    """Every mix of the caller fields, in both spellings."""
    values = {
        "purpose": ["agent", "subagent", "routing_classification", "new"],
        "agent_name": ["a", "not legal"],
        "agentName": ["b"],
        "caller_source": ["awf", "caller_header"],
        "callerSource": ["awf", "caller_header"],
    }
    for mix in itertools.product(*([None, *each] for each in values.values())):
        yield {key: value for key, value in zip(values, mix, strict=True) if value}


def accepted(model, lines):
    for line in lines:
        try:
            yield model.model_validate(line)
        except ValidationError:
            continue


def assert_audit_agrees(lines, file, pin):
    _, ledger = audit_with_ledger(file, contract=pin)
    declared = [
        Caller(row.agent_type, row.agent_name) if row.basis == "declared" else None
        for row in sorted(ledger, key=lambda row: int(row.request_id[1:]))
    ]
    assert [each.caller for each in lines] == declared
    assert {each and each.agent_type for each in declared} == {"main", "subagent", "awf", None}


@pytest.mark.parametrize("aic", [0.5, None])
def test_a_records_caller_is_the_label_that_audit_takes(aic, tmp_path):
    records = (record(number, aic, **fields) for number, fields in enumerate(labels()))
    lines = list(accepted(TokenUsageRecord, records))
    file = write(tmp_path / "token-usage.jsonl", [each.model_dump() for each in lines])
    assert_audit_agrees(lines, file, None)


@pytest.mark.parametrize(("models", "pin"), [(v1_0, "1.0"), (v1_1, "1.1")])
@pytest.mark.parametrize("counts", [{"usage": {"inputTokens": 1}}, {"input_tokens": 1}])
@pytest.mark.parametrize(
    ("kind", "phase"), [("firewall.token_usage", "agent"), ("usage.report", "evals")]
)
def test_an_events_caller_is_the_label_that_audit_takes(models, pin, counts, kind, phase, tmp_path):
    header, *events = session(
        *(
            event(kind, {"requestId": f"r{number}"} | counts | fields, {"phase": phase})
            for number, fields in enumerate(labels())
        )
    )
    lines = list(accepted(models.SessionEvent, events))
    file = write(tmp_path / "aw_session.jsonl", [header, *(each.model_dump() for each in lines)])
    assert_audit_agrees(lines, file, pin)


@VERSIONS
def test_a_model_projects_as_its_json_does(models):
    raw = record(steering={"type": "token", "threshold": 80}, **subagent("reader"))
    projected = project(raw)
    whole = BASE_EVENT | projected
    assert project(models.TokenUsageRecord(**raw)) == projected
    assert project(models.TokenUsagePayload(**projected["data"]))["data"] == projected["data"]
    assert project(models.SessionEvent.model_validate(whole)) == whole
    assert project(models.SessionEvent.model_validate(BASE_EVENT)) == BASE_EVENT
