"""The history as a file: what it holds, what is refused, and what a mishap leaves of it."""

import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from aw_contract import collect, logs, read_ledger
from tests.builders import ROOT, event, record, write, write_run
from tests.history.runs import download, query, verdicts
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("history")
MONTH = ROOT / "examples/month"
COLLECT = (sys.executable, "-m", "aw_contract", "collect")
KILLED = """
import os, resource, signal, sqlite3, sys
from aw_contract import collect

paths, history, how, when = sys.argv[1:]

def connect(*arguments, connect=sqlite3.connect, left=[int(when)], **options):
    def count_down(statement):
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), signal.SIGKILL)

    sql = connect(*arguments, **options)
    sql.set_trace_callback(count_down)
    return sql

if how == "at statement":
    sqlite3.connect = connect
else:  # The signal ends the process in the middle of a commit.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(when), int(when)))
collect(paths, into=history)
"""


@pytest.fixture
def kept_run(tmp_path):
    # Runs are listed by their paths, so beside the checkout's runs this has no fixed place.
    return shutil.copytree(MONTH / "run-3001", tmp_path / "poorer/run-3001")


@pytest.fixture
def history(kept_run, tmp_path):
    (tmp_path / "kept").mkdir()
    collect(kept_run, into=tmp_path / "kept/spend.db")
    return tmp_path / "kept/spend.db"


def assert_whole(history, *paths):
    assert verdicts(logs(history)) == verdicts(logs(paths))
    assert query(history, "SELECT count(*) FROM requests") == [(logs(paths).total.requests,)]
    assert list(history.parent.iterdir()) == [history]


def kill(paths, history, how, when):
    command = (sys.executable, "-B", "-c", KILLED, paths, history, how, str(when))
    assert subprocess.run(command).returncode < 0


def many_runs(tree):
    """Enough to make the file grow."""
    for number in range(30):
        download(tree / f"run-{number}", "usage", plan=plan_run(number))
    return tree


@pytest.mark.parametrize("statement", [3, 20, 70, 250, None])
def test_a_kill_loses_nothing_and_leaves_no_half_run(statement, history, kept_run, tmp_path):
    fuller = many_runs(shutil.copytree(MONTH, tmp_path / "fuller"))
    write(fuller / "run-3001/usage/evals/token_usage.jsonl", [record(1)])
    before = history.read_bytes()
    if statement:
        kill(fuller, history, "at statement", statement)
    else:
        kill(fuller, history, "at byte", len(before) + 20_000)
        assert history.read_bytes() != before
    assert verdicts(logs(history)) == verdicts(logs(kept_run))
    assert history.read_bytes() == before
    collect(fuller, into=history)
    assert_whole(history, fuller)


@pytest.mark.parametrize(
    ("how", "when"), [("at statement", 8), ("at byte", 1000), ("at byte", 50_000)]
)
def test_a_kill_while_a_history_is_made_leaves_one_that_can_be_made(how, when, tmp_path):
    kill(MONTH, tmp_path / "a.db", how, when)
    collect(MONTH, into=tmp_path / "a.db")
    assert_whole(tmp_path / "a.db", MONTH)


def test_a_full_disk_changes_nothing(history, kept_run, tmp_path):
    many_runs(tmp_path / "runs")
    room = history.stat().st_size + 20_000
    result = subprocess.run(
        [*COLLECT, tmp_path / "runs", "--into", history],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"aw-contract: {history}: cannot be written")
    assert_whole(history, kept_run)
    collect(tmp_path / "runs", into=history)
    assert_whole(history, kept_run, tmp_path / "runs")


