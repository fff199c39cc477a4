"""What the commands print and export."""

import contextlib
import csv
import json
import os
import pty
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from aw_contract.cli import progress
from tests.attribution.engine_events import lifecycle
from tests.builders import EXAMPLE_RUN, MAIN, ROOT, event, read, record, subagent, write_run
from tests.conformance.suite import stock_validators

HOSTILE = '=1+1\x1b[2J\n::error::x ##[error]y [bold]z[/bold] <b>|`"\u202e\ud83d'


@pytest.fixture
def fleet(tmp_path):
    info = event("workflow.info", {"workflow": "triage", "repository": "o/r"})
    write_run(tmp_path / "runs/run-1", [record(1) | MAIN, record(2, 1, model="other")], [info])
    write_run(
        tmp_path / "runs/run-2",
        [record(3, 2, timestamp="2026-10-21T23:30:00-02:00") | subagent("a")],
    )
    return tmp_path / "runs"


@pytest.mark.parametrize("command", ["validate", "audit", "logs"])
@pytest.mark.parametrize("path", [EXAMPLE_RUN, ROOT / "examples/broken.jsonl", "-"])
def test_a_json_report_fits_its_schema(command, path, run_cli):
    gates = () if command == "validate" else ("--max-aic", 1)
    result = run_cli(command, path, "--format", "json", *gates, stdin=json.dumps(record(aic=None)))
    stock_validators(f"{command}-report")[0].validate(json.loads(result.stdout))


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("agent", [("subagent/a", 2), ("unattributed", 1), ("main", 0.5)]),
        ("model", [("gpt-5.6-luna", 2.5), ("other", 1)]),
        ("workflow", [(None, 2), ("triage", 1.5)]),
        ("run", [("1", 1.5), ("2", 2)]),
        ("day", [("2026-10-21", 1.5), ("2026-10-22", 2)]),
    ],
)
def test_groups(by, expected, fleet, run_cli):
    groups = json.loads(run_cli("logs", fleet, "--by", by, "--format", "json").stdout)["groups"]
    assert [(group["key"], group["aic"]) for group in groups] == expected
    text = run_cli("logs", fleet, "--by", by).stdout
    assert all(f"\n{key or '(unknown)'} " in text for key, _ in expected)


def test_the_ledger_has_each_request(fleet, run_cli, tmp_path):
    for name in ("ledger.csv", "ledger.jsonl"):
        assert run_cli("logs", fleet, "--ledger", tmp_path / name).exit_code == 0
    rows = read(tmp_path / "ledger.jsonl")
    names = ("run", "repository", "workflow", "phase", "caller", "basis", "input_tokens", "aic")
    assert [tuple(row[name] for name in names) for row in rows] == [
        ("1", "o/r", "triage", "agent", "main", "declared", 10, 0.5),
        ("1", "o/r", "triage", "agent", "unattributed", None, 20, 1.0),
        ("2", None, None, "agent", "subagent/a", "declared", 30, 2.0),
    ]
    as_text = [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]
    assert list(csv.DictReader((tmp_path / "ledger.csv").read_text().splitlines())) == as_text
    assert (
        "must end in .csv or .jsonl"
        in run_cli("logs", fleet, "--ledger", tmp_path / "a.xls").stderr
    )


def test_unknown_is_not_shown_as_zero(run_cli, tmp_path):
    text = run_cli("audit", write_run(tmp_path, [])).stdout
    assert re.search(r"^agent( +\?){6} +unknown$", text, re.MULTILINE)


def test_markdown_has_a_table_and_a_chart(run_cli):
    text = run_cli("audit", EXAMPLE_RUN, "--format", "markdown").stdout
    assert "| `subagent/reader` | 2 | 16,009 | 37% | 190 | 1.40 | 0.0140 | 74.4% |" in text
    assert '```mermaid\npie title Credits by agent\n    "subagent/reader" : 1.405000\n' in text


