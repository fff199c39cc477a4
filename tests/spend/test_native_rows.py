"""An engine's own figures stay as they are in `agent_usage`, and reach nothing else."""

import pytest

from aw_contract import audit, compare, logs
from tests.attribution.engine_events import init, lifecycle, snapshot
from tests.builders import MAIN, record, rows_of, rules_in, subagent, write_run

pytestmark = pytest.mark.requirement("native-metrics")
RECORDS = [record(1, 1), record(2, 2), record(4, 4)]
NOBODY = "unattributed"


def usage(folder, metrics, records=RECORDS):
    report = audit(write_run(folder, records, [init("copilot"), metrics]))
    return {name: (e.requests, e.input_tokens, e.aic) for name, e in rows_of(report).items()}


@pytest.mark.parametrize("pin", ["1.0", "1.1"])
@pytest.mark.parametrize(
    "counted",
    [
        {"main": (1, 1, 2.0), "a": (2, 1, 5.0)},
        {"main": (2, 200, 10), "a": (1, 100, 4)},
        {"main": (3, 1, 0)},
        {"main": (1, 1, 6.0)},
    ],
)
def test_groups_gates_and_tables_use_the_ledger_alone(counted, pin, run_cli, tmp_path):
    write_run(tmp_path, RECORDS, [init("copilot"), snapshot(**counted)])
    report = logs(tmp_path, contract=pin, max_unattributed=0, max_agent_aic={"main": 6.5})
    assert [(each.key, each.figures) for each in report.groups] == [(NOBODY, report.total.figures)]
    assert [gate.status for gate in report.gates] == ["failed", "unsettled"]
    assert [each.caller for each in compare(tmp_path, tmp_path).callers] == [NOBODY]
    lines = run_cli("audit", tmp_path, "--contract", pin).stdout.splitlines()
    (main,) = (line.split() for line in lines if line.startswith("main"))
    assert main == ["main", *"?" * (len(main) - 2), f"{counted['main'][2]:.2f}"]


def test_native_rows_are_not_scaled_to_the_proxys_figures(tmp_path):
    rows = usage(tmp_path, snapshot(main=(2, 200, 10), a=(1, 100, 4)))
    assert rows == {"main": (2, 200, 10), "subagent/a": (1, 100, 4)}


def test_the_unattributed_row_stays_if_the_engine_counted_only_some_of_its_requests(tmp_path):
    rows = usage(tmp_path, snapshot(a=(2, 999, 3)))
    assert rows == {"subagent/a": (2, 999, 3), NOBODY: (3, 70, 7)}
    report = audit(tmp_path)
    assert (report.unreconciled_aic, rules_in(report)) == (-3, [])


def test_labelled_requests_do_not_count_towards_the_unattributed_ones(tmp_path):
    rows = usage(tmp_path, snapshot(a=(2, 999, 3)), [RECORDS[0] | subagent("a"), *RECORDS[1:]])
    assert rows == {"subagent/a": (2, 999, 3), NOBODY: (2, 60, 6)}


@pytest.mark.parametrize(("metrics", "figures"), [({}, (0, 0, 0)), (None, (None, None, None))])
def test_an_agent_used_nothing_only_if_the_engine_lists_no_model(metrics, figures, tmp_path):
    totals = snapshot(main=(3, 99, 7), a=(0, 0, 0))
    totals["data"]["agentMetrics"]["a"] = {"agentName": "a", "modelMetrics": metrics}
    assert usage(tmp_path, totals)["subagent/a"] == figures


def test_a_display_name_serves_where_only_main_is_declared(tmp_path):
    metrics = snapshot(main=(1, 10, 1), a=(1, 99, 2))
    entry = metrics["data"]["agentMetrics"]["a"]
    entry["agentDisplayName"] = entry.pop("agentName").upper()
    rows = usage(tmp_path, metrics, [RECORDS[0] | MAIN, RECORDS[1]])
    assert rows == {"main": (1, 10, 1), "subagent/A": (1, 99, 2)}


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


@pytest.mark.parametrize(("priced", "note"), [([], None), (["a"], "comes to at least 4.00.")])
def test_an_engine_that_gives_no_price_does_not_come_to_zero(priced, note, run_cli, tmp_path):
    totals = snapshot(main=(2, 200, 10), a=(1, 100, 4))
    for name in {"main", "a"}.difference(priced):
        del totals["data"]["agentMetrics"][name]["totalNanoAiu"]
    write_run(tmp_path, RECORDS, [init("copilot"), totals])
    text = " ".join(run_cli("audit", tmp_path).stdout.split())
    assert note in text if note else "comes to" not in text
    assert rules_in(audit(tmp_path)) == []
