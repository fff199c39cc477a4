"""The check that a schema edit brings its bump and its changelog entry."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from aw_contract.compatibility.errors import OutOfTime
from tests.spec_text import results_giving
from tools import release
from tools.check_contract import main

pytestmark = pytest.mark.requirement("version-gate")

RELEASED = {"maximum": 5}
REWORDED, WIDER, NARROWER = RELEASED | {"title": "Five"}, {"maximum": 6}, {"maximum": 4}


@pytest.fixture
def check(write):
    def contract(folder, version, schema):
        write(f"{folder}/contract.json", {"version": version, "schemas": {"n": "n.json"}})
        write(f"{folder}/n.json", schema)

    def run(schema, version, changelog, is_released=False, old=RELEASED):
        contract("schemas/released/1.0.0", "1.0.0", old)
        contract("schemas", version, schema)
        if is_released:
            contract(f"schemas/released/{version}", version, schema)
        write("CHANGELOG.md", changelog.encode())
        return CliRunner().invoke(main, ["--root", "."], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("schema", "version"),
    [
        (RELEASED, "1.0.0"),
        (REWORDED, "1.0.1"),
        (WIDER, "1.1.0"),
        (WIDER, "2.0.0"),
        (NARROWER, "2.0.0"),
    ],
)
def test_enough_of_a_bump_passes(schema, version, check):
    assert check(schema, version, f"## Contract {version}.").exit_code == 0


@pytest.mark.parametrize(
    ("schema", "version", "problem"),
    [
        (REWORDED, "1.0.0", "need a patch bump"),
        (WIDER, "1.0.1", "need a minor bump"),
        (NARROWER, "1.1.0", "need a major bump"),
        (RELEASED, "0.9.0", "no later version"),
        (RELEASED, "next", "no later version"),
        ({"maximum": "five"}, "2.0.0", "not a JSON Schema"),
    ],
)
def test_too_small_a_bump_fails(schema, version, problem, check):
    result = check(schema, version, f"contract {version}")
    assert result.exit_code == 1
    assert problem in result.stderr


@pytest.mark.parametrize("changelog", ["", "contract 1.0.0", "contract 1.1.01", "package 1.1.0"])
def test_a_missing_changelog_entry_fails(changelog, check):
    result = check(WIDER, "1.1.0", changelog)
    assert result.exit_code == 1
    assert "no entry that mentions contract 1.1.0" in result.stderr


@pytest.mark.parametrize("example", results_giving("refusal"), ids=str)
def test_release_example(example, check):
    case, refusal = example.given, example.gives["refusal"]
    result = check(case["new"], case["version"], case["changelog"], old=case["old"])
    assert result.exit_code == (1 if refusal else 0)
    assert refusal in result.stderr if refusal else not result.stderr


def test_releasing_does_not_hide_too_small_a_bump(check):
    result = check(NARROWER, "1.1.0", "contract 1.1.0", is_released=True)
    assert result.exit_code == 1
    assert "since 1.0.0 need a major bump" in result.stderr


def events(*names):
    rules = [
        {
            "if": {"required": ["type"], "properties": {"type": {"const": name}}},
            "then": {"properties": {"data": {"type": "object"}}},
        }
        for name in names
    ]
    return {"required": ["type"], "allOf": rules}


UNIT = {"properties": {"unit": {"enum": ["aic"]}}}


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        (UNIT, {"properties": {"currency": {}}}, "/unit is no longer described"),
        (UNIT | {"required": ["unit"]}, {"required": ["unit"]}, "/unit is no longer described"),
        (UNIT | {"required": ["unit"]}, UNIT, "/unit is no longer required"),
        (UNIT | {"dependentRequired": {"n": ["unit"]}}, UNIT, "/unit is no longer required"),
        (UNIT | {"anyOf": [{"required": ["unit", n]} for n in "ab"]}, UNIT, "/unit is no longer"),
        (events("a", "b"), events("a"), '/type "b" is no longer described'),
    ],
)
def test_a_minor_release_may_take_nothing_from_readers(old, new, loss, check):
    result = check(new, "1.1.0", "contract 1.1.0", old=old)
    assert result.exit_code == 1
    assert loss in result.stderr
    assert check(new, "2.0.0", "contract 2.0.0", old=old).exit_code == 0


@pytest.mark.parametrize("unit", [{"enum": ["aic", "usd"]}, {"type": ["string", "null"]}, {}])
def test_a_minor_release_may_widen_a_list_or_a_type(unit, check):
    assert check({"properties": {"unit": unit}}, "1.1.0", "contract 1.1.0", old=UNIT).exit_code == 0


def test_a_list_of_changes_that_is_cut_short_is_no_pass(check, monkeypatch):
    def give_up(*_):
        raise OutOfTime

    monkeypatch.setattr("aw_contract.compatibility.comparison.distinct", give_up)
    assert "could not all be listed" in check(WIDER, "1.1.0", "contract 1.1.0").stderr


@pytest.mark.parametrize("flags", [[], ["--refreeze"]])
@pytest.mark.parametrize(
    ("schema", "changelog", "problem"),
    [
        ({}, "contract 1.1.0", "no longer described"),
        (UNIT | {"required": ["unit"]}, "contract 1.1.0", "need a major bump"),
        (UNIT, "", "no entry"),
    ],
)
def test_nothing_is_frozen_unless_the_gate_passes(
    schema, changelog, problem, flags, check, monkeypatch
):
    def frozen():
        return {path: path.read_bytes() for path in Path("schemas/released").rglob("*.json")}

    monkeypatch.setattr(release, "LAST_SHIPPED", "1.0.0")
    check(schema, "1.1.0", changelog, is_released=bool(flags), old=UNIT)
    before = frozen()
    result = CliRunner().invoke(release.main, ["--schemas", "schemas", *flags])
    assert problem in result.stderr
    assert (result.exit_code, frozen()) == (1, before)
