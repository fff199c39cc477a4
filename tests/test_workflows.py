"""Runs the example workflows' steps in order, with the real command and a stand-in for `gh`."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from aw_contract import collect, logs
from tests.builders import ROOT, record, write, write_run
from tests.test_action import PATH, run_bash, run_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workflows use GNU tools")

WORKFLOWS = {path.stem: path.read_text("utf-8") for path in ROOT.glob("examples/workflows/*.yml")}
MONTH = ROOT / "examples/month"
MONTHLY = {"github.event.schedule": "47 5 2 * *"}
START = {"inputs.start": "true"}
CONTEXT = {
    "github.repository": "example/web",
    "github.token": "own",
    "github.event.workflow_run.id": "3006",
    "github.event.workflow_run.conclusion": "success",
    "secrets.SPEND_TOKEN": "secret",
}

# GitHub is a folder here. A file in `broken` makes the subcommand of its name fail.
GH = r"""#!/usr/bin/env bash
set -e
fail() { echo "$1" >&2; exit 1; }
release=$GITHUB/release
[ ! -e "$GITHUB/broken/$2" ] || fail "HTTP 502"
case "$1 $2" in
    "release view") [ -d "$release" ] || fail "release not found"; ls -r "$release" ;;
    "release download") cp "$release/$5" "$7" ;;
    "release create") mkdir "$release"; cp "$4" "$release" ;;
    "release upload") cp "$4" "$release/" ;;
    "release delete-asset") rm "$release/$5" ;;
    "issue create") { echo "$4"; cat "$6"; } > "$GITHUB/issue" ;;
    "api repos/example/web/actions/runs/3006/artifacts") ls "$GITHUB/run" ;;
    "api --include") [ "$GH_TOKEN" = secret ] || exit 4; cat "$GITHUB/${3%\?*}.http" ;;
    *) fail "unknown command" ;;
esac
"""
DATE = f"""#!/usr/bin/env bash
exec {shutil.which("date")} -d "$NOW" "$@"
"""


class Job(NamedTuple):
    failed: list[str]
    """The names of the steps that did."""
    log: str
    summary: str


def value_of(expression, context):
    """As much of GitHub's language as the workflows use. Nothing is ever cancelled."""
    words = {"!cancelled()": "True", "&&": "and", "||": "or", "!": "not "}

    def in_python(found):
        word = found[0]
        return word if word[0] == "'" else words.get(word) or repr(context.get(word, ""))

    return eval(re.sub(r"'.*?'|!cancelled\(\)|&&|\|\||!(?!=)|[a-z][\w.-]+", in_python, expression))


def expanded(settings, context):
    return {
        name: re.sub(r"\$\{\{ (.*?) \}\}", lambda found: value_of(found[1], context), str(value))
        for name, value in settings.items()
    }


@pytest.fixture
def github(tmp_path):
    for name, text in {"gh": GH, "date": DATE}.items():
        write(tmp_path / "bin" / name, [text]).chmod(0o755)
    (tmp_path / "github/run").mkdir(parents=True)
    return tmp_path / "github"


@pytest.fixture
def run_job(github, tmp_path, tmp_path_factory):
    def run(name, event=(), now="2026-12-02T05:47Z"):
        (job,) = yaml.safe_load(WORKFLOWS[name])["jobs"].values()
        context, failed, log = CONTEXT | dict(event), [], ""
        folder = tmp_path_factory.mktemp("workspace")
        summary, outputs = write(folder / "summary", []), folder / "outputs"
        runner = {"GITHUB_STEP_SUMMARY": summary, "GITHUB_OUTPUT": outputs, "RUNNER_TEMP": folder}
        runner |= {"PATH": f"{tmp_path / 'bin'}:{PATH}", "GITHUB": github, "NOW": now}
        for step in job["steps"]:
            condition = step.get("if", "'always'").strip("${ }")
            if (failed and "cancelled" not in condition) or not value_of(condition, context):
                continue
            outputs.write_text("")
            if step.get("uses") == "OWNER/REPOSITORY@REF":
                result = run_check(step["with"], folder, runner)
            elif "name" in step:
                variables = expanded(job.get("env", {}) | step["env"], context)
                result = run_bash(step["run"], folder, runner | variables)
            else:
                if "download-artifact" in step.get("uses", "") and any((github / "run").iterdir()):
                    shutil.copytree(github / "run", folder / step["with"]["path"])
                continue
            log += result.stdout
            failed += [step.get("name", "action")] if result.returncode else []
            for line in outputs.read_text().splitlines():
                key, value = line.split("=", 1)
                context[f"steps.{step['id']}.outputs.{key}"] = value
        return Job(failed, log, summary.read_text("utf-8"))

    return run


