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
from markdown_it import MarkdownIt

from aw_contract import audit, collect, logs
from aw_contract.cli.render import job_summary
from aw_contract.contract import NEWEST
from aw_contract.spend.parts import Gate
from tests.builders import EXAMPLE_RUN, ROOT, event, record, write, write_run
from tests.conformance.suite import stock_validators

ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
MEBIBYTE = 2**20
NOTHING_KNOWN = {"aic": "", "usd": "", "status": "unknown", "valid": "false"}
EVERY_GATE = {
    "max_aic": 5,
    "max_run_aic": 5,
    "max_agent_aic": "*=5 main=5 phase/detection=5",
    "max_unattributed": 100,
    "require_agent": "reader",
}


def run_bash(script, folder, variables):
    return subprocess.run(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script],
        env={"PATH": PATH} | variables,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_check(given, folder, runner):
    """The action's last step, with these inputs and the runner's own variables."""
    step = ACTION["runs"]["steps"][-1]
    assert given.keys() <= ACTION["inputs"].keys()
    inputs = {name: each.get("default", "") for name, each in ACTION["inputs"].items()} | given
    variables = {
        name: str(inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) \}\}", value)[1]])
        for name, value in step["env"].items()
    }
    return run_bash(step["run"], folder, variables | runner)


@pytest.fixture
def run_action(tmp_path):
    def run(**given):
        summary = tmp_path / "summary.md"
        runner = {
            "GITHUB_ACTION_PATH": tmp_path / "aw-contract",
            "GITHUB_STEP_SUMMARY": summary,
            "GITHUB_OUTPUT": tmp_path / "outputs",
            "RUNNER_TEMP": tmp_path,
        }
        inputs = {name.replace("_", "-"): value for name, value in given.items()}
        result = run_check(inputs, tmp_path, runner)
        return result.returncode, result.stdout, summary.read_text("utf-8")

    return run


def outputs_in(folder):
    return dict(line.split("=", 1) for line in (folder / "outputs").read_text().splitlines())


def report_in(folder):
    return json.loads(Path(outputs_in(folder)["report"]).read_bytes())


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
    ("inputs", "why"),
    [
        ({"contract": "9"}, "no contract matches"),
        ({"contract": "9", "path": "missing"}, "no contract matches"),
        ({"strict": "yes"}, "--strict"),
        ({"on_invalid": "no"}, "--on-invalid"),
        ({"drift": "no"}, "--drift"),
        ({"by": "colour"}, "by must"),
        ({"ignore": "no-such-rule"}, "no-such-rule"),
        ({"max_agent_aic": "a"}, "--max-agent-aic"),
        ({"path": "damaged.zip"}, "damaged.zip"),
        ({"path": f"{EXAMPLE_RUN}\nother.db"}, "is not a history"),
    ],
)
def test_a_step_that_cannot_run_fails_with_its_outputs_and_says_why(
    inputs, why, run_action, tmp_path
):
    (tmp_path / "damaged.zip").write_bytes(b"PK\3\4 and no more")
    write(tmp_path / "other.db", ["some other file"])
    code, output, summary = run_action(**{"path": EXAMPLE_RUN, "on_invalid": "warn"} | inputs)
    assert (code, outputs_in(tmp_path)) == (2, NOTHING_KNOWN | {"report": ""})
    assert output.startswith("::error ") and why in output
    assert "could not run" in summary and why in summary


@pytest.mark.parametrize("path", ["empty", "spend.db", "notes", "", f"{EXAMPLE_RUN}\nmissing"])
def test_with_no_artifacts_the_outputs_are_written_and_it_says_why(path, run_action, tmp_path):
    (tmp_path / "empty").mkdir()
    write(tmp_path / "notes/todo.txt", ["nothing of a run"])
    code, output, summary = run_action(path=path)
    assert (code, outputs_in(tmp_path).items() > NOTHING_KNOWN.items()) == (2, True)
    stock_validators("logs-report")[0].validate(report_in(tmp_path))
    assert re.search("^::error .*(does not exist|holds no).*download the run's usage", output, re.M)
    assert re.match("\n### Spend\n\nThe cost is unknown.*download the run's usage", summary)


@pytest.mark.parametrize(("gates", "status"), [({}, 0), (EVERY_GATE, 3)])
def test_no_artifacts_may_be_a_warning_but_no_gate_passes(gates, status, run_action, tmp_path):
    code, output, _ = run_action(path="missing", on_invalid="warn", **gates)
    assert (code, "::error" in output) == (status, bool(gates))
    assert "::warning file=missing" in output
    statuses = [gate["status"] for gate in report_in(tmp_path)["gates"]]
    assert statuses == (["unsettled"] * 7 if gates else [])


def test_each_line_of_path_is_a_path(run_action, tmp_path):
    write_run(tmp_path / "one run", [record(1, 1)])
    write_run(tmp_path / "another", [record(2, 2, status="x")])
    code, output, _ = run_action(path="one run \r\n\nanother\n")
    assert (code, outputs_in(tmp_path)["aic"]) == (1, "3.0")
    assert "::error file=another/" in output


