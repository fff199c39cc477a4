"""Real gh-aw artifacts, read in place from the folder that AW_CONTRACT_CORPUS names."""

import json
import subprocess
import sys

import pytest

from aw_contract import audit, logs, read_session, validate
from tests.builders import RAW, SESSION, read, rows_of

DETECTION_CREDITS = {
    "pi-claude-two-subagents": 0.591052,
    "copilot-routed-gpt-responses": 5.388045,
    "copilot-subagent-failed-and-alias": 4.68843,
}
FIGURES = (
    "requests",
    "input_tokens",
    "output_tokens",
    "cache_read_tokens",
    "cache_write_tokens",
    "aic",
)


@pytest.mark.parametrize(
    ("folder", "files"), [("producer", 4), ("raw-only", 2), ("session-only", 3)]
)
def test_valid_folders(corpus, folder, files):
    report = validate(corpus / folder)
    assert (report.valid, report.files) == (True, files)


@pytest.mark.parametrize("run", DETECTION_CREDITS)
def test_sessions_are_valid_and_reduced_logs_are_not(corpus, run):
    assert validate(corpus / run / SESSION).valid
    errors = {(f.file, f.pointer) for f in validate(corpus / run).findings if f.severity == "error"}
    assert errors == {(str(corpus / run / RAW), field) for field in ("/streaming", "/purpose")}


def test_sessions_round_trip_through_the_models(corpus):
    files = sorted(corpus.rglob("aw_session.jsonl"))
    assert len(files) == 6
    for file in files:
        assert [json.loads(each.model_dump_json()) for each in read_session(file)] == read(file)


@pytest.mark.parametrize("part", ["", SESSION])
@pytest.mark.parametrize("run", DETECTION_CREDITS)
def test_figures_match_gh_aw_audit(corpus, run, part):
    expected = json.loads((corpus / run / "expected.json").read_bytes())["firewall_token_usage"]
    report = audit(corpus / run / part)
    totals = [expected.get(f"total_{name}", 0) for name in FIGURES]
    assert [getattr(report.phases["agent"], name) for name in FIGURES] == pytest.approx(
        totals, abs=1e-6
    )
    assert report.phases["detection"].aic == pytest.approx(DETECTION_CREDITS[run], abs=1e-6)
    rows = {(r.agent_type, r.agent_name): r for r in report.agent_usage if r.agent_type != "awf"}
    assert len(rows) == len(expected["agent_usage"])
    for agent in expected["agent_usage"]:
        row = rows[agent["agent_type"], agent["agent_name"]]
        assert [getattr(row, name) for name in FIGURES] == pytest.approx(
            [agent.get(n, 0) for n in FIGURES], abs=1e-6
        )
        for name in ("instance_count", "completed_count", "failed_count"):
            assert (getattr(row, name) or 0) == agent.get(name, 0)


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        (
            "pi-interleaved",
            {"main": (1, 0.25), "subagent/a-reader": (2, 0.9), "subagent/z-reader": (2, 1.2)},
        ),
        ("copilot-cross-family", {"main": (1, 0.25), "subagent/file-summarizer": (0, 0)}),
        ("routing-observation", {}),
    ],
)
def test_sessions_alone(corpus, session, expected):
    rows = rows_of(audit(corpus / "session-only" / session))
    assert {caller: (row.requests, row.aic) for caller, row in rows.items()} == expected


def test_logs_reproduces_the_truth_of_a_synthetic_fleet(corpus, tmp_path):
    generator = corpus.parent / "tools" / "make_workload.py"
    subprocess.run([sys.executable, generator, tmp_path, "--runs=40", "--requests=40"], check=True)
    truth = json.loads((tmp_path / "truth.json").read_bytes())
    rows = logs(tmp_path).agent_usage
    assert {row.agent_name: {"requests": row.requests, "aic": row.aic} for row in rows} == truth
    assert validate(tmp_path, strict=True).valid