def keep(github, *runs, name="spend-20261201T031700Z.db"):
    (github / "release").mkdir(exist_ok=True)
    collect(runs, into=github / "release" / name)
    return github / "release" / name


def kept(github):
    return {each.name: each.read_bytes() for each in sorted(github.glob("release/*"))}


def finish(github, run=MONTH / "run-3006"):
    shutil.copytree(run, github / "run", dirs_exist_ok=True)


def test_the_page_shows_each_workflow_whole():
    shown = re.findall(
        "^```yaml\n(.*?)^```$", (ROOT / "docs/ci.md").read_text("utf-8"), re.M | re.S
    )
    assert sorted(shown) == sorted(WORKFLOWS.values()) and len(shown) == 2


def test_the_workflows_ask_for_little_and_take_no_event_as_code():
    check, history = (yaml.safe_load(WORKFLOWS[name]) for name in ("check-run", "spend-history"))
    assert check["permissions"] == {"actions": "read", "contents": "read"}
    assert history["permissions"] == {"contents": "write", "issues": "write"}
    assert history["concurrency"] == {"group": "spend-history", "cancel-in-progress": False}
    assert {"cron": MONTHLY["github.event.schedule"]} in history[True]["schedule"]
    for workflow in (check, history):
        # Only a shell that is named has pipefail.
        assert workflow["defaults"]["run"]["shell"] == "bash"
        (job,) = workflow["jobs"].values()
        assert not any("${{" in step.get("run", "") for step in job["steps"])


def test_a_run_is_checked_and_compared_with_the_newest_history(github, run_job):
    finish(github)
    keep(github, MONTH / "run-3004", name="spend-20261101T031700Z.db")
    keep(github, MONTH)
    write(github / "release/report-2026-10.md", [])
    job = run_job("check-run")
    assert job.failed == [], job.log
    assert "`--max-aic 50` **passed**" in job.summary
    assert "median of 3 measured runs" in job.summary


def test_a_run_over_its_budget_fails_and_is_still_compared(github, run_job):
    write_run(github / "run/agent", [record(1, 60)])
    job = run_job("check-run")
    assert job.failed == ["action"]
    assert "There is no history yet" in job.summary


def test_a_history_with_no_base_is_no_failure_but_a_damaged_one_is(github, run_job):
    finish(github)
    history = keep(github, MONTH / "run-3004", MONTH / "run-3006")
    job = run_job("check-run")
    assert (job.failed, "no other measured run" in job.summary) == ([], True)
    history.write_bytes(history.read_bytes()[:5000])
    assert run_job("check-run").failed == ["Compare it with the history"]


@pytest.mark.parametrize(
    ("conclusion", "failed", "words"),
    [("success", [], "nothing to check"), ("failure", ["action"], "is unknown")],
)
@pytest.mark.parametrize("has_info", [False, True])
def test_a_run_with_no_usage(conclusion, failed, words, has_info, github, run_job):
    if has_info:
        shutil.copytree(ROOT / "examples/default-run/info", github / "run/info")
    keep(github, MONTH)
    job = run_job("check-run", {"github.event.workflow_run.conclusion": conclusion})
    assert (job.failed, "Compared" in job.summary) == (failed, False)
    assert words in job.summary


def answer(github, path, status, body):
    file = github / f"repos/{path}.http"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(f"HTTP/2.0 {status}\r\n\r\n".encode() + body)


def offer(github, **runs_by_repository):
    """Each run's `usage` artifact, which has the run's own id."""
    for name, runs in runs_by_repository.items():
        artifacts, rows = f"example/{name}/actions/artifacts", []
        for run in runs:
            file = shutil.make_archive(github / "usage", "zip", MONTH / f"run-{run}/usage")
            answer(github, f"{artifacts}/{run}/zip", 200, Path(file).read_bytes())
            made = {"created_at": "2026-11-15T00:00:00Z", "workflow_run": {"id": run}}
            rows.append({"id": run, "name": "usage"} | made)
        listing = {"artifacts": rows, "total_count": len(rows)}
        answer(github, artifacts, 200, json.dumps(listing).encode())


