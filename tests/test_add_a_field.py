"""Follows "Add a field" in docs/architecture.md in a copy of the project, and runs its checks."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from aw_contract.contract import NEWEST
from aw_contract.contract.versions import version_key
from tests.builders import BASE_RECORD, ROOT

# The tests that read the newest version, the list of releases, the cases or what is generated.
# This file is not among them, so it does not run itself. Nor are the action's tests, whose script
# runs the installed package and not the copy.
AFFECTED = (
    *("tests/conformance/test_cases.py", "tests/conformance/test_spec.py"),
    *("tests/test_docs.py", "tests/test_pinning.py", "tests/test_projection.py"),
    *("tests/test_models.py", "tests/test_model_versions.py", "tests/test_validate_runs.py"),
    "tests/released/test_stored_files.py",
)
FIELD = {"description": "Where the call was served.", "type": "string"}


class Project:
    def __init__(self, root):
        self.root = root

    def run(self, command, *arguments):
        """Runs a Python module on the copy's code, and gives what it prints."""
        code = os.pathsep.join(str(self.root / each) for each in ("src", "generated"))
        done = subprocess.run(
            [sys.executable, "-m", *command.split(), *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": code, "PYTEST_ADDOPTS": ""},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def edit(self, path, change):
        value = json.loads((self.root / path).read_bytes())
        change(value)
        (self.root / path).write_text(json.dumps(value, indent=2) + "\n")


@pytest.fixture
def project(tmp_path, dev_extra):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "node_modules")
    return Project(shutil.copytree(ROOT, tmp_path / "project", ignore=left_out))


def case(value, valid, since):
    return {
        "description": f"a serving zone of {value!r}",
        "schema": "token-usage",
        "instance": BASE_RECORD | {"serving_zone": value},
        "valid": valid,
        "requirement": "record-field",
        "since": since,
    }


def test_the_recipe_leaves_nothing_failing(project):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    recipe = page.partition("\n## Add a field\n")[2].partition("\n## ")[0]
    generate, check, release = re.findall(r"`python -m (tools\.\w+)`", recipe)
    major, minor, _ = version_key(NEWEST.version)
    version = f"{major}.{minor + 1}.0"

    project.edit(
        "schemas/token-usage.schema.json",
        lambda schema: schema["properties"].update(serving_zone=FIELD),
    )
    project.edit(
        "schemas/session/usage.schema.json",
        lambda schema: schema["$defs"]["TokenUsagePayload"]["properties"].update(
            servingZone=FIELD | {"x-projects-from": ["servingZone", "serving_zone"]}
        ),
    )
    assert json.loads(project.run("aw_contract diff --format json"))["bump"] == "minor"
    project.edit("schemas/contract.json", lambda manifest: manifest.update(version=version))
    with (project.root / "CHANGELOG.md").open("a") as changelog:
        changelog.write(f"\nThis release adds contract {version}.\n")
    project.edit(
        "tests/conformance/cases/record.json",
        lambda cases: cases.extend([case("eu", True, version), case(7, False, version)]),
    )
    assert f"v{major}_{minor + 1}.py" in project.run(generate)
    project.run(check)
    project.run("pytest -q tests/test_pinning.py")
    project.run(release)

    project.run("pytest -q", *AFFECTED)
    project.run("ruff check --no-cache src generated")
    log = project.root / "token-usage.jsonl"
    log.write_text(json.dumps(BASE_RECORD | {"serving_zone": "eu"}) + "\n")
    assert "servingZone" in project.run("aw_contract project", log, "--contract", version)
    assert "servingZone" not in project.run(
        "aw_contract project", log, "--contract", NEWEST.version
    )
