"""Runs the composite action's script as the runner would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from aw_contract.contract import released_versions
from tests.builders import EXAMPLE_RUN, ROOT, record, write_run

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
        summary.touch()
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env=variables | {"PATH": path, "GITHUB_STEP_SUMMARY": str(summary)},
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


@pytest.mark.parametrize("inputs", [{"contract": "9"}, {"strict": "yes"}, {"path": "missing"}])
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
