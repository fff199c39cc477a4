"""`aw-contract engines`, and the truth of what it prints."""

import importlib.metadata
import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from aw_contract.cli import main
from aw_contract.contract import load_contract
from aw_contract.contract.resources import SCHEMAS
from tests.engines.sandbox import ENGINES
from tests.spec_text import requirement

PROGRAMS = ["pi", "copilot-cli", "claude", "codex"]


def engines_command(*args):
    result = CliRunner().invoke(main, ["engines", *args])
    assert result.exit_code == 0, result.output
    return result.stdout


def report(*args):
    return json.loads(engines_command(*args, "--format", "json"))


def test_the_json_report_follows_its_schema():
    schema = json.loads((SCHEMAS / "reports" / "engines.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    whole = report()

    Draft202012Validator(schema).validate(whole)

    assert whole["contract"] == load_contract().version
    described = schema["$defs"]["EngineSupport"]["properties"].keys()
    assert all(engine.keys() == described for engine in whole["engines"])


def test_the_json_report_still_fits_the_first_released_schema():
    schema = json.loads((SCHEMAS / "released/1.0.0/engines-report.schema.json").read_bytes())

    Draft202012Validator(schema).validate(report())


@pytest.mark.requirement("harness-engines")
def test_the_report_agrees_with_the_spec():
    rows = [[each["name"], each["tested_version"], each["labels"]] for each in report()["engines"]]

    assert rows == [row[:3] for row in requirement("harness-engines").table]


@pytest.mark.requirement("harness-proxy-only")
def test_the_text_report_has_every_engine_and_the_warning():
    text = engines_command()

    for engine in report()["engines"]:
        assert re.search(rf"^{engine['name']} +{engine['tested_version']} ", text, re.MULTILINE)
        sources = [source["description"] for source in engine["without_header"]]
        lines = [*engine["python"].splitlines(), *engine["limits"], *engine["unverified"], *sources]
        assert all(line in text for line in lines)
    assert "only behind the AWF proxy" in text


def test_an_unknown_engine_is_a_usage_error_that_lists_the_known():
    result = CliRunner().invoke(main, ["engines", "gemini"])

    assert result.exit_code == 2
    assert "copilot-sdk" in result.stderr


@pytest.mark.requirement("harness-engines")
@pytest.mark.parametrize("id", PROGRAMS)
def test_the_printed_shell_line_labels_main_on_the_printed_version(sandbox, id):
    [engine] = report(id)["engines"]
    line = re.search(r"as the main agent:\n(.*?)\n  Limits:", engines_command(id), re.DOTALL)[1]
    line = line.replace(" PROMPT", " '[[root]]'").replace(".PROVIDER.", ".awf.")

    # Codex wants a repository.
    run = sandbox.run(["sh", "-c", f"git init -q && {line}"])
    version = sandbox.run([engine["main_launch"]["command"][0], "--version"]).stdout

    assert run.labels == {"root": {"main"}}
    assert re.search(r"\d+\.\d+\.\d+", version)[0] == engine["tested_version"]


@pytest.mark.requirement("harness-engines")
def test_the_sdks_under_test_are_the_printed_versions(engines, copilot_sdk):
    [engine] = report("copilot-sdk")["engines"]
    node = engine["node"]
    installed = ENGINES / "npm/node_modules" / node["package"] / "package.json"

    assert importlib.metadata.version(engine["package"]) == engine["tested_version"]
    assert json.loads(installed.read_bytes())["version"] == node["tested_version"]