@pytest.mark.parametrize("path", ["kept/spend.db", "kept", "kept/spend.db\n./kept/spend.db"])
def test_a_history_alone_is_gated_and_is_neither_valid_nor_invalid(path, run_action, tmp_path):
    (tmp_path / "kept").mkdir()
    collect(ROOT / "examples/month", into=tmp_path / "kept/spend.db")
    code, output, summary = run_action(path=path, drift="fail", max_aic=50)
    expected = {"aic": str(logs(ROOT / "examples/month").total.aic), "valid": ""}
    assert (code, outputs_in(tmp_path).items() > expected.items()) == (0, True)
    assert "nothing to validate" in summary and "No drift" not in summary
    assert "::error" not in output
    assert run_action(path=path, max_aic=40)[0] == 1


@pytest.mark.parametrize(("status", "code", "valid"), [(200, 0, "true"), ("x", 1, "false")])
def test_a_run_beside_a_history_is_validated_and_counted_once(
    status, code, valid, run_action, tmp_path
):
    run = write_run(tmp_path / "run", [record(1, 1, status=status)])
    collect([run, write_run(tmp_path / "old", [record(2, 2)])], into=tmp_path / "spend.db")
    assert run_action(path="spend.db\nrun")[0] == code
    assert outputs_in(tmp_path).items() > {"aic": "3.0", "valid": valid}.items()


def test_inputs_are_data(run_action, tmp_path):
    name = "--help $(touch injected) *"
    shutil.copytree(EXAMPLE_RUN, tmp_path / name)
    assert run_action(path=name)[0] == 0
    assert not (tmp_path / "injected").exists()
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


@pytest.mark.parametrize(
    ("pinned_in", "given", "applied"),
    [
        ("pyproject.toml", "", "1.1.0"),
        ("pyproject.toml", "1.2.0", "1.2.0"),
        ("aw-contract/pyproject.toml", "", NEWEST.version),
        ("run/pyproject.toml", "", NEWEST.version),
    ],
)
def test_the_pin_is_the_users_and_not_the_actions_or_an_artifacts(
    pinned_in, given, applied, run_action, tmp_path
):
    shutil.copytree(EXAMPLE_RUN, tmp_path / "run")
    write(tmp_path / pinned_in, ["[tool.aw-contract]", 'contract = "1.1"'])
    _, output, _ = run_action(path="run", contract=given)
    assert report_in(tmp_path)["contract"] == applied
    assert re.findall(r"\(contract (\S+)\)", output) == [applied, applied]
    assert not any("working-directory" in step for step in ACTION["runs"]["steps"])


def test_a_pin_that_cannot_be_read_is_named(run_action, tmp_path):
    write(tmp_path / "pyproject.toml", ["[tool.aw-contract]", "contract = 1.1"])
    code, _, summary = run_action(path=EXAMPLE_RUN)
    assert (code, outputs_in(tmp_path)["status"]) == (2, "unknown")
    assert "pyproject.toml" in summary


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


def headings_of(summary):
    """Asserts that it is well formed: every fence is closed, and every row is whole in a table."""
    tokens = MarkdownIt().enable("table").parse(summary)
    lines = summary.splitlines()
    assert all(lines[each.map[1] - 1] == "```" for each in tokens if each.type == "fence")
    rows = [line for line in lines if line.startswith("|") and not line.startswith("| ---")]
    assert len(rows) == sum(each.type == "tr_open" for each in tokens)
    assert all(row.endswith(" |") for row in rows)
    return re.findall("^### (.*)", summary, re.M)


def test_the_summary_opens_with_the_gates_and_failed_ones_first(run_action):
    _, _, summary = run_action(path=EXAMPLE_RUN, max_aic=100, max_unattributed=1)
    assert headings_of(summary) == ["Gates", "Spend", "Validation", "Drift"]
    opening = "\n### Gates\n\n**1 failed, 1 passed.**\n\n- `--max-unattributed 1` **failed**"
    assert summary.startswith(opening)
    assert "Left out" not in summary and "```mermaid" in summary


@pytest.mark.parametrize("already", [0, MEBIBYTE - 20_000])
def test_the_summary_of_many_groups_fits_and_says_what_it_left_out(already, run_action, tmp_path):
    # In characters, all of these would fit.
    records = [record(n, model=f"{n}{'模' * 200}", zone="a") for n in range(2000)]
    (tmp_path / "summary.md").write_text("x" * already)
    run = write_run(tmp_path / "run", records)
    code, _, summary = run_action(path=run, by="model", max_aic=1)
    assert code == 1
    assert MEBIBYTE - 15_000 < len(summary.encode()) < MEBIBYTE
    assert headings_of(summary)[0] == "Gates"
    for verdict in ("1,000.00 credits", "| `total` |", "The artifacts are valid.", "Drift: 1"):
        assert verdict in summary
    (left_out,) = re.findall(r"Left out.*: ([\d,]+) table rows.*`report` output", summary)
    shown = len(re.findall(r"^\| `\d+模", summary, re.M))
    assert shown + int(left_out.replace(",", "")) == len(report_in(tmp_path)["groups"]) == 2000


