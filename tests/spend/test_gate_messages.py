"""What a gate says, and its verdict right at the limit."""

import pytest

from aw_contract import audit, logs
from tests.attribution.engine_events import init, lifecycle, snapshot
from tests.builders import MAIN, causes, event, record, subagent, usage_event, write_run

pytestmark = pytest.mark.requirement("gate-evidence")
SPENDERS = [record(1, 0.125) | MAIN, record(2, 0.5) | subagent("a")]
IDLE = lifecycle("started", "idle")
NOT_ALL = "but not all spend was measured"


def verdict(report):
    (gate,) = report.gates
    return f"{gate.gate}: {gate.status}: {gate.message}"


@pytest.mark.parametrize(
    ("records", "known"), [([record(1), record(2, None)], "0.500000"), ([], "no")]
)
def test_an_unsettled_total_says_what_is_known(records, known, tmp_path):
    report = audit(write_run(tmp_path, records), max_aic=9)
    assert verdict(report) == f"--max-aic 9: unsettled: {known} credits are known, {NOT_ALL}"


@pytest.mark.parametrize(
    ("credits", "limit", "said"),
    [
        ([1, 3, 2], 3, "passed: the costliest run, 1, cost 3.000000 credits"),
        ([2, 1, 3], 1, "failed: 2 runs cost more: 2 (3.000000), 0 (2.000000)"),
        ([0.25, None], 0.5, f"unsettled: no run is known to cost more, {NOT_ALL}"),
    ],
)
def test_a_runs_limit_names_the_costliest_first(credits, limit, said, tmp_path):
    for number, aic in enumerate(credits):
        write_run(tmp_path / f"run-{number}", [record(number, aic)])
    assert verdict(logs(tmp_path, max_run_aic=limit)) == f"--max-run-aic {limit}: {said}"


@pytest.mark.parametrize(
    ("aic", "unit"), [(0, "requests"), (0.5, "credits")], ids=["free", "priced"]
)
def test_the_unattributed_part_is_of_requests_only_if_nothing_has_a_price(aic, unit, tmp_path):
    records = [record(0, aic), *(record(n, aic) | MAIN for n in (1, 2, 3))]
    assert verdict(audit(write_run(tmp_path, records, [IDLE]), max_unattributed=25)) == (
        f"--max-unattributed 25: passed: 25% of the agent phase's {unit} are unattributed"
    )


@pytest.mark.parametrize(
    ("name", "limit", "more", "said"),
    [
        ("a", 0.5, [], "passed: subagent/a spent 0.500000 credits"),
        ("*", 0.5, [], "passed: subagent/a spent 0.500000 credits"),
        ("idle", 0.5, [], "passed: subagent/idle has no known credits"),
        ("unattributed", 0.25, [record(3, 0.25)], "passed: unattributed spent 0.250000 credits"),
        (
            "*",
            0.7,
            [record(3, 0.25)],
            "unsettled: subagent/a spent 0.500000 credits,"
            " and 0.250000 credits have no known caller",
        ),
    ],
)
def test_a_budget_says_who_came_nearest(name, limit, more, said, tmp_path):
    report = audit(write_run(tmp_path, SPENDERS + more, [IDLE]), max_agent_aic={name: limit})
    assert verdict(report) == f"--max-agent-aic {name}={limit}: {said}"


@pytest.mark.parametrize(
    ("name", "said"),
    [("*", "no other sub-agent was seen"), ("a", "a was never seen (no caller was)")],
)
def test_a_budget_in_a_run_with_no_caller(name, said, tmp_path):
    (gate,) = audit(write_run(tmp_path, [record()]), max_agent_aic={name: 1}).gates
    assert (gate.status, gate.message) == ("passed", said)


@pytest.mark.parametrize(("limit", "status"), [(0.75, "passed"), (0.74, "unsettled")])
def test_a_subagent_that_copilot_does_not_name_may_be_the_one_with_the_budget(
    limit, status, tmp_path
):
    metrics = snapshot(a=(1, 20, 0.5), other=(1, 30, 0.25))
    del metrics["data"]["agentMetrics"]["other"]["agentName"]
    write_run(tmp_path, [record(2, 0.5), record(3, 0.25)], [init("copilot"), metrics])
    assert audit(tmp_path, max_agent_aic={"a": limit}).gates[0].status == status


