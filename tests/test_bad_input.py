"""Bad input gets a clear refusal, never a traceback, and loses nothing."""

import contextlib
import copy
import gzip
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import ContractError, audit, logs, read_session, read_token_usage, validate
from aw_contract.artifacts.lines import MAX_DEPTH, MAX_LINE_BYTES
from aw_contract.artifacts.sources import MAX_UNPACKED_BYTES
from tests.builders import (
    EXAMPLE_RUN,
    RAW,
    SESSION,
    event,
    read,
    record,
    rules_in,
    write,
    write_run,
)

COMMAND = [sys.executable, "-m", "aw_contract"]
MEBIBYTE = 1 << 20


def with_extra(text):
    return json.dumps(record(2))[:-1] + f', "extra": {text}}}'


@pytest.mark.requirement("line-json")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (with_extra("NaN"), "NaN"),
        (with_extra("-Infinity"), "Infinity"),
        (with_extra("1e999"), "too large"),
        (with_extra("9" * 5000), "too large"),
        (with_extra("[" * MAX_DEPTH + "]" * MAX_DEPTH), "deeper"),
        ("[" * 100_000, "deeper"),
        (json.dumps(record(2))[:50], "cut"),
        (json.dumps(record(2)) * 2, "more than one"),
        ("null", "not a JSON object"),
        ("\0\0\0", "not UTF-8"),
    ],
    ids=lambda value: value[-12:].encode().hex(),
)
@pytest.mark.parametrize("position", [0, 1])
def test_a_bad_line_costs_that_line_only(line, cause, position, tmp_path):
    lines = [record(1), record(3)]
    lines.insert(position, line)
    (finding,) = validate(write_run(tmp_path, lines)).findings
    assert (finding.rule, finding.line) == ("line-json", position + 1)
    assert cause in finding.message
    phase = audit(tmp_path).phases["agent"]
    assert (phase.requests, phase.aic, phase.status) == (2, 1.0, "partial")


def test_the_deepest_legal_line_passes_through_every_command(run_cli, tmp_path):
    deep = json.loads("[" * (MAX_DEPTH - 2) + "]" * (MAX_DEPTH - 2))
    file = write_run(tmp_path, events=[event("tool.execution_start", {"input": deep})]) / SESSION
    assert [run_cli(name, file).exit_code for name in ("validate", "audit", "project")] == [0, 0, 0]


def test_huge_figures_do_not_overflow_a_report(run_cli, tmp_path):
    write_run(tmp_path, [record(1, 1e308), record(2, 1e308), record(3, input_tokens=10**30)])
    total = json.loads(run_cli("audit", tmp_path, "--format", "json").stdout)["total"]
    assert (total["requests"], total["aic"], total["status"]) == (2, None, "partial")


@pytest.mark.parametrize("command", ["validate", "audit", "logs", "project"])
def test_unreadable_files_are_refused(command, run_cli, tmp_path):
    whole = gzip.compress((EXAMPLE_RUN / RAW).read_bytes())
    (tmp_path / "cut.jsonl.gz").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "plain.jsonl.gz").write_text("{}")
    archive = tmp_path / "cut.zip"
    shutil.make_archive(str(tmp_path / "cut"), "zip", EXAMPLE_RUN)
    archive.write_bytes(archive.read_bytes()[:-30])
    (tmp_path / "loop").symlink_to("loop")
    # Reading this fails even for root, whom permissions do not stop.
    (tmp_path / "unreadable.jsonl").symlink_to("/proc/self/mem")
    for path in [*tmp_path.iterdir(), tmp_path / "missing"]:
        result = run_cli(command, path)
        assert result.exit_code == 2
        assert result.stderr.startswith(f"aw-contract: {path}: ")


def test_what_comes_before_the_cut_in_an_archive_is_a_lower_bound(tmp_path):
    text = "".join(json.dumps(record(n)) + "\n" for n in range(2000))
    (tmp_path / "token-usage.jsonl.gz").write_bytes(gzip.compress(text.encode())[:-200])
    report = audit(tmp_path)
    assert 1000 < report.total.requests < 2000
    assert (report.total.status, rules_in(report)[0]) == ("partial", "file-readable")


def under_memory_cap(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * MEBIBYTE, 400 * MEBIBYTE))

    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


def test_line_limit_under_a_memory_cap(tmp_path):
    file = tmp_path / "token-usage.jsonl.gz"
    with gzip.open(file, "wt", compresslevel=1) as output:
        output.write(json.dumps(record(1, extra="x" * 8 * MEBIBYTE)) + "\n")
        output.writelines("x" * MAX_LINE_BYTES for _ in range(16))
        output.write("\n" + json.dumps(record(2, status=0)))
    result = under_memory_cap("validate", file, "--format", "json")
    findings = json.loads(result.stdout)["findings"]
    assert [(each["line"], each["rule"]) for each in findings] == [
        (2, "line-json"),
        (3, "record-field"),
    ]
    assert "32 MiB" in findings[0]["message"]


def test_a_line_that_memory_cannot_hold_is_a_finding(tmp_path):
    write_run(tmp_path, [record(1), with_extra("[" + "[]," * 9_000_000 + "[]]")])
    result = under_memory_cap("validate", tmp_path)
    assert (result.returncode, result.stderr) == (1, "")
    assert "not enough memory" in result.stdout


