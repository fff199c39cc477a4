"""A log with the same bytes as another is read once, and must give what reading both gives."""

import json
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import audit, read_ledger, validate
from aw_contract.artifacts import find_runs
from aw_contract.artifacts.exact_copies import with_content_keys
from tests.builders import MAIN, RAW, SESSION, record, session, subagent, usage_event, write

AGENT_LOGS = (f"agent/{RAW}", f"agent-output-fallback/{RAW}", "usage/agent/token_usage.jsonl")
DETECTION_LOG = "usage/detection/token_usage.jsonl"
LINES = (
    *(record(number) for number in (1, 2, 3)),
    record(1) | MAIN,
    record(1) | subagent("reader"),
    record(2, aic=9),
    record(4, aic=None),
    record(5, purpose="subagent"),
    record(6, input_tokens="many"),
    record(7, reqest_id="misspelt"),
    {key: value for key, value in record(8).items() if key != "request_id"},
    {key: value for key, value in record(3).items() if key != "timestamp"},
)


def test_only_logs_of_one_phase_with_the_same_bytes_share_a_key(tmp_path):
    for path in (*AGENT_LOGS[:2], DETECTION_LOG):
        write(tmp_path / path, [record(1)])
    write(tmp_path / AGENT_LOGS[2], [record(2)])
    (run,) = find_runs(tmp_path)
    keys = {each.path_in_run: key for each, key in with_content_keys(run.artifacts)}
    assert keys[AGENT_LOGS[0]] == keys[AGENT_LOGS[1]]
    assert len(set(keys.values())) == 3


def test_each_copy_is_counted_and_compared_with_the_session(tmp_path):
    for path in AGENT_LOGS:
        write(tmp_path / path, [record(1), record(2)])
    write(tmp_path / SESSION, session(usage_event(record(1))))
    report = validate(tmp_path)
    assert (report.files, report.records) == (4, 8)
    missing = {(each.file, each.line) for each in report.findings if each.rule == "copies-agree"}
    assert missing == {(str(tmp_path / path), 2) for path in AGENT_LOGS}


@pytest.mark.parametrize("read", [validate, audit])
@pytest.mark.parametrize("fault", [{"input_tokens": "many"}, {"purpose": "subagent"}])
def test_a_fault_is_reported_in_each_copy(read, fault, tmp_path):
    for path in AGENT_LOGS:
        write(tmp_path / path, [record(1), record(2) | fault])
    files = {each.file for each in read(tmp_path).findings if each.line == 2}
    assert files == {str(tmp_path / path) for path in AGENT_LOGS}


def reports(folder, logs, vary_bytes):
    for number, (path, lines) in enumerate(logs.items()):
        write(folder / path, [json.dumps(line) + " " * number * vary_bytes for line in lines])
    return validate(folder).to_json(), audit(folder).to_json(), list(read_ledger(folder))


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_exact_copies_give_the_reports_of_copies_that_differ_in_spacing(seed):
    rng = random.Random(seed)
    versions = [rng.sample(LINES[: rng.choice([3, 12])], rng.randrange(4)) for _ in range(2)]
    logs = {path: rng.choice(versions) for path in (*AGENT_LOGS, DETECTION_LOG)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if rng.random() < 0.5:
            write(folder / SESSION, session(*map(usage_event, rng.sample(LINES[:7], 2))))
        assert reports(folder, logs, vary_bytes=False) == reports(folder, logs, vary_bytes=True)
