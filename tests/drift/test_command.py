"""What `aw-contract drift` prints, and its exit status."""

import json

import pytest
from markdown_it import MarkdownIt

from aw_contract import __version__
from tests.builders import EXAMPLE_RUN, RAW, event, record, write
from tests.conformance.suite import stock_validators
from tests.drift.lines import by_awf, job

FORMATS = pytest.mark.parametrize("output", ["text", "json", "markdown", "github"])
HOSTILE = "x.\x1b[2J\n::error::x ##[error]y <b>|`](http://a) @all\u202e\ud83d"


@pytest.fixture
def drifted(new_run, tmp_path):
    new_run([by_awf("v0.29.12", 1)])
    renamed = by_awf("v0.30.0", 2, ["ai_credits_this_response"], ai_credits_this_call=1.5)
    new_run([renamed], [event("made.up", zone=1), job("timed_out")], gh_aw="v1.3.0")
    return tmp_path


def test_text(drifted, run_cli):
    assert run_cli("drift", drifted, "--contract", "1.2").stdout.splitlines() == [
        "Fields that are no longer written",
        "  record /ai_credits_this_response (number): missing from 1 line of 1 run,"
        " since AWF v0.30.0; /ai_credits_this_call looks like its new name",
        "",
        "New event types",
        "  made.up: in 1 line of 1 run, since gh-aw v1.3.0",
        "",
        "New values",
        "  workflow.job_result /data/result (string): timed_out in 1 line of 1 run,"
        " since gh-aw v1.3.0",
        "",
        "New fields",
        "  any event /zone (integer): in 1 line of 1 run, since gh-aw v1.3.0",
        "  record /ai_credits_this_call (number): in 1 line of 1 run, since AWF v0.30.0",
        "",
        "Drift: 5 changes in 6 lines of 2 runs (contract 1.2.0).",
    ]


def test_json_fits_its_schema_and_names_the_package(drifted, run_cli):
    report = json.loads(run_cli("drift", drifted, "--format", "json").stdout)
    stock_validators("drift-report")[0].validate(report)
    assert (report["package"], report["runs"], len(report["changes"])) == (__version__, 2, 5)


@FORMATS
def test_only_strict_fails_on_drift(output, drifted, run_cli):
    assert run_cli("drift", drifted, "--format", output).exit_code == 0
    assert run_cli("drift", drifted, "--format", output, "--strict").exit_code == 1
    assert run_cli("drift", EXAMPLE_RUN, "--format", output, "--strict").exit_code == 0


@pytest.mark.parametrize(("options", "level"), [((), "warning"), (("--strict",), "error")])
def test_an_annotation_for_each_change(options, level, drifted, run_cli):
    *annotations, _ = run_cli("drift", drifted, "--format", "github", *options).stdout.splitlines()
    assert [each.partition("::record")[0] for each in annotations[::4]] == [
        f"::{level} title=aw-contract field-gone",
        f"::{level} title=aw-contract field-new",
    ]


def test_standard_input_and_the_projects_pin(run_cli, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text('[tool.aw-contract]\ncontract = "1.1"\n')
    monkeypatch.chdir(tmp_path)
    printed = run_cli("drift", "-", stdin=json.dumps(record(zone=1))).stdout
    assert "record /zone" in printed and "(contract 1.1.0)" in printed


@FORMATS
@pytest.mark.requirement("drift-public")
@pytest.mark.parametrize(
    "secret", ["my prompt says", "ghp_" + "a" * 36, "https://a.example/b", "é"]
)
def test_only_a_short_identifier_of_a_listed_set_is_shown(secret, output, new_run, run_cli):
    run = new_run([record(zone="private")], [job(secret), event("made.up", {"a": "private"})])
    printed = run_cli("drift", run, "--format", output).stdout
    assert "/data/result" in printed
    assert json.dumps(secret)[1:-1] not in printed and secret not in printed
    assert "private" not in printed


@FORMATS
def test_a_hostile_name_stays_text(output, new_run, run_cli):
    run = new_run(
        [record(**{HOSTILE: 1, "y" * 100_000: 1})], [event(HOSTILE), event("::error::a.b")]
    )
    printed = run_cli("drift", run, "--format", output).stdout
    assert len(printed) < 2000
    assert all(line.isprintable() for line in printed.splitlines()) and "##[" not in printed
    commands = [line for line in printed.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (4 if output == "github" else 0)
    if output == "markdown":
        inline = [token for each in MarkdownIt().parse(printed) for token in each.children or ()]
        assert {token.type for token in inline} == {"text", "code_inline"}
        assert not any("@all" in token.content for token in inline if token.type == "text")


def test_a_bad_line_is_counted_and_the_rest_is_checked(run_cli, tmp_path):
    result = run_cli("drift", write(tmp_path / RAW, [record(1), "{cut", record(2, zone=1)]))
    assert result.exit_code == 0
    assert "/zone" in result.stdout and "1 line is not JSON" in result.stdout


@FORMATS
def test_a_file_that_cannot_be_read_is_never_passed(output, new_run, run_cli, tmp_path):
    new_run([record(1, zone=1)])
    new_run(["{cut"])
    result = run_cli("drift", tmp_path, "--format", output)
    assert result.exit_code == 2
    assert "/zone" in result.stdout and "it may have been cut" in result.stdout


def test_bad_arguments_are_exit_status_2(run_cli, tmp_path):
    file = write(tmp_path / "file", [])
    for arguments in ([tmp_path / "missing"], [tmp_path], [EXAMPLE_RUN, "--draft", file / "a"]):
        result = run_cli("drift", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
