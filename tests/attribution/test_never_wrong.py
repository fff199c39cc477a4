"""No label is wrong, whatever is lost, aborted, repeated, shuffled or started from a shell."""

import os
import random

import pytest

from tests.attribution import random_runs as runs

SEEDS = int(os.environ.get("AW_CONTRACT_SEEDS", "150"))
ENGINES = pytest.mark.parametrize("leave_evidence", [*runs.SPLIT_WITH_SUBAGENTS, runs.gemini])


def is_assumed_identical(asked, row, story, is_evidence_whole):
    """The spec's assumption: equal counts are one request, unless the run shows a second candidate.

    The record passes for a lost twin of its label. The run would show the record's own request if
    the engine had counted it, its evidence were whole, and its caller had lost no other request.
    """
    twins = [each for each in story.lost if each[2:] == asked[2:] and each.caller == row.caller]
    has_lost_another = any(each.agent == asked.agent for each in story.lost)
    is_shown = asked in story.counted and is_evidence_whole and not has_lost_another
    return bool(twins) and not is_shown


@ENGINES
def test_no_label_is_wrong(leave_evidence):
    wrong, labelled = [], 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        story, loss = runs.damaged(rng), rng.choice([0, 0, 0.15, 0.5])
        for asked, row in runs.ledger_of(story, leave_evidence, runs.spoiler(rng, loss)).items():
            labelled += row.caller == asked.caller
            is_wrong = row.caller not in ("unattributed", asked.caller)
            if is_wrong and not is_assumed_identical(asked, row, story, loss == 0):
                wrong.append((seed, asked, row.caller, row.evidence))
    assert wrong == []
    assert labelled or leave_evidence is runs.gemini


@pytest.mark.parametrize("leave_evidence", runs.SPLIT_WITH_SUBAGENTS)
def test_an_undamaged_run_with_distinct_counts_is_labelled_in_full(leave_evidence):
    for seed in range(SEEDS // 5):
        story = runs.undamaged(random.Random(seed))
        ledger = runs.ledger_of(story, leave_evidence, list)
        assert [row.caller for row in ledger.values()] == [e.caller for e in story.asked], seed


@ENGINES
def test_the_order_of_the_evidence_changes_no_label(leave_evidence):
    for seed in range(SEEDS // 5):
        story = runs.damaged(random.Random(seed))
        forwards, backwards = (
            runs.ledger_of(order, leave_evidence, spoil)
            for order, spoil in (
                (story, list),
                (story._replace(asked=story.asked[::-1]), lambda items: list(items)[::-1]),
            )
        )
        assert forwards == backwards, seed
