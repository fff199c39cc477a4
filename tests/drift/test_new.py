"""What is new in a run, and what is not."""

import gzip
import json
import shutil

import pytest

from aw_contract import drift, logs, validate
from aw_contract.artifacts import parts
from aw_contract.contract import released_versions
from aw_contract.drifting.tally import MOST_OF_A_KIND
from tests.builders import RAW, ROOT, SESSION, event, read, record, session, write
from tests.drift.lines import by_awf, changes_at, job

COPY = "usage/agent/token_usage.jsonl"


@pytest.mark.requirement("drift-new")
def test_what_validate_passes_in_silence_is_listed(new_run):
    events = [event("subagent.begun", {"agentName": "a"}), job("timed_out", runner=None)]
    run = new_run([by_awf("v0.30.0", region="eu")], events, gh_aw="v1.3.0")
    assert validate(run, ignore="caller-preserved").errors == 0
    names = ("kind", "schema", "event_type", "pointer", "types", "value", "first_seen")
    job_result = ("session-event", "workflow.job_result")
    assert changes_at(run, *names) == [
        ("event-type-new", "session-event", "subagent.begun", "/type", ["string"], None, "v1.3.0"),
        ("value-new", *job_result, "/data/result", ["string"], "timed_out", "v1.3.0"),
        ("field-new", *job_result, "/data/runner", ["null"], None, "v1.3.0"),
        ("field-new", "token-usage", None, "/region", ["string"], None, "v0.30.0"),
    ]


def test_a_field_is_found_at_any_depth(new_run):
    fallback = {"failures": [{"model": "a", "wait": 1}, {"model": "b", "wait": 1.5}]}
    billing = {
        "quota_chat": {"cap": "1"},
        "quota_mine": {"top": "1"},
        "quota_x_raw": "",
        "plan": "",
    }
    metrics = {"agentMetrics": {"t1": {"modelMetrics": {"gpt": {"usage": {"audioTokens": 1}}}}}}
    result = event("session.result", metrics, {"host": "a"}, seq=[])
    run = new_run([record(model_fallback=fallback, billing=billing)], [result])
    assert changes_at(run, "event_type", "pointer", "types", "lines") == [
        (None, "/provenance/host", ["string"], 1),
        (None, "/seq", ["array"], 1),
        ("session.result", "/data/agentMetrics/*/modelMetrics/*/usage/audioTokens", ["integer"], 1),
        (None, "/billing/*/top", ["string"], 1),
        (None, "/billing/plan", ["string"], 1),
        (None, "/billing/quota_chat/cap", ["string"], 1),
        (None, "/model_fallback/failures/*/wait", ["integer", "number"], 1),
    ]


def test_a_new_value_of_a_closed_set_is_listed_too(new_run):
    steering = {"type": "wall_clock", "threshold": 85}
    run = new_run([record(steering=steering), record(2, purpose="summary", caller_source="awf")])
    assert changes_at(run, "pointer", "value") == [
        ("/purpose", "summary"),
        ("/steering/threshold", 85),
        ("/steering/type", "wall_clock"),
    ]


@pytest.mark.parametrize("result", ["", None, 7, True, ["a"], {"a": 1}])
def test_a_value_of_the_wrong_type_is_left_to_validate(result, new_run):
    assert drift(new_run(events=[job(result)])).changes == ()


@pytest.mark.requirement("drift-free")
def test_nothing_is_looked_for_in_what_the_contract_leaves_free(new_run):
    inside = {"private_name": {"deeper": 1}}
    events = [
        event("tool.execution_start", {"input": inside}, {"native": inside}),
        event("workflow.info", {"awContext": inside}),
        event("experiment.assignment", {"assignments": inside}),
        event("session.result", {"agentMetrics": {"private_name": {"modelMetrics": {"x": {}}}}}),
        event("assistant.turn_start", inside),
        *(event(f"{engine}.anything", inside) for engine in ("agy", "cursor", "opencode", "pi")),
        event("made.up", inside),
        job(extra=inside),
    ]
    report = drift(new_run(events=events))
    assert [(each.event_type, each.pointer) for each in report.changes] == [
        ("made.up", "/type"),
        ("workflow.job_result", "/data/extra"),
    ]
    assert "private_name" not in json.dumps(report.to_json())


def test_a_payload_whose_fields_are_not_yet_described_is_not_free(new_run):
    run = new_run(events=[event("gate.item_decision", {"output_id": "a"})])
    assert changes_at(run, "pointer", contract="1.1") == [("/data/output_id",)]


def test_gh_aws_own_line_of_evals_is_not_held_to_the_records_schema(tmp_path):
    own = {"model": "m", "input_tokens": 5, "cost_usd": 0.1}
    write(tmp_path / "usage/evals/token_usage.jsonl", [own, record(region="eu")])
    assert changes_at(tmp_path, "pointer") == [("/region",)]


