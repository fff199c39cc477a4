"""One run gives one set of figures, however it was downloaded and however often."""

import json
import shutil
import tarfile
from dataclasses import replace

import pytest

from aw_contract import audit, logs, validate
from aw_contract.errors import NoArtifacts, SeveralRuns
from tests import layouts
from tests.builders import (
    RAW,
    ROOT,
    SESSION,
    event,
    record,
    rules_in,
    session,
    usage_event,
    write,
    write_run,
)
from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, write_files
from tools.made_up.examples import EXAMPLES, example_files
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("artifact-discovery", "run-identity")
PLAN, OTHER = plan_run(7), plan_run(8, "2026-11-04T09:00:00Z", workflow="review")
PINS = pytest.mark.parametrize("pin", ["1.0", "1.1"])


def all_findings(report):
    return [finding for run in report.runs for finding in run.findings]


@PINS
@pytest.mark.parametrize("plan", [PLAN, plan_run(9, detection_requests=0)], ids=["all", "idle"])
@pytest.mark.parametrize("lay_out", layouts.LAYOUTS)
def test_every_layout_gives_the_same_figures(lay_out, plan, pin, tmp_path):
    lay_out(tmp_path, artifacts_of(plan))
    report, fleet = audit(tmp_path, contract=pin), logs(tmp_path, contract=pin)
    assert (report.run, report.workflow, report.skipped) == (str(plan.run_id), "triage", ())
    assert (report.total.aic, report.total.status) == (plan.aic, "measured")
    assert report.phases["detection"].requests == len(plan.detection_calls)
    assert (fleet.total, len(fleet.runs)) == (report.total, 1)


@pytest.mark.parametrize("lay_out", layouts.LAYOUTS)
def test_every_layout_is_valid(lay_out, tmp_path):
    lay_out(tmp_path, artifacts_of(PLAN))
    assert validate(tmp_path, strict=True).findings == ()


def test_the_examples_are_what_their_generator_writes():
    files = example_files()
    assert {path: (EXAMPLES / path).read_text() for path in files} == files


def test_the_default_example_passes_the_strictest_checks(run_cli):
    run = ROOT / "examples/default-run"
    assert run_cli("validate", run, "--strict").exit_code == 0
    assert run_cli("audit", run, "--max-aic", 50).exit_code == 0


def test_a_baseline_is_a_run_only_when_it_is_named_or_in_no_run(tmp_path):
    layouts.gh_aw_audit(tmp_path / "a", artifacts_of(PLAN))
    assert audit(tmp_path / "a/baseline-99").run == "99"
    layouts.usage_only(tmp_path / "baseline-november", artifacts_of(OTHER))
    assert [run.run for run in logs(tmp_path).runs] == ["7", "8"]


def test_audit_adds_reusable_calls_up_and_logs_lists_each(tmp_path):
    second = replace(OTHER, run_id=7)
    layouts.reusable_call(tmp_path, artifacts_of(PLAN))
    layouts.reusable_call(tmp_path, artifacts_of(second), "12345678")
    ledger = []
    report = audit(tmp_path, max_aic=1000, on_ledger=ledger.extend)
    assert (report.run, report.gates[0].status) == ("7", "passed")
    assert report.total.aic == pytest.approx(PLAN.aic + second.aic)
    assert {row.workflow for row in ledger} == {"triage", "review"}
    groups = logs(tmp_path, by="workflow").groups
    assert {group.key: group.aic for group in groups} == {"triage": PLAN.aic, "review": second.aic}
    assert validate(tmp_path, strict=True).valid


def test_a_browsers_numbers_do_not_say_which_run_a_zip_is_from(tmp_path):
    for plan, suffixes in ((PLAN, ("", " (1)", "")), (OTHER, (" (1)", "", " (2)"))):
        for name, suffix in zip(("usage", "agent", "detection"), suffixes, strict=True):
            layouts.write_zip(tmp_path / f"{name}{suffix}.zip", artifacts_of(plan)[name])
    runs = logs(tmp_path).runs
    assert {run.run: (run.total.aic, run.findings) for run in runs} == {
        "7": (PLAN.aic, ()),
        "8": (OTHER.aic, ()),
    }