def test_a_required_agent_that_only_the_raw_log_names_is_not_called_unseen(tmp_path):
    write_run(tmp_path, SPENDERS[1:], [usage_event(record(2, 0.5))])
    assert verdict(audit(tmp_path, require_agents=["a"])) == (
        "--require-agent a: failed: the unified session has no declared request for it"
    )


@pytest.mark.parametrize(
    ("repositories", "left_out", "reason"),
    [
        (["o/a", "o/b", None], 1, "the filters cannot place 1 run"),
        (["o/b", "o/c"], 2, "no run was chosen"),
    ],
)
def test_filters_say_why_they_unsettle_a_gate(repositories, left_out, reason, tmp_path):
    for number, name in enumerate(repositories):
        info = event("workflow.info", {"repository": name})
        write_run(tmp_path / f"run-{number}", [record(number)], [info])
    report = logs(tmp_path, repository="o/a", max_aic=9)
    assert (report.selection.left_out, causes(report.phases["agent"])) == (left_out, (reason,))
    assert report.gates[0].status == "unsettled"


@pytest.mark.parametrize(
    ("records", "budgets", "said"),
    [
        (
            [record(1, 1) | subagent("a"), record(2, 2) | subagent("b")],
            {"*": 1},
            "failed: subagent/b spent 2.000000 credits",
        ),
        (
            [record(1, 1) | subagent("a"), record(2, None)],
            {"a": 5},
            "unsettled: subagent/a spent 1.000000 credits, but the agent phase is partial",
        ),
        (
            [record(1) | subagent("web-reader")],
            {"reader-web": 5},
            "subagent/web-reader may be meant",
        ),
        ([record(1) | subagent("reader")], {"x/reader/": 5}, "subagent/reader may be meant"),
        (
            [record(1) | subagent("phase/x")],
            {"phase/x": 5},
            "subagent/phase/x spent 0.500000 credits",
        ),
    ],
)
def test_what_a_budget_says_at_its_edges(records, budgets, said, tmp_path):
    assert verdict(audit(write_run(tmp_path, records), max_agent_aic=budgets)).endswith(said)


def test_a_budget_that_is_not_one_shows_the_form(run_cli, tmp_path):
    result = run_cli("audit", write_run(tmp_path, SPENDERS), "--max-agent-aic", "reader")
    assert (result.exit_code, "such as reader=5" in result.stderr) == (2, True)


def test_a_limit_on_each_run_is_unsettled_when_no_run_is_chosen(tmp_path):
    report = logs(write_run(tmp_path, SPENDERS), since="2027-01-01", max_run_aic=0)
    assert report.gates[0].status == "unsettled"


@pytest.mark.parametrize("hiding_place", ["a run that cannot be placed", "a skipped file"])
def test_a_phases_budget_is_unsettled_if_it_may_be_elsewhere(hiding_place, tmp_path):
    events = [usage_event(record(1)), usage_event(record(2), "detection")]
    run = write_run(tmp_path / "a", None, events)
    options = {"since": "2026-01-01", "max_agent_aic": {"phase/detection": 9}}
    assert logs(tmp_path, **options).gates[0].status == "passed"
    if hiding_place == "a skipped file":
        (run / "more.tar").write_text("not a tar")
    else:
        write_run(tmp_path / "b", [record(3, timestamp=None)])
    assert logs(tmp_path, **options).gates[0].status == "unsettled"


def test_an_agents_budget_is_settled_although_a_later_phase_is_not(tmp_path):
    events = [*map(usage_event, SPENDERS), usage_event(record(3, None), "detection")]
    (tmp_path / "evals").mkdir()
    (tmp_path / "evals/token_usage.jsonl").write_bytes(b"\x1f\x8b\x00")
    report = audit(write_run(tmp_path, None, events), max_agent_aic={"a": 1})
    assert (report.total.status, report.gates[0].status) == ("partial", "passed")
