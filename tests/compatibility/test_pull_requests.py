"""Annotations land on the edited line, and the manual's workflow does what it says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from aw_contract.cli.render.diff_lines import lines_by_pointer
from aw_contract.contract.resources import RELEASES, SCHEMAS
from aw_contract.contract.versions import releases_in
from tests.builders import ROOT
from tests.compatibility.repositories import commit, git
from tests.compatibility.test_reports import HOSTILE

WORKFLOW = (ROOT / ".github/workflows/schema-review.yml").read_text("utf-8")
JOBS = yaml.safe_load(WORKFLOW)["jobs"]
OLD = {"properties": {"a": {"type": "number", "maximum": 9}, "b": {}}}
NEW = {"properties": {"a": {"type": "number", "maximum": 8}}}


def indented(schema):
    return json.dumps(schema, indent=2).encode()


def annotated(output):
    """The level, the file and the text of each annotated line."""
    found = re.findall(r"^::(\w+) file=(.*?),line=(\d+),", output, re.M)
    return [
        (level, file, Path(file).read_text("utf-8").splitlines()[int(line) - 1].strip())
        for level, file, line in found
    ]


@pytest.fixture
def repository(write):
    git("init", "--initial-branch=main")
    write("schemas/a.json", indented(OLD))
    commit()
    write("schemas/a.json", indented(NEW))


@pytest.mark.parametrize(
    "sides", [("git:HEAD", "."), ("git:HEAD:schemas/a.json", "a.json"), ("git:HEAD", "git:topic")]
)
def test_the_path_starts_at_the_top_of_the_repository(sides, repository, run_cli, monkeypatch):
    git("switch", "-c", "topic")
    commit()
    git("checkout", "--detach")
    git("reset", "main")
    with monkeypatch.context() as patch:
        patch.chdir("schemas")
        result = run_cli("diff", *sides, "--format=github")
    assert result.exit_code == 1
    assert annotated(result.stdout) == [
        ("error", "schemas/a.json", '"maximum": 8'),
        ("notice", "schemas/a.json", '"properties": {'),
    ]


def test_an_allowed_break_is_no_error(repository, run_cli):
    result = run_cli("diff", "git:HEAD", "schemas", "--format=github", "--allow=major")
    assert (result.exit_code, "::error" in result.stdout) == (0, False)
    assert annotated(result.stdout)[0] == ("warning", "schemas/a.json", '"maximum": 8')


def test_a_removed_schema_names_its_file(repository, write, run_cli):
    Path("schemas/a.json").rename("schemas/b.json")
    output = run_cli("diff", "git:HEAD", "schemas", "--format=github").stdout
    assert "::error file=schemas/a.json,line=1,title=aw-contract schema-removed" in output


@pytest.mark.parametrize("old", [SCHEMAS, releases_in(RELEASES)[-1]], ids=["written", "bundled"])
def test_an_edit_in_the_schemas_folder_is_annotated_once(old, write, run_cli, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    shutil.copytree(SCHEMAS, "schemas")
    values = json.loads(Path("schemas/values.schema.json").read_bytes())
    values["$defs"]["Count"]["maximum"] = 77
    write("schemas/values.schema.json", indented(values))
    output = run_cli("diff", old, "schemas", "--schema=token-usage", "--format=github").stdout
    assert annotated(output) == [("error", "schemas/values.schema.json", '"maximum": 77')]


def test_a_name_cannot_start_a_command(review):
    output = review({}, {"required": [HOSTILE], HOSTILE: 1}, "--format=github").stdout
    assert [line.split()[0] for line in output.splitlines()] == ["::error", "::error", "::warning"]
    assert "##[" not in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_value_has_its_line(encoding):
    text = '{"a/b": "\\"{,",\r\n"c":\n[{},\n[], -1e3,\n{"\\u0064": null}]}'
    lines = {"": 1, "/a~1b": 1, "/c": 2, "/c/0": 3, "/c/1": 4, "/c/2": 4, "/c/3": 5, "/c/3/d": 5}
    assert lines_by_pointer(text.encode(encoding)) == lines


def test_this_repository_uses_the_manuals_workflow():
    [shown] = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/reviewing.md").read_text("utf-8"), re.S
    )
    package = "PACKAGE: git+https://github.com/OWNER/REPOSITORY@REF\n"
    assert shown == WORKFLOW.replace("PACKAGE: .\n", package) != WORKFLOW


def test_the_workflow_is_safe_for_a_pull_request():
    assert "pull_request_target" not in WORKFLOW
    assert [job["permissions"] for job in JOBS.values()] == [
        {"contents": "read"},
        {"pull-requests": "write"},
    ]
    assert not any("${{" in step.get("run", "") for job in JOBS.values() for step in job["steps"])
    assert not any("checkout" in step.get("uses", "") for step in JOBS["comment"]["steps"])


def run_step(job, name, **variables):
    [script] = [each["run"] for each in JOBS[job]["steps"] if each.get("name", "").startswith(name)]
    path = os.pathsep.join([str(Path.cwd()), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | variables | {"PATH": path}
    return subprocess.run(["bash", "-ec", script], env=environment, capture_output=True).returncode


def test_the_workflow_reports_a_break_and_fails_unless_it_is_allowed(repository):
    git("update-ref", "refs/remotes/origin/main", "main")
    variables = {
        k: v.replace("${{ github.base_ref }}", "main") for k, v in JOBS["diff"]["env"].items()
    }
    variables |= {"RUNNER_TEMP": ".", "GITHUB_STEP_SUMMARY": "summary.md"}
    assert run_step("diff", "Write", **variables) == 0
    assert "**breaking**" in Path("summary.md").read_text("utf-8")
    [opening] = re.findall(r'startswith\("(.*?)"\)', WORKFLOW)
    assert Path("report.md").read_text("utf-8").startswith(opening)
    assert run_step("diff", "Annotate", **variables, ALLOW="") == 1
    assert run_step("diff", "Annotate", **variables, ALLOW="major") == 0
    assert run_step("diff", "Write", **variables | {"NEW": "gone"}) != 0


@pytest.mark.parametrize(
    ("earlier", "call"), [("", "issues/7/comments"), ("3 5", "--method PATCH issues/comments/5")]
)
def test_the_workflow_keeps_one_comment(earlier, call, write):
    stub = f'#!/bin/sh\necho "$@" > call\nfor id in {earlier}; do echo $id; done\n'
    Path(write("gh", stub.encode())).chmod(0o755)
    assert run_step("comment", "Post", ISSUES="issues", NUMBER="7") == 0
    assert Path("call").read_text() == f"api --silent {call} --field body=@report.md\n"
