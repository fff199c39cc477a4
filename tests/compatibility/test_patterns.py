"""The automaton reads patterns as the validators do."""

import re
from itertools import product

import jsonschema_rs
import pytest

from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.patterns import Dialect
from benchmarks.diff_pairs import PATTERNS

TEXTS = ["".join(chars) for n in range(5) for chars in product("ab1 \n\u0663", repeat=n)]
AWKWARD = (
    "",
    "^$",
    "(a*)*b",
    "^(a|)+$",
    "a{2,}$",
    "^(?=.*1)(?!.*b).+",
    r"[^\d\s]",
    r"a\B",
    "a^|$b",
)


@pytest.mark.parametrize("pattern", [*PATTERNS, *AWKWARD])
def test_python_dialect(pattern):
    automaton = Automaton(Dialect.PYTHON)
    wrong = [t for t in TEXTS if automaton.matches(pattern, t) != bool(re.search(pattern, t))]
    assert wrong == []


@pytest.mark.parametrize("pattern", ["^[a-z]+$", r"^\d+$", r"^\w*$", r"[^\d\s]", "^a.?$"])
def test_ecma_dialect(pattern):
    automaton, validator = (
        Automaton(Dialect.ECMA),
        jsonschema_rs.validator_for({"pattern": pattern}),
    )
    assert [t for t in TEXTS if automaton.matches(pattern, t) != validator.is_valid(t)] == []
