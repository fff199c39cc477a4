"""Grouping and choosing runs."""

import json
import random
import tempfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import ContractError, logs, read_ledger
from aw_contract.requests.figures import Figures
from aw_contract.spend.groups import KEYS
from aw_contract.spend.parts import LedgerRow
from tests.attribution.engine_events import HAIKU, child_request, init, lifecycle, snapshot
from tests.builders import (
    CLASSIFIER,
    MAIN,
    ROOT,
    causes,
    event,
    record,
    subagent,
    usage_event,
    write,
    write_run,
)

FIRST = datetime(2026, 10, 30, tzinfo=UTC)


def made_up_fleet(folder, rng):
    """Runs that cross midnight, lack names or prices, repeat each other and have native figures."""
    earlier = []
    for number in range(rng.randint(1, 6)):
        began = FIRST + timedelta(hours=rng.randrange(96))
        records = [
            record(100 * number + at, rng.choice([None, 0, 0.1, 0.333333, 7]))
            | {"timestamp": (began + timedelta(hours=5 * at)).isoformat()}
            | {"model": rng.choice([HAIKU, "claude-haiku-4.5", "gpt-5.6-luna", ""])}
            | rng.choice([{}, {}, MAIN, CLASSIFIER, subagent("a")])
            for at in range(rng.randint(1, 4))
        ]
        names = {
            "repository": rng.choice(["o/a", "o/b", None]),
            "workflow": rng.choice(["w", "x", None]),
        }
        native = snapshot(
            **{name: (rng.randrange(3), rng.randrange(99), rng.random()) for name in ("main", "b")}
        )
        events = [event("workflow.info", names), init("copilot"), *[native] * rng.randrange(2)]
        events += [
            usage_event(records[-1] | {"request_id": f"d{number}"}, "detection")
        ] * rng.randrange(2)
        write_run(folder / f"run-{number}", [*earlier[: rng.randrange(2)], *records], events)
        earlier = records
    return folder


def summed(parts):
    return [sum(getattr(each, name) or 0 for each in parts) for name in Figures._fields]


@pytest.mark.requirement("groups-add-up")
@settings(max_examples=150)
@given(st.integers(0, 2**32), st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
def test_any_grouping_adds_up_to_the_total(seed, keys):
    with tempfile.TemporaryDirectory() as name:
        report = logs(
            made_up_fleet(Path(name), random.Random(seed)), by=keys, timezone="Asia/Tokyo"
        )
    assert summed(report.groups) == pytest.approx(summed([report.total]), abs=1e-7)
    assert all(1 <= group.runs <= len(report.runs) for group in report.groups)
    assert len({tuple(group.keys.values()) for group in report.groups}) == len(report.groups)


@pytest.mark.requirement("run-selection")
@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(0, 4), st.sampled_from(["UTC", "America/New_York"]))
def test_adjoining_windows_add_up_to_their_union(seed, days, zone):
    first, split, last = date(2026, 10, 30), date(2026, 10, 30) + timedelta(days), date(2026, 11, 5)
    windows = [(first, split), (split + timedelta(1), last), (first, last)]
    with tempfile.TemporaryDirectory() as name:
        fleet = made_up_fleet(Path(name), random.Random(seed))
        *parts, union = (logs(fleet, since=str(a), until=str(b), timezone=zone) for a, b in windows)
    assert summed([part.total for part in parts]) == pytest.approx(summed([union.total]), abs=1e-7)
    assert sorted(run.path for part in parts for run in part.runs) == [
        run.path for run in union.runs
    ]


@pytest.fixture
def fleet(tmp_path):
    times = [
        "2026-10-31T23:59:59.999Z",
        "2026-11-01T00:00:00Z",
        "2026-11-30T23:59:59.999Z",
        "2026-12-01T00:00:00Z",
    ]
    for number, time in enumerate(times):
        info = event("workflow.info", {"repository": f"o/{'ab'[number % 2]}", "workflow": "w"})
        write_run(tmp_path / f"run-{number}", [record(number, 2**number, timestamp=time)], [info])
    return tmp_path


