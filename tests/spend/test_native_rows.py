"""How Copilot's own figures stand in for requests that nothing labels."""

import pytest

from aw_contract import audit
from tests.attribution.engine_events import init, lifecycle, snapshot
from tests.builders import MAIN, record, rows_of, subagent, write_run

pytestmark = pytest.mark.requirement("native-metrics")
RECORDS = [record(1, 1), record(2, 2), record(4, 4)]


def billed(folder, metrics, records=RECORDS):
    report = audit(write_run(folder, records, [init("copilot"), metrics]))
    return {str(row.caller): (row.requests, row.input_tokens, row.aic) for row in report.billed}


def test_figures_are_scaled_to_the_proxys_and_tokens_stay_whole(tmp_path):
    rows = billed(tmp_path, snapshot(main=(2, 200, 10), a=(1, 100, 4)))
    assert rows == {"main": (2, 47, 5), "subagent/a": (1, 23, 2)}


def test_one_counted_request_stands_in_for_the_costliest_at_most(tmp_path):
    rows = billed(tmp_path, snapshot(a=(1, 999, 99)))
    assert rows == {"subagent/a": (1, 40, 4), "unattributed": (2, 30, 3)}


def test_a_count_that_the_engine_left_out_stays_unknown(tmp_path):
    metrics = snapshot(main=(1, 200, 10), a=(1, 100, 4))
    del metrics["data"]["agentMetrics"]["a"]["modelMetrics"]
    rows = billed(tmp_path, metrics)
    assert (rows["main"][2], rows["subagent/a"]) == (5, (None, None, 2))


def test_credits_that_the_proxy_lacks_are_not_made_zero(tmp_path):
    rows = billed(tmp_path, snapshot(a=(1, 999, 99)), [record(1, None)])
    assert rows == {"subagent/a": (1, 10, None)}


@pytest.mark.parametrize(("metrics", "figures"), [({}, (0, 0, 0)), (None, (None, None, None))])
def test_an_agent_used_nothing_only_if_the_engine_lists_no_model(metrics, figures, tmp_path):
    told = snapshot(main=(3, 99, 7), a=(0, 0, 0))
    told["data"]["agentMetrics"]["a"] = {"agentName": "a", "modelMetrics": metrics}
    assert billed(tmp_path, told)["subagent/a"] == figures


def test_a_display_name_serves_where_only_main_is_declared(tmp_path):
    metrics = snapshot(main=(1, 10, 1), a=(1, 99, 2))
    entry = metrics["data"]["agentMetrics"]["a"]
    entry["agentDisplayName"] = entry.pop("agentName").upper()
    rows = billed(tmp_path, metrics, [RECORDS[0] | MAIN, RECORDS[1]])
    assert rows == {"main": (1, 10, 1), "subagent/A": (1, 20, 2)}


@pytest.mark.parametrize(
    ("counted", "gap"), [(0.75, "0.250000 credits less"), (1.5, "0.500000 credits more")]
)
def test_the_finding_says_which_way_the_engines_credits_differ(counted, gap, tmp_path):
    events = [init("copilot"), snapshot(main=(1, 10, counted))]
    (finding,) = audit(write_run(tmp_path, [record(1, 1)], events)).findings
    assert f"come to {gap} than" in finding.message


def test_the_engine_is_known_from_its_events_alone(tmp_path):
    assert audit(write_run(tmp_path, [record()], [init("copilot")])).engine == "copilot"


def test_a_subagent_that_failed_at_once_is_zero_only_if_it_has_no_request(tmp_path):
    events = [
        init("pi"),
        *(lifecycle(step, name) for name in "ab" for step in ("started", "failed")),
    ]
    rows = rows_of(audit(write_run(tmp_path, [record(1, None) | subagent("a")], events)))
    assert (rows["subagent/a"].aic, rows["subagent/b"].aic) == (None, None)
    rows = rows_of(audit(write_run(tmp_path, [record(1) | subagent("a")], events)))
    assert (rows["subagent/a"].aic, rows["subagent/b"].aic) == (0.5, 0)
