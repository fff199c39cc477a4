"""Seeded, made-up runs, and each engine's evidence of them. Nothing here imports the resolver."""

import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.attribution import engine_files as files
from tests.attribution.engine_events import init
from tests.attribution.engine_files import Asked
from tests.builders import audit_with_ledger, event, write, write_run

SHELL = "shell"
"""An agent that another started from a shell. The run's engine knows nothing of it."""


class Story(NamedTuple):
    """What happened."""

    asked: list[Asked]
    lost: frozenset[Asked] = frozenset()
    """The proxy answered these, and made no record."""
    aborted: frozenset[Asked] = frozenset()
    """The proxy recorded these, and the engine did not count them."""

    @property
    def recorded(self):
        return [each for each in self.asked if each not in self.lost]

    @property
    def counted(self):
        return [each for each in self.asked if each.agent != SHELL and each not in self.aborted]


def undamaged(rng, largest=90_000, is_cached=True):
    agents = ["main", "a", *rng.choices(["main", "a", "b", "c"], k=rng.randrange(9))]
    ranges = [(1, largest), (1, largest), *[(0, largest if is_cached else 0)] * 2]
    return Story(
        [
            Asked(n, agent, *(rng.randint(*each) for each in ranges))
            for n, agent in enumerate(agents)
        ]
    )


def damaged(rng):
    """Tiny counts make sums collide. A run that loses records has ordinary counts, and twins."""
    loses = rng.random() < 0.5
    asked = undamaged(rng, 9000 if loses else rng.choice([1, 3, 9000]), rng.random() < 0.5).asked
    for _ in range(rng.choice([0, 0, 1, 2])):
        asked.append(Asked(len(asked), SHELL, rng.randint(1, 9000), rng.randint(1, 9000)))
    for _ in range(rng.choice([0, 1, 2])):
        twin, model = rng.sample(asked, 2)
        asked[twin.number] = model._replace(number=twin.number, agent=twin.agent)
    lost = rng.sample(asked, rng.choice([1, 1, 2]) if loses and len(asked) > 2 else 0)
    rest = [each for each in asked if each not in lost]
    return Story(asked, frozenset(lost), frozenset(rng.sample(rest, rng.choice([0, 0, 1]))))


def spoiler(rng, loss):
    """Drops, repeats and shuffles the lines of the engine's evidence."""

    def spoil(items):
        kept = [e for e in items if rng.random() >= loss for _ in range(rng.choice([1, 1, 2]))]
        return rng.sample(kept, len(kept))

    return spoil


# Each of these writes an engine's files, and gives its name and its events.


def copilot_log(folder, run, spoil):
    write(folder / "process-1-1.log", spoil(map(files.logged_reply, run)))
    return "copilot", spoil([*files.started(run), *map(files.reply, run)])


def copilot_interleaved_log(folder, run, spoil):
    """Each body comes at some time after its heading."""
    timed = []
    for each in run:
        heading, _, body = files.logged_reply(each).partition("\n")
        delay = random.Random(repr(each)).uniform(0.1, 2.5)
        timed += [(each.number, heading), (each.number + delay, body)]
    write(folder / "process-1-1.log", [text for _, text in sorted(timed)])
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
    return "codex", []


def pi(folder, run, spoil):
    children = [files.pi_request(each) for each in run if each.agent != "main"]
    mains = [files.result(own) for agent, own in files.by_agent(run).items() if agent == "main"]
    return "pi", [*files.started(run), *spoil([*children, *mains])]


def pi_without_totals(folder, run, spoil):
    children = [files.pi_request(each) for each in run if each.agent != "main"]
    return "pi", [*files.started(run), *spoil(children)]


def gemini(folder, run, spoil):
    """One result for every agent, and a tool call for each sub-agent."""
    calls = [event("tool.execution_start", {"toolName": "invoke_agent"})] * len(files.started(run))
    return "gemini", [
        *calls,
        *spoil([files.result([e._replace(agent="main") for e in run])] if run else []),
    ]


SPLIT_WITH_SUBAGENTS = [
    *(copilot_log, copilot_interleaved_log, copilot_records, copilot_totals, copilot_everything),
    *(claude_totals, claude_everything, codex, pi, pi_without_totals),
]


def ledger_of(story, leave_evidence, spoil):
    """For each recorded request, its row."""
    with tempfile.TemporaryDirectory() as name:
        engine, events = leave_evidence(Path(name), story.counted, spoil)
        answers = [
            {"event": "TRACK_START", "rid": f"r{e.number}", "status": 200} for e in story.asked
        ]
        write(
            Path(name) / "token-tracker-audit.jsonl",
            [e | {"path": "/v1/messages"} for e in answers],
        )
        if any(each.agent == SHELL for each in story.asked):
            events.append(event("tool.execution_start", {"toolName": "bash"}))
        records = list(map(files.record_of, story.recorded))
        if leave_evidence is pi_without_totals:
            for asked, each in zip(story.recorded, records, strict=True):
                each["model"] = "gpt-5.4" if asked.agent in ("main", SHELL) else each["model"]
        report, ledger = audit_with_ledger(write_run(Path(name), records, [init(engine), *events]))
    assert (report.total.requests, report.total.aic) == (len(records), len(records) / 2)
    rows = {row.request_id: row._replace(run="") for row in ledger}
    return {each: rows[f"r{each.number}"] for each in story.recorded}