@pytest.mark.parametrize(
    ("options", "aic"),
    [
        ({"since": "2026-11-01", "until": "2026-11-30"}, 6),
        ({"since": date(2026, 11, 1), "until": date(2026, 11, 30), "timezone": "Europe/Paris"}, 3),
        ({"since": "2026-11-01T00:00", "until": "2026-11-01T00:00:00Z"}, 2),
        ({"until": "2026-11-01 01:00+01:00"}, 3),
        ({"since": datetime(2026, 12, 1, tzinfo=UTC)}, 8),
        ({"repository": "O/A"}, 5),
        ({"repository": ["o/a", "o/b"], "workflow": "w", "since": "2026-11-02"}, 12),
    ],
)
def test_filters(options, aic, fleet):
    report = logs(fleet, **options)
    assert (report.total.aic, report.total.status) == (aic, "measured")
    assert report.selection.left_out == 4 - len(report.runs)
    assert sum(row.aic for row in read_ledger(fleet, **options)) == aic


def test_a_span_is_counted_back_from_now(tmp_path):
    for days in (1, 9):
        time = (datetime.now(UTC) - timedelta(days)).isoformat()
        write_run(tmp_path / f"run-{days}", [record(days, days, timestamp=time)])
    spans = [{"since": "7d"}, {"since": "2w", "until": "48h"}, {"since": timedelta(10)}]
    assert [logs(tmp_path, **each).total.aic for each in spans] == [1, 9, 10]


