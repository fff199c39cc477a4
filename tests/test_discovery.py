import json
import shutil

import pytest

from aw_contract import audit, logs, validate
from aw_contract.artifacts import find_runs
from aw_contract.errors import NoArtifacts, SeveralRuns
from tests.builders import (
    BASE_RECORD,
    EXAMPLE_RUN,
    RAW,
    SESSION,
    event,
    record,
    session,
    write,
    write_run,
)

pytestmark = pytest.mark.requirement("artifact-discovery")
LOG = "api-proxy-logs/token-usage.jsonl"


@pytest.mark.parametrize(
    ("path", "phase"),
    [
        (RAW, "agent"),
        (f"sandbox/firewall/audit/{LOG}", "agent"),
        (f"sandbox/firewall-audit-logs/{LOG}", "agent"),
        (f"firewall-logs/{LOG}", "agent"),
        (f"firewall-audit-logs-triage/{LOG}", "agent"),
        (f"agent/{RAW}", "agent"),
        (f"0a1b2c3d-agent/{RAW}", "agent"),
        (f"agent-artifacts/tmp/gh-aw/{RAW}", "agent"),
        ("usage/agent/token_usage.jsonl", "agent"),
        ("agent/token_usage.jsonl", "agent"),
        ("token-usage.jsonl", "agent"),
        (f"threat-detection/{RAW}", "detection"),
        (f"detection/{RAW}", "detection"),
        (f"0a1b2c3d-detection/threat-detection/{RAW}", "detection"),
        ("0a1b2c3d-usage/detection/token_usage.jsonl", "detection"),
        ("usage/evals/token_usage.jsonl", "evals"),
        ("evals/evals_token_usage.jsonl", "evals"),
        ("evals_token_usage.jsonl", "evals"),
    ],
)
def test_each_layout_is_one_run(path, phase, tmp_path):
    folder = tmp_path / "with-detection"
    write(folder / path, [record()])
    write(folder / SESSION, session())
    (run,) = find_runs(tmp_path)
    assert run.path == str(folder)
    assert [(each.path_in_run, each.phase) for each in run.artifacts] == [
        (path, phase),
        (SESSION, "agent"),
    ]


def test_other_logs_are_passed_over(tmp_path):
    logs_folder = (tmp_path / RAW).parent
    write(logs_folder / "model-routing.jsonl", [record(event="model_routing")])
    write(logs_folder / "token-diag.jsonl", ["not json"])
    write(tmp_path / "agent_usage.jsonl", [record()])
    write(tmp_path / "agent-session.jsonl", [event("session.init")])
    with pytest.raises(NoArtifacts):
        validate(tmp_path)
    write(tmp_path / "renamed.jsonl", [record()])
    assert validate(tmp_path).files == 1


@pytest.mark.parametrize("command", ["validate", "audit", "logs", "project"])
@pytest.mark.parametrize("content", [None, "", '{"a": 1}\n', "hello\n"])
def test_no_artifact_is_never_a_pass(command, content, run_cli, tmp_path):
    if content is not None:
        (tmp_path / "notes.jsonl").write_text(content)
    for path in (tmp_path, tmp_path / "notes.jsonl", "-"):
        result = run_cli(command, path, stdin=content)
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.startswith("aw-contract: ")


def test_the_evals_log_may_hold_gh_aws_own_records(tmp_path):
    own = {"provider": "github-copilot", "model": "m", "input_tokens": 1, "output_tokens": 1}
    own |= {"cache_read_tokens": 0, "cache_write_tokens": 0}
    write(
        tmp_path / "usage/evals/token_usage.jsonl", [own | {"ai_credits": c} for c in (0.25, 0.5)]
    )
    assert validate(tmp_path, strict=True).valid
    assert audit(tmp_path).phases["evals"].aic == 0.75


def test_a_run_that_is_named_twice_counts_once(tmp_path):
    run = write_run(tmp_path / "run-1", [record()])
    shutil.make_archive(str(run), "zip", run)
    (tmp_path / "link").symlink_to(run)
    assert logs([tmp_path, run, run / RAW]).total.requests == 1


def test_artifact_archives_in_a_folder_are_one_run(tmp_path):
    write(tmp_path / "unpacked" / RAW, [record(1)])
    for name in ("agent", "detection"):
        shutil.make_archive(str(tmp_path / "run" / name), "zip", tmp_path / "unpacked")
    assert list(audit(tmp_path / "run").phases) == ["agent", "detection"]