def test_loose_files_go_with_the_session_that_has_their_requests(tmp_path):
    for number in (1, 2):
        info = event("workflow.info", {"runId": number})
        write(tmp_path / f"aw_session ({number}).jsonl", session(info, usage_event(record(number))))
        write(tmp_path / f"log-{3 - number}.jsonl", [record(number), record(10 + number, number)])
    assert [(run.run, run.total.aic) for run in logs(tmp_path).runs] == [("1", 1.5), ("2", 2.5)]


@pytest.mark.requirement("run-repeated")
def test_the_first_attempt_keeps_the_requests_that_a_rerun_shares(tmp_path):
    rerun = replace(PLAN, attempt=2, detection_calls=OTHER.detection_calls)
    layouts.run_download(tmp_path / "a", artifacts_of(rerun))
    layouts.run_download(tmp_path / "b", artifacts_of(PLAN))
    ledger = []
    report = logs(tmp_path, on_ledger=ledger.extend)
    later = sum(call.aic for call in OTHER.detection_calls)
    assert [run.total.aic for run in report.runs] == pytest.approx([later, PLAN.aic])
    assert report.total.status == "measured"
    assert sum(row.aic for row in report.agent_usage) == pytest.approx(report.phases["agent"].aic)
    assert len(ledger) == len({row.request_id for row in ledger}) == report.total.requests
    (finding,) = all_findings(report)
    assert finding.message == f"9 requests are also in {tmp_path / 'b'}, and counted only there"
    with pytest.raises(SeveralRuns):
        audit(tmp_path)


@pytest.mark.parametrize("top", ["", "run/"])
def test_a_zip_and_its_folder_hide_nothing_from_each_other(top, tmp_path):
    write_run(tmp_path / "run", [record(1), record(2)])
    text = "".join(json.dumps(record(number)) + "\n" for number in (2, 3))
    layouts.write_zip(tmp_path / "run.zip", {top + RAW: text})
    report = audit(tmp_path)
    assert (report.total.requests, rules_in(report)) == (3, ["run-repeated"])


@pytest.mark.parametrize(
    ("copy", "requests"),
    [
        (record(timestamp=None), 1),
        (record(timestamp="2026-10-21T12:00:01+02:00"), 1),
        (record(timestamp="2026-10-22T10:00:01Z"), 2),
        (record(output_tokens=2), 2),
        (record(request_id="other"), 2),
    ],
)
@pytest.mark.parametrize("folder", ["a/usage/agent", "b", "0"])
def test_one_rule_says_what_a_copy_is_within_a_run_and_across_runs(
    copy, requests, folder, tmp_path
):
    write_run(tmp_path / "a", [record()])
    write(tmp_path / folder / "token_usage.jsonl", [copy])
    assert logs(tmp_path).total.requests == requests


def test_lines_without_an_id_are_never_merged_across_runs(tmp_path):
    for name in "ab":
        write_run(tmp_path / name, [record(request_id="")])
    assert logs(tmp_path).total.requests == 2


def test_standard_input_can_be_a_copy_too(run_cli, tmp_path):
    write_run(tmp_path, [record(1), record(2)])
    piped = "".join(json.dumps(record(number)) + "\n" for number in (2, 3))
    result = run_cli("logs", "-", tmp_path, "--format", "json", stdin=piped)
    assert json.loads(result.stdout)["total"]["requests"] == 3


def test_the_session_outranks_the_info_which_outranks_the_execution_and_the_folder(tmp_path):
    run = write_run(tmp_path / "run-4", [record()])
    names = [audit(run).run]
    for file, lines in {
        "usage/agent/execution.json": [{"run_id": 3}],
        "aw_info.json": [{"run_id": 2}],
        SESSION: session(event("workflow.info", {"runId": "1"})),
    }.items():
        write(run / file, lines)
        names.append(audit(run).run)
    assert names == ["4", "3", "2", "1"]


@pytest.mark.parametrize(
    "files",
    [
        {"activation/aw_info.json": "{}"},
        {"run_summary.json": '{"run_id": 2}'},
        {"agent/agent-stdio.log": ""},
        {"activation/prompt.txt": ""},
    ],
)
def test_a_run_with_no_log_is_unknown_not_absent(files, run_cli, tmp_path):
    write_run(tmp_path / "run-1", [record()])
    write_files(tmp_path / "run-2", files)
    assert [run.total.status for run in logs(tmp_path).runs] == ["measured", "unknown"]
    assert run_cli("logs", tmp_path, "--max-aic", 9).exit_code == 3
    assert validate(tmp_path, strict=True).valid


