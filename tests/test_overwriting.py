"""An output never replaces evidence."""

import shutil

import pytest

from tests.attribution import engine_files as files
from tests.builders import RAW, ROOT, SESSION, record, session, usage_event, write

pytestmark = pytest.mark.requirement("output-replaces")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    run = shutil.copytree(ROOT / "examples/default-run", tmp_path / "run")
    for name in ("run/baseline-5/notes.jsonl", "run/agent/mcp-logs/a.jsonl", "run/data.csv"):
        write(tmp_path / name, [{"kept": True}])
    for name in ("a.jsonl", "log.csv"):
        write(tmp_path / name, [record()])
    write(tmp_path / "other.jsonl", (run / SESSION).read_text().splitlines())
    write(tmp_path / "elsewhere/token-usage.jsonl", [])
    write(tmp_path / "bare.jsonl", [{"input_tokens": 5}])
    (tmp_path / "wide.jsonl").write_text((tmp_path / "a.jsonl").read_text(), "utf-16")
    (tmp_path / "link.jsonl").symlink_to("run/baseline-5/notes.jsonl")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("command", ["audit", "logs"])
@pytest.mark.parametrize(
    "output",
    [
        *("a.jsonl", "log.csv", "other.jsonl", "wide.jsonl", "elsewhere/token-usage.jsonl"),
        *("run/baseline-5/notes.jsonl", "run/agent/mcp-logs/a.jsonl", "run/data.csv", "link.jsonl"),
        *("run/agent/safeoutputs.jsonl", "run/aw_session.jsonl", "bare.jsonl"),
    ],
)
def test_a_ledger_replaces_no_log_and_no_file_of_the_run(command, output, folder, run_cli):
    before = contents(folder)
    result = run_cli(command, "run", "--ledger", output)
    assert (result.exit_code, output in result.stderr, contents(folder)) == (2, True, before)


@pytest.mark.parametrize("output", ["run/ledger.jsonl", "run/ledger.csv", "notes.csv"])
def test_a_ledger_replaces_an_earlier_one_or_a_file_that_is_no_runs(output, folder, run_cli):
    write(folder / "notes.csv", ["old"])
    for path, rows in (("run", 11), ("run", 11), ("a.jsonl", 1)):
        assert run_cli("audit", path, "--ledger", output).exit_code == 0
        assert len((folder / output).read_text().splitlines()) == rows + output.endswith(".csv")


@pytest.mark.parametrize(
    "output", [f"run/{SESSION}", "run/agent/mcp-logs/a.jsonl", "other.jsonl", "a.jsonl"]
)
def test_a_projection_replaces_no_file_of_a_run(output, folder, run_cli):
    before = contents(folder)
    assert run_cli("project", f"run/agent/{RAW}", "-o", output).exit_code == 2
    assert contents(folder) == before


def test_nor_a_session_of_several_logs_but_it_does_an_earlier_projection(folder, run_cli):
    events = [usage_event(record(1)), usage_event(record(2), "detection")]
    write(folder / "both.jsonl", session(*events))
    outputs = ("both.jsonl", "aw_session.jsonl", "aw_session.jsonl")
    assert [run_cli("project", "a.jsonl", "-o", each).exit_code for each in outputs] == [2, 0, 0]


def test_a_codex_summary_replaces_only_an_earlier_one(folder, run_cli):
    lines = [files.thread("main"), files.codex_record(files.Asked(1, "main", 1, 1))]
    write(folder / "sessions/rollout-1.jsonl", lines)
    outputs = ("a.jsonl", "sessions/rollout-1.jsonl", "kept.jsonl", "kept.jsonl")
    statuses = [run_cli("codex-usage", "sessions", "-o", each).exit_code for each in outputs]
    assert statuses == [2, 2, 0, 0]
