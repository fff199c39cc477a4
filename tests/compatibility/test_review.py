"""The report is short enough to read, and hides no break."""

import json
import re
import shutil
from pathlib import Path

import pytest

from aw_contract import diff
from aw_contract.cli.render.diff_markdown import markdown_lines
from aw_contract.cli.render.diff_text import text_lines
from aw_contract.contract.resources import SCHEMAS
from tests.spec_text import results_giving

STRING = {"type": "string"}
FORMATS = pytest.mark.parametrize("output_format", ["text", "markdown"])


def fields(prefix, number, schema=STRING):
    return {f"{prefix}{each}": schema for each in range(number)}


def rendered(report, show_all=False):
    return ["\n".join(lines(report, show_all)) for lines in (text_lines, markdown_lines)]


def test_the_upgrade_to_1_1_fits_in_100_lines():
    report = diff("1.0.0", "1.1.0", time_limit=600)
    assert max(len(each.splitlines()) for each in rendered(report)) <= 100
    everything, _ = rendered(report, show_all=True)
    assert all(c.message in everything for schema in report.schemas for c in schema.changes)


@pytest.mark.parametrize("layout", [".", "released/1.1.0"], ids=["written", "bundled"])
def test_an_edit_to_a_shared_definition_is_one_line(layout, write):
    shutil.copytree(SCHEMAS / layout, "new")
    for file in Path("new").glob("*.schema.json"):
        schema = json.loads(file.read_bytes())
        if "maximum" in schema.get("$defs", {}).get("Count", {}):
            schema["$defs"]["Count"]["maximum"] = 1_000_000
            write(file, schema)
    report = diff(SCHEMAS / layout, "new", time_limit=600)
    places = sum(len(schema.changes) for schema in report.schemas)
    for output in rendered(report):
        [line] = [line for line in output.splitlines() if "bound-tightened" in line]
        assert "#/$defs/Count/maximum" in line
        assert f"in {places} places" in line
        assert len(output.splitlines()) <= 30 < places


def test_definitions_that_only_share_a_name_stay_apart(write, run_cli):
    for side, kinds in (("old", ("string", "string")), ("new", ("null", "array"))):
        for name, kind in zip("ab", kinds, strict=True):
            write(f"{side}/{name}.json", {"$ref": "#/$defs/Id", "$defs": {"Id": {"type": kind}}})
    assert re.findall(r"string, is (\w+)", run_cli("diff", "old", "new").stdout) == [
        "null",
        "array",
    ]


@FORMATS
def test_harmless_edits_are_folded_and_breaks_come_first(output_format, review):
    old = {"properties": fields("kept", 30)}
    new = {"properties": fields("fresh", 40) | fields("kept", 30, STRING | {"minLength": 1})}
    output = review(old, new, "--format", output_format).stdout
    rules = re.findall("length-tightened|field-added", output)
    assert rules == ["length-tightened"] * 30 + ["field-added"]
    assert "40 edits in 40 places" in output
    assert "70 changes; --all lists each" in output
    assert review(old, new, "--format", output_format, "--all").stdout.count("field-added") == 40


def test_every_field_that_a_closed_object_loses_is_breaking(review):
    closed = {"additionalProperties": False}
    output = review(closed | {"properties": fields("a", 40)}, closed).stdout
    assert output.count("field-removed (breaking)") == 40


def test_a_deprecation_is_not_folded_into_rewordings(review):
    old = fields("a", 9) | {"b": STRING}
    new = fields("a", 9, STRING | {"title": "A"}) | {"b": STRING | {"deprecated": True}}
    output = review({"properties": old}, {"properties": new}).stdout
    assert "title changed; 9 edits" in output
    assert "/b  annotation-changed: is now deprecated" in output


def test_a_break_beyond_the_first_changes_still_has_a_record(review):
    output = review({}, {"properties": fields("a", 30), "required": ["b"]}).stdout
    assert "OLD accepts, NEW rejects: {}" in output


@pytest.mark.parametrize(
    ("name", "number"), [("a" * 100, 400), ("\U000e0001|*" * 400, 40)], ids=["many", "long"]
)
def test_markdown_fits_in_a_comment_and_says_what_is_left_out(name, number):
    old, new = ({"properties": fields(name, number, {"maximum": most})} for most in (2, 1))
    _, output = rendered(diff(old, new, time_limit=600))
    assert len(output.encode()) < 65_536
    [left_out] = re.findall(r"does not fit in a comment: ([\d,]+) breaking changes", output)
    assert output.count("**breaking**") + int(left_out.replace(",", "")) == number


def test_a_long_markdown_report_fits_in_a_comment(review):
    output = review({}, {"properties": fields("field_", 2_000, {})}, "--format=markdown", "--all")
    assert len(output.stdout) < 65_536
    assert "does not fit" in output.stdout


@FORMATS
@pytest.mark.parametrize("audience", ["writers", "readers"])
def test_the_headline_gives_both_bumps(audience, output_format, review):
    pair = {"properties": {"a": STRING}}, {"properties": {"b": STRING}}
    output = review(*pair, "--format", output_format, "--for", audience).stdout
    assert output.splitlines()[0].endswith("minor for writers, major for readers")


@FORMATS
def test_a_harmless_new_field_is_not_called_incompatible(output_format, review):
    pair = {"type": "object"}, {"type": "object", "properties": {"a": STRING}}
    output = review(*pair, "--format", output_format).stdout
    assert "incompatible" not in output
    assert "compatible except for new names" in output
    assert "incompatible" in review(*pair, "--format", output_format, "--all").stdout


@pytest.mark.requirement("version-allow")
@pytest.mark.parametrize("audience", ["writers", "readers"])
@pytest.mark.parametrize("example", results_giving("allowed"), ids=str)
def test_allow_accepts_only_what_is_proved(example, audience, review):
    arguments = example.given["old"], example.given["new"], "--for", audience
    assert review(*arguments).exit_code == 1
    result = review(*arguments, "--allow", "major")
    assert result.exit_code == (0 if example.gives["allowed"] else 1)
    assert "(breaking)" in result.stdout
    assert ("(undecided)" in result.stdout) != example.gives["allowed"]
    assert ("accepts this break" in result.stderr) == example.gives["allowed"]


def test_allow_accepts_a_break_that_is_proved_without_a_record(review):
    assert review(STRING, STRING | {"maxLength": 2**31}, "--allow=major").exit_code == 0


def test_allow_does_not_accept_running_out_of_time(review):
    assert review({"const": 1}, {"const": 2}, "--allow=major", "--time-limit=1e-6").exit_code == 1


def test_a_new_schema_asks_nobody_to_upgrade_first():
    report = diff("1.1.0", "1.2.0", time_limit=600)
    assert "schema-added" in {change.rule for each in report.schemas for change in each.changes}
    assert (report.bump, report.upgrade_first) == ("minor", "either")
