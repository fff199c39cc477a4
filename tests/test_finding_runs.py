"""Runs are found first and then their files, and whatever may hold requests is read or listed."""

import gzip
import io
import json
import lzma
import shutil
import tarfile

import pytest

from aw_contract import ContractError, audit, logs, validate
from aw_contract.artifacts import find_runs, joining
from tests import layouts
from tests.builders import RAW, SESSION, record, session, usage_event, write, write_run
from tests.requests.test_signs_of_loss import collection
from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, downloaded, write_files
from tools.made_up.collector import PROXY_LOGS
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("artifact-discovery", "run-identity")
PLAN, OTHER = plan_run(7), plan_run(8, "2026-12-04T09:00:00Z")
OTHER_LOG = artifacts_of(OTHER)["agent"][TOKEN_LOG]


@pytest.mark.parametrize(
    "folder",
    [
        *("baseline-5", "cache-memory", "cache-memory-notes/2026", "repo-memory-default"),
        *("agent/cache-memory", "0a1b2c3d-cache-memory", "agent/work/repo-memory"),
    ],
)
@pytest.mark.parametrize("own_log", [RAW, "token-usage.jsonl", "monday.jsonl"])
def test_other_runs_data_inside_a_run_is_left_out_with_a_note(folder, own_log, run_cli, tmp_path):
    write(tmp_path / own_log, [record()])
    write_files(tmp_path / folder, {"token-usage.jsonl": OTHER_LOG, "old.tar.xz": "junk"})
    report = logs(tmp_path, max_aic=1)
    assert (len(report.runs), report.total.aic, report.gates[0].status) == (1, 0.5, "passed")
    assert validate(tmp_path, strict=True).valid
    for command in ("audit", "validate"):
        assert folder.removesuffix("/2026") in run_cli(command, tmp_path).stdout


def test_a_left_out_folder_is_read_when_it_is_named_too(tmp_path):
    write_run(write_run(tmp_path, [record(1)]) / "baseline-5", [record(2)])
    assert logs([tmp_path, tmp_path / "baseline-5"]).total.requests == 2


def test_the_shadows_that_macos_leaves_are_ignored(tmp_path):
    shadows = dict.fromkeys(("usage/._aw_session.jsonl", "._agent.zip"), "\0\5\26\7")
    files = downloaded(artifacts_of(PLAN)) | shadows
    for path in (write_files(tmp_path / "a", files), layouts.write_zip(tmp_path / "b.zip", files)):
        assert (audit(path).total.status, audit(path).skipped) == ("measured", ())


def test_a_backslash_in_a_zip_is_a_separator(tmp_path):
    files = downloaded(artifacts_of(PLAN))
    packed = layouts.write_zip(
        tmp_path / "a.zip", {f"run\\{k}".replace("/", "\\"): v for k, v in files.items()}
    )
    ours, plain = audit(packed), audit(write_files(tmp_path / "b", files))
    assert (ours.phases, ours.agent_usage) == (plain.phases, plain.agent_usage)


@pytest.mark.parametrize(
    "file",
    [
        *("activation/aw-prompts/user.txt", "aw-prompts/prompt.txt", "activation/prompt.txt"),
        *("agent/safeoutputs.jsonl", "agent_output.json", "detection/detection_result.json"),
        *("safe-outputs-items/safe-output-items.jsonl", "agent/agent-session.jsonl"),
        *("detection/execution.json", "usage/evals.jsonl"),
    ],
)
def test_a_folder_with_any_of_gh_aws_files_is_a_run(file, tmp_path):
    write_run(tmp_path / "1001", [record()])
    write(tmp_path / "1002" / file, [{}])
    assert [run.total.status for run in logs(tmp_path).runs] == ["measured", "unknown"]


def test_folders_that_only_have_the_names_of_artifacts_are_no_run(tmp_path):
    write_files(
        tmp_path, {"src/agent/main.py": "", "lib/activation/a.txt": "", "info/a.json": "{}"}
    )
    write_run(tmp_path / "evals/logs/1001", [record()])
    assert [list(run.phases) for run in logs(tmp_path).runs] == [["agent"]]


def test_a_side_file_in_a_folder_of_its_own_is_no_second_run(tmp_path):
    layouts.run_download(tmp_path, artifacts_of(PLAN) | {"results": {"agent_output.json": "{}"}})
    assert audit(tmp_path).total.status == "measured"


