"""Seeded: however evidence is dropped, repeated, shuffled or made to collide, no label is wrong."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.attribution import engine_files as files
from tests.attribution.engine_files import Asked, labels
from tests.builders import write


def copilot_log(folder, run, spoil):
    write(folder / "process-1-1.log", spoil(map(files.logged_reply, run)))
    return "copilot", spoil([*files.started(run), *map(files.reply, run)])


def copilot_records(folder, run, spoil):
    return "copilot", spoil([*files.started(run), *map(files.usage_record, run)])


def copilot_totals(folder, run, spoil):
    kept = set(spoil(files.by_agent(run)))
    return "copilot", spoil([files.agent_metrics([each for each in run if each.agent in kept])])


def copilot_everything(folder, run, spoil):
    kinds = (copilot_log, copilot_records, copilot_totals)
    return "copilot", [each for kind in kinds for each in kind(folder, run, spoil)[1]]


def claude_totals(folder, run, spoil):
    return "claude", spoil([*files.started(run), *map(files.result, files.by_agent(run).values())])


def claude_everything(folder, run, spoil):
    write(folder / "agent-stdio.log", spoil(map(files.streamed, run)))
    write(folder / "mcp-logs/s1.jsonl", spoil(map(files.transcribed, run)))
    return claude_totals(folder, run, spoil)


def codex(folder, run, spoil):
    files.write_rollouts(folder / "mcp-logs", spoil(run))
    write(folder / "agent-stdio.log", [{"type": "thread.started", "thread_id": "main"}])
    return "codex", None


def pi(folder, run, spoil):
    children = [files.pi_request(each) for each in run if each.agent != "main"]
    # Leftovers are inferred from the sub-agents that the session shows, so those are kept.
    return "pi", [
        *files.started(run),
        *spoil([*children, files.result(files.by_agent(run)["main"])]),
    ]


ENGINES = pytest.mark.parametrize(
    "leave_evidence",
    [
        copilot_log,
        copilot_records,
        copilot_totals,
        copilot_everything,
        claude_totals,
        claude_everything,
        codex,
        pi,
    ],
)


def made_up_run(rng, largest):
    agents = ["main", "a", *rng.choices(["main", "a", "b", "c"], k=rng.randrange(9))]
    return [
        Asked(number, agent, *(rng.randint(least, largest) for least in (1, 1, 0, 0)))
        for number, agent in enumerate(agents)
    ]


def callers_found(run, leave_evidence, spoil):
    with tempfile.TemporaryDirectory() as name:
        engine, events = leave_evidence(Path(name), run, spoil)
        report, callers, _ = labels(Path(name), run, events, engine)
    assert (report.total.requests, report.total.aic) == (len(run), len(run) / 2)
    return callers


@ENGINES
@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_no_label_is_wrong(leave_evidence, seed):
    rng = random.Random(seed)
    run, loss = made_up_run(rng, largest=rng.choice([1, 2, 3, 9000])), rng.choice([0, 0.15, 0.5])

    def spoil(items):
        kept = [
            each for each in items if rng.random() >= loss for _ in range(rng.choice([1, 1, 2]))
        ]
        return rng.sample(kept, len(kept))

    callers = callers_found(run, leave_evidence, spoil)
    assert [
        c for c, e in zip(callers, run, strict=True) if c not in ("unattributed", e.caller)
    ] == []


@ENGINES
@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_whole_evidence_with_distinct_counts_labels_everything(leave_evidence, seed):
    run = made_up_run(random.Random(seed), largest=90000)
    assert callers_found(run, leave_evidence, list) == [each.caller for each in run]