@pytest.mark.requirement("drift-counts")
def test_counts_and_the_first_release_hold_over_runs(new_run, tmp_path):
    new_run([by_awf("v0.30.10", 1, zone="a"), by_awf("v0.30.10", 2, zone=1), record(3)])
    new_run([by_awf("v0.30.9", 4, zone=None)])
    new_run([by_awf("v0.30.9-rc1", 5, zone="b")])
    new_run([by_awf("v0.0.0-dev", 6, zone="c")])
    new_run([by_awf("v0.30.1", 7)])
    assert changes_at(tmp_path, "types", "lines", "runs", "first_seen") == [
        (["integer", "null", "string"], 5, 4, "v0.30.9-rc1")
    ]
    assert (drift(tmp_path).runs, drift(tmp_path).lines) == (5, 7)


@pytest.mark.parametrize("version", [None, "dev", "1a2b3c4", "v1.2.3 and a secret", 7, ["v1.2.3"]])
def test_a_release_that_is_not_named_is_unknown(version, new_run):
    run = new_run(events=[event("workflow.info", {"cliVersion": version, "zone": 1})])
    assert changes_at(run, "first_seen") == [(None,)]


def test_copies_of_a_file_count_once(new_run):
    records = [by_awf("v0.30.0", number, zone="a") for number in range(1, 5)]
    run = new_run(records[:3], [job(runner="a"), job(runner="b")], gh_aw="v1.3.0")
    write(run / COPY, [{k: v for k, v in each.items() if k != "_schema"} for each in records[:2]])
    (run / "copy.jsonl.gz").write_bytes(gzip.compress((run / RAW).read_bytes()))
    write(run / "aw_session.jsonl", read(run / SESSION)[:2])
    write(run / "usage/detection/token_usage.jsonl", records[3:])
    assert changes_at(run, "pointer", "lines", "runs", "first_seen") == [
        ("/data/runner", 2, 1, "v1.3.0"),
        ("/zone", 4, 1, "v0.30.0"),
    ]


@pytest.mark.parametrize("edited", [RAW, COPY])
def test_what_only_one_copy_has_is_found(edited, tmp_path):
    for file in (RAW, COPY):
        write(tmp_path / file, [record(1), record(2, zone="a") if file == edited else record(2)])
    assert changes_at(tmp_path, "pointer", "lines") == [("/zone", 1)]


def test_a_run_that_was_downloaded_twice_counts_once(tmp_path):
    shutil.copytree(ROOT / "examples/default-run", tmp_path / "run")
    once = changes_at(tmp_path, "pointer", "lines", "runs", contract="1.1")
    shutil.make_archive(tmp_path / "again", "zip", tmp_path / "run")
    assert changes_at(tmp_path, "pointer", "lines", "runs", contract="1.1") == once != []


def test_a_folder_with_the_same_files_as_another_is_no_second_run(tmp_path):
    for folder, number in {"one": 1, "two": 1, "other": 2}.items():
        write(tmp_path / folder / COPY, [record(number, zone="a")])
    assert changes_at(tmp_path, "lines", "runs") == [(2, 2)]
    assert drift(tmp_path).runs == len(logs(tmp_path).runs) == 2


def test_processes_change_no_result(new_run, tmp_path, monkeypatch):
    runs = [new_run([by_awf(f"v0.30.{n}", n, zone=n)], [job(f"r{n % 3}")]) for n in range(1, 21)]
    assert drift(runs, jobs=2) == drift(runs)
    monkeypatch.setattr(parts, "PART_BYTES", 1000)
    log = write(tmp_path / "long.jsonl", [record(n, zone=n) for n in range(100)])
    assert drift(log, jobs=2) == drift(log)
    assert changes_at(log, "lines", jobs=2) == [(100,)]


@pytest.mark.requirement("drift-public")
def test_a_flood_of_names_is_cut_and_hides_no_other_kind(tmp_path):
    flood = [job(**{f"field{n}": n}) for n in range(5 * MOST_OF_A_KIND)]
    report = drift(write(tmp_path / SESSION, session(*flood, event("made.up"), job("timed_out"))))
    assert report.truncated
    kinds = [change.kind for change in report.changes]
    assert kinds == ["event-type-new", "value-new", *["field-new"] * MOST_OF_A_KIND]


def test_an_older_pin_says_which_changes_the_newest_contract_describes(new_run):
    observation = event("routing.observation", {"outcome": "skip"})
    tool = event("tool.execution_complete", {"outputTruncated": True, "zone": 1})
    run = new_run(
        events=[observation, tool, event("guardrail.daily_aic", {"status": "quota_blocked"})]
    )
    newest = released_versions()[-1]
    assert changes_at(run, "pointer", "described_by", contract="1.0") == [
        ("/type", newest),
        ("/data/status", newest),
        ("/data/outputTruncated", newest),
        ("/data/zone", None),
    ]


@pytest.mark.parametrize("folder", ["examples", "tests/fixtures"])
def test_the_projects_own_runs_have_not_drifted(folder, run_cli):
    assert run_cli("drift", ROOT / folder, "--strict").exit_code == 0


@pytest.mark.parametrize(
    "folder", ["corpus", *(f"cases/{each}" for each in ("whole", "callers", "labels", "review"))]
)
def test_ordinary_runs_have_not_drifted(folder, corpus, run_cli):
    result = run_cli("drift", corpus.parent / folder, "--strict")
    assert result.exit_code == 0, result.output
