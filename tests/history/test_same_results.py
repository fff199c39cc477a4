"""Seeded: a history gives what the runs themselves give, however they were collected."""

import random
from dataclasses import replace

import pytest

from aw_contract import ContractError, audit, collect, compare, logs, read_ledger
from aw_contract.spend.groups import KEYS
from tests import mishaps
from tests.builders import ROOT
from tests.history.runs import verdicts
from tests.requests.test_gate_properties import after, damaged, files_of
from tools.made_up.plans import HAIKU, SONNET, Turns, plan_run

pytestmark = pytest.mark.requirement("history")
SEEDS = pytest.mark.parametrize("seeds", [range(n, n + 20) for n in range(0, 120, 20)], ids=str)
MONTH = ROOT / "examples/month"


def plans_of(rng):
    """Some begin just before a month ends, and some are run again, in whole or in part."""
    for run_id in rng.sample(range(1000, 9999), rng.randint(1, 4)):
        started = rng.choice(
            ["2026-10-31T23:59:20Z", "2026-11-08T22:59:25Z", "2026-12-02T09:00:00Z"]
        )
        agents = {"main": Turns(rng.randint(1, 3), SONNET), "reader": Turns(run_id % 3, HAIKU)}
        names = {"repository": rng.choice(["o/a", "o/b"]), "workflow": rng.choice("xy")}
        plan = plan_run(run_id, started, agents, **names)
        yield plan
        again = replace(plan_run(-run_id - 10**6, "2026-12-03T09:00:00Z", **names), run_id=run_id)
        if rng.random() < 0.3:
            yield replace(again, agent_calls=rng.choice([plan, again]).agent_calls, attempt=2)


def written(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def options_of(rng):
    return {
        "by": rng.sample(KEYS, rng.randint(1, 3)),
        "timezone": rng.choice(["UTC", "Europe/Paris", "Asia/Kathmandu"]),
        "since": rng.choice([None, None, "2026-11-01"]),
        "workflow": rng.choice([(), (), "x"]),
        "declared_only": rng.random() < 0.2,
        "contract": rng.choice([None, None, "1.0", "1.1"]),
        "max_aic": rng.uniform(0, 40),
        "max_run_aic": rng.uniform(0, 15),
        "max_agent_aic": {"reader": rng.uniform(0, 4), "phase/detection": 1},
        "max_unattributed": 10,
        "require_agents": ["reader"],
        "top": 2,
    }


def collected(rng, folders, history):
    """In any order, in batches that overlap, and some of them by way of another history."""
    left = rng.sample(folders, len(folders))
    while left:
        batch = [left.pop() for _ in range(rng.randint(1, len(left)))]
        batch += rng.sample(folders, rng.randint(0, 1))
        if rng.random() < 0.2:
            collect(batch, into=(other := history.with_suffix(f".{len(left)}.db")))
            batch = [other]
        collect(batch, into=history)
    return history


def run_and_damage(rng, plan):
    files = damaged(rng, plan) if rng.random() < 0.5 else files_of(rng, plan)
    changes = (*mishaps.HARMLESS, *mishaps.REPACKING, mishaps.tar_a_folder)
    return after(rng, files, changes, 2) | {"aw-prompts/user.txt": b""}


@SEEDS
def test_any_report_equals_that_of_the_runs(seeds, tmp_path):
    for seed in seeds:
        rng, home = random.Random(seed), tmp_path / str(seed)
        runs = [run_and_damage(rng, plan) for plan in plans_of(rng)]
        folders = [written(home / f"{number}", files) for number, files in enumerate(runs)]
        history = collected(rng, folders, home / "spend.db")
        some = rng.sample(folders, rng.randint(0, len(folders)))
        for _ in range(3):
            options = options_of(rng)
            expected = logs(folders, **options)
            assert logs(history, **options).to_json() == expected.to_json(), seed
            assert verdicts(logs([history, *some], **options)) == verdicts(expected), seed
        assert list(read_ledger(history)) == list(read_ledger(folders)), seed


@SEEDS
def test_different_downloads_of_a_run_add_up_as_their_folders_do(seeds, tmp_path):
    for seed in seeds:
        rng, home = random.Random(seed), tmp_path / str(seed)
        runs = [
            after(rng, files_of(rng, plan), [mishaps.drop_a_folder, mishaps.cut_a_file], 2)
            for plan in plans_of(rng)
            for _ in range(rng.randint(1, 3))
        ]
        named = [files for files in runs if any(e.endswith(b"}\n") for e in naming(files))]
        folders = [written(home / f"{number}", files) for number, files in enumerate(named)]
        if folders:
            history, options = collected(rng, folders, home / "spend.db"), options_of(rng)
            assert verdicts(logs(history, **options)) == verdicts(logs(folders, **options)), seed


def naming(files):
    return (data for path, data in files.items() if path.endswith("aw_info.json"))


def test_audit_and_compare_read_a_history(tmp_path):
    collect(MONTH, into=(history := tmp_path / "spend.db"))
    for run in MONTH.iterdir():
        options = {"top": 3, "max_aic": 8}
        stored = audit(history, run=run.name.removeprefix("run-"), **options)
        assert stored.to_json() == audit(run, **options).to_json()
    run = MONTH / "run-3006"
    assert compare(history, run).to_json() == compare(MONTH, run).to_json()
    assert compare([history, MONTH], run).base_runs == 3


def test_every_real_run_and_every_case_is_the_same_in_a_history(corpus, tmp_path):
    cases = sorted(corpus.parent.glob("cases/*/*/"))
    folders = [
        *sorted(corpus.glob("*/")),
        *(e for e in cases if e.parent.name not in ("diff", "review")),
    ]
    for number, folder in enumerate(folders):
        try:
            expected = logs(folder, by="agent,model,day").to_json()
        except ContractError as error:
            with pytest.raises(type(error)):
                collect(folder, into=tmp_path / "refused.db")
            continue
        for _ in range(2):
            collect(folder, into=(history := tmp_path / f"{number}.db"))
            assert logs(history, by="agent,model,day").to_json() == expected, folder
        assert list(read_ledger(history)) == list(read_ledger(folder)), folder
    assert len(folders) > 5