def newest_history(github):
    return max(github.glob("release/spend-*.db"))


def test_the_history_outlives_the_artifacts_and_last_month_is_posted(github, run_job):
    offer(github, web=[3001, 3002, 3003], api=[3004])
    job = run_job("spend-history", START, now="2026-11-13T03:17Z")
    assert (job.failed, (github / "issue").exists()) == ([], False), job.log
    offer(github, web=[3005, 3006], api=[])
    assert run_job("spend-history", MONTHLY).failed == []
    assert logs(newest_history(github)).total.aic == logs(MONTH).total.aic
    title, total, *rest = (github / "issue").read_text("utf-8").splitlines()
    assert title == "Agent spend in 2026-11"
    november = logs(MONTH, since="2026-11-01").total.aic
    assert total.startswith(f"5 runs cost {november:.2f} credits") and "is measured" in total
    assert any(line.startswith("| `example/api` | `triage` |") for line in rest)


@pytest.mark.parametrize(
    "mishap", ["no release", "no copy", "empty copy", "damaged copy", "view", "download", "upload"]
)
def test_a_history_that_is_not_restored_or_kept_fails_and_changes_nothing(mishap, github, run_job):
    offer(github, web=[3006], api=[])
    history = keep(github, MONTH / "run-3001")
    match mishap:
        case "no release":
            shutil.rmtree(github / "release")
        case "no copy":
            history.unlink()
        case "empty copy" | "damaged copy":
            history.write_bytes(history.read_bytes()[: 0 if mishap == "empty copy" else 5000])
        case subcommand:
            write(github / "broken" / subcommand, [])
    before = kept(github)
    job = run_job("spend-history", MONTHLY)
    assert (len(job.failed), kept(github), (github / "issue").exists()) == (1, before, False)
    assert ("could not be restored" in job.log) == (mishap not in ("damaged copy", "upload"))


@pytest.mark.parametrize("event", [START, {"secrets.SPEND_TOKEN": ""}])
def test_a_second_start_or_a_missing_secret_fails_and_changes_nothing(event, github, run_job):
    offer(github, web=[3006], api=[])
    keep(github, MONTH / "run-3001")
    before = kept(github)
    assert (len(run_job("spend-history", event).failed), kept(github)) == (1, before)


def test_at_a_rate_limit_the_work_is_kept_and_the_report_warns(github, run_job):
    offer(github, web=[3002], api=[3004])
    answer(github, "example/api/actions/artifacts/3004/zip", 429, b"{}")
    keep(github, MONTH / "run-3003")
    job = run_job("spend-history", MONTHLY)
    assert (job.failed, "::warning::" in job.log) == ([], True)
    report = logs(newest_history(github))
    assert (len(report.runs), report.total.status) == (3, "partial")
    assert "Not every run could be fetched" in (github / "issue").read_text("utf-8")


def test_only_the_oldest_copies_are_deleted(github, run_job):
    offer(github, web=[], api=[])
    names = [keep(github, MONTH, name=f"spend-2026110{day}T031700Z.db").name for day in range(1, 9)]
    write(github / "release/report-2026-10.md", [])
    assert run_job("spend-history").failed == []
    assert list(kept(github)) == ["report-2026-10.md", *names[2:], "spend-20261202T054700Z.db"]


def test_a_report_that_is_too_long_for_an_issue_goes_to_the_release(github, run_job, tmp_path):
    offer(github, web=[], api=[])
    for number in range(1, 41):
        info = {"run_id": number, "workflow_name": f"{number}{'é' * 1000}"}
        write(write_run(tmp_path / f"runs/{number}", [record(number)]) / "aw_info.json", [info])
    keep(github, tmp_path / "runs", name="spend-20261030T031700Z.db")
    job = run_job("spend-history", {"inputs.report": "true"}, now="2026-11-30T23:59Z")
    assert job.failed == [], job.log
    issue, whole = (github / "issue").read_bytes(), kept(github)["report-2026-10.md"]
    assert len(issue) < 65_536 < len(whole)
    assert b"40 runs cost" in issue and b"report-2026-10.md" in issue
