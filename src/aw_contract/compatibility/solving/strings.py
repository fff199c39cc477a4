"""Builds a string that meets a set of facts, by breadth-first search of a product automaton."""

from __future__ import annotations

import string
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from aw_contract.compatibility.solving.automaton import alphabet, is_final, state_of
from aw_contract.compatibility.solving.builders import Facts, Searching, steps_of
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome
from aw_contract.compatibility.solving.patterns import END, Items, literal
from aw_contract.compatibility.solving.terms import FALSE, Term, all_of, negate

# A program, and whether it must match or must not.
PatternTest = tuple[Items, bool]

_LONGEST = 2**20
_GUESSES = 40


def build_string(facts: Facts, search: Searching) -> Outcome:
    automaton = search.automaton
    least, most = facts.sizes()
    allowed, refused = facts.listed()
    patterns = [(p, True) for (p,) in facts.true("pattern")]
    patterns += [(p, False) for (p,) in facts.false("pattern")]

    def fits(text: str) -> bool:
        return (
            least <= len(text) <= most
            and text not in refused
            and all(automaton.matches(pattern, text) == wanted for pattern, wanted in patterns)
        )

    if allowed is not None:
        return next((Found(text) for text in allowed if fits(text)), EMPTY)
    if least > min(most, _LONGEST):
        return EMPTY if least > most else UNKNOWN
    words = chain(string.ascii_lowercase, (f"a{number}" for number in range(_LONGEST)))
    plain = (text.rjust(least, "a") for text in words)
    if (text := next((each for each in plain if each not in refused), "")) and fits(text):
        return Found(text)

    programs = [(automaton.program(pattern), wanted) for pattern, wanted in patterns]
    certain = [(program.items, wanted) for program, wanted in programs if program.is_exact]
    certain += [((*literal(text), END), False) for text in sorted(refused)]
    likely = [(program.items, wanted) for program, wanted in programs if not program.is_exact]
    shortest = next(_accepted(certain, least, most, 1, search), None)
    if shortest is None:
        return EMPTY
    if not likely:
        return Found(shortest)
    matching = [test for test in likely if test[1]]
    for tests in (certain + likely, certain + matching, certain, matching):
        for text in islice(_accepted(tests, least, most, _GUESSES, search), 10 * _GUESSES):
            # An approximate pattern leaves out its flags, of which "ignore case" is the usual.
            for variant in filter(fits, (text, text.swapcase())):
                return Found(variant)
    return UNKNOWN


def _accepted(
    tests: list[PatternTest], least: int, most: float, visits: int, search: Searching
) -> Iterator[str]:
    """Strings that meet the tests, shortest first. If it yields none, there is none."""
    letters = alphabet(items for items, _ in tests)
    if visits > 1:
        letters = list(dict.fromkeys([*letters, *"ab0A-é"]))
    start = all_of(
        state_of(items) if wanted else negate(state_of(items)) for items, wanted in tests
    )
    moves: dict[Term, list[tuple[str, Term]]] = {}
    seen: Counter[tuple[Term, int]] = Counter()
    queue: deque[tuple[Term, int, Any]] = deque([(start, 0, ())])
    while queue:
        state, length, path = queue.popleft()
        if length >= least and is_final(state):
            yield "".join(steps_of(path))
        if length >= most:
            continue
        if state not in moves:
            search.spend(1 + len(letters) // 4)
            moves[state] = [(char, search.automaton.after(state, char)) for char in letters]
        elif length % 16 == 0:
            search.spend()
        for char, following in moves[state]:
            place = (following, min(length + 1, least))
            if following is not FALSE and seen[place] < visits:
                seen[place] += 1
                queue.append((following, length + 1, (char, path)))
