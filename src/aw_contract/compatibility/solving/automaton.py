"""Runs patterns by Brzozowski derivatives: a state is a term about the rest of the string.

Its atoms are `end()`, and `next(chars, items)`: one of those characters follows, and then the
items match. Being terms, states can be negated and combined, and so can patterns.
"""

from __future__ import annotations

import string
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache, reduce

from aw_contract.compatibility.solving.patterns import (
    ANY_CHARACTER,
    END,
    Dialect,
    Items,
    Program,
    parse_pattern,
)
from aw_contract.compatibility.solving.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    negate,
    substitute,
    term,
)

_SKIP = term("repeat", 0, None, (ANY_CHARACTER,))
_READABLE = string.ascii_lowercase + string.digits + string.ascii_uppercase + "-_. "
_PREFERRED = _READABLE + string.punctuation + "é\ue000"


class Automaton:
    """Matches patterns in one dialect. Those that it cannot run exactly go to `backtrack`."""

    def __init__(self, dialect: Dialect, backtrack: Callable[[str, str], bool]) -> None:
        self._backtrack = backtrack
        self._dialect = dialect
        self._programs: dict[str, Program] = {}
        self._moves: dict[str, dict[Term, Term]] = {}
        self._start = cache(state_of)
        self.matches = cache(self._matches)

    def differs_from(self, other: Automaton) -> bool:
        """Whether the other's dialect reads any pattern met so far in another way."""
        return any(own != other.program(pattern) for pattern, own in self._programs.items())

    def program(self, pattern: str) -> Program:
        if pattern not in self._programs:
            parsed = parse_pattern(pattern, self._dialect)
            self._programs[pattern] = Program((_SKIP, *parsed.items), parsed.is_exact)
        return self._programs[pattern]

    def _matches(self, pattern: str, text: str) -> bool:
        """Whether the pattern is found in the text. An exact one cannot backtrack for ever."""
        program = self.program(pattern)
        if not program.is_exact:
            return self._backtrack(pattern, text)
        return is_final(reduce(self.after, text, self._start(program.items)))

    def after(self, state: Term, char: str) -> Term:
        def move(atom: Term) -> Term:
            fits = atom is not END and _has(atom.args[0], char)
            return state_of(atom.args[1], char) if fits else FALSE

        return substitute(state, move, self._moves.setdefault(char, {}))


def state_of(items: Items, previous: str = "", looping: frozenset[Items] = frozenset()) -> Term:
    """The state in which `items` must match next, `previous` being the last character read."""
    if not items:
        return TRUE
    first, rest = items[0], items[1:]

    def then(following: Items) -> Term:
        return state_of(following, previous, looping)

    match first.op, first.args:
        case "chars", _:
            return term("next", first, rest)
        case "choice", branches:
            return any_of(then(branch + rest) for branch in branches)
        case "repeat", (least, most, body):
            if most == 0:
                return then(rest)
            if items in looping:  # The body matched nothing, so another round adds nothing.
                return FALSE
            again = term("repeat", max(least - 1, 0), most and most - 1, body)
            more = state_of((*body, again, *rest), previous, looping | {items})
            return more if least else any_of([then(rest), more])
        case "ahead", (wanted, sequence):
            condition = state_of(sequence, previous)
        case "boundary", (is_edge, word):
            condition = term("next", word, ())
            wanted = is_edge != (previous != "" and _has(word, previous))
        case "start", _:
            condition, wanted = TRUE, not previous
        case _:
            condition, wanted = END, True
    return all_of([condition if wanted else negate(condition), then(rest)])


def is_final(state: Term) -> bool:
    return substitute(state, lambda atom: TRUE if atom is END else FALSE, {}) is TRUE


def alphabet(programs: Iterable[Items]) -> list[str]:
    """One character of each group that the programs cannot tell apart, readable ones first."""
    classes: set[Term] = set()
    pending: list[object] = list(programs)
    while pending:
        match pending.pop():
            case Term(op="chars") as chars:
                classes.add(chars)
            case Term(args=parts) | (tuple() as parts):
                pending += parts
    edges = {edge for chars in classes for edge in chars.args if edge <= sys.maxunicode}
    others = sorted(map(chr, edges | {0}), key=lambda char: (not char.isprintable(), char))
    groups: dict[tuple[bool, ...], str] = {}
    for char in (*_PREFERRED, *others):
        groups.setdefault(tuple(_has(chars, char) for chars in classes), char)
    return list(groups.values())


def _has(chars: Term, char: str) -> bool:
    return bisect_right(chars.args, ord(char)) % 2 == 1
