"""Failed runs, replaced attempts, refusals, fallback prices and a run's own limit."""

import csv
import json

import pytest

from aw_contract import audit, logs, read_ledger
from tests.builders import MAIN, RAW, ROOT, event, record, write, write_run
from tests.conformance.suite import stock_validators

pytestmark = pytest.mark.requirement("waste")
WORKFLOW = {"component": "workflow", "phase": "conclusion"}
TRACKER = RAW.replace("token-usage", "token-tracker-audit")


def run(folder, records, run_id=1, attempt=1, result=None, events=()):
    info = {"runId": run_id, "runAttempt": attempt, "repository": "o/r", "workflow": "triage"}
    ended = [event("workflow.job_result", {"jobId": "agent", "result": result}, WORKFLOW)]
    about = [event("workflow.info", info, WORKFLOW), *ended * bool(result), *events]
    return write_run(folder, [each | MAIN for each in records], about)


def refuse(folder, *ids):
    lines = [{"event": "TRACK_START", "rid": each, "status": 429} for each in ids]
    write(folder / TRACKER, [*lines, *({"event": "TRACK_END", "rid": each} for each in ids)])
    errors = [{"event": "UPSTREAM_ERROR_RESPONSE", "request_id": each} for each in ids]
    write(folder / RAW.replace("token-usage", "upstream-errors"), errors)


def opening(run_cli, *arguments):
    """The lines between the title and the first table."""
    return run_cli(*arguments).stdout.split("\n\n")[0].splitlines()[1:]


def test_a_run_that_wasted_nothing_says_nothing_of_waste(run_cli):
    clean = ROOT / "examples/default-run"
    assert audit(clean).waste == (0, 0, 0, 0)
    assert opening(run_cli, "audit", clean) == []


def test_what_the_files_do_not_show_is_unknown(tmp_path):
    report = audit(run(tmp_path, [record()], attempt=2))
    assert report.waste == (None, None, None, None)
    assert (report.outcome, report.credit_limit, report.total.fallback_aic) == (None, None, None)


def test_failed_runs(tmp_path, run_cli):
    for number, result in enumerate(["success", "failure", "cancelled", None], 1):
        run(tmp_path / str(number), [record(number, 10**number)], number, result=result)
    report = logs(tmp_path, by="outcome")
    assert (report.waste.failed_runs, report.waste.failed_aic) == (2, 1100)
    assert {each.key: each.aic for each in report.groups} == {
        "success": 10,
        "failure": 100,
        "cancelled": 1000,
        None: 10000,
    }
    assert [(e.outcome, e.status) for e in read_ledger(tmp_path)][1] == ("failure", "measured")
    sentence = "The agent job failed or was cancelled in 2 runs, at a cost of 1,100.00 credits."
    assert opening(run_cli, "logs", tmp_path) == [sentence]
    assert (
        run_cli("logs", tmp_path, "--format", "markdown").stdout.split("\n")[2] == f"- {sentence}"
    )
    assert logs([tmp_path / "1", tmp_path / "4"]).waste.failed_runs is None


@pytest.mark.parametrize(("attempt", "outcome"), [(1, "timed_out"), (2, None)])
def test_a_summary_gives_the_outcome_of_its_own_attempt_only(attempt, outcome, tmp_path):
    jobs = [{"name": "call / agent", "conclusion": "timed_out"}, {"name": "x", "conclusion": "y"}]
    summary = {"run_id": 1, "run": {"attempt": attempt}, "job_details": jobs}
    write(run(tmp_path, [record()]) / "run_summary.json", [summary])
    assert audit(tmp_path).outcome == outcome


def test_replaced_attempts(tmp_path, run_cli):
    run(tmp_path / "a", [record(1, 3), record(2, 4)])
    run(tmp_path / "b", [record(100, 10)], attempt=2)
    run(tmp_path / "c", [record(200, 20)], run_id=2)
    report = logs(tmp_path)
    assert (report.waste.replaced_aic, report.total.aic) == (7, 37)
    assert [each.waste.replaced_aic for each in report.runs] == [7, 0, 0]
    assert logs(tmp_path, until="2026-10-21T10:01").waste.replaced_aic == 7
    assert opening(run_cli, "logs", tmp_path) == [
        "Attempts that a re-run replaced cost 7.00 credits."
    ]


