from math import nan

import pytest

from aw_contract import ContractError, audit, logs
from tests.attribution.engine_events import child_request, init, snapshot
from tests.builders import EXAMPLE_RUN, MAIN, event, record, subagent, usage_event, write_run

pytestmark = pytest.mark.requirement("gate-evidence")
READER = record(2) | subagent("reader")
DETECTED = event("detection.result", {}, {"phase": "detection"})


@pytest.mark.parametrize("command", ["audit", "logs"])
@pytest.mark.parametrize(
    ("gates", "records", "events", "status"),
    [
        ("", ["{cut", record(1, None)], None, 0),
        ("--max-aic 0.3", [record(1, 0.1), record(2, 0.2)], None, 0),
        ("--max-aic 0.9", [record(1)], [usage_event(record(2), "detection")], 1),
        ("--max-aic 9", [record(1), record(2, None)], None, 3),
        ("--max-aic 0.1", [record(1), record(2, None)], None, 1),
        ("--max-aic 9", [], None, 3),
        ("--max-aic 9", [record(1)], [DETECTED], 3),
        ("--max-aic 5", [record(1, 1, ai_credits_total=100)], None, 3),
        ("--max-aic 100", [record(1, 1, ai_credits_total=100)], None, 3),
        ("--require-agent reader", [usage_event(READER)["data"]], None, 3),
        ("--max-aic nan", [record(1)], None, 2),
        ("--max-unattributed 50", [record(1) | MAIN, record(2)], None, 0),
        ("--max-unattributed 49", [record(1) | MAIN, record(2)], None, 1),
        ("--max-unattributed 49", [record(1, 0) | MAIN, record(2, 0)], None, 1),
        ("--max-unattributed 50", [record(1) | MAIN, record(2, None)], None, 3),
        ("--max-unattributed 0", [record(1)], [snapshot(main=(1, 10, 0.1))], 0),
        ("--max-unattributed 50", [record(1)], [snapshot(main=(1, 1, 0.6))], 1),
        ("--max-aic 1K", [record(1, 1000)], None, 0),
        ("--max-aic 0.0009m", [record(1, 901)], None, 1),
        ("--max-aic 1.001K", [record(1, 1001)], None, 0),
        ("--max-aic inf", [], None, 3),
        *((f"--max-aic={bad}", [record(1)], None, 2) for bad in ("K", "1G", "-1K", "1,000")),
        ("--max-unattributed 101", [record(1)], None, 2),
        ("--require-agent reader", None, [usage_event(READER)], 0),
        ("--require-agent reader", [READER], [usage_event(record(2))], 1),
        ("--require-agent reader", [record(2)], [init("pi"), child_request("reader", READER)], 1),
        ("--require-agent reader", [record(1)], [usage_event(READER, "detection")], 1),
        ("--require-agent reader", [READER], None, 3),
        ("--require-agent reader", [READER], ["{cut"], 3),
        ("--require-agent reader", None, [], 3),
        ("--require-agent main", None, [usage_event(record(1) | MAIN)], 1),
        ("--require-agent reader --require-agent b", None, [usage_event(READER)], 1),
        ("--require-agent reader --max-aic 0", [READER], None, 1),
    ],
)
def test_exit_status(command, gates, records, events, status, run_cli, tmp_path):
    assert (
        run_cli(command, write_run(tmp_path, records, events), *gates.split()).exit_code == status
    )


@pytest.mark.parametrize("function", [audit, logs])
@pytest.mark.parametrize(
    "limit",
    [{"max_aic": nan}, {"max_aic": -1}, {"max_unattributed": nan}, {"max_unattributed": 101}],
)
def test_python_refuses_the_limits_that_the_command_refuses(function, limit):
    with pytest.raises(ContractError, match="must be a number") as caught:
        function(EXAMPLE_RUN, **limit)
    assert isinstance(caught.value, ValueError)


SPENDERS = [record(1, 1) | MAIN, record(2, 4) | subagent("a"), record(3, 2) | subagent("main")]


@pytest.mark.parametrize("command", ["audit", "logs"])
@pytest.mark.parametrize(
    ("budgets", "more", "status"),
    [
        ("a=4", [], 0),
        ("subagent/a=3.9", [], 1),
        ("a=9 a=3", [], 1),
        ("main=1", [], 0),
        ("subagent/main=1", [], 1),
        ("*=4", [], 0),
        ("*=2", [], 1),
        ("a=4 *=2", [], 0),
        ("a=4 *=1.9 main=5", [], 1),
        ("a=5", [record(4, 1)], 0),
        ("a=4.9", [record(4, 1)], 3),
        ("a=9 subagent/main=9 *=0.5", [record(4, 1)], 3),
        ("a=9", [record(4, None) | MAIN], 3),
        ("a=3", [record(4, None) | MAIN], 1),
        ("never=0", [], 0),
        ("never=0", [record(4, 1)], 3),
        *((bad, [], 2) for bad in ("a", "=1", "a=", "a=nan", "a=-1")),
    ],
)
def test_a_callers_budget(command, budgets, more, status, run_cli, tmp_path):
    options = [each for budget in budgets.split() for each in ("--max-agent-aic", budget)]
    assert run_cli(command, write_run(tmp_path, SPENDERS + more), *options).exit_code == status