def test_another_tools_execution_json_is_no_run(tmp_path):
    write_files(tmp_path, {"build/execution.json": '{"steps": []}'})
    with pytest.raises(NoArtifacts):
        logs(tmp_path)


def write_tar(path, member, content=RAW):
    with tarfile.open(path, "w:gz") as archive:
        archive.add(ROOT / "examples/run" / content, member)


def zip_in_a_zip(folder, member, content=None):
    inner = layouts.write_zip(
        folder.parent / "inner.zip", {member: content or json.dumps(record(2))}
    )
    layouts.write_zip(folder / "agent.zip", {"detection.zip": inner.read_bytes()})


LINE = json.dumps(record(2))
UNREADABLE = {
    "UTF-16": lambda folder: (folder / "more.jsonl").write_text(LINE, "utf-16"),
    "cut gzip": lambda folder: (folder / "more.jsonl.gz").write_bytes(b"\x1f\x8b\x08"),
    "cut line": lambda folder: (folder / "more.jsonl").write_text(LINE[:90]),
    "indented": lambda folder: (folder / "more.jsonl").write_text(json.dumps(record(), indent=1)),
    "tar": lambda folder: write_tar(folder / "more.tar.gz", TOKEN_LOG),
    "inner zip": lambda folder: zip_in_a_zip(folder, TOKEN_LOG),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_what_may_hold_requests_and_is_not_read_is_listed(kind, run_cli, tmp_path):
    run = write_run(tmp_path / "run", [record()])
    UNREADABLE[kind](run)
    report = audit(run, max_aic=9)
    assert (len(report.skipped), report.total.status) == (1, "partial")
    assert report.gates[0].status == "unsettled"
    assert run_cli("validate", run).exit_code == 2
    assert run_cli("validate", run, "--contract", "1.0", "--strict").exit_code == 2


def test_what_plainly_holds_other_things_is_not_listed(tmp_path):
    run = write_run(tmp_path / "run", [record()])
    write_tar(run / "cache.tar.gz", "notes.txt", "../README.md")
    zip_in_a_zip(run, "trace.png", "a picture")
    write(run / "notes.jsonl", ["not JSON"])
    assert (audit(run).skipped, audit(run).total.status) == ((), "measured")


@pytest.mark.parametrize("name", ["token-usage.jsonl.txt", "more.ndjson", "token-usage (1).jsonl"])
def test_a_log_under_another_name_is_read(name, tmp_path):
    write(write_run(tmp_path, [record(1)]) / name, ["{cut", "{cut", record(2)])
    assert audit(tmp_path).total.requests == 2


@PINS
@pytest.mark.parametrize("time", ["2026-10-21 10:00:01Z", "2026-10-21T10:00:01+0000", "yesterday"])
def test_a_copy_whose_time_was_respelt_still_counts_once(time, pin, tmp_path):
    write_run(tmp_path, [record(1), record(2)], [usage_event(record(1, timestamp=time))])
    total = audit(tmp_path, contract=pin).total
    assert (total.requests, total.aic) == (2, 1.0)


@pytest.mark.parametrize("name", ["mcp-logs/server.jsonl", "sandbox/agent/logs/old.zip"])
def test_an_unreadable_file_deep_in_an_artifact_is_no_run(name, tmp_path):
    write_files(tmp_path, artifacts_of(PLAN)["agent"])
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"\0" * 64)
    assert [each.path for each in audit(tmp_path).skipped] == [str(tmp_path / name)]


def test_a_run_with_no_log_is_unknown_in_an_archive_too(tmp_path):
    write_run(tmp_path / "tree/run-1", [record(1)])
    (tmp_path / "tree/run-2").mkdir()
    for path in (
        tmp_path / "tree",
        shutil.make_archive(tmp_path / "all", "zip", tmp_path / "tree"),
    ):
        report = logs(path)
        assert ([run.run for run in report.runs], report.total.status) == (["1", "2"], "partial")


@pytest.mark.parametrize("name", ["evals", "detection"])
def test_a_run_may_be_named_like_an_artifact(name, tmp_path):
    for artifact in ("activation", "agent"):
        write_files(tmp_path / name / artifact, artifacts_of(PLAN)[artifact])
    assert audit(tmp_path / name).phases["agent"].requests == len(PLAN.agent_calls)
