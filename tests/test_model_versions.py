"""Each contract version has its own models and readers."""

import importlib
import json
import pickle
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

import aw_contract
import aw_contract_models
from aw_contract import models
from aw_contract.contract import NEWEST, Contract, load_contract, released_versions
from aw_contract.contract.export import holds_under
from aw_contract.contract.fields import payloads
from aw_contract.contract.resources import SCHEMAS
from aw_contract.errors import InvalidLine
from aw_contract.models import v1_0, v1_1
from tests.builders import BASE_EVENT, ROOT, event, read, record, session, write
from tests.conformance.suite import ALL_CASES, stock_validators
from tests.conformance.test_agreement import near
from tools.model_classes import class_sources
from tools.model_sharing import shared_classes

FIRST = load_contract("1.0.0")
FIRST_SESSION = FIRST.bundle("session-event")


def models_of(version):
    return importlib.import_module("aw_contract.models.v{}_{}".format(*version.split(".")))


@pytest.mark.requirement("pin-rules")
@pytest.mark.parametrize("version", released_versions())
def test_a_versions_readers_give_the_verdicts_of_its_cases(version, tmp_path):
    module, contract = models_of(version), load_contract(version)
    readers = {"token-usage": module.read_token_usage, "session-event": module.read_session}
    for schema, reader in readers.items():
        cases = [c for c in ALL_CASES if c["schema"] == schema and holds_under(contract, c)]
        file = write(tmp_path / "lines.jsonl", [json.dumps(case["instance"]) for case in cases])
        refused = []
        found = list(reader(file, on_invalid=refused.append))
        assert [each.model_dump() for each in found] == [c["instance"] for c in cases if c["valid"]]
        assert len(refused) == len(cases) - len(found) > 0
        assert all(type(each) is getattr(module, type(each).__name__) for each in found)


@settings(max_examples=500)
@given(st.data())
def test_the_first_models_agree_with_a_stock_validator_on_the_first_contract(data):
    kind, payload = data.draw(st.sampled_from(sorted(payloads(FIRST_SESSION).items())))
    line = BASE_EVENT | {"type": kind, "data": data.draw(near(payload, FIRST_SESSION))}
    if stock_validators("session-event", FIRST)[1].is_valid(line):
        assert v1_0.SessionEvent.model_validate(line).model_dump() == line
    else:
        with pytest.raises(ValidationError):
            v1_0.SessionEvent.model_validate(line)


def test_the_first_models_have_the_names_and_fields_of_package_1_0_0():
    stored = dict(read(ROOT / "tests/released/1.0.0/models.jsonl"))
    assert set(v1_0.__all__) == {*stored, "Caller", "Missing", "read_session", "read_token_usage"}
    assert stored.keys() <= set(aw_contract_models.__all__)
    for name in stored.keys() - {"MISSING", "AnyEvent"}:
        assert sorted(getattr(v1_0, name).model_fields) == stored[name]


def test_versions_differ_where_their_contracts_do(tmp_path):
    lines = session(event("session.usage_record"), event("firewall.event", {"status": {}}))
    file = write(tmp_path / "aw_session.jsonl", lines)
    assert type(list(v1_1.read_session(file))[1]) is v1_1.SessionUsageRecordEvent
    events = v1_0.read_session(file)
    assert [type(next(events)), type(next(events))] == [v1_0.SessionFormatEvent, v1_0.OtherEvent]
    with pytest.raises(InvalidLine, match="status must be"):
        next(events)


def test_a_projects_pin_moves_no_model(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.aw-contract]\ncontract = "1.0"\n')
    program = "from aw_contract.models import *; FirewallEventPayload(status={})"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_the_top_level_names_are_the_newest_versions():
    newest = models_of(NEWEST.version)
    for name in newest.__all__:
        home = aw_contract if name.startswith("read_") else models
        assert getattr(newest, name) is getattr(home, name)
    assert models.__all__ == aw_contract_models.__all__


def test_a_subclass_keeps_its_parents_contract_whatever_its_name():
    class Usage(v1_0.FirewallEventPayload):
        pass

    assert Usage(inputTokens="any").model_extra == {"inputTokens": "any"}
    with pytest.raises(ValidationError, match="status must be"):
        Usage(status={})


def test_an_old_model_survives_pickling():
    line = v1_0.SessionEvent.model_validate(BASE_EVENT)
    assert pickle.loads(pickle.dumps(line)) == line != v1_1.SessionEvent.model_validate(BASE_EVENT)


def test_versions_share_a_class_that_means_the_same():
    classes = {name for name in v1_0.__all__ if isinstance(getattr(v1_0, name), type(BaseModel))}
    shared = {name for name in classes if getattr(v1_0, name) is getattr(v1_1, name)}
    # The first two are only spelt differently, and the others only reach what changed.
    assert {"TokenUsageRecord", "Billing", "Steering", "PromptPayload"} <= shared
    assert not shared & {"CollectionPayload", "SessionResultPayload", "PromptUserEvent"}
    assert v1_0.TokenUsageRecord(**record()) == v1_1.TokenUsageRecord(**record())


@pytest.mark.parametrize(
    ("file", "was", "now", "apart"),
    [
        ("values.schema.json", '"maximum": 599', '"maximum": 598', {"TokenUsageRecord"}),
        ("caller.schema.json", '"routing_classification"', '"routing"', {"TokenUsageRecord"}),
        (
            "token-usage.schema.json",
            'overage used.",',
            'overage used.", "minLength": 1,',
            {"Quota", "Billing", "TokenUsageRecord"},
        ),
        ("token-usage.schema.json", "The overage used.", "Overage so far.", set()),
    ],
)
def test_a_rule_that_no_field_shows_keeps_classes_apart(file, was, now, apart, sources, tmp_path):
    changed = shutil.copytree(SCHEMAS, tmp_path / "schemas") / file
    changed.write_text(changed.read_text("utf-8").replace(was, now), "utf-8")
    shared = shared_classes(NEWEST, sources, Contract(changed.parent), sources)
    assert {"Quota", "Billing", "TokenUsageRecord", "PromptPayload"} - shared == apart


@pytest.fixture(scope="module")
def sources(dev_extra):
    return class_sources(NEWEST)[0]


def test_an_object_that_was_free_can_still_be_read_as_a_dictionary():
    info = models.WorkflowInfoPayload.model_validate({"episode": {"hopId": "h", "other": 1}})
    assert info.episode.hopId == info.episode["hopId"] == "h"
    graded = models.GraderResultPayload.model_validate({"results": [{"id": "a", "score": 1}]})
    assert graded.results == [{"id": "a", "score": 1}]
