import json
import shutil

import pytest

from aw_contract import ContractError, compare
from tests.attribution.engine_events import HAIKU
from tests.builders import CLASSIFIER, MAIN, event, record, subagent, usage_event, write, write_run
from tests.conformance.suite import stock_validators

USUAL = {"input_tokens": 1000, "cache_read_tokens": 900, "output_tokens": 50}
USUAL |= {"provider": "openai"} | subagent("a")


def changes(report):
    return {each.caller: (each.base_aic, each.aic, each.change_percent) for each in report.callers}


def test_callers_come_largest_change_first_and_add_up(run_cli, tmp_path):
    base = write_run(tmp_path / "base", [record(1, 2) | MAIN, record(2, 3) | subagent("gone")])
    events = [usage_event(record(5, 0.5), "detection")]
    run = write_run(tmp_path / "run", [record(3, 3) | MAIN, record(4, 9) | subagent("new")], events)
    report = compare(base, run)
    assert list(changes(report).items()) == [
        ("subagent/new", (0, 9, None)),
        ("subagent/gone", (3, 0, -100)),
        ("main", (2, 3, 50)),
        ("phase/detection", (0, 0.5, None)),
    ]
    assert sum(each.change_aic for each in report.callers) == report.total.change_aic == 7.5
    printed = run_cli("compare", base, run, "--format", "json", "--max-increase", 1).stdout
    stock_validators("compare-report")[0].validate(json.loads(printed))


def test_a_caller_that_may_be_among_the_unattributed_is_unknown(tmp_path):
    report = compare(
        write_run(tmp_path / "a", [record(1)]), write_run(tmp_path / "b", [record(2) | MAIN])
    )
    assert changes(report) == {"main": (None, 0.5, None), "unattributed": (0.5, 0, -100)}


@pytest.mark.parametrize(
    ("later", "moved"),
    [
        ([{}], []),
        ([{"input_tokens": 1050}], []),
        ([{}, {}], ["requests"]),
        ([{"input_tokens": 2000, "cache_read_tokens": 1800}], ["tokens"]),
        ([{"output_tokens": 100}], ["output tokens"]),
        ([{"cache_read_tokens": 0}], ["cache hits"]),
        ([{"input_tokens": 100}], []),
        ([{"provider": "anthropic"}], ["tokens", "cache hits"]),
        ([{"provider": "copilot", "input_tokens": 5000}], []),
        ([{"model": HAIKU}], ["model"]),
        ([{"model": "gpt-5.6-luna-2026-01-01"}], []),
    ],
)
def test_what_moved(later, moved, tmp_path):
    base = write_run(tmp_path / "a", [record(1) | USUAL])
    run = write_run(tmp_path / "b", [record(2 + n) | USUAL | each for n, each in enumerate(later)])
    assert [each.what for each in compare(base, run).callers[0].moved] == moved


@pytest.mark.parametrize(("totals", "median"), [([1, 9, 3], 3), ([4, 1, 9, 3], 3), ([5], 5)])
def test_the_base_of_a_tree_is_its_median_measured_run_less_the_run_itself(
    totals, median, tmp_path
):
    for number, total in enumerate(totals):
        write_run(tmp_path / f"tree/run-{number}", [record(number, total)])
    write_run(tmp_path / "tree/partial", [record(50, 0.1), record(51, None)])
    run = write_run(tmp_path / "tree/mine", [record(60, 0.2)])
    for subject in (run, shutil.copytree(run, tmp_path / "elsewhere")):
        report = compare(tmp_path / "tree", subject)
        assert (report.total.base_aic, report.base_runs) == (median, len(totals))


def test_a_tree_with_no_other_run_is_no_base(tmp_path):
    with pytest.raises(ContractError, match="no other measured run"):
        compare(tmp_path, write_run(tmp_path / "only", [record()]))


@pytest.mark.requirement("gate-evidence")
@pytest.mark.parametrize(
    ("base", "run", "status"),
    [
        ([0.2], [0.1, 0.2], 0),
        ([2], [3.01], 1),
        ([2], [3.01, None], 1),
        ([2], [1, None], 3),
        ([2], [], 3),
        ([2, None], [9], 3),
        ([0], [0], 0),
        ([0], [0.01], 1),
    ],
)
@pytest.mark.parametrize("output_format", ["text", "markdown", "github"])
def test_max_increase(base, run, status, output_format, run_cli, tmp_path):
    paths = [
        write_run(tmp_path / name, [record(n, aic) for n, aic in enumerate(credits, first)])
        for name, first, credits in (("a", 0, base), ("b", 10, run))
    ]
    result = run_cli("compare", *paths, "--max-increase", 50, "--format", output_format)
    assert (result.exit_code, "--max-increase 50" in result.stdout) == (status, True)


def test_a_tree_with_only_a_copy_of_the_run_has_no_base(tmp_path):
    run = write_run(tmp_path / "run-1", [record(1)])
    shutil.copytree(run, tmp_path / "history/run-1")
    with pytest.raises(ContractError, match="holds no other measured run"):
        compare(tmp_path / "history", run)


def test_a_movement_gives_an_average_request_on_both_sides(tmp_path):
    before = {"input_tokens": 10, "cache_read_tokens": 60, "cache_write_tokens": 30}
    after = {"input_tokens": 400, "cache_read_tokens": 0, "output_tokens": 0}
    base = write_run(tmp_path / "a", [record(n) | USUAL | before for n in (1, 2)])
    run = write_run(tmp_path / "b", [record(3) | USUAL | after])
    assert [(each.what, each.base, each.run) for each in compare(base, run).callers[0].moved] == [
        ("requests", "2", "1"),
        ("tokens", "150", "400"),
        ("output tokens", "50", "0"),
        ("cache hits", "60%", "0%"),
    ]


