"""A large tree is searched in several processes, and must give the runs that one search gives."""

import pytest

from aw_contract import validate
from aw_contract.artifacts import find_runs
from aw_contract.errors import NoArtifacts
from tests import layouts
from tests.builders import record, write, write_run
from tools.made_up.artifacts import artifacts_of, write_files
from tools.made_up.plans import plan_run


@pytest.fixture
def tree(tmp_path):
    """Two repositories with a run in each layout. Some runs are in both."""
    for repository, first in (("north", 10), ("south", 20)):
        for number, lay_out in enumerate(layouts.LAYOUTS, first):
            folder = tmp_path / "runs" / repository / f"download-{number}"
            folder.mkdir(parents=True)
            lay_out(folder, artifacts_of(plan_run(number)))
        (tmp_path / "runs" / repository / "run-99").mkdir()
    return tmp_path / "runs"


def test_several_processes_find_the_same_runs_in_the_same_order(tree):
    runs = find_runs(tree, jobs=2)
    assert runs == find_runs(tree)
    assert any(run.other_paths for run in runs)


def artifact_beside_the_runs(tree):
    write_files(tree / "north" / "usage", artifacts_of(plan_run(5))["usage"])


def log_beside_the_runs(tree):
    write(tree / "token-usage.jsonl", [record()])


def run_that_begins_above_its_branch(tree):
    write_run(tree / "north", [record()])


def baseline_beside_the_runs(tree):
    write_run(tree / "north", [record()])
    write_run(tree / "north" / "baseline-1", [record(2)])


def link_to_a_run_elsewhere(tree):
    (tree / "north" / "run-99" / "more").symlink_to(write_run(tree.parent / "other", [record()]))


def link_to_another_branch(tree):
    (tree / "north" / "latest").symlink_to(tree / "south" / "download-20")


@pytest.mark.parametrize(
    "add",
    [
        artifact_beside_the_runs,
        log_beside_the_runs,
        run_that_begins_above_its_branch,
        baseline_beside_the_runs,
        link_to_a_run_elsewhere,
        link_to_another_branch,
    ],
)
def test_they_do_so_whatever_lies_beside_the_runs(add, tree):
    add(tree)
    assert find_runs(tree, jobs=2) == find_runs(tree)


def test_a_large_tree_with_no_artifact_is_refused(tmp_path):
    for number in range(70):
        (tmp_path / f"run-{number}").mkdir()
    with pytest.raises(NoArtifacts):
        validate(tmp_path, jobs=2)