@pytest.mark.parametrize(("ending", "runs"), [([collection()], 2), ([], 1)], ids=["whole", "cut"])
@pytest.mark.parametrize(
    ("log", "own"), [("b.jsonl", "a.jsonl"), ("b.jsonl", SESSION), (RAW, "a.jsonl")]
)
def test_a_whole_session_that_holds_none_of_a_logs_requests_is_another_runs(
    log, own, ending, runs, tmp_path
):
    write(tmp_path / own, session(usage_event(record(1)), *ending))
    write(tmp_path / log, [record(2)])
    assert len(logs(tmp_path).runs) == runs


@pytest.mark.parametrize("folder", ["usage", "agent", "logs"])
def test_renamed_logs_are_runs_of_their_own_in_a_folder_of_any_name(folder, tmp_path):
    for number in (1, 2):
        write(tmp_path / folder / f"day-{number}.jsonl", [record(number)])
    assert len(logs(tmp_path / folder).runs) == 2


def test_each_renamed_file_is_read_once_and_compared_with_no_other_run(tmp_path, monkeypatch):
    for number in range(60):
        write(tmp_path / f"log-{number}.jsonl", [record(number)])
        write(tmp_path / f"session-{number}.jsonl", session(usage_event(record(number))))
    calls = []
    for owner, name in ((joining, "identities_in"), (joining._Joined, "allows")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real: calls.append(real) or real(*a))
    assert len(find_runs(tmp_path)) == 60
    assert len(calls) < 4 * 60


def tar_of(mode, name=f"run-8/{TOKEN_LOG}"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        member = tarfile.TarInfo(name)
        member.size = len(OTHER_LOG)
        archive.addfile(member, io.BytesIO(OTHER_LOG.encode()))
    return packed.getvalue()


UNREAD = {
    "run.tar": tar_of("w"),
    "run.tar.xz": tar_of("w:xz"),
    "renamed.tgz": tar_of("w:gz", "1002.json"),
    "run.tar.gz.enc": b"secret",
    "run.tbz2": tar_of("w:bz2"),
    "run.TGZ": tar_of("w:gz"),
    "run.tar.zst": b"\x28\xb5\x2f\xfd and so on",
    "run.7z": b"7z\xbc\xaf and so on",
    "run.bak": tar_of("w:gz"),
    "run.gz": tar_of("w:gz"),
    "cut.tar.gz": tar_of("w:gz")[:40],
    "token-usage.jsonl.xz": lzma.compress(OTHER_LOG.encode()),
    "tokens.txt": OTHER_LOG.encode("utf-16"),
    "tokens.json": json.dumps([record()], indent=2).encode(),
    "counts.jsonl": b'{"input_tokens": 1, "output_tokens": 2}',
}


@pytest.mark.parametrize("name", UNREAD)
@pytest.mark.parametrize("folder", ["", "run-7"], ids=["beside a run", "in a run"])
def test_what_is_not_read_is_listed_and_no_filter_leaves_it_out(name, folder, tmp_path):
    layouts.usage_only(tmp_path / "run-7", artifacts_of(PLAN))
    write_run(tmp_path / "run-9", [record(timestamp="2026-12-05T10:00:00Z")])
    (tmp_path / folder / name).write_bytes(UNREAD[name])
    for since in (None, "2026-12-01"):
        report = logs(tmp_path, max_aic=99, since=since)
        assert [each.path for each in report.skipped] == [str(tmp_path / folder / name)]
        assert report.gates[0].status == "unsettled"


def test_a_tar_that_is_named_is_refused_as_an_archive(tmp_path):
    (tmp_path / "run.tar.xz").write_bytes(UNREAD["run.tar.xz"])
    with pytest.raises(ContractError, match="unpack it"):
        audit(tmp_path / "run.tar.xz")


@pytest.mark.parametrize("name", ["tokens.txt", "tokens", "audit.jsonl", "evals.jsonl", "log.gz"])
def test_a_log_is_read_under_any_name(name, tmp_path):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(OTHER_LOG.encode()))
    assert logs(tmp_path).total.requests == len(OTHER.agent_calls)