def test_very_long_names_lose_no_verdict_and_no_annotation_is_cut(run_action, tmp_path):
    long = "😀" * 300_000
    info = event("workflow.info", {"workflow": long, "repository": long})
    run = write_run(tmp_path / "run", [record(**{long[:3000]: 1})], [info])
    _, output, summary = run_action(path=run, max_agent_aic=f"{'x' * 50_000}=1")
    assert len(summary.encode()) < MEBIBYTE
    assert {"Gates", "Spend", "Validation", "Drift"} <= set(headings_of(summary))
    assert "0.50 credits" in summary and "are shortened" in summary
    messages = re.findall("^::.*?::(.*)", output, re.M)
    assert 2000 < max(len(each.encode("utf-16-le")) // 2 for each in messages) <= 4096
    assert any(" ... " in each and "was never seen" in each for each in messages)


def test_a_failed_gate_is_shown_among_more_than_fit():
    gates = [Gate(f"gate {n}", "passed", "é" * 5000) for n in range(1000)]
    sections = [job_summary.gates_section([*gates, Gate("last", "failed", "too much")])]
    summary = "\n".join(job_summary.render(sections, job_summary.MOST_BYTES))
    assert len(summary.encode()) < MEBIBYTE
    assert re.search(r"1,000 passed.*\n\n> Left out.* list items.*\n\n- `last` ", summary)


def test_in_any_room_the_summary_is_well_formed_and_has_every_verdict_or_none():
    report = audit(EXAMPLE_RUN, max_aic=1)
    sections = [job_summary.gates_section(report.gates), job_summary.spend_section(report)]
    whole = job_summary.render(sections, MEBIBYTE)
    for room in range(0, len("\n".join(whole).encode()) + 20, 7):
        lines = job_summary.render(sections, room)
        summary = "".join(f"{line}\n" for line in lines)
        assert len(summary.encode()) <= room
        if room > 300:
            assert headings_of(summary)[:2] == ["Gates", "Spend"]
            assert all(each.verdict in lines for each in sections)
        if room > 900:
            assert ("Left out" in summary) == (lines != whole)
    assert lines == whole


def test_a_summary_that_is_already_full_is_not_lost(run_action, tmp_path):
    (tmp_path / "summary.md").write_text(full := "x" * (MEBIBYTE - 50))
    code, output, summary = run_action(path=EXAMPLE_RUN)
    assert (code, summary == full, "already full" in output) == (0, True, True)


# It is Python, then pip and then the command, each of which needs Python's library to start.
STAND_IN_PYTHON = """#!/usr/bin/env bash
[ -e "${LD_LIBRARY_PATH%%:*}/libpython.so" ] || exit 127
case ${0##*/} in
    python) mkdir -p "${!#}/bin" && cp "$0" "${!#}/bin/pip" ;;
    pip) cp "$0" "${0%/*}/aw-contract" ;;
    aw-contract) printf '%s\\n' "$LD_LIBRARY_PATH" "$@"; exit 3 ;;
esac
"""


@pytest.mark.parametrize("own", ["", "/users/own"])
def test_its_python_finds_its_library_and_later_steps_keep_theirs(own, tmp_path):
    tools, temporary = tmp_path / "tool's $cache", tmp_path / "runner temp"
    python = write(tools / "bin/python", [STAND_IN_PYTHON])
    python.chmod(0o755)
    write(tools / "lib/libpython.so", [])
    temporary.mkdir()
    assert run_bash('"$PYTHON"', tmp_path, {"PYTHON": python}).returncode == 127

    setup, install, _ = ACTION["runs"]["steps"]
    runner = {"GITHUB_PATH": tmp_path / "path", "GITHUB_ENV": tmp_path / "env"}
    runner |= {"PYTHON": python, "RUNNER_TEMP": temporary, "GITHUB_ACTION_PATH": ROOT}
    assert run_bash(install["run"], tmp_path, runner).returncode == 0
    assert setup["with"]["update-environment"] is False and not (tmp_path / "env").exists()
    (added,) = (tmp_path / "path").read_text().splitlines()
    assert [each.name for each in Path(added).iterdir() if each.is_file()] == ["aw-contract"]

    later = {"PATH": f"{added}{os.pathsep}{PATH}"} | ({"LD_LIBRARY_PATH": own} if own else {})
    result = run_bash("aw-contract logs 'two words'", tmp_path, later)
    libraries = f"{tools}/lib:{own}".removesuffix(":")
    assert (result.returncode, result.stdout) == (3, f"{libraries}\nlogs\ntwo words\n")
