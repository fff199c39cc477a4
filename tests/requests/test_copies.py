"""What the copies of a request add to each other, and which run keeps it."""

import pytest

from aw_contract import audit, logs
from tests.attribution.engine_events import init, snapshot
from tests.builders import (
    RAW,
    audit_with_ledger,
    causes,
    event,
    record,
    rules_in,
    subagent,
    usage_event,
    write,
    write_run,
)

pytestmark = pytest.mark.requirement("ledger-copies")
OTHER_LOG = RAW.replace("/logs/", "/audit/")
BOTH_ORDERS = pytest.mark.parametrize("order", [list, reversed])
FULL = record(
    1,
    provider="copilot",
    path="/responses",
    duration_ms=7,
    ai_credits_total=2,
    ai_credits_fallback_pricing_used=True,
    model_fallback={"requested_model": "claude-opus-5"},
) | subagent("a")


def without(line, *keys):
    return {key: value for key, value in line.items() if key not in keys}


def two_logs(folder, *logs):
    for name, lines in zip((RAW, OTHER_LOG), logs, strict=True):
        write(folder / name, lines)
    return folder


@BOTH_ORDERS
@pytest.mark.parametrize(
    "key",
    [
        *("model", "provider", "path", "duration_ms", "model_fallback", "ai_credits_total"),
        *("ai_credits_this_response", "ai_credits_fallback_pricing_used"),
    ],
)
def test_what_one_copy_lacks_comes_from_the_other(key, order, tmp_path):
    report, (row,) = audit_with_ledger(two_logs(tmp_path, *order([[FULL], [without(FULL, key)]])))
    assert (row.model, row.provider, row.endpoint) == (FULL["model"], "copilot", "/responses")
    assert (row.aic, row.duration_ms, row.fallback_price) == (0.5, 7, True)
    assert (report.missing_aic, "model-served" in rules_in(report)) == (1.5, True)


def test_credits_that_differ_are_reported_and_the_first_are_used(tmp_path):
    report = audit(write_run(tmp_path, [record(1, 2)], [usage_event(record(1, 3))]))
    (finding,) = report.findings
    assert (report.total.aic, finding.rule) == (2, "copies-agree")
    assert finding.message.startswith(f"the credits differ from those in {tmp_path / RAW}")


@BOTH_ORDERS
@pytest.mark.parametrize("request_id", ["r1", ""])
def test_a_copy_with_no_time_is_merged_with_the_one_that_has_it(request_id, order, tmp_path):
    timed = record(1, None, request_id=request_id)
    untimed = without(record(1, request_id=request_id), "timestamp") | subagent("a")
    _, (row,) = audit_with_ledger(two_logs(tmp_path, *order([[timed], [untimed]])))
    assert (row.time, row.aic, row.caller) == (timed["timestamp"], 0.5, "subagent/a")


def test_a_copy_with_no_time_says_nothing_of_either_request_that_it_could_be(tmp_path):
    retried = [record(1), record(1, timestamp=record(2)["timestamp"])]
    untimed = without(record(1), "timestamp") | subagent("a")
    _, ledger = audit_with_ledger(two_logs(tmp_path, retried, [untimed]))
    assert [row.caller for row in ledger] == ["unattributed"] * 2


def test_a_line_with_no_id_or_time_is_a_copy_only_once_and_only_of_another_file(tmp_path):
    timed = record(1, request_id="")
    untimed = without(timed, "timestamp")
    assert audit(write_run(tmp_path / "a", [timed, untimed])).total.requests == 2
    assert audit(two_logs(tmp_path / "b", [timed], [untimed, untimed])).total.requests == 2


def test_a_copy_makes_up_only_for_as_many_lost_lines_as_it_has(tmp_path):
    two_logs(tmp_path, [record(1), "{cut", "{cut"], [record(1), record(2)])
    assert causes(audit(tmp_path).phases["agent"]) == (
        "1 line of its token log cannot be read or went missing",
    )


@pytest.mark.parametrize(
    ("records", "events", "pointer"),
    [
        ([record() | subagent("not legal")], None, "/agent_name"),
        (None, [usage_event(record() | subagent("a"), agentName="not legal")], "/data/agentName"),
    ],
)
def test_an_illegal_label_is_pointed_at(records, events, pointer, tmp_path):
    (finding,) = audit(write_run(tmp_path, records, events)).findings
    assert (finding.rule, finding.pointer) == ("caller-name", pointer)
    assert finding.message.endswith("the request counts, without that label")


def requests_by_run(folder):
    return {run.run: run.total.requests for run in logs(folder).runs}


@pytest.mark.requirement("run-repeated")
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (([record(1)], None), ([record(1)], [usage_event(record(1))])),
        (([record(1)], None), ([record(1), record(2)], None)),
    ],
    ids=["with a session", "with more requests"],
)
def test_a_folder_that_holds_only_copies_is_a_download_of_the_fuller_run(first, second, tmp_path):
    write_run(tmp_path / "run-0", [record(0)])
    write_run(tmp_path / "run-1", *first)
    write_run(tmp_path / "run-2", *second)
    assert requests_by_run(tmp_path) == {"0": 1, "2": len(second[0])}


@pytest.mark.requirement("run-repeated")
def test_a_run_is_dated_by_the_requests_that_it_keeps(tmp_path):
    write_run(tmp_path / "run-1", [record(1), record(3, 0)], [usage_event(record(1))])
    write_run(tmp_path / "run-2", [record(1), record(2, 4, timestamp="2026-11-05T10:00:00Z")])
    november, october = logs(tmp_path, since="2026-11-01"), logs(tmp_path, until="2026-10-31")
    assert [[run.run for run in each.runs] for each in (october, november)] == [["1"], ["2"]]
    assert (october.total.aic, november.total.aic) == (0.5, 4)


@pytest.mark.requirement("run-repeated")
def test_a_run_that_gives_up_only_a_detection_request_keeps_its_engines_figures(tmp_path):
    detection = usage_event(record(9), "detection")
    write_run(tmp_path / "run-1", [record(1)], [detection])
    write_run(tmp_path / "run-2", [record(2)], [init("copilot"), snapshot(a=(1, 7, 3)), detection])
    (row,) = logs(tmp_path).runs[1].agent_usage
    assert (row.agent_name, row.aic, row.basis) == ("a", 3, ("native",))


@pytest.mark.parametrize(("second", "common"), [("w", "w"), ("x", None)])
def test_a_run_of_several_calls_has_a_workflow_only_if_they_share_one(second, common, tmp_path):
    for number, workflow in enumerate(["w", second]):
        events = [event("workflow.info", {"workflow": workflow}), usage_event(record(number))]
        write_run(tmp_path / "scratch", events=events)
        (tmp_path / "scratch/usage").rename(tmp_path / f"0000000{number}-usage")
    report = audit(tmp_path)
    assert (report.workflow, report.total.requests) == (common, 2)


@pytest.mark.parametrize(("time", "requests"), [({}, 2), ({"timestamp": FULL["timestamp"]}, 1)])
def test_lines_with_no_id_in_two_phases_are_one_request_only_at_one_time(time, requests, tmp_path):
    line = {"model": "m", "input_tokens": 3, "output_tokens": 4} | time
    for phase in ("agent", "detection"):
        write(tmp_path / f"usage/{phase}/token_usage.jsonl", [line])
    assert audit(tmp_path).total.requests == requests
