"""Runs the composite action's script as the runner would."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from aw_contract.contract import released_versions
from tests.builders import EXAMPLE_RUN, ROOT, record, write, write_run

ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())


@pytest.fixture
def run_action(tmp_path):
    def run(**given):
        step = ACTION["runs"]["steps"][-1]
        inputs = {name: each.get("default", "") for name, each in ACTION["inputs"].items()}
        inputs |= {name.replace("_", "-"): str(value) for name, value in given.items()}
        variables = {
            name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) \}\}", value)[1]]
            for name, value in step["env"].items()
        }
        summary = tmp_path / "summary.md"
        outputs = tmp_path / "outputs"
        for file in (summary, outputs):
            file.touch()
        runner = {"GITHUB_STEP_SUMMARY": summary, "GITHUB_OUTPUT": outputs, "RUNNER_TEMP": tmp_path}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env=variables | runner | {"PATH": path},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        return result.returncode, result.stdout + result.stderr, summary.read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("inputs", "status"),
    [
        ({"strict": "true", "require_agent": "reader\nchecker", "max_aic": 3}, 0),
        ({"max_aic": 1}, 1),
        ({"max_unattributed": 1}, 1),
        ({"require_agent": "reader nobody"}, 1),
        ({"max_agent_aic": "reader=2 *=1"}, 0),
        ({"max_agent_aic": "reader=2 *=0.1"}, 1),
        ({"max_agent_aic": "reader=1.42"}, 3),
        ({"max_run_aic": 2}, 1),
    ],
)
def test_gates_decide_the_step_and_the_summary_is_written(inputs, status, run_action):
    code, _, summary = run_action(path=EXAMPLE_RUN, **inputs)
    assert code == status
    assert "`subagent/reader`" in summary


def test_an_invalid_run_is_annotated_and_still_audited(run_action, tmp_path):
    code, output, summary = run_action(path=write_run(tmp_path / "run", [record(status="x")]))
    assert code == 1
    assert "::error file=" in output
    assert "`unattributed`" in summary
    assert "Validation failed" in summary


@pytest.mark.parametrize(
    "inputs",
    [
        {"contract": "9"},
        {"strict": "yes"},
        {"on_invalid": "no"},
        {"drift": "no"},
        {"max_agent_aic": "a"},
        {"path": "missing"},
    ],
)
def test_a_bad_input_fails(inputs, run_action):
    assert run_action(**{"path": EXAMPLE_RUN} | inputs)[0] == 2


def test_inputs_are_data(run_action, tmp_path):
    name = "--help $(touch injected) *"
    shutil.copytree(EXAMPLE_RUN, tmp_path / name)
    assert run_action(path=name)[0] == 0
    assert not (tmp_path / "injected").exists()
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_the_default_contract_is_one_exact_release():
    assert ACTION["inputs"]["contract"]["default"] in released_versions()


def outputs_in(folder):
    return dict(line.split("=", 1) for line in (folder / "outputs").read_text().splitlines())


@pytest.mark.parametrize(("path", "key"), [("run", "agent_usage"), ("month", "groups")])
def test_outputs_of_a_run_and_of_a_tree(path, key, run_action, tmp_path):
    assert run_action(path=ROOT / "examples" / path)[0] == 0
    outputs = outputs_in(tmp_path)
    assert outputs.keys() == ACTION["outputs"].keys()
    step = ACTION["runs"]["steps"][-1]["id"]
    assert all(f"steps.{step}.outputs.{k} " in v["value"] for k, v in ACTION["outputs"].items())
    report = json.loads(Path(outputs.pop("report")).read_text())
    total = {name: str(report["total"][name]) for name in ("aic", "usd")}
    assert (outputs, bool(report[key])) == (total | {"status": "measured", "valid": "true"}, True)


def test_an_unknown_total_is_an_empty_output(run_action, tmp_path):
    write(tmp_path / "run/aw_info.json", [{"run_id": 7}])
    assert run_action(path="run", on_invalid="warn", max_aic=1)[0] == 3
    assert (
        outputs_in(tmp_path).items() >= {"aic": "", "status": "unknown", "valid": "false"}.items()
    )


@pytest.mark.parametrize(
    ("inputs", "valid"), [({"on_invalid": "warn"}, "false"), ({"ignore": "record-field"}, "true")]
)
def test_an_invalid_run_need_not_fail_the_step(inputs, valid, run_action, tmp_path):
    code, output, _ = run_action(path=write_run(tmp_path / "run", [record(status="x")]), **inputs)
    assert (code, "::error" in output, outputs_in(tmp_path)["valid"]) == (0, False, valid)
    assert ("::warning file=" in output) == (valid == "false")


def test_failed_gates_come_first_and_what_does_not_fit_goes_to_the_summary(run_action, tmp_path):
    for number in range(15):
        write_run(tmp_path / f"runs/run-{number}", [record(number, status="x")])
    code, output, summary = run_action(path="runs", max_aic=100, max_run_aic=0.1)
    errors = [line for line in output.splitlines() if line.startswith("::error")]
    assert (code, len(errors)) == (1, 10)
    assert errors[0].startswith("::error title=aw-contract --max-run-aic 0.1::failed")
    assert summary.count("status must be a whole number") == 15


@pytest.mark.parametrize(
    ("inputs", "status", "level"),
    [
        ({}, 0, "warning"),
        ({"drift": "off"}, 0, None),
        ({"drift": "fail"}, 1, "error"),
        ({"drift": "fail", "on_invalid": "warn", "max_agent_aic": "main=0.1"}, 1, "error"),
    ],
)
def test_drift_warns_by_default(inputs, status, level, run_action, tmp_path):
    run = write_run(tmp_path / "run", [record(zone="a")])
    code, output, summary = run_action(path=run, **inputs)
    assert code == status
    assert re.findall(r"::(\w+) title=aw-contract field-new", output) == ([level] if level else [])
    assert ("`/zone`" in summary) == bool(level)


def test_an_ordinary_run_passes_with_drift_set_to_fail(run_action):
    code, output, summary = run_action(path=ROOT / "examples/default-run", drift="fail")
    assert (code, "::error" in output, "No drift" in summary) == (0, False, True)


def test_all_that_an_old_pin_causes_is_one_annotation(run_action):
    _, output, summary = run_action(path=ROOT / "examples/default-run", contract="1.1")
    (annotation,) = re.findall("^::warning.*", output, re.MULTILINE)
    assert "Pin contract" in annotation and "`/data/apiCallId`" in summary
