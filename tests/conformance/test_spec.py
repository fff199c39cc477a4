"""Runs the spec's examples, and holds every requirement to a case or a test."""

import ast
import json
from collections import defaultdict

import pytest

from aw_contract import ContractError, audit, project, validate
from aw_contract.caller import parse_header
from aw_contract.contract.rules import RULES, VALIDATION_RULES, requirement_text
from tests.builders import (
    BASE_RECORD,
    RAW,
    ROOT,
    at,
    audit_with_ledger,
    credits_of,
    event,
    read,
    rules_in,
    write,
    write_run,
)
from tests.conformance.suite import CASES, verdicts
from tests.spec_text import examples, requirements, results_giving
from tools.generate import generated_pages


def each_of(some_examples):
    return pytest.mark.parametrize("example", some_examples, ids=str)


def rules_broken(example):
    return set() if example.valid else {example.requirement}


def assert_judges_agree(file):
    schema = "session-event" if file.name == "aw_session.jsonl" else "token-usage"
    for line in read(file):
        assert len(set(verdicts(schema, line).values())) == 1, line


@each_of(examples("header"))
def test_header_example(example):
    assert (parse_header(example.value) is not None) == example.valid


@each_of(examples("file"))
def test_file_example(example, tmp_path):
    file = tmp_path / "token-usage.jsonl"
    file.write_text(example.text, encoding="utf-8")
    try:
        rules = rules_in(validate(file))
    except ContractError:
        rules = ["file-readable"]
    assert set(rules) == rules_broken(example)


def chain_from(first):
    for number in range(60):
        read = first["cache_read_tokens"] + 100 * number
        own = {"request_id": f"{first['request_id']}{number}", "timestamp": at(number)}
        yield first | own | {"cache_read_tokens": read, "cache_write_tokens": 100}


def filled_out(folder, lines):
    """Writes a run from the spec's short form."""
    logs, events = defaultdict(list), []
    usage = project(BASE_RECORD)
    for line in lines:
        if "file" in line:
            write(folder / line["file"], line["lines"])
        elif "chain" in line:
            logs[RAW] += chain_from(BASE_RECORD | line["chain"])
        elif "type" not in line:
            logs[line.pop("in", RAW)].append(BASE_RECORD | line)
        elif line["type"] == usage["type"]:
            data = usage["data"] | line["data"]
            events.append(event(usage["type"], data, timestamp=usage["timestamp"]))
        else:
            events.append(event(line.pop("type"), **line))
    for path, records in logs.items():
        write(folder / path, records)
    return write_run(folder, events=events or None)


@each_of(examples("run"))
def test_run_example(example, tmp_path):
    report = validate(filled_out(tmp_path, example.lines))
    assert set(rules_in(report)) == rules_broken(example)
    for file in tmp_path.rglob("*.jsonl"):
        assert_judges_agree(file)


@each_of(results_giving("findings"))
def test_findings_example(example, tmp_path):
    report = validate(filled_out(tmp_path, example.given["run"]))
    assert rules_in(report) == example.gives["findings"]


@each_of(results_giving("data"))
def test_projection_example(example):
    assert project(example.given["record"])["data"] == example.gives["data"]


@each_of(results_giving("callers"))
def test_callers_example(example, tmp_path):
    _, ledger = audit_with_ledger(filled_out(tmp_path, example.given["run"]))
    callers = {row.request_id: row.caller for row in ledger}
    assert callers.items() >= example.gives["callers"].items()


@each_of(results_giving("credits"))
def test_credits_example(example, tmp_path):
    report = audit(filled_out(tmp_path, example.given["run"]))
    gap = {"unreconciled": report.unreconciled_aic} if report.unreconciled_aic else {}
    assert credits_of(report) | gap == example.gives["credits"]


COMMANDS = [example for example in examples("result") if "command" in example.given]


@each_of(COMMANDS)
def test_command_example(example, run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(filled_out(tmp_path, example.given.get("run", [])))
    result = run_cli(*example.given["command"].split())
    checks = {
        "status": lambda status: result.exit_code == status,
        "prints": lambda text: text in result.output,
        "omits": lambda text: text not in result.output,
    }
    assert [key for key, value in example.gives.items() if not checks[key](value)] == []


def test_every_requirement_has_a_valid_example_and_every_validation_rule_an_invalid_one():
    verdicts_of = {each.id: {e.valid for e in each.examples} for each in requirements()}
    assert [id for id, found in verdicts_of.items() if True not in found] == []
    assert [rule.id for rule in VALIDATION_RULES if False not in verdicts_of[rule.id]] == []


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


def test_every_example_is_run_by_some_test():
    tests = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    results = [each for each in examples("result") if each not in COMMANDS]
    selections = {f"results_giving({json.dumps(list(each.gives))[1:-1]})" for each in results}
    selections |= {f'examples("{e.notation}")' for each in requirements() for e in each.examples}
    assert [selection for selection in selections if selection not in tests] == []
    assert all(each.valid for each in examples("result"))


def test_every_rule_leads_to_its_requirement():
    texts = {each.id: each.text.strip() for each in requirements()}
    assert {rule: requirement_text(rule) for rule in RULES} == {rule: texts[rule] for rule in RULES}


def test_generated_tables_match_the_schemas():
    pages = generated_pages(ROOT)
    stale = [page.name for page, text in pages.items() if page.read_text("utf-8") != text]
    assert stale == [], "run `python -m tools.generate`"