def test_github_format_writes_annotations(run_cli, tmp_path):
    run = write_run(tmp_path / "a,b", [record(status="x")])
    first = run_cli("validate", run, "--format", "github").stdout.splitlines()[0]
    assert first.startswith(f"::error file={tmp_path}/a%2Cb/")
    assert first.endswith(",line=1,title=aw-contract record-field::status must be a whole number")
    gated = run_cli("audit", run, "--format", "github", "--max-aic", 0).stdout
    assert "::error title=aw-contract --max-aic 0::failed: 0.500000 credits were spent" in gated


@pytest.fixture
def hostile_run(tmp_path):
    events = [
        event("workflow.info", {"workflow": HOSTILE, "repository": HOSTILE, "runId": HOSTILE}),
        lifecycle("started", HOSTILE),
        event("session.result", {"agentMetrics": {HOSTILE: 1}}),
        event("firewall.token_usage", {"aic": 1}, {"phase": HOSTILE}),
    ]
    records = [record(1, model=HOSTILE), record(2, purpose=HOSTILE, caller_source="awf"), "{cut"]
    return write_run(tmp_path / HOSTILE[:-1].replace("/", ""), records, events)


@pytest.mark.requirement("report-text")
@pytest.mark.parametrize("command", ["validate", "audit", "logs --by model", "logs --by workflow"])
@pytest.mark.parametrize("output_format", ["text", "json", "github"])
def test_text_from_a_sandbox_stays_text(command, output_format, hostile_run, run_cli):
    output = run_cli(*command.split(), hostile_run, "--format", output_format).output
    assert "[bold]z" in output
    assert "##[" not in output
    for line in output.splitlines():
        assert line.isprintable()
        assert not line.lstrip().startswith("::") or re.match(r"::\w+ file=[^:]+::", line)


@pytest.mark.parametrize("command", ["audit", "logs --by model"])
def test_text_from_a_sandbox_is_no_markdown_or_mermaid(command, hostile_run, run_cli):
    output = run_cli(*command.split(), hostile_run, "--format", "markdown").stdout
    page = MarkdownIt().enable("table").render(output)
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert page.count("<table>") == 2
    assert len(re.findall(r"<td>(?:measured|partial)</td>", page.split("<table>")[2])) == 3
    chart = output.split("```mermaid\n")[1].split("```")[0].splitlines()
    assert all(re.fullmatch(r' +"(?:[\w ./-]|#\d+;)+" : [\d.]+', line) for line in chart[1:])


def test_text_from_a_sandbox_is_no_formula(hostile_run, run_cli, tmp_path):
    run_cli("audit", hostile_run, "--ledger", tmp_path / "ledger.csv")
    cells = [
        cell
        for row in csv.reader((tmp_path / "ledger.csv").read_text("utf-8").splitlines())
        for cell in row
    ]
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def all_output(terminal):
    """What was written to a pseudo-terminal whose other end is closed."""
    output = b""
    with open(terminal, "rb", buffering=0) as stream, contextlib.suppress(OSError):
        while piece := stream.read(4096):
            output += piece
    return output


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_respects_no_color(no_color, is_coloured):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "aw_contract", "validate", EXAMPLE_RUN]
    subprocess.run(command, stdout=theirs, env=os.environ | {"NO_COLOR": no_color}, check=True)
    os.close(theirs)
    assert (b"\x1b[" in all_output(ours)) == is_coloured


def test_long_work_shows_a_bar_on_a_terminal(monkeypatch):
    ours, theirs = pty.openpty()
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", -1)
    monkeypatch.setenv("TERM", "xterm")
    with open(theirs, "w", encoding="utf-8") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        with progress.progress_bar("Validating") as advance:
            advance(1, 2)
    assert b"Validating" in all_output(ours)


def test_shell_completion(run_cli, monkeypatch):
    monkeypatch.setenv("_AW_CONTRACT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "aw-contract schema tok")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run_cli().stdout == "plain,token-usage\n"
