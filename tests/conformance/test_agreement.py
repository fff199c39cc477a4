"""Seeded property tests: stock validators, the models and `validate` give one verdict."""

import copy
import json
from functools import reduce
from operator import getitem

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract.contract import NEWEST
from aw_contract.contract.checking import (
    closed_event_checker,
    closed_record_checker,
    event_payloads,
)
from aw_contract.contract.fields import payloads, properties, resolve
from tests.builders import BASE_EVENT, BASE_RECORD, record, session, usage_event
from tests.conformance.suite import MODELS, SCHEMA_CASES, describe, verdicts

SESSION = NEWEST.bundle("session-event")
RECORD = NEWEST.bundle("token-usage")
AWKWARD = [
    *(None, True, False, 0, -1, 1, 1.0, 80.0, 1.5, 80, 200, 2**53 - 1, 2**53, 2**64, 1e300),
    *("", "a", "a\n", "a b", "1", "é", "agent", "subagent", "awf", "caller_header", "failed"),
    *("little_left", "deny", [], ["a"], ["a", "a"], [1, 1.0], [{}], {}, {"a": {}}),
]


def closed_form_accepts(schema, instance):
    if schema == "token-usage":
        return closed_record_checker(NEWEST).accepts(instance)
    kind = instance.get("type")
    is_known = isinstance(kind, str) and kind in event_payloads(NEWEST)
    return closed_event_checker(NEWEST, kind if is_known else None).accepts(instance)


def assert_agreement(schema, instance):
    found = verdicts(schema, instance)
    assert len(set(found.values())) == 1, (found, instance)
    if closed_form_accepts(schema, instance):
        assert found["python-jsonschema"], instance
    if found["model"]:
        assert json.loads(MODELS[schema].model_validate(instance).model_dump_json()) == instance


def near(node, bundle, depth=0):
    """Values that fit `node`, or almost."""
    target = resolve(node, bundle)
    fields = properties(node, bundle)
    listed = target.get("enum") or target.get("examples") or ["text", 3]
    options = [st.sampled_from(AWKWARD), st.sampled_from(listed)]
    if fields and depth < 4:
        chosen = st.lists(st.sampled_from(sorted(fields)), max_size=3)
        options += 4 * [
            chosen.flatmap(
                lambda names: st.fixed_dictionaries(
                    {
                        n: near(fields[n], bundle, depth + 1)
                        for n in [*target.get("required", ()), *names]
                    }
                )
            )
        ]
    if "items" in target:
        options.append(st.lists(near(target["items"], bundle, depth + 1), max_size=2))
    if "additionalProperties" in target:
        options.append(
            near(target["additionalProperties"], bundle, depth + 1).map(lambda v: {"k": v})
        )
    return st.one_of(options)


@settings(max_examples=400)
@given(st.data())
def test_records_agree(data):
    names = data.draw(st.lists(st.sampled_from(sorted(RECORD["properties"])), max_size=3))
    changes = {name: data.draw(near(RECORD["properties"][name], RECORD)) for name in names}
    assert_agreement("token-usage", BASE_RECORD | changes)


@settings(max_examples=700)
@given(st.data())
def test_events_of_every_type_agree(data):
    kind, payload = data.draw(st.sampled_from(sorted(payloads(SESSION).items())))
    instance = BASE_EVENT | {"type": kind, "data": data.draw(near(payload, SESSION))}
    assert_agreement("session-event", instance)


@settings(max_examples=400)
@given(st.sampled_from(SCHEMA_CASES), st.data())
def test_mutated_cases_agree(case, data):
    instance = holder = copy.deepcopy(case["instance"])
    key = data.draw(st.sampled_from(sorted(holder)))
    while isinstance(holder[key], dict) and holder[key] and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.sampled_from(sorted(holder)))
    holder[key] = data.draw(st.sampled_from(AWKWARD) | st.text(max_size=5))
    assert_agreement(case["schema"], instance)


@pytest.mark.parametrize("case", [each for each in SCHEMA_CASES if not each["valid"]], ids=describe)
def test_the_closed_form_rejects_every_invalid_case(case):
    assert not closed_form_accepts(case["schema"], case["instance"])


@pytest.mark.parametrize("path", [(), ("provenance",), ("data",), ("data", "usage")])
def test_the_closed_form_rejects_an_unknown_field_wherever_a_misspelling_is_sought(path):
    _, event = session(usage_event(record()))
    assert closed_form_accepts("session-event", event)
    reduce(getitem, path, event)["region"] = "north"
    assert not closed_form_accepts("session-event", event)


@pytest.mark.requirement("record-field")
@pytest.mark.parametrize(
    ("billing", "valid"),
    [
        ({"quota_chat": {"ent": "5", "new": 1}, "quota_chat_raw": "ent=5"}, True),
        ({"quota_chat": {"ent": 5}}, False),
        ({"quota_chat": 5}, False),
        ({"quota_chat_raw": {}}, False),
    ],
)
def test_quotas_are_typed_by_their_key(billing, valid):
    assert set(verdicts("token-usage", BASE_RECORD | {"billing": billing}).values()) == {valid}


@pytest.mark.requirement("event-payload")
@pytest.mark.parametrize(
    ("status", "model", "cause", "valid"),
    [
        ("resolved", "m", None, True),
        ("failed", None, "model_unavailable", True),
        ("failed", "m", "model_unavailable", False),
        ("failed", None, None, False),
        ("exact", None, None, False),
    ],
)
def test_a_resolution_has_a_cause_exactly_on_failure(status, model, cause, valid):
    data = {"engine": "pi", "role": "main", "configured_model": "m", "provider": None}
    data |= {"status": status, "resolved_model": model, "cause": cause}
    instance = BASE_EVENT | {"type": "model.resolution", "data": data}
    assert set(verdicts("session-event", instance).values()) == {valid}


@pytest.mark.requirement("event-open")
def test_the_only_closed_lists_are_the_caller_source_and_known_steering():
    closed = {
        name
        for name, definition in SESSION["$defs"].items()
        for node in (definition, *definition.get("properties", {}).values())
        if "enum" in node
    }
    assert closed == {"CallerSource", "Steering", "SteeringDelivery"}


@pytest.mark.parametrize("name", NEWEST.names)
def test_each_bundle_is_a_valid_schema_with_described_fields(name):
    bundle = NEWEST.bundle(name)
    jsonschema.Draft202012Validator.check_schema(bundle)
    for holder in (bundle, *bundle["$defs"].values()):
        fields = holder.get("properties", {})
        assert [field for field, schema in fields.items() if not schema.get("description")] == []