def test_a_caller_that_is_new_has_moved_only_in_its_requests(tmp_path):
    base = write_run(tmp_path / "a", [record(1) | MAIN])
    run = write_run(tmp_path / "b", [record(2) | USUAL])
    moved = [[each.what for each in caller.moved] for caller in compare(base, run).callers]
    assert moved == [["requests"]] * 2


@pytest.mark.parametrize("label", [subagent("a"), MAIN])
@pytest.mark.parametrize(("in_base", "before"), [(subagent("b"), 0), ({}, None)])
def test_a_caller_spent_nothing_only_if_no_spend_is_unattributed(label, in_base, before, tmp_path):
    base = write_run(tmp_path / "a", [record(1) | in_base], [usage_event(record(1))])
    report = compare(base, write_run(tmp_path / "b", [record(2) | label]))
    assert [each.base_aic for each in report.callers if each.aic] == [before]


def test_a_run_with_no_request_id_is_left_out_of_its_own_tree(tmp_path):
    write_run(tmp_path / "run-1", [record(1, 5)])
    run = write_run(tmp_path / "run-2", [record(2, 1, request_id="")])
    assert compare(tmp_path, run).total.base_aic == 5


def test_of_two_runs_the_one_that_is_not_measured_is_no_base(tmp_path):
    write_run(tmp_path / "tree/run-1", [record(1, 5)])
    write_run(tmp_path / "tree/run-2", [record(2, 1), record(3, None)])
    assert compare(tmp_path / "tree", write_run(tmp_path / "run", [record(4)])).total.base_aic == 5


def test_a_run_that_cannot_be_read_is_an_error_unless_the_tree_has_others(tmp_path):
    run = write_run(tmp_path / "tree/run-1", [record(1, 5)])
    damaged = write_run(tmp_path / "tree/run-2", ["[", "]"])
    with pytest.raises(ContractError, match="token-usage"):
        compare(run, damaged)
    assert compare(tmp_path / "tree", write_run(tmp_path / "run", [record(4)])).base_runs == 1


def test_cache_writes_beside_the_input_count_as_prompt_tokens(tmp_path):
    before = USUAL | {"input_tokens": 950, "cache_write_tokens": 100}
    base = write_run(tmp_path / "a", [record(1) | before])
    run = write_run(tmp_path / "b", [record(2) | before | {"cache_write_tokens": 2100}])
    moved = compare(base, run).callers[0].moved[0]
    assert (moved.what, moved.base, moved.run) == ("tokens", "2,000", "4,000")


def run_of(folder, records, repository="o/web", workflow="review", events=None):
    info = {"repository": repository, "workflow_name": workflow}
    return write(write_run(folder, records, events) / "aw_info.json", [info]).parent


SKIPPED = [event("workflow.job_result", {"jobId": "agent", "result": "skipped"})]
NO_GUIDES = [
    {"records": [record(1)], "workflow": "label"},
    {"records": [record(1)], "repository": "o/api"},
    {"records": [record(1)], "repository": None, "workflow": None},
    {"records": [record(1) | CLASSIFIER]},
    {"records": None, "events": SKIPPED},
]


@pytest.mark.requirement("compare-base")
@pytest.mark.parametrize("other", NO_GUIDES)
def test_a_trees_base_is_a_run_of_the_same_workflow_that_did_work(other, run_cli, tmp_path):
    run = run_of(tmp_path / "new", [record(9, 51)])
    run_of(tmp_path / "tree/a", **other)
    assert run_cli("compare", tmp_path / "tree", run, "--max-increase", 1e9).exit_code == 2
    run_of(tmp_path / "tree/b", [record(2, 50)], "O/Web")
    assert compare(tmp_path / "tree", run).total.base_aic == 50
    assert (
        "the only measured run of review in O/Web"
        in run_cli("compare", tmp_path / "tree", run).stdout
    )


@pytest.mark.parametrize("output_format", ["text", "markdown", "github"])
def test_one_run_is_the_base_whatever_its_workflow_with_a_note(output_format, run_cli, tmp_path):
    base = run_of(tmp_path / "a", [record(1)], workflow="label")
    result = run_cli(
        "compare", base, run_of(tmp_path / "b", [record(2)]), "--format", output_format
    )
    assert (result.exit_code, "of another workflow" in result.stdout) == (0, True)


@pytest.mark.parametrize("records", [[], [record(3, None) | MAIN]], ids=["unknown", "partial"])
def test_what_a_run_may_have_lost_is_not_shown_as_zero(records, tmp_path):
    base = write_run(tmp_path / "a", [record(1) | USUAL], [usage_event(record(2), "detection")])
    now = changes(compare(base, write_run(tmp_path / "b", records)))
    assert now["phase/detection"] == now["subagent/a"] == (0.5, None, None)


def test_a_count_that_is_unknown_has_not_moved(tmp_path):
    base = write_run(tmp_path / "a", [record(1) | USUAL])
    run = write_run(tmp_path / "b", [record(2) | USUAL | {"cache_read_tokens": None}])
    assert compare(base, run).callers[0].moved == ()


def test_a_zip_of_a_tree_is_a_tree_and_a_zip_of_a_run_is_a_run(run_cli, tmp_path):
    other, run = (
        run_of(tmp_path / "t/a", [record(1)], workflow="x"),
        run_of(tmp_path / "b", [record(2)]),
    )
    bases = [shutil.make_archive(tmp_path / name, "zip", other.parent) for name in ("t", "a")]
    assert [run_cli("compare", each, run).exit_code for each in bases] == [2, 0]