def test_renamed_logs_in_one_folder_are_separate_runs(tmp_path):
    write(tmp_path / "monday.jsonl", [record(1)])
    write(tmp_path / "tuesday.jsonl", [record(2)])
    assert [run.run for run in logs(tmp_path).runs] == ["monday.jsonl", "tuesday.jsonl"]
    with pytest.raises(SeveralRuns, match="holds 2 runs"):
        audit(tmp_path)


def test_links_are_followed_but_loops_end(tmp_path):
    write_run(tmp_path / "elsewhere", [record()])
    tree = tmp_path / "tree"
    tree.mkdir()
    for name, target in {
        "run": tmp_path / "elsewhere",
        "here": ".",
        "up": "..",
        "loop": "loop",
    }.items():
        (tree / name).symlink_to(target)
    assert validate(tree).files == 1


def test_one_bad_run_does_not_stop_a_tree(run_cli, tmp_path):
    write_run(tmp_path / "b", [record()])
    (tmp_path / "a.zip").write_bytes(b"PK\x03\x04 cut")
    (tmp_path / "c").mkdir()
    (tmp_path / "c/aw_session.jsonl").symlink_to("aw_session.jsonl")
    bad = [str(tmp_path / "a.zip"), str(tmp_path / "c/aw_session.jsonl")]
    for command, status in (("validate", 2), ("logs", 0)):
        result = run_cli(command, tmp_path, "--format", "json")
        assert result.exit_code == status
        assert [each["path"] for each in json.loads(result.stdout)["skipped"]] == bad
        assert all(path in run_cli(command, tmp_path).stdout for path in bad)
    assert (logs(tmp_path).total.aic, logs(tmp_path).total.status) == (0.5, "partial")
    assert run_cli("logs", tmp_path, "--max-aic", 9).exit_code == 3


@pytest.mark.parametrize("name", ["evals", "detection", "agent", "20261103-detection"])
def test_a_runs_own_name_changes_no_figure(name, tmp_path):
    assert audit(shutil.copytree(EXAMPLE_RUN, tmp_path / name)).phases == audit(EXAMPLE_RUN).phases


def test_runs_are_told_apart(tmp_path):
    for number, folder in enumerate(["1001-usage", "1002-usage", "mon/run", "tue/run"]):
        write(tmp_path / folder / "agent/token_usage.jsonl", [record(number)])
    keys = [group.key for group in logs(tmp_path, by="run").groups]
    assert keys == [
        str(tmp_path / "mon/run"),
        str(tmp_path / "tue/run"),
        "1001-usage",
        "1002-usage",
    ]


def test_our_own_output_in_a_run_changes_no_total(run_cli, tmp_path):
    run = shutil.copytree(EXAMPLE_RUN, tmp_path / "run")
    for _ in range(2):
        assert run_cli("audit", run, "--ledger", run / "ledger.jsonl").exit_code == 0
        assert run_cli("project", run / RAW, "--output", run / "projected.jsonl").exit_code == 0
    assert logs(tmp_path).total == audit(EXAMPLE_RUN).total
    assert validate(tmp_path, strict=True).valid


def test_a_broken_archive_in_a_run_is_listed(tmp_path):
    (write_run(tmp_path, [record()]) / "detection.zip").write_text("junk")
    report = audit(tmp_path, max_aic=9)
    assert (report.total.aic, report.gates[0].status) == (0.5, "unsettled")
    assert [each.path for each in report.skipped] == [str(tmp_path / "detection.zip")]


@pytest.mark.parametrize("fields", [{"provenance": {}}, {"type": "a.b", "data": {}}])
def test_a_new_field_does_not_make_a_record_an_event(fields, tmp_path):
    assert validate(
        write_run(tmp_path, [record(**fields), BASE_RECORD | fields | {"request_id": "b"}])
    ).valid
    assert audit(tmp_path).total.requests == 2


def test_gh_aws_own_evals_record_is_still_typed(tmp_path):
    write(tmp_path / "evals_token_usage.jsonl", [{"input_tokens": "lots"}])
    assert [each.pointer for each in validate(tmp_path).findings] == ["/input_tokens"]
