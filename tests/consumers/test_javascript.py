"""The exported schemas under the real Ajv, json-schema-to-typescript and TypeScript."""

import json
import re
import shutil
from pathlib import Path

import pytest

from aw_contract.contract import NEWEST, load_contract
from aw_contract.contract.union import as_union
from tests.builders import ROOT
from tests.conformance.suite import SCHEMA_CASES

HERE = Path(__file__).parent


def example_in(language):
    page = (ROOT / "docs/pinning.md").read_text("utf-8")
    return re.search(rf"^```{language}\n(.*?)^```$", page, re.M | re.S)[1]


@pytest.fixture
def ajv(node_tool, tmp_path):
    def run(schema, instances=()):
        job = tmp_path / "job.json"
        job.write_text(json.dumps({"schema": schema, "instances": instances}))
        done = node_tool("node", HERE / "ajv.cjs", job, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    ("name", "form"), [*((name, dict) for name in NEWEST.names), ("session-event", as_union)]
)
def test_strict_ajv_compiles_a_schema_without_a_warning_and_gives_its_verdicts(name, form, ajv):
    cases = [case for case in SCHEMA_CASES if case["schema"] == name]
    found = ajv(form(NEWEST.bundle(name)), [case["instance"] for case in cases])
    assert found == {"warnings": [], "verdicts": [case["valid"] for case in cases]}


def test_the_manuals_ajv_example_runs_without_a_warning(node_tool, run_cli, tmp_path):
    run_cli("schema", "--output", tmp_path / "contract")
    done = node_tool("node", "-e", example_in("javascript"), cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("false\n", "")


def test_strict_ajv_refuses_the_first_contract(ajv):
    found = ajv(load_contract("1.0.0").bundle("token-usage"))
    assert found["warnings"]
    assert found["error"].startswith("strict mode")


@pytest.mark.requirement("union-form")
@pytest.mark.parametrize("pin", [(), ("--contract", "1.0")], ids=["newest", "1.0"])
def test_typescript_narrows_an_event_by_its_type(pin, node_tool, run_cli, tmp_path):
    run_cli("schema", "session-event", "--union", "--output", tmp_path, *pin)
    shutil.copy(HERE / "narrowing.ts", tmp_path)
    (tmp_path / "manual.ts").write_text(example_in("typescript"))
    for command in (
        "json2ts session-event.schema.json session-event.ts",
        "tsc --strict --noEmit narrowing.ts manual.ts",
    ):
        done = node_tool(*command.split(), cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
