"""Each kind of change gets the right verdicts, bump, rule, pointer and record."""

import json

import pytest

from aw_contract.contract import load_contract
from benchmarks.diff_cases import cases
from tests.compatibility.oracle import assert_witnesses_hold

# One of each rule, and recursion and restating; the benchmark plants every pair.
DEEP = {case.rule: case for case in reversed(cases())}.values()
RECURSIVE = [case for case in cases() if "recurs" in case.name and case.rule]


def check(case, result):
    assert {"backward": result.backward, "forward": result.forward} == case.verdicts
    assert result.bump == case.bump
    listed = [(change.rule, change.pointer) for change in result.changes]
    assert (case.rule, case.pointer) in listed if case.rule else listed == []
    assert set(result.witness) == {k for k, v in case.verdicts.items() if v == "incompatible"}
    assert_witnesses_hold(result, case.old, case.new)
    assert all(len(json.dumps(value)) < 400 for value in result.witness.values())
    assert any(change.breaking for change in result.changes) == (case.bump == "major")


@pytest.mark.parametrize("case", cases(), ids=lambda case: case.name)
def test_a_pair(case, compared):
    check(case, compared(case.old, case.new))


@pytest.mark.parametrize("case", [*DEEP, *RECURSIVE], ids=lambda case: case.name)
def test_an_edit_deep_in_the_session_schema(case, compared):
    case = case.planted()
    check(case, compared(case.old, case.new))


def test_adding_the_caller_fields_to_the_token_record_is_minor(compared):
    old, new = (load_contract().bundle("token-usage") for _ in range(2))
    fields = {"purpose", "agent_name", "caller_source"}
    old["properties"] = {k: v for k, v in old["properties"].items() if k not in fields}
    old["allOf"].remove({"$ref": "#/$defs/RecordCaller"})
    if not old["allOf"]:
        del old["allOf"]
    result = compared(old, new)
    assert (result.backward, result.forward, result.bump) == ("incompatible", "compatible", "minor")
    added = {c.pointer[1:] for c in result.changes if c.rule == "field-added"}
    # The caller rule is shared by both spellings, so it also speaks of callerSource.
    assert added == fields | {"callerSource"}
    assert_witnesses_hold(result, old, new)


def test_a_new_event_type_in_the_session_schema_is_minor(compared):
    old, new = (load_contract().bundle("session-event") for _ in range(2))
    guard = {"required": ["type"], "properties": {"type": {"const": "tea.brewed"}}}
    new["allOf"].insert(9, {"if": guard, "then": {"properties": {"data": {"required": ["cups"]}}}})
    result = compared(old, new)
    assert (result.backward, result.bump) == ("incompatible", "minor")
    assert [(c.rule, c.pointer) for c in result.changes] == [("event-type-added", "/type")]
    assert result.witness["backward"]["type"] == "tea.brewed"


def test_a_shared_definition_is_listed_wherever_it_is_used(compared):
    old, new = (load_contract().bundle("session-event") for _ in range(2))
    new["$defs"]["Count"]["minimum"] = 1
    pointers = {change.pointer for change in compared(old, new).changes}
    assert pointers >= {"/provenance/index", "/data/usage/inputTokens"}


def test_a_session_schema_with_renamed_definitions_is_the_same(compared):
    old = load_contract().bundle("session-event")
    new = json.loads(json.dumps(old, sort_keys=True).replace("#/$defs/", "#/$defs/Other"))
    new["$defs"] = {f"Other{name}": schema for name, schema in new["$defs"].items()}
    new["allOf"].reverse()
    result = compared(old, new)
    assert (result.bump, result.changes) == ("none", ())


def test_a_union_of_event_types_equals_a_chain_of_conditions(compared):
    def tag(schema):
        return {"required": ["type"], "properties": {"type": schema}}

    payloads = {f"t{n}": {"properties": {"data": {"minimum": n}}} for n in range(25)}
    chain = [{"if": tag({"const": name}), "then": data} for name, data in payloads.items()]
    union = [{"allOf": [each["if"], each["then"]]} for each in chain]
    union.append(tag({"not": {"enum": list(payloads)}}))
    envelope = {"type": "object", "required": ["type"]}
    assert compared(envelope | {"allOf": chain}, envelope | {"oneOf": union}).bump == "none"


def test_a_record_honours_formats(compared):
    old = {"required": ["at"], "properties": {"at": {"type": "string", "format": "date-time"}}}
    result = compared(old | {"type": "object"}, old | {"required": ["at", "by"]})
    assert result.witness["backward"] == {"at": "2026-01-01T00:00:00Z"}


def test_a_break_that_only_python_sees_is_said_to_be_one(compared):
    result = compared({"type": "string", "pattern": "^(a|b)$"}, {"enum": ["a", "b"]})
    assert result.witness == {"backward": "a\n"}
    assert "only Python" in result.notes[0]
