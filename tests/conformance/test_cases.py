"""Each case against the schemas, the models, the code and the spec's text."""

import itertools
import json
import string

import pytest

from aw_contract import validate
from aw_contract.caller import header_value, is_legal_name, parse_header
from aw_contract.contract import NEWEST, load_contract, released_versions
from aw_contract.contract.export import holds_under
from tests.builders import BASE_EVENT, BASE_RECORD, ROOT, read, subagent, write
from tests.conformance import spec_judge
from tests.conformance.suite import (
    ALL_CASES,
    HEADER_CASES,
    MODELS,
    SCHEMA_CASES,
    describe,
    stock_validators,
    verdicts,
)


@pytest.mark.parametrize("case", SCHEMA_CASES, ids=describe)
def test_every_judge_gives_the_verdict(case):
    found = verdicts(case["schema"], case["instance"])
    found["spec"] = spec_judge.accepts(case["schema"], case["instance"])
    assert found == dict.fromkeys(found, case["valid"])


@pytest.mark.parametrize("case", [c for c in SCHEMA_CASES if not c["valid"]], ids=describe)
def test_validate_cites_the_requirement_of_a_rejected_case(case, tmp_path):
    report = validate(write(tmp_path / "case.jsonl", [case["instance"]]), kind=case["schema"])
    assert case["requirement"] in {finding.rule for finding in report.findings}


@pytest.mark.parametrize("case", [c for c in SCHEMA_CASES if c["valid"]], ids=describe)
def test_an_accepted_case_round_trips(case):
    model = MODELS[case["schema"]].model_validate(case["instance"])
    assert json.loads(model.model_dump_json()) == model.model_dump() == case["instance"]


@pytest.mark.parametrize("version", released_versions())
def test_each_release_gives_the_verdicts_of_its_own_cases(version, tmp_path):
    contract = load_contract(version)
    for case in ALL_CASES:
        if case["schema"] != "header" and holds_under(contract, case):
            stock = stock_validators(case["schema"], contract)
            assert {each.is_valid(case["instance"]) for each in stock} == {case["valid"]}, case
            if not case["valid"]:
                file = write(tmp_path / "case.jsonl", [case["instance"]])
                report = validate(file, kind=case["schema"], contract=version)
                assert case["requirement"] in {finding.rule for finding in report.findings}


@pytest.mark.parametrize("name", NEWEST.names)
def test_each_schema_has_an_example_that_it_accepts(name):
    examples = NEWEST.bundle(name)["examples"]
    assert {each.is_valid(e) for each in stock_validators(name) for e in examples} == {True}


def test_retired_fields_are_deprecated():
    fields = NEWEST.bundle("token-usage")["properties"]
    assert {name for name, field in fields.items() if field.get("deprecated")} == {
        *("effective_tokens_this_response", "effective_tokens_total", "model_multiplier")
    }


@pytest.mark.parametrize("case", [c for c in ALL_CASES if "until" in c], ids=describe)
def test_a_case_that_ends_is_reversed_by_that_release(case):
    stock = stock_validators(case["schema"], load_contract(case["until"]))
    assert {each.is_valid(case["instance"]) for each in stock} == {not case["valid"]}


@pytest.mark.parametrize("case", HEADER_CASES, ids=describe)
def test_header_grammar(case):
    caller = parse_header(case["instance"])
    assert (caller is not None) == spec_judge.accepts_header(case["instance"]) == case["valid"]
    if caller:
        assert caller.record_fields() == case["fields"]
        assert str(caller) == case["instance"]
        assert all(verdicts("token-usage", BASE_RECORD | case["fields"]).values())
    elif str(case["instance"]).startswith("subagent/"):
        assert header_value(case["instance"].removeprefix("subagent/")) is None


def test_spec_and_schema_agree_on_every_character_and_length_of_a_name():
    names = [f"a{each}" for each in [*map(chr, range(256)), "\u0661", "\u2028"]]
    for name in [*names, *("n" * length for length in range(140))]:
        found = verdicts("token-usage", BASE_RECORD | subagent(name))
        found["name"] = spec_judge.accepts_name(name)
        found["header"] = spec_judge.accepts_header(f"subagent/{name}")
        assert found == dict.fromkeys(found, is_legal_name(name)), ascii(name)
    assert all(is_legal_name(each) for each in string.ascii_letters + string.digits)


@pytest.mark.parametrize("schema", MODELS)
def test_spec_and_schema_agree_on_every_mix_of_caller_fields(schema):
    purposes = [..., None, "", 7, "agent", "Agent", "subagent", "routing_classification", "new"]
    for values in itertools.product(purposes, [..., "a", None], [..., "awf", "caller_header", "x"]):
        pairs = zip(spec_judge.SPELLINGS[schema], values, strict=True)
        fields = {key: value for key, value in pairs if value is not ...}
        as_event = BASE_EVENT | {"type": "firewall.token_usage", "data": fields}
        found = verdicts(schema, BASE_RECORD | fields if schema == "token-usage" else as_event)
        assert set(found.values()) == {spec_judge.accepts_caller(schema, fields)}, fields


def test_the_cases_replay_every_fixture_record():
    records = [each for file in (ROOT / "tests/fixtures").glob("*/*.jsonl") for each in read(file)]
    accepted = [case["instance"] for case in SCHEMA_CASES if case["valid"]]
    assert len(records) == 24
    assert [each for each in records if each not in accepted] == []


def test_cases_are_well_formed():
    required = {"description", "schema", "instance", "valid", "requirement"}
    for case in ALL_CASES:
        assert required <= case.keys() <= required | {"fields", "origin", "since", "until"}
    assert len(set(map(describe, ALL_CASES))) == len(ALL_CASES)
