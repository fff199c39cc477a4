"""How spend reads at a terminal, in a spreadsheet and in a job summary."""

import csv
import json
import re

import pytest
from rich.cells import cell_len

from aw_contract import audit
from tests.attribution import engine_files as files
from tests.builders import EXAMPLE_RUN, MAIN, ROOT, event, record, subagent, write_run
from tests.conformance.suite import stock_validators

MONTH = ROOT / "examples/month"


@pytest.fixture
def awkward(tmp_path):
    info = event("workflow.info", {"workflow": "=日本語のワークフロー" * 4, "repository": "o/r"})
    records = [
        record(1, 5e-05) | MAIN,
        record(2, 123456.789, input_tokens=10**12) | subagent("n" * 119),
    ]
    return write_run(tmp_path / "run", records, [info])


@pytest.mark.parametrize("columns", [60, 80, 120])
@pytest.mark.parametrize("command", ["audit --top 2", "logs --by repository,workflow,agent"])
def test_a_table_fits_the_terminal_with_each_row_on_one_line(
    command, columns, awkward, run_cli, monkeypatch
):
    def tables():
        blocks = run_cli(*command.split(), awkward).stdout.split("\n\n")
        return [block.splitlines() for block in blocks if "Credits" in block]

    wide = tables()
    monkeypatch.setenv("COLUMNS", str(columns))
    narrow = tables()
    for whole, cut in zip(wide, narrow, strict=True):
        headings, note = re.split(r"  +", whole[0].strip()), " ".join(cut[len(whole) :]).split()
        assert (note[:4] == ["Left", "out", "to", "fit:"]) == (cut[: len(whole)] != whole)
        assert all((each in cut[0]) != (each in " ".join(note)) for each in headings)
    assert max(cell_len(line) for table in narrow for line in table) <= columns
    assert all(any("123,456.79" in line for line in table) for table in narrow)


def test_a_table_of_six_keys_with_long_names_fits_80_columns(tmp_path, run_cli, monkeypatch):
    long = "n" * 40
    info = event("workflow.info", {"workflow": long, "repository": f"o/{long}"})
    records = [record(1, 123456.789, model=long, provider=long) | subagent(long)]
    run = write_run(tmp_path / "run", records, [info])
    monkeypatch.setenv("COLUMNS", "80")
    said = run_cli("logs", run, "--by", "repository,workflow,agent,model,provider,week").stdout
    (table,) = (block for block in said.split("\n\n") if block.startswith("Repository"))
    assert max(map(len, table.splitlines())) <= 80
    assert "123,456.79" in table


def test_credits_are_rounded_for_the_eye_but_never_to_zero(awkward, run_cli):
    (main,) = (
        line for line in run_cli("audit", awkward).stdout.splitlines() if line.startswith("main")
    )
    assert main.split()[5:7] == ["<0.01", "<0.01"]


@pytest.mark.parametrize("bom", [[], ["--bom"]])
def test_csv_has_every_digit_and_keeps_text_as_text(bom, awkward, run_cli, tmp_path):
    ledger = tmp_path / "ledger.csv"
    options = (
        "--by",
        "workflow,agent,engine",
        "--format",
        "csv",
        "--ledger",
        ledger,
        "--max-aic",
        1,
    )
    result = run_cli("logs", awkward, *options, *bom)
    assert (result.exit_code, "Gate --max-aic 1 failed" in result.stderr) == (1, True)
    for data in (result.stdout_bytes, ledger.read_bytes()):
        assert data.startswith(b"\xef\xbb\xbf") == bool(bom)
        rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
        assert sorted((row["aic"], row["usd"]) for row in rows) == [
            ("0.00005", "0.0000005"),
            ("123456.789", "1234.56789"),
        ]
        assert {(row["workflow"][:3], row["engine"]) for row in rows} == {("'=日", "")}


def test_an_audit_as_csv_covers_every_phase(run_cli):
    rows = list(
        csv.DictReader(run_cli("audit", EXAMPLE_RUN, "--format", "csv").stdout.splitlines())
    )
    assert sum(float(row["aic"]) for row in rows) == pytest.approx(2.314)
    assert list(rows[0])[:2] == ["agent", "requests"]


def test_top_requests(run_cli, tmp_path):
    write_run(
        tmp_path,
        [
            record(1, None),
            record(2, 0),
            record(3, 5, ai_credits_fallback_pricing_used=True),
            record(4, 1),
        ],
    )
    assert [row.request_id for row in audit(tmp_path, top=9).top_requests] == [
        "r3",
        "r4",
        "r2",
        "r1",
    ]
    report = json.loads(run_cli("audit", tmp_path, "--top", 1, "--format", "json").stdout)
    stock_validators("audit-report")[0].validate(report)
    (row,) = report["top_requests"]
    assert [row[key] for key in ("endpoint", "duration_ms", "fallback_price", "usd")] == [
        "/responses",
        900,
        True,
        0.05,
    ]
    assert ",true,0.05," in run_cli("audit", tmp_path, "--top", 1, "--format", "csv").stdout


def test_a_filtered_report_fits_its_schema(run_cli):
    options = ("--by", "month,agent", "--since", "2026-11-01", "--format", "json")
    stock_validators("logs-report")[0].validate(json.loads(run_cli("logs", MONTH, *options).stdout))


@pytest.mark.parametrize("output_format", ["text", "markdown", "github"])
def test_a_warning_that_repeats_over_runs_is_one_line(output_format, run_cli, tmp_path):
    for number in range(30):
        write_run(
            tmp_path / f"run-{number}",
            [record(9 * number + n, None) for n in range(1 + number % 3)],
        )
    lines = run_cli("logs", tmp_path, "--format", output_format).stdout.splitlines()
    for rule in ("credits-recorded", "phase-status"):
        (line,) = (each for each in lines if rule in each)
        assert "30 runs" in line


@pytest.mark.parametrize(
    ("records", "words"),
    [
        (
            [record(1)],
            [
                "0.50 credits",
                "is measured",
                "`--max-aic 1` passed",
                "`--max-unattributed 0` **failed**",
            ],
        ),
        (
            [record(1), record(2, None)],
            ["at least 0.50", "is partial", "`--max-aic 1` is **unsettled**"],
        ),
        ([], ["is unknown"]),
    ],
)
def test_markdown_opens_with_the_total_and_the_gates(records, words, run_cli, tmp_path):
    options = ("--format", "markdown", "--max-aic", 1, "--max-unattributed", 0)
    first = run_cli("audit", write_run(tmp_path, records), *options).stdout.splitlines()[0]
    assert [each for each in words if each not in first] == []


def test_a_chart_covers_every_phase_and_time_is_bars(run_cli):
    assert (
        '"phase/detection" : 0.426000'
        in run_cli("audit", EXAMPLE_RUN, "--format", "markdown").stdout
    )
    text = run_cli("logs", MONTH, "--by", "agent,month", "--format", "markdown").stdout
    assert ('x-axis ["2026-10", "2026-11"]' in text, "    bar [" in text, "pie" in text) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_a_model_that_copilot_prices_at_zero_does_not_look_free(output_format, run_cli, tmp_path):
    run = [files.Asked(1, "main", 5, 11)]
    files.labels(tmp_path, run, [files.agent_metrics(run, nano_each=0)])
    text = run_cli("audit", tmp_path, "--format", output_format).stdout
    (row,) = (line for line in text.splitlines() if line.lstrip("|` ").startswith("main"))
    assert row.index("0.50") < row.index("0.00 ")
    assert "Engine's" in text
