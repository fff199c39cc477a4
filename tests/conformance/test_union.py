"""The union form of the session's schema gives the verdicts of the published form."""

import json
from functools import cache

import jsonschema
import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import models
from aw_contract.contract import NEWEST, load_contract, released_versions
from aw_contract.contract.fields import payloads
from aw_contract.contract.union import as_union
from tests.builders import BASE_EVENT
from tests.conformance.suite import ALL_CASES
from tests.conformance.test_agreement import AWKWARD, near
from tests.test_session_rules import RULES, stricter

__all__ = ["stricter"]

OTHER_TYPES = ["a.a", "a.b", "a.c", "a.d", "a.e", "no_dot", ".", "prompt.user\n", "Prompt.user"]


@cache
def forms(contract):
    session = contract.bundle("session-event")
    return session, [jsonschema_rs.validator_for(each) for each in (session, as_union(session))]


def verdicts(contract, line):
    return [each.is_valid(line) for each in forms(contract)[1]]


@st.composite
def lines(draw, session):
    """Events of known and other types, whose payload and envelope fit, or almost."""
    known = payloads(session)
    kind = draw(st.sampled_from(sorted(known)) | st.sampled_from([*OTHER_TYPES, "prompt.user"]))
    payload = known.get(kind) or draw(st.sampled_from(list(known.values())))
    line = BASE_EVENT | {"type": kind, "data": draw(near(payload, session))}
    for key in draw(st.lists(st.sampled_from([*session["properties"], "x"]), max_size=2)):
        line[key] = draw(st.sampled_from([..., *AWKWARD]))
    return {key: value for key, value in line.items() if value is not ...}


@pytest.mark.requirement("union-form")
@pytest.mark.parametrize("version", [*released_versions(), "with more rules"])
def test_both_forms_give_one_verdict(version, stricter):
    contract = load_contract(version) if version in released_versions() else stricter
    seen = set()

    @settings(max_examples=400)
    @given(lines(forms(contract)[0]))
    def agree(line):
        chain, union = verdicts(contract, line)
        assert chain == union
        seen.add((chain, line.get("type") in OTHER_TYPES))

    agree()
    assert len(seen) == 4
    of_each_type = [BASE_EVENT | {"type": kind} for kind in payloads(forms(contract)[0])]
    for line in [*AWKWARD, *of_each_type, *(case["instance"] for case in ALL_CASES)]:
        assert len(set(verdicts(contract, line))) == 1, line


@pytest.mark.parametrize("name", RULES)
def test_the_union_keeps_a_rule_that_does_more_than_choose_a_payload(name, stricter):
    _, keeps, breaks = RULES[name]
    assert verdicts(stricter, BASE_EVENT | keeps) == [True, True]
    assert verdicts(stricter, BASE_EVENT | breaks) == [False, False]


def test_each_type_has_a_member_named_as_its_model():
    session = NEWEST.bundle("session-event")
    union = as_union(session)
    jsonschema.Draft202012Validator.check_schema(union)
    names = [each["$ref"].rpartition("/")[2] for each in union["oneOf"]]
    assert len(names) == len(payloads(session)) + 1
    classes = {each.__name__ for each in models.AnyEvent.__args__}
    assert set(names) ^ classes == {"OtelSpanRecordEvent"}
    assert not set(names) & session["$defs"].keys()


@pytest.mark.parametrize("version", released_versions())
def test_the_command_prints_and_writes_the_union_of_a_pin(version, run_cli, tmp_path):
    options = ("--union", "--contract", version)
    printed = run_cli("schema", "session-event", *options).stdout
    assert json.loads(printed) == as_union(load_contract(version).bundle("session-event"))
    assert json.loads(printed)["$id"] == f"urn:aw-contract:{version}:session-event:union"
    run_cli("schema", "session-event", *options, "--output", tmp_path / "one")
    run_cli("schema", *options, "--output", tmp_path / "all")
    for folder in ("one", "all"):
        assert (tmp_path / folder / "session-event.schema.json").read_text() == printed
    record = json.loads((tmp_path / "all" / "token-usage.schema.json").read_bytes())
    assert record == load_contract(version).bundle("token-usage")


@pytest.mark.parametrize("arguments", [(), ("token-usage",), ("token-usage", "--output", "out")])
def test_no_other_schema_has_a_union(arguments, run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run_cli("schema", *arguments, "--union")
    assert (result.exit_code, "only session-event has a union" in result.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []
