"""Nothing that is called compatible has a counterexample, and nothing unproved passes."""

from collections import Counter
from random import Random

import jsonschema_rs
import pytest

from aw_contract.compatibility import inclusion
from aw_contract.compatibility.reading.sides import read_side
from aw_contract.compatibility.validators import Validators
from benchmarks.diff_pairs import random_pair, random_value
from tests.compatibility.oracle import assert_witnesses_hold, directions, separates

pytestmark = pytest.mark.requirement("version-undecided")

_RANDOM = Random(0)
VALUES = [random_value(_RANDOM, _RANDOM.choice((1, 2, 2, 3))) for _ in range(2_000)]
STRING = {"type": "string"}
# The same strings, which nothing here can prove.
UNDECIDABLE = (STRING | {"pattern": r"^(a+)b\1$"}, STRING | {"pattern": r"^(aa*)b\1$"})


def counterexample(accepting, rejecting):
    first, second = map(jsonschema_rs.validator_for, (accepting, rejecting))
    likely = (value for value in VALUES if first.is_valid(value) and not second.is_valid(value))
    return next(([value] for value in likely if separates(value, accepting, rejecting)), None)


@pytest.mark.parametrize("seeds", [range(n, n + 150) for n in (0, 150, 300)], ids=str)
def test_mutated_schemas(seeds, compared):
    tally = Counter()
    for seed in seeds:
        old, new = random_pair(seed)
        result = compared(old, new)
        assert_witnesses_hold(result, old, new)
        for direction, pair in directions(old, new).items():
            verdict, found = getattr(result, direction), counterexample(*pair)
            assert verdict != "compatible" or found is None, seed
            tally.update({verdict: 1, "shown": direction in result.witness, "found": bool(found)})
    assert tally["shown"] >= 0.95 * (tally["incompatible"] + tally["unknown"])
    # The values do find breaks, so they would find a wrong verdict.
    assert tally["found"] > tally["incompatible"] / 2 > 20
    assert tally["compatible"] > 50


def test_unknown_is_never_a_pass(write, run_cli):
    result = run_cli("diff", write("a.json", UNDECIDABLE[0]), write("b.json", UNDECIDABLE[1]))
    assert result.exit_code == 1
    assert "backward: unknown" in result.stdout
    assert "Version bump needed: major (undecided)" in result.stdout


def test_a_confirmed_record_settles_what_the_set_operations_leave_open(compared, monkeypatch):
    monkeypatch.setattr(Validators, "subtract", lambda *_: None)
    assert compared(STRING, STRING | {"minLength": 1}).witness == {"backward": ""}


def test_the_set_operations_decide_what_the_search_gives_up_on(compared, monkeypatch):
    monkeypatch.setattr(inclusion, "_STEPS", 0)
    result = compared(STRING, STRING | {"minLength": 1})
    assert (result.backward, result.forward, result.witness) == ("incompatible", "compatible", {})


def test_the_set_operations_refute_nothing_that_the_search_proves():
    tally = Counter()
    with Validators() as validators:
        for seed in range(1_000, 1_200):
            old, new = (read_side(each).schemas["schema"]() for each in random_pair(seed))
            if inclusion.Inclusion(old, new, validators).decide("backward").verdict == "compatible":
                tally[validators.subtract(old.root, new.root)] += 1
    assert tally[True] == 0
    assert tally[False] > 30


def test_an_unconfirmed_record_is_not_shown(compared, monkeypatch):
    monkeypatch.setattr(Validators, "confirms", lambda *_: False)
    result = compared(STRING, STRING | {"minLength": 1})
    assert (result.backward, result.witness) == ("incompatible", {})
    assert "no small record" in result.notes[0]


def test_a_limit_too_large_for_a_record_is_still_a_break(compared):
    result = compared(STRING, STRING | {"maxLength": 2**31})
    assert (result.bump, result.witness) == ("major", {})


def test_a_stalled_validator_costs_one_answer(monkeypatch):
    endless, text = (read_side(s).schemas["schema"]() for s in ({"pattern": "^(a+)+$"}, STRING))
    with Validators() as validators:
        with monkeypatch.context() as patch:
            patch.setattr("aw_contract.compatibility.validators._CONFIRMATION_SECONDS", 0.5)
            assert not validators.confirms("a" * 99 + "!", endless, text)
        assert validators.confirms(0, endless, text)
