"""`read_token_usage` and `read_session`, on a file and on a run as it is downloaded."""

import json
import pickle
import shutil

import pytest

from aw_contract import read_ledger, read_session, read_token_usage
from aw_contract.errors import InvalidLine, NoArtifacts, SeveralRuns
from aw_contract.models import v1_0
from tests.builders import (
    EXAMPLE_RUN,
    MAIN,
    RAW,
    ROOT,
    SESSION,
    event,
    read,
    record,
    session,
    write,
    write_run,
)

DOWNLOAD = ROOT / "examples/default-run"
COPY = "usage/agent/token_usage.jsonl"


def ids(path, **options):
    return [each.request_id for each in read_token_usage(path, **options)]


def test_readers_give_back_every_line():
    assert [each.model_dump() for each in read_session(EXAMPLE_RUN)] == read(EXAMPLE_RUN / SESSION)
    assert [e.model_dump() for e in read_token_usage(EXAMPLE_RUN / RAW)] == read(EXAMPLE_RUN / RAW)


def test_a_reader_stops_at_a_bad_line_unless_told_otherwise(tmp_path):
    file = write(tmp_path / "log.jsonl", [record(1), "{cut", record(3, status="x"), record(4)])
    records = read_token_usage(file)
    assert next(records).request_id == "r1"
    with pytest.raises(InvalidLine) as caught:
        next(records)
    assert pickle.loads(pickle.dumps(caught.value)).line == 2
    bad = []
    assert [r.request_id for r in read_token_usage(file, on_invalid=bad.append)] == ["r1", "r4"]
    assert str(bad[1]) == f"{file}:3: status must be a whole number"


@pytest.mark.parametrize("reader", [read_token_usage, v1_0.read_token_usage])
def test_a_download_gives_each_record_of_each_phase_once(reader):
    assert len(list(DOWNLOAD.rglob("token?usage.jsonl"))) == 5
    expected = read(DOWNLOAD / COPY) + read(DOWNLOAD / "usage/detection/token_usage.jsonl")
    assert [each.model_dump() for each in reader(DOWNLOAD)] == expected
    assert sorted(ids(DOWNLOAD)) == sorted(row.request_id for row in read_ledger(DOWNLOAD))


def test_a_download_that_is_there_twice_gives_each_line_once(tmp_path):
    run = shutil.copytree(DOWNLOAD, tmp_path / "run")
    shutil.make_archive(run / "usage", "zip", run / "usage")
    assert [each.model_dump() for each in read_session(run)] == read(DOWNLOAD / SESSION)
    assert ids(run) == ids(DOWNLOAD)


def test_equal_lines_of_one_file_are_all_given(tmp_path):
    for file in (RAW, COPY):
        write(tmp_path / file, [record(1), record(1), record(2)])
    assert ids(tmp_path) == ["r1", "r1", "r2"]
    same = event("assistant.message", provenance={"index": 0})
    for file in (SESSION, "aw_session.jsonl"):
        write(tmp_path / file, session(same, same))
    assert len(list(read_session(tmp_path))) == 3


@pytest.mark.parametrize(("poor", "full"), [(RAW, COPY), (COPY, RAW)])
class TestCopiesThatDiffer:
    def test_the_fuller_line_is_given(self, poor, full, tmp_path):
        write(tmp_path / poor, [record(1), record(3)])
        write(tmp_path / full, [record(1) | MAIN, record(2)])
        callers = {each.request_id: each.purpose or None for each in read_token_usage(tmp_path)}
        assert callers == {"r1": "agent", "r2": None, "r3": None}

    def test_a_whole_copy_makes_up_for_a_cut_one(self, poor, full, tmp_path):
        write(tmp_path / poor, [record(1), json.dumps(record(2))[:50]])
        write(tmp_path / full, [record(1), record(2)])
        assert ids(tmp_path) == ["r1", "r2"]


def test_a_line_that_is_bad_in_every_copy_is_reported_once(tmp_path):
    for file in (RAW, COPY):
        write(tmp_path / file, [record(1), "{cut", record(3, status="x"), record(4), "{cut"])
    bad = []
    assert ids(tmp_path, on_invalid=bad.append) == ["r1", "r4"]
    assert [each.line for each in bad] == [2, 3, 5]


def test_gh_aws_own_line_of_evals_is_named_for_what_it_is(tmp_path):
    write(tmp_path / COPY, [record(1)])
    write(tmp_path / "usage/evals/token_usage.jsonl", [{"model": "m", "input_tokens": 5}])
    bad = []
    assert ids(tmp_path, on_invalid=bad.append) == ["r1"]
    assert ["own summary of an evals call" in str(each) for each in bad] == [True]


@pytest.mark.parametrize("reader", [read_token_usage, read_session])
def test_several_runs_are_named(reader, tmp_path):
    for number in (1, 2):
        write_run(tmp_path / f"run-{number}", [record(number)], [])
    with pytest.raises(SeveralRuns) as raised:
        list(reader(tmp_path))
    assert raised.value.reason == f"holds 2 runs; name one of {tmp_path}/run-1, {tmp_path}/run-2"


def test_a_run_without_that_kind_of_file_says_so(tmp_path):
    with pytest.raises(NoArtifacts, match="holds no session"):
        list(read_session(write_run(tmp_path, [record()])))
