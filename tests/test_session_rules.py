"""The session's schema may hold rules that do more than choose a payload."""

import json
import shutil

import jsonschema
import pytest

from aw_contract import contract, validate
from aw_contract.contract import Contract, versions
from aw_contract.contract.resources import SCHEMAS
from aw_contract.contract.session_format import header
from aw_contract.models import verdicts
from tests.builders import BASE_EVENT, ROOT, write
from tests.conformance.suite import model_accepts
from tools.doc_tables import with_tables
from tools.model_source import model_files

PROMPT = {"$ref": "session/message.schema.json#/$defs/PromptPayload"}
TASK = {"$ref": "session/tool.schema.json#/$defs/TaskUsage"}


def when(kind):
    return {"required": ["type"], "properties": {"type": {"const": kind}}}


def data(schema):
    return {"properties": {"data": schema}}


# Each rule, with fields that keep it and fields that break it.
RULES = {
    "dependentRequired": (
        {"dependentRequired": {"parentId": ["id"]}},
        {"parentId": "a", "id": "b"},
        {"parentId": "a"},
    ),
    "an if on an enum": (
        {"if": {"properties": {"type": {"enum": ["a.a", "a.b"]}}}, "then": data(TASK)},
        {"type": "a.b", "data": {"toolUses": 1}},
        {"type": "a.b", "data": {"toolUses": "x"}},
    ),
    "an if on more than the type": (
        {"if": when("a.c") | {"required": ["type", "id"]}, "then": data(TASK)},
        {"type": "a.c", "data": {"toolUses": "x"}},
        {"type": "a.c", "data": {"toolUses": "x"}, "id": "b"},
    ),
    "a then that says more": (
        {"if": when("prompt.user"), "then": data(PROMPT) | {"required": ["id"]}},
        {"type": "prompt.user", "id": "b"},
        {"type": "prompt.user"},
    ),
    "a second payload for a type": (
        {"if": when("prompt.system"), "then": data(TASK)},
        {"type": "prompt.system", "data": {"toolUses": 1}},
        {"type": "prompt.system", "data": {"toolUses": "x"}},
    ),
    "a payload written in place": (
        {"if": when("a.d"), "then": data({"required": ["x"]})},
        {"type": "a.d", "data": {"x": 1}},
        {"type": "a.d"},
    ),
    "an else": (
        {"if": when("prompt.user"), "then": data(PROMPT), "else": {"properties": {"x": False}}},
        {"type": "prompt.user", "id": "b", "x": 1},
        {"x": 1},
    ),
    "a group of fields": (TASK, {"toolUses": 1}, {"toolUses": "x"}),
    "a type that is never allowed": ({"if": when("a.e"), "then": False}, {}, {"type": "a.e"}),
}


@pytest.fixture(scope="module")
def stricter(tmp_path_factory):
    folder = shutil.copytree(SCHEMAS, tmp_path_factory.mktemp("released") / "9.0.0")
    file = folder / "session-event.schema.json"
    schema = json.loads(file.read_bytes())
    schema["allOf"] += [True, *(rule for rule, _, _ in RULES.values())]
    file.write_text(json.dumps(schema))
    return Contract(folder)


@pytest.fixture
def in_force(stricter, monkeypatch):
    monkeypatch.setattr(verdicts, "NEWEST", stricter)
    for module in (contract, versions):
        monkeypatch.setattr(module, "RELEASES", stricter.folder.parent)
    caches = (versions.released_versions, verdicts.contract_of, verdicts._fixed_checker)
    for cached in caches:
        cached.cache_clear()
    yield stricter
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize("valid", [True, False])
@pytest.mark.parametrize("name", RULES)
def test_every_judge_enforces_the_rule(name, valid, in_force, tmp_path):
    _, keeps, breaks = RULES[name]
    line = BASE_EVENT | (keeps if valid else breaks)
    stock = jsonschema.Draft202012Validator(in_force.bundle("session-event"))
    report = validate(write(tmp_path / "aw_session.jsonl", [header(), line]), contract="9")
    assert [stock.is_valid(line), report.valid, model_accepts("session-event", line)] == [valid] * 3


def test_the_generators_take_the_rules(stricter, dev_extra):
    page = (ROOT / "spec/payloads.md").read_text("utf-8")
    assert with_tables(page, stricter) == page
    models = model_files(stricter)["generated/aw_contract_models/models.py"]
    assert "class PromptUserEvent(SessionEvent):" in models
