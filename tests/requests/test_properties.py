"""Seeded: copies never change a total, and a loss that leaves evidence is never measured."""

import random
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import logs
from tests import layouts
from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, write_files
from tools.made_up.plans import plan_run

PLAN = plan_run(7)
CALLS = [*PLAN.agent_calls, *PLAN.detection_calls]
SOME_LAYOUTS = st.lists(st.sampled_from(layouts.LAYOUTS), min_size=1, max_size=3)


def total_of(chosen, artifacts, loose=None):
    with tempfile.TemporaryDirectory() as name:
        for number, lay_out in enumerate(chosen):
            lay_out(Path(name) / f"download-{number}", artifacts)
        return logs(write_files(Path(name), loose or {})).total


def edited(edit):
    """The run's artifacts, with `edit` applied to the name and text of each file."""
    return {
        name: {path: edit(path, text) for path, text in files.items()}
        for name, files in artifacts_of(PLAN).items()
    }


def holds_requests(path):
    return path.endswith(("token-usage.jsonl", "token_usage.jsonl", "aw_session.jsonl"))


@settings(max_examples=60)
@given(SOME_LAYOUTS, st.integers(0, 2**32))
def test_copies_never_change_the_total(chosen, seed):
    rng = random.Random(seed)
    lines = artifacts_of(PLAN)["agent"][TOKEN_LOG].splitlines(keepends=True)
    loose = {
        f"{rng.choice(['', 'more/'])}copy-{number}.jsonl": "".join(
            lines[: rng.randint(1, len(lines))]
        )
        for number in range(rng.randrange(3))
    }
    total = total_of(chosen, artifacts_of(PLAN), loose)
    assert (total.requests, total.aic, total.status) == (len(CALLS), PLAN.aic, "measured")


@settings(max_examples=60)
@given(SOME_LAYOUTS, st.sets(st.sampled_from(CALLS), min_size=1, max_size=3))
def test_a_request_that_every_copy_lacks_is_noticed(chosen, lost):
    def without_records(path, text):
        lines = text.splitlines(keepends=True)
        kept = (e for e in lines if "token_usage" not in e or not any(c.id in e for c in lost))
        return "".join(kept) if holds_requests(path) else text

    total = total_of(chosen, edited(without_records))
    assert (total.requests, total.status) == (len(CALLS) - len(lost), "partial")
    assert total.reasons


@settings(max_examples=120)
@given(SOME_LAYOUTS, st.integers(0, 2**32))
def test_whatever_is_cut_a_measured_total_is_the_true_one(chosen, seed):
    rng = random.Random(seed)

    def cut(path, text):
        if not holds_requests(path) or rng.random() < 0.3:
            return text
        text = text[: rng.randrange(len(text))]
        return rng.choice([text, text[: text.rfind("\n") + 1], ""])

    total = total_of(chosen, edited(cut))
    assert (total.aic or 0) <= PLAN.aic
    assert total.status != "measured" or (total.requests, total.aic) == (len(CALLS), PLAN.aic)
