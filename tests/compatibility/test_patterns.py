"""The automaton reads patterns as the validators do."""

import re
import sys
from itertools import product
from pathlib import Path

import jsonschema_rs
import pytest

import aw_contract
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.patterns import Dialect, parse_pattern
from aw_contract.compatibility.validator_process import matches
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
    automaton = Automaton(Dialect.PYTHON, matches)
    wrong = [t for t in TEXTS if automaton.matches(pattern, t) != bool(re.search(pattern, t))]
    assert wrong == []


@pytest.mark.parametrize("pattern", ["^[a-z]+$", r"^\d+$", r"^\w*$", r"[^\d\s]", "^a.?$"])
def test_ecma_dialect(pattern):
    automaton, validator = (
        Automaton(Dialect.ECMA, matches),
        jsonschema_rs.validator_for({"pattern": pattern}),
    )
    assert [t for t in TEXTS if automaton.matches(pattern, t) != validator.is_valid(t)] == []


@pytest.mark.parametrize(
    "pattern",
    ["a", "[^a]", ".", r"[a-c\d\W]", "ab|c", "a{2,}?", "(a)", "(?=a)(?!b)", r"^\b\B$", r"\Aa\Z"],
)
def test_this_python_parses_patterns_as_expected(pattern):
    """`re._parser` is private. If it changes, these fall back to guesses, or get wrong answers."""
    changed = f"re._parser has changed in Python {sys.version}; adapt solving/patterns.py"
    automaton = Automaton(Dialect.PYTHON, lambda *_: pytest.fail(changed))
    texts = [text for text in TEXTS if text]  # Python 3.14 changed what \B does in an empty string.
    assert [automaton.matches(pattern, t) for t in texts] == [
        bool(re.search(pattern, t)) for t in texts
    ], changed


@pytest.mark.parametrize("pattern", [r"(a)\1", "(?<=a)b", "(?i)a", "(?i:a)", "a++", "(?>a)"])
def test_what_the_automaton_cannot_run_is_never_taken_as_exact(pattern):
    assert not parse_pattern(pattern, Dialect.PYTHON).is_exact


def test_only_one_module_uses_the_private_parser():
    sources = Path(aw_contract.__file__).parent.rglob("*.py")
    users = [p.name for p in sources if re.search(r"\b_parser\b|sre_parse", p.read_text("utf-8"))]
    assert users == ["patterns.py"]
