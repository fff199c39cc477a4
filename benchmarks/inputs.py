"""The benchmark's inputs. Each is written when it is first needed, and kept for the next time."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aw_contract import __version__
from benchmarks.workload import records, write_log, write_run
from tools.made_up import logs
from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, downloaded, json_lines, write_files
from tools.made_up.plans import HAIKU, Call, Turns, plan_run

TOOL = str(Path(sys.executable).with_name("aw-contract"))
_NAMES_A_REQUEST = ("session.usage_record", "assistant.message")


@dataclass(frozen=True)
class Input:
    """A file or a folder, and how to write it."""

    name: str
    write: Callable[[Path], object]

    def under(self, folder: Path) -> Path:
        path, unfinished = folder / self.name, folder / "unfinished"
        if not path.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            self.write(unfinished / self.name)
            (unfinished / self.name).rename(path)
        return path


def runs(count: int) -> Input:
    """Runs of 40 labelled requests, each with a token log and a session."""

    def write(folder: Path) -> None:
        for number in range(count):
            write_run(folder / f"run-{number}", number, 40)

    return Input(f"runs-{count}", write)


def history(count: int) -> Input:
    """The same runs, collected by the release that is being timed."""

    def write(file: Path) -> None:
        tree = runs(count).under(file.parents[1])
        file.parent.mkdir(exist_ok=True)
        subprocess.run([TOOL, "collect", tree, "--into", file], check=True, capture_output=True)

    return Input(f"history-{count}-{__version__}.db", write)


def whole_runs(count: int) -> Input:
    """A month of default Copilot runs, with every artifact that `gh run download` fetches."""

    def write(folder: Path) -> None:
        for number in range(1, count + 1):
            started = f"2026-11-{number % 30 + 1:02}T{number % 24:02}:{number % 59:02}:00Z"
            plan = plan_run(number, started, workflow=f"workflow-{number % 7}")
            write_files(folder / f"run-{number}", downloaded(artifacts_of(plan)))

    return Input(f"whole-{count}", write)


def renamed_logs(count: int) -> Input:
    """One folder of token logs with names of the user's, each of which is a run."""

    def write(folder: Path) -> None:
        for number in range(count):
            write_log(folder / f"log-{number}.jsonl", records(number, 5))

    return Input(f"renamed-{count}", write)


def log(size: int) -> Input:
    return Input(f"log-{size}.jsonl", lambda file: write_log(file, records(0, size)))


def invalid_log(size: int) -> Input:
    def write(file: Path) -> None:
        write_log(file, (record | {"status": "x"} for record in records(0, size)))

    return Input(f"invalid-{size}.jsonl", write)


def pi_run(requests: int) -> Input:
    return Input(f"pi-{requests}", partial(write_run, seed=0, count=requests, labelled=False))


def run_to_split(requests: int, uses_cache: bool) -> Input:
    """Four agents on one model, for which Copilot gives nothing but each agent's totals.

    Without the cache, nothing links one request to the next, so only a full search can tell.
    """

    def write(folder: Path) -> None:
        names = ("main", "reader", "checker", "writer")
        plan = plan_run(1, agents=dict.fromkeys(names, Turns(requests // len(names), HAIKU)))
        if not uses_cache:
            plan = replace(plan, agent_calls=tuple(map(_without_cache, plan.agent_calls)))
        events = (
            each for each in logs.copilot_events(plan) if each["type"] not in _NAMES_A_REQUEST
        )
        files = {
            TOKEN_LOG: json_lines(logs.token_log(plan.agent_calls)),
            "agent-session.jsonl": json_lines(events),
        }
        write_files(folder, files)

    return Input(f"split-{requests}-{'cached' if uses_cache else 'uncached'}", write)


def _without_cache(call: Call) -> Call:
    return replace(call, input_tokens=call.prompt_tokens, cache_read_tokens=0, cache_write_tokens=0)
