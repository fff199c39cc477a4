import json
import pickle

import pytest
from pydantic import ValidationError

from aw_contract import read_session, read_token_usage
from aw_contract.errors import InvalidLine, PathError
from aw_contract.models import (
    MISSING,
    FirewallTokenUsageEvent,
    OtherEvent,
    SessionEvent,
    Steering,
    TokenUsagePayload,
    TokenUsageRecord,
    Usage,
)
from tests.builders import BASE_EVENT, EXAMPLE_RUN, RAW, SESSION, read, record, write


def test_absent_is_apart_from_null():
    assert TokenUsagePayload().usage is MISSING
    assert TokenUsagePayload(usage=None).usage is None
    assert TokenUsagePayload().model_dump() == {}
    assert TokenUsagePayload(usage=None).model_dump_json() == '{"usage":null}'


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


def test_readers_give_back_every_line():
    assert [each.model_dump() for each in read_session(EXAMPLE_RUN)] == read(EXAMPLE_RUN / SESSION)
    assert [e.model_dump() for e in read_token_usage(EXAMPLE_RUN / RAW)] == read(EXAMPLE_RUN / RAW)


def test_a_reader_stops_at_a_bad_line_unless_told_otherwise(tmp_path):
    file = write(tmp_path / "log.jsonl", [record(1), "{cut", record(3, status="x"), record(4)])
    records = read_token_usage(file)
    assert next(records).request_id == "r1"
    with pytest.raises(InvalidLine) as caught:
        next(records)
    assert pickle.loads(pickle.dumps(caught.value)).line == 2
    bad = []
    assert [r.request_id for r in read_token_usage(file, on_invalid=bad.append)] == ["r1", "r4"]
    assert str(bad[1]) == f"{file}:3: status must be a whole number"


def test_a_reader_does_not_choose_between_files(tmp_path):
    write(tmp_path / "a" / RAW, [record()])
    write(tmp_path / "b" / RAW, [record()])
    with pytest.raises(PathError, match="holds 2 token-usage files"):
        list(read_token_usage(tmp_path))
