"""Runs the spec's examples, and holds every requirement to a case or a test."""

import ast
import json

import pytest

from aw_contract import ContractError, audit, project, validate
from aw_contract.caller import parse_header
from aw_contract.rules import RULES, requirement_text
from tests.builders import (
    BASE_EVENT,
    BASE_RECORD,
    ROOT,
    credits_of,
    event,
    rules_in,
    write,
    write_run,
)
from tests.conformance.suite import CASES, verdicts
from tests.spec_text import examples, requirements
from tools.generate import generated_pages

KINDS_RUN_HERE = {
    *("header", "token-usage", "session-event", "record-fields", "event-fields"),
    *("file", "run", "projection", "attribution", "command"),
}


def each_example(*kinds):
    return pytest.mark.parametrize("example", [e for k in kinds for e in examples(k)], ids=str)


@each_example("header")
def test_header_example(example):
    assert (parse_header(example.value) is not None) == example.valid


@each_example("token-usage", "session-event", "record-fields", "event-fields")
def test_line_example(example):
    schema, base = {
        "record-fields": ("token-usage", BASE_RECORD),
        "event-fields": ("session-event", BASE_EVENT),
    }.get(example.kind, (example.kind, {}))
    assert set(verdicts(schema, base | example.value).values()) == {example.valid}


@each_example("file")
def test_file_example(example, tmp_path):
    file = tmp_path / "token-usage.jsonl"
    file.write_text(example.text, encoding="utf-8")
    try:
        rules = rules_in(validate(file))
    except ContractError:
        rules = ["file-readable"]
    assert (example.requirement not in rules) == example.valid


def filled_out(folder, lines):
    records, events = [], []
    base = project(BASE_RECORD)
    for line in lines:
        if "type" not in line:
            records.append(BASE_RECORD | line)
        elif line["type"] == base["type"]:
            events.append(
                event(base["type"], base["data"] | line["data"], timestamp=base["timestamp"])
            )
        else:
            events.append(event(line.pop("type"), **line))
    return write_run(folder, records or None, events or None)


@each_example("run")
def test_run_example(example, tmp_path):
    report = validate(filled_out(tmp_path, map(json.loads, example.text.splitlines())))
    assert set(rules_in(report)) == (set() if example.valid else {example.requirement})


@each_example("projection")
def test_projection_example(example):
    assert (project(example.value["record"])["data"] == example.value["data"]) == example.valid


@each_example("attribution")
def test_attribution_example(example, tmp_path):
    *lines, expected = map(json.loads, example.text.splitlines())
    report = audit(filled_out(tmp_path, lines))
    gap = {"unreconciled": report.unreconciled_aic} if report.unreconciled_aic else {}
    assert (credits_of(report) | gap == expected["credits"]) == example.valid


@each_example("command")
def test_command_example(example, run_cli, tmp_path, monkeypatch):
    case = example.value
    for name, lines in case.get("files", {}).items():
        write(tmp_path / name, [BASE_RECORD | line for line in lines])
    monkeypatch.chdir(tmp_path)
    result = run_cli(*case["command"].split())
    checks = {
        "status": lambda status: result.exit_code == status,
        "prints": lambda text: text in result.output,
        "omits": lambda text: text not in result.output,
    }
    holds = [checks[key](case[key]) for key in case.keys() - {"files", "command"}]
    assert all(holds) == example.valid, result.output


def test_every_requirement_has_a_valid_and_an_invalid_example():
    verdicts_of = {each.id: {e.valid for e in each.examples} for each in requirements()}
    assert [id for id, found in verdicts_of.items() if found != {True, False}] == []


def cited_by_tests():
    calls = [
        node
        for file in (ROOT / "tests").rglob("test_*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.requirement"
    ]
    return {ast.literal_eval(argument) for call in calls for argument in call.args}


def test_requirements_and_their_cases_or_tests_cite_each_other():
    ids = [each.id for each in requirements()]
    assert len(ids) == len(set(ids))
    assert {case["requirement"] for case in CASES} | cited_by_tests() == set(ids)


def test_every_example_is_of_a_kind_that_some_test_runs():
    tests = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    kinds = {example.kind for each in requirements() for example in each.examples}
    assert [kind for kind in kinds - KINDS_RUN_HERE if f'examples("{kind}")' not in tests] == []


def test_every_rule_leads_to_its_requirement():
    texts = {each.id: each.text.strip() for each in requirements()}
    assert {rule: requirement_text(rule) for rule in RULES} == {rule: texts[rule] for rule in RULES}


def test_generated_tables_match_the_schemas():
    pages = generated_pages(ROOT)
    stale = [page.name for page, text in pages.items() if page.read_text("utf-8") != text]
    assert stale == [], "run `python -m tools.generate`"
