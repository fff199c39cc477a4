import copy
import json
import pickle
from collections.abc import Mapping

import pytest
from pydantic import BaseModel, ValidationError

from aw_contract import models
from aw_contract.contract import load_contract
from aw_contract.models import (
    MISSING,
    FirewallTokenUsageEvent,
    OtherEvent,
    SessionEvent,
    Steering,
    TokenUsagePayload,
    TokenUsageRecord,
    Usage,
    v1_0,
)
from tests.builders import BASE_EVENT, record


def test_absent_is_apart_from_null():
    assert TokenUsagePayload().usage is MISSING
    assert TokenUsagePayload(usage=None).usage is None
    assert TokenUsagePayload().model_dump() == {}
    assert TokenUsagePayload(usage=None).model_dump_json() == '{"usage":null}'


@pytest.mark.parametrize("module", [models, v1_0])
def test_an_absent_field_is_false(module):
    data = module.TokenUsagePayload(model="MISSING", aic=0)
    assert (data.agentName or "unknown", data.model or "unknown") == ("unknown", "MISSING")
    assert data.aic is not module.MISSING
    assert f"{data.agentName} {data.agentName!r}" == "MISSING MISSING"
    assert pickle.loads(pickle.dumps(data)).agentName is copy.deepcopy(data).agentName is MISSING


def test_no_kind_of_dump_shows_an_absent_field():
    class Holder(BaseModel):
        data: TokenUsagePayload

    data, expected = TokenUsagePayload(usage=Usage(inputTokens=1)), {"usage": {"inputTokens": 1}}
    assert data.model_dump(mode="json") == json.loads(data.model_dump_json()) == expected
    assert Holder(data=data).model_dump(serialize_as_any=True) == {"data": expected}
    assert data.model_copy(update={"usage": MISSING}).model_dump() == {}
    assert "MISSING" not in json.dumps(TokenUsageRecord.model_json_schema())


def test_a_constructor_applies_the_schema_and_takes_nested_models():
    assert TokenUsagePayload(usage=Usage(inputTokens=1)).usage.inputTokens == 1
    assert TokenUsagePayload(aic=MISSING).model_dump() == {}
    with pytest.raises(ValidationError, match="agent_name is required"):
        TokenUsageRecord(**record(purpose="subagent", caller_source="caller_header"))
    with pytest.raises(ValidationError, match="threshold must be 80, 90, 95 or 99"):
        Steering(type="token", threshold=50)


@pytest.mark.parametrize(
    "changes",
    [
        {"model": "cut \ud83d"},
        {"extra": ["\ud83d"]},
        {"extra": {"\ud83d": 1}},
        {"field_schema": 7},
        {"model_config": 1, "copy": 2},
        {"extra": json.loads("[" * 400 + "]" * 400)},
    ],
    ids=lambda changes: ascii(changes)[:30],
)
def test_odd_but_valid_lines_round_trip(changes):
    line = json.dumps(record(_schema="token-usage/v0.28.70") | changes)
    assert json.loads(TokenUsageRecord.model_validate_json(line).model_dump_json()) == json.loads(
        line
    )


def test_a_lone_surrogate_in_a_field_name_is_accepted_as_its_escape():
    assert TokenUsageRecord.model_validate(record() | {"\ud83d": 1}).model_extra == {"\\ud83d": 1}


@pytest.mark.parametrize("line", ["", "[]", "{", json.dumps(record(extra=float("nan")))])
def test_what_is_no_json_object_is_a_validation_error(line):
    with pytest.raises(ValidationError):
        TokenUsageRecord.model_validate_json(line)


@pytest.mark.requirement("report-text")
def test_an_error_does_not_show_the_input():
    with pytest.raises(ValidationError) as caught:
        SessionEvent.model_validate(BASE_EVENT | {"data": {"cwd": ["SECRET"]}})
    assert "cwd must be a string" in str(caught.value)
    assert "SECRET" not in str(caught.value)


def test_an_event_gets_the_class_of_its_type():
    known = SessionEvent.model_validate(BASE_EVENT | {"type": "firewall.token_usage"})
    other = SessionEvent.model_validate(BASE_EVENT | {"type": "a.b", "data": {"c": 1}})
    assert (type(known), type(known.data)) == (FirewallTokenUsageEvent, TokenUsagePayload)
    assert (type(other), other.data) == (OtherEvent, {"c": 1})


USAGE_RECORD = {
    "usage": {
        "model": None,
        "inputTokens": 110,
        "new": {"items": [1]},
        "copilotUsage": {"tokenDetails": [{"tokenType": "input", "tokenCount": 10}]},
    },
    "items": [{"a": None}],
    "get": 1,
}


def payload_of(kind, data):
    return SessionEvent.model_validate(BASE_EVENT | {"type": kind, "data": data}).data


