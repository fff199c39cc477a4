"""Collecting a run again changes nothing, or improves it."""

import json
import shutil
import tarfile
from dataclasses import replace

import pytest

from aw_contract import audit, collect, compare, logs, read_ledger
from aw_contract.errors import NoArtifacts
from tests.builders import RAW, ROOT, record, write, write_run
from tests.history.runs import PLAN, download, query, verdicts
from tests.mishaps import zipped
from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, write_files
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("history")
MONTH = ROOT / "examples/month"


@pytest.fixture
def history(tmp_path):
    return tmp_path / "spend.db"


def bill(history):
    report = logs(history)
    return len(report.runs), report.total.aic, report.total.status


def log_alone(folder, without=None):
    """The poorest download that names its run."""
    files = artifacts_of(PLAN)["agent"]
    lines = [
        each for each in files[TOKEN_LOG].splitlines(True) if not without or without not in each
    ]
    return write_files(
        folder, {TOKEN_LOG: "".join(lines), "aw_info.json": files["runtime/aw_info.json"]}
    )


def test_the_same_runs_from_anywhere_change_no_byte(history, tmp_path):
    first = collect(MONTH, into=history)
    stored = history.read_bytes()
    again = collect([shutil.copytree(MONTH, tmp_path / "elsewhere"), MONTH], into=history)
    collect(MONTH, into=history)
    assert [(each.added, each.runs) for each in (first, again)] == [(6, 6), (0, 6)]
    assert verdicts(logs(history)) == verdicts(logs(MONTH))
    history.write_bytes(stored)
    for path in (MONTH, tmp_path / "elsewhere", history):
        assert collect(path, into=history).updated == 0
    assert history.read_bytes() == stored


@pytest.mark.parametrize("order", [list, reversed])
def test_a_poorer_download_loses_no_request_and_no_label(order, history, tmp_path):
    whole = download(tmp_path / "whole")
    for folder in order([whole, log_alone(tmp_path / "poor", PLAN.agent_calls[-1].id)]):
        collect(folder, into=history)
    assert verdicts(logs(history)) == verdicts(logs(whole))
    assert list(read_ledger(history)) == list(read_ledger(whole))


@pytest.mark.parametrize("order", [list, reversed])
def test_a_known_loss_stays_until_the_request_turns_up(order, history, tmp_path):
    lost = PLAN.agent_calls[-1].id
    poor, witnessed = log_alone(tmp_path / "poor", lost), log_alone(tmp_path / "witnessed", lost)
    tracker = TOKEN_LOG.replace("token-usage", "token-tracker-audit")
    write_files(witnessed, {tracker: artifacts_of(PLAN)["agent"][tracker]})
    assert (audit(poor).total.status, audit(witnessed).total.status) == ("measured", "partial")
    for folder in order([witnessed, poor]):
        collect(folder, into=history)
    assert logs(history).total.reasons == audit(witnessed).total.reasons
    assert collect(download(tmp_path / "whole"), into=history).updated == 1
    assert bill(history) == (1, PLAN.aic, "measured")


def test_artifacts_collected_one_by_one_make_the_whole_run(history, tmp_path):
    for name in ("detection", "usage", "activation", "agent"):
        collect(download(tmp_path / name / "run", name), into=history)
    assert list(read_ledger(history)) == list(read_ledger(download(tmp_path / "whole")))


def test_runs_that_pass_through_one_folder_stay_apart(history, tmp_path):
    plans = [plan_run(number) for number in (1, 2, 3)]
    for plan in plans:
        shutil.rmtree(tmp_path / "run", ignore_errors=True)
        collect(download(tmp_path / "run", plan=plan), into=history)
    assert bill(history) == (3, pytest.approx(sum(each.aic for each in plans)), "measured")
    assert compare(history, tmp_path / "run").base_runs == 2


def test_runs_with_no_id_are_told_apart_by_their_requests(history, tmp_path):
    for records in ([record(1)], [record(2)], [record(1), record(3)]):
        collect(write_run(tmp_path / "run", records), into=history)
    assert bill(history) == (2, 1.5, "measured")
    names = [each.key for each in logs(history, by="run").groups]
    assert names == [str(tmp_path / "run"), f"{tmp_path}/run (2)"]
    assert [audit(history, run=each).total.requests for each in names] == [2, 1]


