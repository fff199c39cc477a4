"""Writes the made-up runs in examples/: `python -m tools.made_up.examples`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from tools.made_up.artifacts import Files, artifacts_of, downloaded, write_files
from tools.made_up.plans import HAIKU, SONNET, Turns, plan_run

EXAMPLES = Path(__file__).parents[2] / "examples"


_TRIAGE = {"main": Turns(2, SONNET), "reader": Turns(2, HAIKU)}
_REVIEW = {"main": Turns(3, SONNET)}
# In the last run, the reader asks for Haiku, is served Sonnet, and takes more turns.
_DEAR = {"main": Turns(2, SONNET), "reader": Turns(6, SONNET, asks_for=HAIKU)}
_MONTH = (
    plan_run(3001, "2026-10-30T09:00:00Z", _TRIAGE, 1, "example/web"),
    plan_run(3002, "2026-11-02T09:00:00Z", _TRIAGE, 1, "example/web"),
    plan_run(3003, "2026-11-09T14:00:00Z", _REVIEW, 1, "example/web", "review"),
    replace(plan_run(3004, "2026-11-12T09:00:00Z", _TRIAGE, 0, "example/api"), outcome="failure"),
    plan_run(3005, "2026-11-16T09:00:00Z", _TRIAGE, 1, "example/web"),
    plan_run(3006, "2026-11-30T09:00:00Z", _DEAR, 1, "example/web"),
)


def example_files() -> Files:
    """A whole run, and a month of runs with a few files each."""
    files = downloaded(artifacts_of(plan_run(2001)))
    examples = {f"default-run/{path}": text for path, text in files.items()}
    for plan in _MONTH:
        usage = artifacts_of(plan)["usage"]
        for name in ("aw_session.jsonl", "detection/execution.json"):
            examples[f"month/run-{plan.run_id}/usage/{name}"] = usage[name]
    return examples


if __name__ == "__main__":
    write_files(EXAMPLES, example_files())