@pytest.mark.parametrize(
    ("kind", "plain"),
    [
        ("session.usage_record", USAGE_RECORD),
        ("session.usage_record", {"usage": None}),
        ("session.usage_record", {}),
        ("session.checkpoint", {"sessionId": "s"}),
        ("session.model_change", {"newModel": "m"}),
        ("session.resume", {"count": 1}),
        ("routing.observation", {"outcome": "skip"}),
        ("workflow.pr_checkout_revision", {"prNumber": 7, "cut": "\ud83d"}),
    ],
)
def test_a_payload_that_was_a_dictionary_still_reads_as_one(kind, plain):
    data = payload_of(kind, plain)
    assert data == plain == dict(data) == dict(data.items()) == {**data}
    assert plain == data != plain | {"other": 1}
    assert (sorted(data), len(data), bool(data)) == (sorted(plain), len(plain), bool(plain))
    assert list(data.values()) == [plain[key] for key in data]
    for key in ("usage", "prNumber", "selectedSha", "items", "get", "model_dump", 0):
        assert (key in data, data.get(key, "none")) == (key in plain, plain.get(key, "none"))
    with pytest.raises(KeyError):
        data["selectedSha"]


def test_indexing_gives_plain_values_and_attributes_give_models():
    data = payload_of("session.usage_record", USAGE_RECORD)
    assert json.loads(json.dumps(data["usage"])) == USAGE_RECORD["usage"]
    assert type(data["usage"]["copilotUsage"]["tokenDetails"][0]) is dict
    assert data.usage.copilotUsage.tokenDetails[0].tokenCount == 10
    assert (data.usage.model, data.usage.outputTokens) == (None, MISSING)
    assert pickle.loads(pickle.dumps(data)) == data


def test_only_new_classes_are_mappings_and_no_class_is_lost():
    first = load_contract("1.0.0")
    for name in ("token-usage", "session-event"):
        for title, definition in first.bundle(name)["$defs"].items():
            if definition.get("type") == "object":
                assert not issubclass(getattr(models, title), Mapping)
    assert payload_of("gate.decision", {"items": []}).items == []


@pytest.mark.parametrize(
    ("threshold", "model"), [(80, Steering), (80.0, Steering), (50, models.OtherSteering)]
)
def test_a_listed_steering_value_keeps_its_class(threshold, model):
    steering = {"type": "timeout", "threshold": threshold}
    delivery = steering | {"trigger": "threshold", "conversation": None, "first": True}
    data = TokenUsagePayload(steering=steering, steeringDelivery=delivery)
    assert type(data.steering) is model
    assert type(data.steeringDelivery).__name__ == f"{model.__name__}Delivery"


def test_a_bad_steering_object_is_not_blamed_for_its_new_value():
    with pytest.raises(ValidationError) as caught:
        TokenUsagePayload(steering={"type": "turns", "threshold": "most"})
    assert [e["msg"] for e in caught.value.errors()] == ["steering.threshold must be a number"]


RENAMED = [
    (TokenUsageRecord, record(), "field_schema", "_schema", "token-usage/v0.28.70"),
    (TokenUsagePayload, {}, "field_schema", "_schema", "token-usage/v0.28.70"),
    (models.Billing, {}, "quota_premium_chat", "quota_premium-chat", {"ent": "5"}),
    (models.ModelRoutingPayload, {}, "schema_", "schema", "routing/1"),
    (v1_0.ModelRoutingPayload, {}, "field_schema", "_schema", "routing/1"),
]


@pytest.mark.parametrize(("model", "rest", "name", "key", "value"), RENAMED)
def test_a_renamed_field_is_built_by_either_name_and_dumped_by_the_files(
    model, rest, name, key, value
):
    line = rest | {key: value}
    built = model(**rest, **{name: value})
    assert built == model(**line) == model.model_validate(line)
    assert built.model_dump() == json.loads(built.model_dump_json()) == line
    assert getattr(built, name) is not MISSING


@pytest.mark.parametrize(("model", "rest", "name", "key", "value"), RENAMED)
def test_a_files_key_with_a_renamed_fields_name_stays_unknown(model, rest, name, key, value):
    for line in (rest | {name: "own"}, rest | {name: "own", key: value}):
        found = model.model_validate_json(json.dumps(line))
        assert (found.model_dump(), found.model_extra) == (line, {name: "own"})
        assert (getattr(found, name) is MISSING) == (key not in line)
    assert model(**line) == found


def test_such_a_key_survives_in_a_model_that_is_nested_by_hand():
    data = TokenUsagePayload.model_validate({"field_schema": 7})
    line = BASE_EVENT | {"type": "firewall.token_usage", "data": data}
    assert FirewallTokenUsageEvent(**line).model_dump()["data"] == {"field_schema": 7}


def test_a_renamed_field_is_checked():
    with pytest.raises(ValidationError, match="_schema must be"):
        TokenUsageRecord(**record(), field_schema=7)


def test_a_constructor_takes_a_map_of_models():
    built = models.SessionResultPayload(agentMetrics={"a": models.AgentMetrics(agentName="b")})
    assert built.model_dump() == {"agentMetrics": {"a": {"agentName": "b"}}}


def test_a_span_is_read_as_package_1_0_0_read_it():
    assert type(payload_of("otel.span", {"scope": 1})) is dict
    assert type(payload_of("otel.span_event", {"scope": 1})) is models.OtelPayload


def test_two_forms_of_one_type_are_named_once():
    with pytest.raises(ValidationError) as caught:
        TokenUsagePayload(steering=7)
    assert [each["msg"] for each in caught.value.errors()] == ["steering must be an object"]
