"""The policy's examples, and the forms of the report."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from aw_contract.compatibility.comparison import LEAST_BUMP
from aw_contract.contract.resources import SCHEMAS
from benchmarks.diff_cases import cases
from tests.spec_text import results_giving

EXAMPLES = Path(__file__).parents[2] / "examples" / "review"
HOSTILE = "\x1b[31m\n::error::x ##[group] | <img src=x> [a](b) @user ```\ud83d"


@pytest.mark.requirement(
    "version-none",
    "version-patch",
    "version-minor-widening",
    "version-minor-describing",
    "version-major",
)
@pytest.mark.parametrize("example", results_giving("bump"), ids=str)
def test_the_policy(example, compared):
    given = example.given
    report = compared(given["old"], given["new"], given.get("for", "writers"))
    assert report.bump == example.gives["bump"]


@pytest.mark.parametrize(
    ("old", "new", "order", "status"),
    [
        ({"maximum": 1}, {"maximum": 1}, "either", 0),
        ({"maximum": 1}, {"maximum": 2}, "consumers", 0),
        ({"maximum": 2}, {"maximum": 1}, "producers", 1),
        ({"const": 1}, {"const": 2}, "together", 1),
        ({}, {"properties": {"a": {"maximum": 1}}}, "either", 0),
    ],
)
def test_the_json_report(old, new, order, status, write, run_cli):
    result = run_cli("diff", write("a.json", old), write("b.json", new), "--format", "json")
    report = json.loads(result.stdout)
    schema = json.loads((SCHEMAS / "reports" / "diff.schema.json").read_bytes())
    Draft202012Validator(schema).validate(report)
    assert report.keys() == schema["properties"].keys()
    assert (report["upgrade_first"], result.exit_code) == (order, status)


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_a_report_shows_the_break(output_format, run_cli):
    files = EXAMPLES / "before.schema.json", EXAMPLES / "first-draft.schema.json"
    output = run_cli("diff", *files, "--format", output_format).stdout
    assert re.search(r"/purpose.*required-added.*breaking", output)
    for text in ('{"model": "a"}', "bump needed: major", "Producers upgrade first"):
        assert text in output


@pytest.mark.parametrize("output_format", ["text", "markdown", "json"])
def test_names_stay_text(output_format, write, run_cli):
    new = {"required": [HOSTILE], "dependentRequired": {HOSTILE: ["b"]}, HOSTILE: 1}
    files = write("a.json", {}), write("::warning::.json", new)
    output = run_cli("diff", *files, "--format", output_format).stdout
    assert "required-added" in output
    assert output.replace("\n", "").isprintable()
    assert not re.search(r"^\s*::|##\[", output, re.MULTILINE)
    if output_format == "markdown":
        prose = re.sub(r"\\.|(`+).*?\1", "", re.sub(r"```json\n.*\n```", "", output))
        assert not re.search(r"<img|\[a\]|@user", prose)
        rows = [line for line in output.split("###")[1].splitlines() if line.startswith("|")]
        assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {4}


def test_the_manual_lists_every_rule_with_its_least_bump():
    page = (EXAMPLES.parents[1] / "docs" / "reviewing.md").read_text(encoding="utf-8")
    rows = [row.split("|") for row in page.split("## Change rules")[1].splitlines() if "| `" in row]
    listed = {rule: row[3].strip() for row in rows for rule in re.findall("`(.*?)`", row[1])}
    others = {"schema-added", "schema-removed", "constraint-changed"}
    rules = {case.rule for case in cases() if case.rule} | others
    assert listed == {rule: LEAST_BUMP.get(rule, "") for rule in rules}