@pytest.mark.parametrize("options", [["a.jsonl"], ["a.csv"], ["a.csv", "--bom"]], ids=" ".join)
def test_an_exported_ledger_is_no_token_log(options, run_cli, tmp_path):
    for plan in (PLAN, OTHER):
        layouts.usage_only(tmp_path / f"run-{plan.run_id}", artifacts_of(plan))
    ledger = tmp_path / options[0]
    for _ in range(2):
        result = run_cli("logs", tmp_path, "--max-aic", 99, "--ledger", ledger, *options[1:])
        assert result.exit_code == 0
    for command in (["logs", ledger, tmp_path / "run-7"], ["audit", ledger], ["validate", ledger]):
        result = run_cli(*command)
        assert (result.exit_code, "is an exported ledger" in result.stderr) == (2, True)
    assert run_cli("logs", "-", stdin=ledger.read_bytes()).exit_code == 2
    shutil.rmtree(tmp_path / "run-8")
    report = logs(tmp_path, max_aic=99)
    assert (report.total.aic, report.gates[0].status) == (PLAN.aic, "unsettled")
    assert [each.path for each in report.skipped] == [str(ledger)]


def test_the_parts_of_a_run_can_be_named_one_by_one_in_any_order(tmp_path):
    layouts.run_download(tmp_path, artifacts_of(PLAN))
    folders = sorted(tmp_path.iterdir())
    assert logs(folders) == logs(folders[::-1]) == logs(tmp_path)


def test_a_copy_in_a_subfolder_does_not_take_a_renamed_log_from_its_run(tmp_path):
    write(tmp_path / "aw_info.json", [{"run_id": 7}])
    for name in ("saved.jsonl", "a-backup/token-usage.jsonl"):
        write(tmp_path / name, [record()])
    assert [(run.run, run.total.aic) for run in logs(tmp_path).runs] == [("7", 0.5)]


def test_a_whole_session_that_names_no_run_still_turns_another_runs_log_away(tmp_path):
    write(tmp_path / "aw_info.json", [{"run_id": 7}])
    write(tmp_path / "a.jsonl", session(usage_event(record(1)), collection()))
    write(tmp_path / "b.txt", [{k: v for k, v in record(2).items() if k != "event"}])
    assert [(run.run, run.total.requests) for run in logs(tmp_path).runs] == [
        ("7", 1),
        ("b.txt", 1),
    ]


@pytest.mark.parametrize("with_sessions", [True, False])
def test_a_renamed_tracker_goes_with_the_requests_that_it_names(with_sessions, tmp_path):
    for plan in (PLAN, OTHER):
        files = artifacts_of(plan)
        for name in ("token-usage", "token-tracker-audit", "otel"):
            text = files["agent"][f"{PROXY_LOGS}/{name}.jsonl"]
            write_files(tmp_path, {f"{plan.run_id}-{name}.jsonl": text})
        if with_sessions:
            write_files(tmp_path, {f"{plan.run_id}.jsonl": files["usage"]["aw_session.jsonl"]})
    assert [run.phases["agent"].status for run in logs(tmp_path).runs] == ["measured"] * 2


def test_a_renamed_log_of_another_month_is_another_runs(tmp_path):
    write(write_run(tmp_path, [record()]) / "aw_info.json", [{"run_id": 7}])
    write_files(tmp_path, {"saved.jsonl": OTHER_LOG})
    assert logs(tmp_path, since="2026-12-01").total.requests == len(OTHER.agent_calls)


def test_a_loose_log_in_a_tree_does_not_hide_a_run_with_a_name_like_baseline(tmp_path):
    write(tmp_path / "old.jsonl", [record(1)])
    write_run(tmp_path / "run-2", [record(2)])
    write_run(tmp_path / "baseline-new-model", [record(3)])
    assert logs(tmp_path).total.requests == 3


def test_other_runs_data_is_left_out_as_an_archive_too(tmp_path):
    (write_run(tmp_path, [record()]) / "cache-memory.tar.xz").write_bytes(UNREAD["run.tar.xz"])
    assert audit(tmp_path).total.status == "measured"


@pytest.mark.parametrize("name", ["detection", "evals"])
def test_a_folder_with_aw_info_is_a_run_and_no_later_phase(name, tmp_path):
    write(write_run(tmp_path / name, [record()]) / "aw_info.json", [{"run_id": 7}])
    assert list(audit(tmp_path / name).phases) == ["agent"]


def test_a_ledger_of_requests_with_no_id_or_time_is_held_by_their_run(run_cli, tmp_path):
    line = {"input_tokens": 1, "output_tokens": 2, "ai_credits": 3}
    write(write_run(tmp_path, [record()]) / "usage/evals/token_usage.jsonl", [line])
    run_cli("logs", tmp_path, "--ledger", tmp_path / "ledger.jsonl")
    assert (logs(tmp_path).total.requests, logs(tmp_path).skipped) == (2, ())