def test_what_a_partial_rerun_takes_over_was_not_replaced(tmp_path):
    run(tmp_path / "a", [record(1, 3), record(2, 4)])
    run(tmp_path / "b", [record(1, 3), record(3, 10)], attempt=2)
    assert (logs(tmp_path).waste.replaced_aic, logs(tmp_path).total.aic) == (4, 17)


def test_refusals_count_once_however_many_logs_show_them(tmp_path, run_cli):
    for attempt in (1, 2):
        refuse(run(tmp_path / str(attempt), [record()], attempt=attempt), "a", "b")
    assert audit(tmp_path / "1").waste.refused_requests == 2
    assert opening(run_cli, "logs", tmp_path) == ["2 requests were refused."]


def test_credits_on_a_fallback_price_count_and_are_named(tmp_path, run_cli):
    flag = "ai_credits_fallback_pricing_used"
    run(tmp_path, [record(1, 2, **{flag: False}), record(2, 40, model="auto", **{flag: True})])
    report = logs(tmp_path, by="model")
    assert [(each.aic, each.fallback_aic) for each in report.groups] == [(40, 40), (2, 0)]
    assert (report.total.aic, report.total.fallback_aic) == (42, 40)
    assert opening(run_cli, "audit", tmp_path)[0].startswith("40.00 credits rest on a fallback")


@pytest.mark.parametrize(("spent", "is_reached"), [(9.9, False), (10, True), (10.4, True)])
@pytest.mark.parametrize("source", ["aw_info.json", "session"])
def test_a_runs_own_limit(spent, is_reached, source, tmp_path, run_cli):
    config = event("model.config", {"maxAiCredits": 10}, {"component": "workflow"})
    run(tmp_path, [record(1, spent)], events=[config] * (source == "session"))
    if source != "session":
        write(tmp_path / source, [{"run_id": 1, "model_config": {"max_ai_credits": 10}}])
    assert audit(tmp_path).credit_limit == 10
    for command in ("audit", "logs"):
        assert ("own credit limit" in run_cli(command, tmp_path).stdout) == is_reached


@pytest.mark.parametrize("limit", [-1, 0, "many", None])
def test_a_limit_that_is_off_is_never_reached(limit, tmp_path, run_cli):
    write(run(tmp_path, [record()]) / "aw_info.json", [{"model_config": {"max_ai_credits": limit}}])
    assert (audit(tmp_path).credit_limit, opening(run_cli, "audit", tmp_path)) == (None, [])


def test_weeks_are_isos_and_go_by_the_zone(tmp_path):
    times = ["2026-12-27T23:30:00Z", "2027-01-03T12:00:00Z", "2027-01-04T00:00:00Z"]
    run(tmp_path, [record(n, 1, timestamp=each) for n, each in enumerate(times)])

    def weeks(zone):
        return {each.key: each.aic for each in logs(tmp_path, by="week", timezone=zone).groups}

    assert weeks("UTC") == {"2026-W52": 1, "2026-W53": 1, "2027-W01": 1}
    assert weeks("Asia/Kathmandu") == {"2026-W53": 2, "2027-W01": 1}


def test_the_costliest_runs_and_the_cost_of_each_run_in_a_group(tmp_path, run_cli):
    for number, credits in enumerate([3, None, 9], 1):
        run(tmp_path / str(number), [record(number, credits)], number, result="success")
    options = ("logs", tmp_path, "--by", "provider", "--top", 2)
    report = json.loads(run_cli(*options, "--format", "json").stdout)
    stock_validators("logs-report")[0].validate(report)
    assert [(each["run"], each["aic"]) for each in report["top_runs"]] == [("3", 9), ("1", 3)]
    assert [(each["key"], each["aic_per_run"]) for each in report["groups"]] == [("copilot", 4)]
    rows = csv.DictReader(run_cli(*options, "--format", "csv").stdout.splitlines())
    assert [(row["run"], row["outcome"]) for row in rows] == [("3", "success"), ("1", "success")]
    assert "Costliest runs" in run_cli(*options).stdout
