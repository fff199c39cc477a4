"""Seeded: made-up runs are dropped, cut, repeated, renamed and repacked, and then held to gates."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from aw_contract import logs
from tests import mishaps
from tools.made_up.artifacts import artifacts_of, downloaded
from tools.made_up.plans import HAIKU, SONNET, Turns, plan_run

pytestmark = pytest.mark.requirement("gate-evidence", "run-identity")
SEEDS = pytest.mark.parametrize("seeds", [range(n, n + 40) for n in range(0, 320, 40)], ids=str)
NAMES = ("a", "Z", "2026-11", "run-5", "my run (1)", "logs")
GH_AWS_NAMES = ("agent", "detection", "evals", "usage", "sandbox", "baseline-1", "cache-memory")
DOWNLOADS = (
    ("activation", "info", "agent", "agent-output-fallback", "detection", "usage"),
    ("usage",),
    ("activation", "agent", "detection"),
    ("agent", "usage"),
)
LESS = 1e-5


def plans_of(rng):
    for number in range(rng.randint(1, 3)):
        agents = {"main": Turns(rng.randint(1, 3), SONNET), "reader": Turns(number, HAIKU)}
        plan = plan_run(rng.randrange(1000, 10**6), agents=agents, detection_requests=number + 1)
        yield replace(plan, detection_calls=()) if rng.random() < 0.2 else plan


def files_of(rng, plan):
    artifacts = artifacts_of(plan)
    chosen = {name: artifacts[name] for name in rng.choice(DOWNLOADS)}
    if rng.random() < 0.3 and "agent" in chosen:  # As `gh aw audit` leaves them.
        files = chosen.pop("agent") | downloaded(chosen)
    else:
        files = downloaded(chosen)
    return {path: text.encode() for path, text in files.items()}


def after(rng, files, changes, most):
    for change in rng.choices(changes, k=rng.randint(0, most)):
        change(rng, files)
    return files


def repacked(rng, files):
    mishaps.add_other_runs_data(rng, files := after(rng, files, mishaps.REPACKING, 2))
    return files


def lay_out(rng, tree, runs, names):
    """The paths to name, in some order."""
    folders = [tree / name for name in rng.sample(names, len(runs))]
    for folder, files in zip(folders, runs, strict=True):
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    return rng.choice([[tree], rng.sample(folders, len(folders))])


def spend_by_caller(plans):
    spent = Counter()
    for plan in plans:
        for call in (*plan.agent_calls, *plan.detection_calls):
            spent["phase/detection" if call.agent == "detection" else call.agent] += call.aic
    return spent


def report_with_limits(paths, plans, margin):
    """Each limit is the true figure plus the margin."""
    return logs(
        paths,
        max_aic=sum(plan.aic for plan in plans) + margin,
        max_run_aic=max(plan.aic for plan in plans) + margin,
        max_agent_aic={name: aic + margin for name, aic in spend_by_caller(plans).items()},
    )


def result(report):
    phases = {name: (phase.figures, phase.status) for name, phase in report.phases.items()}
    groups = [(group.key, group.figures, group.status) for group in report.groups]
    runs = Counter((run.total.figures, run.total.status) for run in report.runs)
    return phases, groups, runs, [gate.status for gate in report.gates]


@SEEDS
def test_an_undamaged_run_is_measured_and_passes_its_true_limits(seeds, tmp_path):
    for seed in seeds:
        rng = random.Random(seed)
        plans = list(plans_of(rng))
        runs = [repacked(rng, after(rng, files_of(rng, e), mishaps.HARMLESS, 4)) for e in plans]
        names = NAMES + rng.choice([GH_AWS_NAMES[:5], GH_AWS_NAMES[5:]])
        paths = lay_out(rng, tmp_path / str(seed), runs, names)
        report = report_with_limits(paths, plans, LESS)
        assert sorted(run.total.aic for run in report.runs) == sorted(e.aic for e in plans), seed
        assert (report.total.status, report.skipped) == ("measured", ()), seed
        assert {gate.status for gate in report.gates} == {"passed"}, seed


def damaged(rng, plan):
    """Some records are lost from every copy, and then the other files suffer too."""
    calls = [*plan.agent_calls, *plan.detection_calls]
    lost = [call.id.encode() for call in rng.sample(calls, rng.randint(0, min(2, len(calls))))]
    files = files_of(rng, plan)
    for path in [each for each in files if each.endswith(mishaps.HOLD_REQUESTS)]:
        lines = files[path].splitlines(keepends=True)
        kept = (e for e in lines if b"token_usage" not in e or not any(at in e for at in lost))
        files[path] = b"".join(kept)
    return after(rng, files, mishaps.HARMFUL, 8)


def whole_lines(files, endings):
    texts = (data for path, data in files.items() if path.endswith(endings))
    return [line for text in texts for line in text.splitlines() if is_json(line)]


def is_json(text):
    try:
        return json.loads(text) is not None
    except ValueError:
        return False


def is_silent(plan, files):
    """Whether a request is lost and nothing shows it. This knows only how the files are made."""
    records = [e for e in whole_lines(files, mishaps.HOLD_REQUESTS) if b"token_usage" in e]
    witnesses = whole_lines(files, ("token-tracker-audit.jsonl", "otel.jsonl", "aw_session.jsonl"))
    for phase, calls in (("agent", plan.agent_calls), ("detection", plan.detection_calls)):
        is_kept = [any(call.id.encode() in line for line in records) for call in calls]
        started = f'"{phase}","run_id":{plan.run_id},"run_attempt":1,"state":"started"'.encode()
        for at, call in enumerate(calls):
            traces = (
                any(call.id.encode() in line for line in witnesses),
                any(is_kept[at:]),  # It is in a later record's running total.
                phase == "agent" and whole_lines(files, ("agent_usage.json",)),
                not any(is_kept) and any(started in e for e in whole_lines(files, (".json",))),
            )
            if not any(traces):
                return True
    return False


@SEEDS
def test_no_gate_passes_on_a_loss_that_left_a_trace_and_names_change_nothing(seeds, tmp_path):
    losses = 0
    for seed in seeds:
        rng = random.Random(seed)
        plans = list(plans_of(rng))
        runs = [damaged(rng, plan) for plan in plans]
        is_traceable = not any(map(is_silent, plans, runs))
        changes = (*mishaps.HARMLESS, *mishaps.REPACKING, mishaps.tar_a_folder)
        runs = [after(rng, files, changes, 3) | {"aw-prompts/user.txt": b""} for files in runs]
        one, other = (
            report_with_limits(lay_out(rng, tmp_path / f"{seed}{n}", runs, NAMES), plans, -LESS)
            for n in "ab"
        )
        assert result(one) == result(other), seed
        assert (one.total.aic or 0) <= sum(plan.aic for plan in plans) + LESS, seed
        if is_traceable:
            assert "passed" not in [gate.status for gate in one.gates], seed
            losses += one.gates[0].status == "unsettled"
    assert losses > len(seeds) / 10
