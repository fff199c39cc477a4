"""One rule says which lines are copies, for `validate`, `audit` and `logs`."""

from itertools import permutations

import pytest

from aw_contract import audit, logs, read_ledger, validate
from aw_contract.contract import NEWEST
from aw_contract.contract.spellings import projection_of, record_keys, request_keys
from tests.attribution.engine_events import HAIKU, child_request, init
from tests.builders import RAW, at, record, subagent, usage_event, write, write_run
from tests.requests.test_copies import two_logs, without

pytestmark = pytest.mark.requirement("ledger-copies")
COUNTS = request_keys().in_record.counts
RULES = projection_of(NEWEST)
OTHER_SPELLINGS = [
    (record_keys(NEWEST)[name], spelling)
    for name in ("requestId", "aic", *request_keys().in_payload.counts)
    for spelling in (RULES.fields | RULES.counts)[name]
]


@pytest.mark.parametrize("key", [*COUNTS, "timestamp", "request_id"])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_copy_that_lacks_one_value_is_still_a_copy(key, order, tmp_path):
    whole = [record(1), record(2)]
    two_logs(tmp_path, *order([whole, [without(each, key) | subagent("a") for each in whole]]))
    report = audit(tmp_path)
    assert (report.total.requests, report.total.aic, report.total.status) == (2, 1, "measured")
    assert [row.agent_name for row in report.agent_usage] == ["a"]


@pytest.mark.parametrize("key", request_keys().in_payload.counts)
def test_validate_reports_such_a_copy_as_differing_and_not_as_missing(key, tmp_path):
    copy = usage_event(record())
    del copy["data"]["usage"][key]
    (finding,) = validate(write_run(tmp_path, [record()], [copy])).findings
    assert (finding.rule, finding.pointer) == ("copies-agree", f"/data/usage/{key}")


@pytest.mark.parametrize(("key", "spelling"), OTHER_SPELLINGS)
def test_every_spelling_that_the_schema_lists_is_read(key, spelling, tmp_path):
    line = record(cache_read_tokens=3, cache_write_tokens=4)
    respelt = without(line, key) | {spelling: line[key]}
    assert list(read_ledger(write_run(tmp_path, [respelt]))) == list(
        read_ledger(write_run(tmp_path, [line]))
    )


def test_lines_that_lack_different_counts_make_a_whole_request(tmp_path):
    two_logs(tmp_path, [without(record(), COUNTS[0])], [without(record(), COUNTS[1])])
    total = audit(tmp_path).total
    assert (total.requests, total.input_tokens, total.status) == (1, 10, "measured")


def test_a_line_that_agrees_with_two_requests_does_not_make_them_one(tmp_path):
    lines = [without(record(), "timestamp"), record(), record(timestamp=at(9))]
    for number, logs_in_order in enumerate(permutations(lines)):
        for name, line in zip("abc", logs_in_order, strict=True):
            write(tmp_path / f"{number}/one-run/{name}-logs/{name}/{RAW}", [line])
            write(tmp_path / f"{number}/many/{name}/aw_info.json", [{"run_id": name}])
            write_run(tmp_path / f"{number}/many/{name}", [line])
        write_run(tmp_path / f"{number}/one-file", logs_in_order)
        for layout in ("one-run", "many", "one-file"):
            assert logs(tmp_path / f"{number}/{layout}").total.requests == 2, layout


@pytest.mark.parametrize("order", [list, reversed])
def test_of_two_logs_that_differ_in_price_the_higher_counts(order, tmp_path):
    assert audit(two_logs(tmp_path, *order([[record(1, 2)], [record(1, 3)]]))).total.aic == 3


def attempt(folder, number, records, events=None):
    write(write_run(folder, records, events) / "aw_info.json", [{"run_attempt": number}])


@pytest.mark.requirement("run-repeated")
@pytest.mark.parametrize("numbers", [(1, 2), (2, 1)])
@pytest.mark.parametrize(
    ("poorer", "fuller", "events"),
    [
        (record(), record() | subagent("a"), None),
        (record(aic=None) | subagent("a"), record(), None),
        (without(record(), COUNTS[2]) | subagent("a"), record(), None),
        (
            record(model=HAIKU),
            record(model=HAIKU),
            [init("pi"), child_request("a", record(model=HAIKU))],
        ),
    ],
    ids=["label", "price", "count", "label from the engine"],
)
def test_what_only_another_runs_copy_has_is_kept(poorer, fuller, events, numbers, tmp_path):
    attempt(tmp_path / "a", numbers[0], [poorer])
    attempt(tmp_path / "b", numbers[1], [fuller], events)
    report = logs(tmp_path)
    assert (len(report.runs), report.total.status) == (2, "measured")
    assert [(g.key, g.requests, g.aic) for g in report.groups] == [("subagent/a", 1, 0.5)]


@pytest.mark.requirement("run-repeated")
def test_a_log_of_several_runs_takes_no_request_from_any(tmp_path):
    for number in (1, 2):
        write_run(tmp_path / f"run-{number}", [record(number, number)])
    write(tmp_path / "all.jsonl", [record(1, 1), record(2, 2)])
    assert {run.run: run.total.aic for run in logs(tmp_path).runs} == {
        "1": 1,
        "2": 2,
        "all.jsonl": 0,
    }


def test_a_copy_with_nothing_but_its_time_counts_once(tmp_path):
    copy = usage_event(record(), requestId=None, usage=None)
    assert audit(write_run(tmp_path, [record()], [copy])).total.aic == 0.5
