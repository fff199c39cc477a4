"""Days fit together in every zone, no time is lost in silence, and CSV keeps names."""

import csv
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from aw_contract import audit, logs
from aw_contract.times import day_of, end_of_day, start_of_day
from tests.builders import at, record, rules_in, usage_event, write, write_run

pytestmark = pytest.mark.requirement("run-selection")


def test_in_every_zone_a_day_ends_where_the_next_begins():
    days = [date(2026, 1, 1) + timedelta(days=n) for n in range(365)]
    for zone in map(ZoneInfo, available_timezones()):
        for day in days:
            end_ms = int(end_of_day(day, zone).timestamp() * 1000)
            following = day + timedelta(days=1)
            assert start_of_day(following, zone).timestamp() * 1000 == end_ms + 1
            assert (day_of(end_ms, zone), day_of(end_ms + 1, zone)) == (day, following), zone


@pytest.mark.parametrize(
    ("zone", "change"),
    [
        ("Africa/Cairo", "2026-10-29T21:00Z"),
        ("America/Santiago", "2026-09-06T04:00Z"),
        ("America/Havana", "2026-11-01T05:00Z"),
        ("America/St_Johns", "2010-11-07T02:31Z"),
    ],
)
def test_the_filters_and_the_groups_agree_when_clocks_change_at_midnight(zone, change, tmp_path):
    for step in range(-8, 9):
        moment = datetime.fromisoformat(change).astimezone(UTC) + step * timedelta(minutes=15)
        write_run(tmp_path / str(step), [record(step + 8, timestamp=moment.isoformat())])
    days = {each.key: each.requests for each in logs(tmp_path, by="day", timezone=zone).groups}
    chosen = {day: len(logs(tmp_path, since=day, until=day, timezone=zone).runs) for day in days}
    assert (chosen, len(days), sum(days.values())) == (days, 2, 17)


def test_the_last_day_there_is_can_end_a_window(tmp_path):
    assert logs(write_run(tmp_path, [record()]), until="9999-12-31").total.requests == 1


@pytest.mark.parametrize(
    "time",
    [
        *("2026-10-21 10:00:01Z", "2026-10-21T12:00:01+0200", "2026-10-21t10:00:01.000456z"),
        1_792_576_801_000,
    ],
)
def test_a_time_in_another_spelling_keeps_its_day(time, tmp_path):
    report = logs(write_run(tmp_path, [record(timestamp=time)], [usage_event(record())]), by="day")
    assert [(each.key, each.requests) for each in report.groups] == [("2026-10-21", 1)]


@pytest.mark.parametrize(
    "time", ["2026-10-21T10:00:01", "21/10/2026 10:00", 1_792_576_801, 1e18, "", None, True]
)
def test_a_time_that_cannot_be_read_is_reported_and_no_window_drops_it(time, tmp_path):
    write_run(tmp_path / "a", [record(timestamp=time)])
    write_run(tmp_path / "b", [record(2, timestamp=at(2))])
    (finding,) = audit(tmp_path / "a").findings
    assert (finding.line, finding.pointer) == (1, "/timestamp")
    assert logs(tmp_path, since="2026-10-01", max_aic=9).gates[0].status == "unsettled"


def test_a_copy_with_a_time_makes_up_for_one_without(tmp_path):
    write_run(tmp_path, [record(timestamp="yesterday")], [usage_event(record())])
    assert rules_in(audit(tmp_path)) == []


@pytest.mark.requirement("report-text")
@pytest.mark.parametrize(
    "name",
    [
        "Triage \U0001f469\u200d\U0001f4bb",
        "\U0001f3f4\U000e0067\U000e0062\U000e007f",
        "\u0645\u06cc\u200c\u0631\u0648\u0645\u200f",
        "a\u00a0b\u3000c",
        "\U0001faea",
        'a, "b" \\ c',
    ],
    ids=ascii,
)
def test_csv_keeps_a_name_as_it_is(name, run_cli, tmp_path):
    write(write_run(tmp_path, [record()]) / "aw_info.json", [{"workflow_name": name}])
    ledger = tmp_path / "ledger.csv"
    result = run_cli("logs", tmp_path, "--by", "workflow", "--format", "csv", "--ledger", ledger)
    for text in (result.stdout, ledger.read_text("utf-8")):
        assert [row["workflow"] for row in csv.DictReader(text.splitlines())] == [name]
