"""Builds a string that meets a set of facts."""

from __future__ import annotations

import string
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from aw_contract.compatibility.solving.automaton import Automaton, alphabet, is_final, state_of
from aw_contract.compatibility.solving.outcomes import (
    EMPTY,
    UNKNOWN,
    Facts,
    Found,
    Outcome,
    Searching,
)
from aw_contract.compatibility.solving.patterns import END, Items, literal
from aw_contract.compatibility.solving.terms import FALSE, Term, all_of, negate
from aw_contract.compatibility.solving.trails import unwound

# A program, and whether it must match or must not.
Rule = tuple[Items, bool]

FORMAT_SAMPLES = {
    "date-time": "2026-01-01T00:00:00Z",
    "date": "2026-01-01",
    "time": "00:00:00Z",
    "duration": "P1D",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "uri": "https://example.com/",
    "email": "a@example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
}
_LONGEST = 2**20
_GUESSES = 40


def build_string(facts: Facts, search: Searching, automaton: Automaton) -> Outcome:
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

    def strings(rules: Sequence[Rule], visits: int = 1) -> Iterator[str]:
        return _accepted(rules, least, most, visits, search, automaton)

    if allowed is not None:
        return next((Found(text) for text in allowed if fits(text)), EMPTY)
    if least > most:
        return EMPTY
    if least > _LONGEST:
        return UNKNOWN
    plain = (text.rjust(least, "a") for text in _plain_words())
    if (text := next((each for each in plain if each not in refused), "")) and fits(text):
        return Found(text)

    programs = [(automaton.program(pattern), wanted) for pattern, wanted in patterns]
    certain = [(program.items, wanted) for program, wanted in programs if program.is_exact]
    certain += [((*literal(text), END), False) for text in sorted(refused)]
    likely = [(program.items, wanted) for program, wanted in programs if not program.is_exact]
    shortest = next(strings(certain), None)
    if shortest is None:
        return EMPTY
    # A timestamp reads better than the shortest string that its pattern allows.
    for text in FORMAT_SAMPLES.values() if patterns else ():
        if (likely or len(text) <= len(shortest)) and fits(text):
            return Found(text)
    if not likely:
        return Found(shortest)
    matching = [rule for rule in likely if rule[1]]
    for rules in (certain + likely, certain + matching, certain, matching):
        for text in islice(strings(rules, _GUESSES), 10 * _GUESSES):
            # The likeness of a pattern leaves out its flags, of which "ignore case" is the usual.
            for variant in filter(fits, (text, text.swapcase())):
                return Found(variant)
    return UNKNOWN


def _plain_words() -> Iterator[str]:
    yield from string.ascii_lowercase
    yield from (f"a{number}" for number in range(_LONGEST))


def _accepted(
    rules: Sequence[Rule], least: int, most: float, visits: int, search: Searching, run: Automaton
) -> Iterator[str]:
    """Strings that meet the rules, shortest first. If it yields none, there is none."""
    letters = alphabet(items for items, _ in rules)
    if visits > 1:
        letters = list(dict.fromkeys([*letters, *"ab0A-é"]))
    start = all_of(
        state_of(items) if wanted else negate(state_of(items)) for items, wanted in rules
    )
    moves: dict[Term, list[tuple[str, Term]]] = {}
    seen: Counter[tuple[Term, int]] = Counter()
    queue: deque[tuple[Term, int, Any]] = deque([(start, 0, ())])
    while queue:
        state, length, trail = queue.popleft()
        if length >= least and is_final(state):
            yield "".join(unwound(trail))
        if length >= most:
            continue
        if state not in moves:
            search.spend(1 + len(letters) // 4)
            moves[state] = [(char, run.after(state, char)) for char in letters]
        elif length % 16 == 0:
            search.spend()
        for char, following in moves[state]:
            place = (following, min(length + 1, least))
            if following is not FALSE and seen[place] < visits:
                seen[place] += 1
                queue.append((following, length + 1, (char, trail)))