def test_runs_with_no_id_in_folders_of_one_name_are_named_as_their_folders_are(history, tmp_path):
    folders = [write_run(tmp_path / f"{number}/run", [record(number)]) for number in range(3)]
    for folder in folders:
        collect(folder, into=history)
    assert logs(history, by="run").to_json() == logs(folders, by="run").to_json()


def test_a_folder_that_is_filled_in_later_is_one_run(history, tmp_path):
    collect(
        write(tmp_path / "run-7/agent/safeoutputs.jsonl", [{"type": "noop"}]).parent, into=history
    )
    collect(download(tmp_path / "run-7"), into=history)
    assert bill(history) == (1, PLAN.aic, "measured")


def test_another_run_at_the_same_path_does_not_mend_a_damaged_one(history, tmp_path):
    download(tmp_path / "runs/run-1", plan=plan_run(1))
    whole = zipped(artifacts_of(PLAN)["usage"])
    for data in (whole[:500], zipped(artifacts_of(plan_run(9))["usage"])):
        (tmp_path / "runs/latest.zip").write_bytes(data)
        collect(tmp_path / "runs", into=history)
    assert bill(history)[2] == "partial"


def test_mending_a_file_keeps_what_only_the_earlier_download_showed(history, tmp_path):
    run = download(tmp_path / "run", "agent", "usage")
    (run / "detection.zip").write_bytes(b"PK\3\4")
    collect(run, into=history)
    (run / "detection.zip").unlink()
    shutil.rmtree(run / "agent/sandbox/agent")
    collect(download(run, "detection"), into=history)
    assert verdicts(logs(history)) == verdicts(logs(download(tmp_path / "whole")))
    assert list(read_ledger(history)) == list(read_ledger(tmp_path / "whole"))


def test_a_forgotten_attempt_or_archive_leaves_the_rest_as_its_folder_gives_it(
    history, tmp_path, run_cli
):
    shared = [record(1), record(2)]
    write_run(tmp_path / "runs/a", [*shared, record(3)])
    kept = write_run(tmp_path / "runs/b", [*shared, record(4)])
    (tmp_path / "runs/old.tgz").write_bytes(b"")
    collect(tmp_path / "runs", into=history)
    result = run_cli("collect", "--forget", "a", "--forget", "old.tgz", "--into", history)
    assert result.stdout.startswith("Forgot 2 runs.\n")
    assert verdicts(logs(history)) == verdicts(logs(kept))
    assert query(history, "SELECT count(*) FROM requests") == [(3,)]
    assert run_cli("collect", "--forget", "b", "--forget", "c", "--into", history).exit_code == 2
    assert collect(forget="b", into=history).runs == 0
    assert [each.status for each in logs(history, max_aic=1).gates] == ["unsettled"]


def test_a_damaged_zip_is_unknown_until_it_is_mended(history, tmp_path):
    download(tmp_path / "runs/run-1", plan=(other := plan_run(1)))
    whole = zipped({f"usage/{path}": text for path, text in artifacts_of(PLAN)["usage"].items()})
    expected = {0.5: (1, other.aic, "partial"), 1: (2, round(other.aic + PLAN.aic, 6), "measured")}
    for part, after in ((0.5, 0.5), (0.5, 0.5), (1, 1), (0.5, 1)):
        (tmp_path / "runs/run-7.zip").write_bytes(whole[: int(len(whole) * part)])
        collect(tmp_path / "runs", into=history)
        assert bill(history) == expected[after]


def test_a_skipped_archive_is_made_up_for_by_unpacking_it_and_not_by_deleting_it(history, tmp_path):
    run = download(tmp_path / "run", "usage", "agent")
    with tarfile.open(run / "more.tar", "w") as archive:
        archive.add(run / "agent", "agent")
    shutil.move(run / "agent", tmp_path / "unpacked")
    assert len(collect(run, into=history).skipped) == 1
    (run / "more.tar").unlink()
    collect(run, into=history)
    assert bill(history) == (1, PLAN.aic, "partial")
    shutil.move(tmp_path / "unpacked", run / "agent")
    collect(run, into=history)
    assert bill(history) == (1, PLAN.aic, "measured")


def test_audit_takes_the_last_attempt_unless_told_otherwise(history, tmp_path, run_cli):
    again = replace(plan_run(8), run_id=7, attempt=2, agent_calls=PLAN.agent_calls)
    folders = [download(tmp_path / f"runs/{e.attempt}", plan=e) for e in (PLAN, again)]
    collect(folders, into=history)
    for path in (history, tmp_path / "runs"):
        assert verdicts(audit(path, run=7)) == verdicts(audit(folders[1]))
        assert verdicts(audit(path, run="7", attempt=1)) == verdicts(audit(folders[0]))
        with pytest.raises(NoArtifacts, match="holds no run 7 with attempt 3"):
            audit(path, run=7, attempt=3)
    assert run_cli("audit", history, "--run", 7).stdout.startswith("Run 7 attempt 2 ")