def test_writers_at_once_lose_nothing(tmp_path):
    trees = [tmp_path / name for name in ("usage", "agent", "detection")]
    for tree in trees:
        for number in range(12):
            download(tree / f"run-{number}", tree.name, plan=plan_run(number))
    (tmp_path / "kept").mkdir()
    history = tmp_path / "kept/spend.db"
    # They all wait for this lock, and so meet at the file however long each took to start.
    with closing(sqlite3.connect(history, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        writers = [subprocess.Popen([*COLLECT, each, "--into", history]) for each in trees]
        with pytest.raises(subprocess.TimeoutExpired):
            writers[0].wait(3)
    assert [each.wait() for each in writers] == [0, 0, 0]
    assert_whole(history, *trees)


def test_reading_needs_no_write_access_and_changes_nothing(history):
    # Root may write anywhere, so the reader gives that up once it has imported what it needs.
    reader = """
import os, sys
from aw_contract import audit, logs, read_ledger
def read(path):
    return logs(path).total.aic, audit(path).total.aic, len(list(read_ledger(path)))
expected = read(sys.argv[1])
if os.geteuid() == 0:
    os.seteuid(65534)
assert not os.access(sys.argv[2], os.W_OK, effective_ids=True)
assert read(sys.argv[2]) == expected
"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(history, folder))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        subprocess.run([sys.executable, "-c", reader, history, copy], cwd=folder, check=True)
        assert (list(copy.parent.iterdir()), copy.read_bytes()) == ([copy], history.read_bytes())


def newer(history):
    query(history, "PRAGMA user_version = 2")


def another_programs(history):
    history.unlink()
    query(history, "CREATE TABLE runs (id)")
    query(history, "PRAGMA user_version = 1")
    query(history, "PRAGMA journal_mode = WAL")


def cut(history):
    history.write_bytes(history.read_bytes()[:100_000])


def overwritten(history):
    data = history.read_bytes()
    history.write_bytes(data[:40_000] + random.Random(0).randbytes(30_000) + data[70_000:])


def without_a_table(history):
    query(history, "DROP TABLE summaries")


def text(history):
    history.write_text("my notes\n")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (newer, "is a history in format 2, which is newer"),
        (another_programs, "is another program's"),
        (cut, "is a damaged history"),
        (overwritten, "is a damaged history"),
        (without_a_table, "is a damaged history"),
        (text, "is not a history"),
    ],
)
def test_a_file_that_is_no_sound_history_is_refused_by_name_and_left_alone(
    spoil, reason, history, run_cli
):
    spoil(history)
    before = history.read_bytes()
    for command in (
        ("logs", history, MONTH),
        ("audit", history, "--run", 3001),
        ("compare", history, MONTH / "run-3006"),
        ("collect", MONTH, "--into", history),
    ):
        result = run_cli(*command)
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.startswith(f"aw-contract: {history}: {reason}")
    assert (list(history.parent.iterdir()), history.read_bytes()) == ([history], before)


@pytest.mark.parametrize("start", [b"", bytes(512)], ids=["cut off", "zeroed"])
def test_a_history_in_a_tree_is_refused_if_its_first_bytes_are_lost(start, history, run_cli):
    run = download(history.parent / "run-7")
    history.write_bytes(start + history.read_bytes()[512:])
    result = run_cli("logs", history.parent)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"aw-contract: {history}: is not a history, or is a damaged")
    assert run_cli("validate", history.parent).exit_code == 0
    shutil.move(history, run)
    assert logs(history.parent).total.status == "measured"


def test_files_in_a_tree_that_are_only_named_like_a_history_are_passed_over(tmp_path):
    run = download(tmp_path / "run-7")
    query(tmp_path / "other.db", "CREATE TABLE runs (id)")
    for name, content in {"Thumbs.db": bytes(512), "notes.db": b"mine\n", "new.db": b""}.items():
        (tmp_path / name).write_bytes(content)
    assert logs(tmp_path).to_json() == logs(run).to_json()


@pytest.mark.parametrize(("table", "column"), [("summaries", "summary"), ("downloads", "evidence")])
def test_damage_inside_a_value_is_noticed(table, column, history, run_cli):
    ((value,),) = query(history, f"SELECT {column} FROM {table}")
    history.write_bytes(history.read_bytes().replace(value[100:120], bytes(20)))
    result = run_cli("logs", history, *["--declared-only"] * (table == "downloads"))
    assert (result.exit_code, "is a damaged history" in result.stderr) == (2, True)


@pytest.mark.parametrize("target", ["run/token-usage.jsonl", "run", "missing/spend.db"])
def test_a_target_that_cannot_be_a_history_is_refused(target, tmp_path, run_cli):
    log = write(tmp_path / "run/token-usage.jsonl", [record()])
    before = log.read_bytes()
    result = run_cli("collect", tmp_path / "run", "--into", tmp_path / target)
    assert (result.exit_code, str(tmp_path / target) in result.stderr) == (2, True)
    assert (list(tmp_path.rglob("*")), log.read_bytes()) == ([log.parent, log], before)


def test_no_history_is_made_of_nothing(tmp_path, run_cli):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    for paths in ([], [tmp_path / "missing"], [tmp_path / "cut.zip"]):
        assert run_cli("collect", *paths, "--into", tmp_path / "spend.db").exit_code == 2
    assert not (tmp_path / "spend.db").exists()


def test_no_other_output_replaces_a_history(history, run_cli, tmp_path):
    before = history.read_bytes()
    log = write(tmp_path / "token-usage.jsonl", [record()])
    assert run_cli("project", log, "-o", history).exit_code == 2
    assert history.read_bytes() == before


def test_it_holds_no_prompt_reply_or_tool_output(tmp_path):
    secret = "SECRET words"
    events = [
        event("user.message", {"content": secret}),
        event("assistant.message", {"content": secret, "apiCallId": "a"}),
        event("tool.execution_start", {"toolName": "task", "input": {"prompt": secret}}),
        event("tool.execution_complete", {"toolName": "bash", "output": secret}),
        event("subagent.started", {"agentName": "reader", "agentDescription": secret}),
        event("session.result", {"result": secret}),
        f'{{"type": "assistant.message", "data": "{secret}',
    ]
    run = write_run(tmp_path / "run", [record(prompt=secret), secret], events)
    for name in ("agent-stdio.log", "aw-prompts/user.txt", "safeoutputs.jsonl"):
        write(run / name, [{"type": "noop", "message": secret}])
    collect([run, ROOT / "examples/default-run"], into=tmp_path / "spend.db")
    tables = query(tmp_path / "spend.db", "SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = (
        row for (name,) in tables for row in query(tmp_path / "spend.db", f"SELECT * FROM {name}")
    )
    kept = repr([zlib.decompress(e) if type(e) is bytes else e for row in rows for e in row])
    assert "reader" in kept and "gpt-5.6-luna" in kept
    assert [
        each for each in ("SECRET", "Sort the new issue", "Nothing to do") if each in kept
    ] == []


def test_the_tables_agree_with_the_reports(tmp_path):
    collect(MONTH, into=(history := tmp_path / "spend.db"))
    rows = list(read_ledger(history))
    columns = ", ".join(rows[0]._fields)
    assert query(history, f"SELECT {columns} FROM requests ORDER BY run, rowid") == rows
    assert query(history, "SELECT run, aic, prompt_tokens, status FROM runs ORDER BY run") == [
        (e.run, e.total.aic, e.total.prompt_tokens, e.total.status) for e in logs(MONTH).runs
    ]
    assert query(history, "PRAGMA user_version") == [(1,)]