@pytest.mark.parametrize(
    "options",
    [
        "--since 2026-02-30",
        "--since 01/11/2026",
        "--until 20261130",
        "--until 7",
        "--since 99999999999d",
        "--since 2026-12-01 --until 2026-11-30",
        "--timezone Mars/Olympus",
        "--timezone ../../etc",
        "--timezone Europe",
        "--by agent,colour",
        "--by ,",
    ],
)
def test_what_cannot_be_meant_is_refused(options, fleet, run_cli):
    result = run_cli("logs", fleet, *options.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


GATES = {
    "max_aic": 99,
    "max_run_aic": 99,
    "max_unattributed": 100,
    "max_agent_aic": {"*": 99},
    "require_agents": "a",
}


@pytest.mark.parametrize("options", [{"since": "2026-01-01"}, {"workflow": "w"}])
def test_a_run_that_cannot_be_placed_is_listed_and_unsettles_the_gates(options, fleet):
    run = write_run(fleet / "run-9", [record(9, 100, timestamp=None)])
    report = logs(fleet, **options, **GATES)
    assert (report.selection.unplaced, report.total.aic, report.total.status) == (
        (str(run),),
        15,
        "partial",
    )
    assert {gate.status for gate in report.gates} == {"unsettled"}


def test_a_run_with_no_request_is_placed_by_when_it_was_created(fleet):
    write(fleet / "run-9/aw_info.json", [{"created_at": "2026-12-24T00:00:00Z"}])
    assert logs(fleet, until="2026-12-23").total.status == "measured"
    groups = logs(fleet, by="month").groups
    assert [(g.key, g.runs, g.status) for g in groups] == [
        ("2026-10", 1, "measured"),
        ("2026-11", 2, "measured"),
        ("2026-12", 2, "partial"),
    ]


def test_an_empty_selection_says_so_and_passes_no_gate(fleet, run_cli):
    report = logs(fleet, repository="o/none", **GATES)
    assert (report.total.aic, {gate.status for gate in report.gates}) == (None, {"unsettled"})
    result = run_cli("logs", fleet, "--repository", "o/none")
    assert (result.exit_code, "No run was chosen" in result.stdout) == (0, True)


def test_only_the_group_with_an_unpriced_request_is_a_lower_bound(tmp_path):
    write_run(tmp_path, [record(1) | MAIN, record(2, None, model=HAIKU), record(3, model=HAIKU)])
    for by in ("agent", "family", "agent,model"):
        assert sorted(group.status for group in logs(tmp_path, by=by).groups) == [
            "measured",
            "partial",
        ]


@pytest.mark.parametrize(
    ("by", "hint"),
    [("model", "--by family"), ("workflow", "--by repository,workflow"), ("family", None)],
)
def test_the_text_names_the_better_key(by, hint, fleet, run_cli):
    write_run(fleet / "run-9", [record(8, model=HAIKU), record(9, model="claude-haiku-4.5")])
    text = run_cli("logs", fleet, "--by", by).stdout
    assert hint in text if hint else "--by" not in text


def test_a_repository_is_one_group_in_any_case(tmp_path, run_cli):
    for number, name in enumerate(["Org/Web", "org/web"]):
        info = event("workflow.info", {"repository": name, "workflow": "w"})
        write_run(tmp_path / f"run-{number}", [record(number, 2**number)], [info])
    [group] = logs(tmp_path, by="repository").groups
    assert (group.key, group.aic, group.runs) == ("Org/Web", 3, 2)
    assert "Several repositories" not in run_cli("logs", tmp_path, "--by", "workflow").stdout


def test_attempts_share_a_row_and_each_meets_the_run_budget_by_itself(tmp_path):
    for attempt in (1, 2):
        info = event("workflow.info", {"runId": 7, "runAttempt": attempt})
        write_run(tmp_path / f"attempt-{attempt}", [record(attempt, 2**attempt)], [info])
    report = logs(tmp_path, by="run", max_run_aic=3)
    assert [(group.key, group.aic, group.runs) for group in report.groups] == [("7", 6, 2)]
    assert report.gates[0].message == "1 run cost more: 7 attempt 2 (4.000000)"


@pytest.mark.requirement("pin-scope")
def test_a_pin_changes_nothing_in_a_report_but_its_contract(fleet, run_cli):
    for arguments in (
        ["logs", fleet, "--by", "month,agent", "--until", "2026-11-01"],
        ["audit", ROOT / "examples/default-run"],
        ["compare", ROOT / "examples/run", ROOT / "examples/default-run"],
    ):
        old, new = (
            run_cli(*arguments, "--contract", pin, "--format", "json").stdout
            for pin in ("1.0", "1.1")
        )
        assert json.loads(old.replace('"1.0.0"', '"1.1.0"')) == json.loads(new)


def test_read_ledger_gives_the_rows_of_logs(fleet):
    rows, collected = read_ledger(fleet), []
    logs(fleet, on_ledger=collected.extend)
    assert (iter(rows), list(rows), {type(row) for row in collected}) == (
        rows,
        collected,
        {LedgerRow},
    )
    with pytest.raises(ContractError):
        read_ledger(fleet / "missing")


@pytest.mark.parametrize(
    ("by", "keys"),
    [
        ("family", ["claude-haiku-4.5"]),
        ("day", ["2026-10-21", "2026-10-22", None]),
        ("month", ["2026-10", None]),
    ],
)
def test_the_keys_that_a_request_gives(by, keys, tmp_path):
    records = [
        record(1, model=HAIKU),
        record(2, model="claude-haiku-4.5", timestamp="2026-10-22T00:00:00Z"),
        record(3, model=HAIKU, timestamp="unknown"),
    ]
    assert [group.key for group in logs(write_run(tmp_path, records), by=by).groups] == keys


def test_a_time_with_an_offset_keeps_it_in_any_zone(tmp_path):
    write_run(tmp_path, [record(1, timestamp="2026-10-21T10:00:00Z")])
    until = ["2026-10-21T11:59:59+02:00", "2026-10-21T12:00:00+02:00"]
    assert [len(logs(tmp_path, until=each, timezone="Asia/Tokyo").runs) for each in until] == [0, 1]


def statuses(folder, by):
    return {group.key: group.status for group in logs(folder, by=by).groups}


def test_a_cut_session_leaves_no_group_measured(tmp_path):
    write_run(tmp_path, [record() | MAIN], [usage_event(record() | MAIN), "{cut"])
    report = logs(tmp_path)
    assert report.phases["agent"].status == "measured"
    assert [(group.key, group.status) for group in report.groups] == [("main", "partial")]


@pytest.mark.parametrize(("by", "key"), [("agent", "unattributed"), ("model", None)])
def test_a_run_with_no_log_has_one_unknown_group(by, key, tmp_path):
    write_run(tmp_path, [])
    assert statuses(tmp_path, by) == {key: "unknown"}


@pytest.mark.parametrize(("by", "keys"), [("agent", ["main"]), ("phase", ["agent", "detection"])])
def test_a_phase_that_never_ran_is_a_group_but_no_caller(by, keys, tmp_path):
    skipped = event("detection.result", {"result": "skipped"}, {"phase": "detection"})
    write_run(tmp_path, [record() | MAIN], [skipped])
    assert statuses(tmp_path, by) == dict.fromkeys(keys, "measured")


@pytest.mark.parametrize(
    ("by", "idle"), [("agent", {"subagent/idle": "unknown"}), ("agent,model", {})]
)
def test_a_subagent_with_no_figures_has_a_group_only_by_agent(by, idle, tmp_path):
    records = [record(1, None, model="m") | MAIN, record(2, model="m")]
    write_run(tmp_path, records, [init("copilot"), lifecycle("started", "idle")])
    found = {key.removesuffix(" / m"): status for key, status in statuses(tmp_path, by).items()}
    assert found == {"main": "partial", "unattributed": "measured"} | idle


def test_a_callers_group_has_its_requests_whatever_the_evidence_for_each(tmp_path):
    others = [record(2, model="m1"), record(3, model="m2")]
    records = [record(1, model="m1") | subagent("a"), *others]
    events = [init("pi"), *(child_request("a", each) for each in records)]
    report = logs(write_run(tmp_path, records, events), by="agent,model")
    assert {group.key: group.requests for group in report.groups} == {
        "subagent/a / m1": 2,
        "subagent/a / m2": 1,
    }


def test_every_key_can_be_used_at_once(tmp_path):
    (group,) = logs(write_run(tmp_path, [record()]), by=KEYS).groups
    assert tuple(group.keys) == KEYS


def test_a_phase_that_only_some_runs_have_keeps_their_reasons(tmp_path):
    write_run(tmp_path / "run-1", [record(1)])
    write_run(tmp_path / "run-2", [record(2)], [usage_event(record(3, None), "detection")])
    assert causes(logs(tmp_path).phases["detection"]) == ("1 request is unpriced (run 2)",)


def test_only_the_commonest_twenty_reasons_are_listed(tmp_path):
    for unpriced in range(1, 24):
        records = [record(100 * unpriced + at, None) for at in range(unpriced)]
        write_run(tmp_path / f"run-{unpriced}", records)
    assert logs(tmp_path).phases["agent"].reasons[20:] == ("3 more, which each run's report gives",)


def test_groups_of_equal_cost_come_by_name_and_the_unknown_last(tmp_path):
    costs = {"": 0.5, "z": 0.5, "free": 0, "a": 0.5}
    records = [record(n, cost, model=name) for n, (name, cost) in enumerate(costs.items(), 1)]
    groups = logs(write_run(tmp_path, records), by="model").groups
    assert [group.key for group in groups] == ["a", "z", None, "free"]


def test_a_share_has_the_same_digits_on_every_python(tmp_path):
    """Before Python 3.12, `sum` makes 0.9999999999999999 of these credits."""
    write_run(tmp_path, [record(n, 0.1) | subagent(f"agent{n}") for n in range(10)])
    assert logs(tmp_path).shares == (0.1,) * 10