def test_a_history_is_read_in_a_tree_but_not_inside_a_run(tmp_path):
    download(tmp_path / "runs/run-7")
    collect(MONTH, into=tmp_path / "runs/earlier.db")
    assert len(logs(tmp_path / "runs").runs) == 7
    shutil.move(tmp_path / "runs/earlier.db", tmp_path / "runs/run-7/agent")
    assert bill(tmp_path / "runs") == (1, PLAN.aic, "measured")


def test_a_history_can_lie_in_the_tree_that_it_collects(tmp_path):
    download(tmp_path / "run-7")
    for _ in range(2):
        collect(tmp_path, into=tmp_path / "spend.db")
    assert bill(tmp_path) == bill(tmp_path / "spend.db") == (1, PLAN.aic, "measured")


def test_since_leaves_earlier_runs_out(history):
    assert collect(MONTH, into=history, since="2026-11-01").runs == 5


def unsettled(paths, **filters):
    """How many of five gates, each of which all of the month's runs would pass."""
    budgets = {"main": 1000, "phase/evals": 1000}
    limits = {"max_aic": 1000, "max_run_aic": 1000, "max_unattributed": 100}
    gates = logs(paths, **limits, max_agent_aic=budgets, **filters).gates
    return sum(each.status == "unsettled" for each in gates)


@pytest.mark.parametrize(
    ("filters", "lacking"),
    [
        ({}, None),
        ({"repository": "example/web"}, None),
        ({"since": "2026-11-05"}, None),
        ({"since": "2026-11-01", "workflow": "review"}, None),
        ({"since": "2026-11-01", "repository": "example/api"}, None),
        ({"since": "2026-11-01"}, "1 run"),
        ({"until": "2026-11-30"}, "2 runs"),
        ({"until": "2026-10-31"}, "1 run"),
    ],
)
def test_no_gate_passes_over_the_dates_of_runs_that_since_left_out(
    filters, lacking, history, tmp_path
):
    collect(MONTH, into=history, since="2026-11-05")
    collect(history, into=tmp_path / "copy.db")
    reason = f"`collect --since` left out {lacking} of these dates; collect from an earlier date"
    for path in (history, tmp_path / "copy.db"):
        assert logs(path, **filters).phases["agent"].reasons == ((reason,) if lacking else ())
        assert unsettled(path, **filters) == (5 if lacking else 0)
    assert unsettled([history, MONTH], **filters) == 0
    collect(MONTH, into=history)
    assert verdicts(logs(history, **filters)) == verdicts(logs(MONTH, **filters))


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_report_names_the_runs_that_since_left_out(form, history, run_cli):
    collect(MONTH, into=history, since="2026-11-05")
    said = run_cli("logs", history, "--until", "2026-11-30", "--format", form).stdout
    assert "The history lacks 2 runs of these dates" in said
    assert "3001, 3002" in said


def test_a_run_that_was_left_out_and_later_forgotten_is_not_missed(history):
    collect(MONTH, into=history, since="2026-11-05")
    collect(MONTH, into=history)
    collect(into=history, forget="3002")
    assert unsettled(history, since="2026-11-01") == 0


def test_another_releases_figures_are_worked_out_again(history):
    collect(MONTH, into=history)
    query(history, "UPDATE summaries SET package = '0.1', summary = x'00'")
    assert logs(history).to_json() == logs(MONTH).to_json()
    assert collect(MONTH / "run-3001", into=history).updated == 6
    assert query(history, "SELECT 1 FROM summaries WHERE package = '0.1'") == []


def test_odd_text_and_huge_counts_survive(history, tmp_path):
    odd = {"model": "cut \ud83d \0 '); DROP TABLE runs; --", "input_tokens": 2**53 - 1}
    run = write(tmp_path / "é ?#%" / RAW, [json.dumps(record(n, **odd)) for n in range(1100)])
    history = tmp_path / "é ?#%.db"
    collect(run, into=history)
    assert list(read_ledger(history)) == list(read_ledger(run))
    assert logs(history, by="model").to_json() == logs(run, by="model").to_json()