def test_unpacked_size_limit_under_a_memory_cap(tmp_path):
    blank = b" " * (MEBIBYTE - 1) + b"\n"
    blocks = MAX_UNPACKED_BYTES // MEBIBYTE + 1
    (tmp_path / "token-usage.jsonl.gz").write_bytes(gzip.compress(blank) * blocks)
    with zipfile.ZipFile(tmp_path / "run.zip", "w") as archive:
        archive.writestr("token-usage.jsonl", "")
        archive.getinfo("token-usage.jsonl").file_size = MAX_UNPACKED_BYTES + 1
    for file in tmp_path.iterdir():
        result = under_memory_cap("validate", file)
        assert result.returncode == 2
        assert "limit of 1 GiB" in result.stderr


@pytest.mark.parametrize("command", ["validate", "audit", "project"])
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, command, EXAMPLE_RUN / RAW], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_leaves_the_output_as_it_was(tmp_path):
    output = write(tmp_path / "out.jsonl", ["before"])
    process = subprocess.Popen(
        [*COMMAND, "project", "-", "--output", output],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A background job inherits a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # More than a pipe holds, so the command is at work when this returns.
    process.stdin.write((json.dumps(record()) + "\n").encode() * 2000)
    process.stdin.flush()
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == b"aw-contract: interrupted\n"
    assert process.returncode == 130
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("out.jsonl", "before\n")
    ]


@pytest.mark.parametrize(
    "option", [("project", "--output"), ("audit", "--ledger"), ("logs", "--ledger")]
)
def test_an_output_is_never_an_input_nor_half_written(option, run_cli, tmp_path):
    command, flag = option
    log = write(tmp_path / "token-usage.jsonl", [record()])
    before = log.read_bytes()
    (tmp_path / "soft.jsonl").symlink_to(log)
    (tmp_path / "hard.jsonl").hardlink_to(log)
    for name in (log.name, "soft.jsonl", "hard.jsonl"):
        assert "is also an input" in run_cli(command, log, flag, tmp_path / name).stderr
    assert run_cli(command, write(tmp_path / "bad.jsonl", ["[", "]"]), flag, log).exit_code == 2
    assert run_cli(command, log, flag, tmp_path / "no/folder.jsonl").exit_code == 2
    assert log.read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 4


def test_nothing_opens_a_socket():
    script = """
import sys
from aw_contract.cli import main
sys.addaudithook(lambda name, _: name.startswith("socket.") and print("SOCKET", name))
for command in ("validate", "audit", "logs", "project"):
    main([command, sys.argv[1]], standalone_mode=False)
"""
    output = subprocess.check_output(
        [sys.executable, "-c", script, EXAMPLE_RUN / SESSION], text=True
    )
    assert "session.format" in output
    assert "SOCKET" not in output


def read_in_every_way(run_cli, run):
    for file, reader in ((run / RAW, read_token_usage), (run / SESSION, read_session)):
        projected = run_cli("project", file)
        if projected.exit_code != 2:
            assert run_cli("validate", "-", stdin=projected.stdout).exit_code == 0
        with contextlib.suppress(ContractError):
            list(reader(file, on_invalid=str))
    for command in (["validate"], ["audit", "--format", "markdown"], ["logs", "--by", "day"]):
        assert run_cli(*command, run).exit_code in (0, 1, 2)


@settings(max_examples=120)
@given(st.data())
def test_damaged_bytes_never_raise(run_cli, tmp_path, data):
    shutil.copytree(EXAMPLE_RUN, tmp_path, dirs_exist_ok=True)
    file = tmp_path / data.draw(st.sampled_from([RAW, SESSION]))
    text = file.read_bytes()
    start = data.draw(st.integers(0, len(text)))
    file.write_bytes(
        text[:start]
        + data.draw(st.binary(max_size=8))
        + text[start + data.draw(st.integers(0, 900)) :]
    )
    read_in_every_way(run_cli, tmp_path)


ODD_VALUES = [
    None,
    True,
    -1,
    0.5,
    1e308,
    -1e308,
    10**30,
    "",
    "\ud83d",
    "pi",
    [],
    [[]],
    {},
    {"a": {}},
]
METRICS = {
    "main": {"totalNanoAiu": 1, "modelMetrics": {"m": {"requests": {"count": 9}, "usage": {}}}}
}
MORE_EVENTS = [
    event("session.init", {"sourceEngine": "pi"}, {"index": 9, "native": {"path": "a"}}),
    event("subagent.request", {"agentName": "a", "model": "m", "inputTokens": 1}, {"index": 9}),
    event("session.result", {"agentMetrics": METRICS}, {"index": 9}),
    event(
        "session.collection",
        {"sources": [{"component": "firewall", "phase": "evals"}]},
        {"index": 9},
    ),
    event("session.collection_warning", {"code": "malformed_jsonl", "path": RAW}, {"index": 9}),
    event("workflow.job_result", {"jobId": "evals", "result": "success"}, {"index": 9}),
    event(
        "usage.report", {"totalAic": 1, "usage": {"inputTokens": 1}}, {"index": 9, "phase": "evals"}
    ),
]


def holders(value):
    for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        yield value, key
        if isinstance(item, dict | list):
            yield from holders(item)


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_values_of_any_type_never_raise(run_cli, tmp_path, seed):
    rng = random.Random(seed)
    files = {
        RAW: read(EXAMPLE_RUN / RAW),
        SESSION: read(EXAMPLE_RUN / SESSION) + copy.deepcopy(MORE_EVENTS),
    }
    for name, lines in files.items():
        for holder, key in rng.sample(list(holders(lines)), 12):
            holder[key] = rng.choice(ODD_VALUES)
        write(tmp_path / name, lines)
    read_in_every_way(run_cli, tmp_path)
    with contextlib.suppress(ContractError):
        json.dumps(logs(tmp_path).to_json(), allow_nan=False)
