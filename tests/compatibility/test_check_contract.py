"""The check that a schema edit brings its bump and its changelog entry."""

import pytest
from click.testing import CliRunner

from tests.spec_text import examples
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


@pytest.mark.parametrize("example", examples("release"), ids=str)
def test_release_example(example, check):
    case = example.value
    result = check(case["new"], case["version"], case["changelog"], old=case["old"])
    assert result.exit_code == (0 if example.valid else 1)


def test_releasing_does_not_hide_too_small_a_bump(check):
    result = check(NARROWER, "1.1.0", "contract 1.1.0", is_released=True)
    assert result.exit_code == 1
    assert "since 1.0.0 need a major bump" in result.stderr