def test_a_name_that_was_never_seen_is_told_with_those_that_were(tmp_path):
    write_run(tmp_path, SPENDERS, map(usage_event, SPENDERS))
    gates = audit(tmp_path, max_agent_aic={"b": 1}, require_agents=["b", "subagent/a"]).gates
    assert [gate.status for gate in gates] == ["passed", "failed", "passed"]
    for gate in gates[:2]:
        assert gate.message.endswith("b was never seen (seen: main, subagent/a, subagent/main)")


@pytest.mark.parametrize(
    ("limits", "unpriced", "status"),
    [
        ({"max_run_aic": 2}, False, "passed"),
        ({"max_run_aic": 1.9}, True, "failed"),
        ({"max_run_aic": 2}, True, "unsettled"),
        ({"max_agent_aic": {"a": 2}}, False, "failed"),
    ],
)
def test_over_many_runs_a_budget_is_for_the_sum_and_a_runs_limit_for_each(
    limits, unpriced, status, tmp_path
):
    write_run(tmp_path / "run-1", [record(1, 1) | subagent("a"), *[record(3, None)] * unpriced])
    write_run(tmp_path / "run-2", [record(2, 2) | subagent("a")])
    assert logs(tmp_path, **limits).gates[0].status == status


@pytest.mark.parametrize("name", ["subagent/*", "read*"])
def test_a_budget_that_could_match_no_caller_is_refused(name, run_cli):
    assert run_cli("audit", EXAMPLE_RUN, "--max-agent-aic", f"{name}=0").exit_code == 2


def test_an_agent_with_no_known_credits_takes_nothing_from_anothers_budget(tmp_path):
    events = [init("copilot"), event("subagent.started", agentId="nameless")]
    folder = write_run(tmp_path, [record(1, 2) | MAIN, record(2, 1)], events)
    (gate,) = audit(folder, max_agent_aic={"main": 3}).gates
    assert gate.status == "passed"


@pytest.mark.parametrize(
    ("limit", "bounds"), [("max_aic", "of at least 0"), ("max_unattributed", "from 0 to 100")]
)
def test_a_limit_out_of_range_is_told_its_bounds(limit, bounds):
    with pytest.raises(ContractError, match=bounds):
        audit(EXAMPLE_RUN, **{limit: -1})


NAMED = [record(1, 1) | MAIN, record(2, 4) | subagent("file-reader")]
DETECTION = usage_event(record(3, 2), "detection")


@pytest.mark.requirement("budget-text")
@pytest.mark.parametrize(
    ("budgets", "status"),
    [
        *((f"main=1{between}file-reader=3", 1) for between in (",", ";", " ", ", ", "\n")),
        ("main = 1, file-reader = 0.004K,", 0),
        ("main=1,5", 2),
        ("main=1 K", 2),
        ("main=1=2", 2),
        ("main,file-reader=3", 3),
        ("main=1,000,file-reader=3", 3),
        ("'file-reader'=3", 3),
        ("phase/detection=2", 0),
        ("phase/detection=1.9", 1),
        ("phase/agent=4.9", 1),
        ("phase/evals=0", 0),
        *((f"{name}=9", 3) for name in ("detection", "evals", "agent", "phase/x", "total")),
        *((f"{name}=9", 3) for name in ("file_reader", "File-Reader", "file-raeder", "mian")),
        *((f"{name}=9", 3) for name in ("agents/file-reader", "subagent/main", "Phase/detection")),
        *((f"{name}=9", 3) for name in ("reader", "main-agent", "main|x", ".+", "all")),
        ("research-agent=0", 0),
        ("file-raeder=9 *=9", 3),
        ("file-raeder=0 file-reader=9", 0),
        ("writer=0", 0),
    ],
)
def test_budgets_as_people_type_them(budgets, status, run_cli, tmp_path):
    run = write_run(tmp_path, NAMED, [DETECTION])
    assert run_cli("audit", run, "--max-agent-aic", budgets).exit_code == status


def test_python_takes_the_same_spellings_and_passes_no_list_as_one_name(tmp_path):
    budgets = {"file-reader": "1K", "main=0,file-reader": 0, "file_reader": 0}
    gates = audit(write_run(tmp_path, NAMED), max_aic="1k", max_agent_aic=budgets).gates
    assert [gate.status for gate in gates] == ["passed", "passed", "unsettled", "passed"]


@pytest.mark.parametrize(
    ("records", "events", "status"),
    [
        ([record(4)], None, "passed"),
        ([record(4, None)], [init("pi")], "passed"),
        ([], None, "unsettled"),
        ([record(4)], [init("pi"), "{cut"], "unsettled"),
        ([record(4)], [DETECTED], "unsettled"),
    ],
)
def test_a_phases_budget_needs_every_run_to_show_that_phase(records, events, status, tmp_path):
    write_run(tmp_path / "run-1", NAMED, [DETECTION])
    write_run(tmp_path / "run-2", records, events)
    assert logs(tmp_path, max_agent_aic={"phase/detection": 2}).gates[0].status == status
