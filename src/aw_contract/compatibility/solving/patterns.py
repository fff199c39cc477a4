"""Parses regular expressions into the few items that the automaton knows.

Only this module uses `re._parser`, which is private to Python. A test pins what it must give.

| Item                      | Matches                                           |
| chars(*edges)             | one character; membership flips at each edge      |
| choice(*sequences)        | one of the sequences                              |
| repeat(least, most, body) | the body, that many times                         |
| ahead(wanted, sequence)   | nothing, where the sequence follows (or does not) |
| boundary(wanted, word)    | nothing, at the edge of a word (or not at one)    |
| start(), end()            | nothing, at that end of the string                |
"""

from __future__ import annotations

import re
import sys
import warnings
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

import jsonschema_rs

from aw_contract.compatibility.solving.terms import Term, term

Items = tuple[Term, ...]
Ranges = Iterable[tuple[int, int]]


class Dialect(Enum):
    """Python's `$` also matches before a final newline, and its `\\d` and `\\w` know Unicode."""

    ECMA = "ecma"
    PYTHON = "python"


@dataclass(frozen=True)
class Program:
    """A pattern's items. Without `is_exact` they are only an approximation, good for guessing."""

    items: Items
    is_exact: bool


ANY_CHARACTER = term("chars", 0)
START, END = term("start"), term("end")
_ECMA_SPACE = "\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_CATEGORIES = {
    Dialect.ECMA: {"DIGIT": "0-9", "WORD": "0-9A-Za-z_", "SPACE": _ECMA_SPACE},
    Dialect.PYTHON: {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"},
}
_LINE_ENDS = {Dialect.ECMA: "\n\r\u2028\u2029", Dialect.PYTHON: "\n"}


def is_pattern(pattern: str) -> bool:
    try:
        if _parsed(pattern) is None:
            jsonschema_rs.validator_for({"pattern": pattern})
    except ValueError:
        return False
    return True


def parse_pattern(pattern: str, dialect: Dialect) -> Program:
    if (parsed := _parsed(pattern)) is None:
        return Program((), is_exact=False)
    translation = _Translation(dialect, is_exact=parsed.state.flags == re.UNICODE)
    items = translation.sequence(parsed)
    return Program(items, translation.is_exact)


def literal(text: str) -> Items:
    return tuple(_chars([(ord(char), ord(char))]) for char in text)


def _parsed(pattern: str) -> Any:
    """None for what only ECMA-262 can read, such as `\\p{L}`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)  # The parser alone lets some faults through.
            return _parser.parse(pattern)
    except (re.error, OverflowError):
        return None


class _Translation:
    def __init__(self, dialect: Dialect, is_exact: bool) -> None:
        self.is_exact = is_exact
        self._dialect = dialect
        self._groups: dict[int, Items] = {}

    def sequence(self, parsed: Any) -> Items:
        return tuple(item for op, argument in parsed for item in self._items(op.name, argument))

    def _items(self, op: str, argument: Any) -> Items:
        match op, argument:
            case "LITERAL" | "NOT_LITERAL", code:
                return (_chars([(code, code)], negated=op == "NOT_LITERAL"),)
            case "ANY", _:
                return (_chars(((ord(c), ord(c)) for c in _LINE_ENDS[self._dialect]), True),)
            case "IN", members:
                return (_chars(self._ranges(members), negated=members[0][0].name == "NEGATE"),)
            case "BRANCH", (_, branches):
                return (term("choice", *map(self.sequence, branches)),)
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, body):
                limit = None if most == _parser.MAXREPEAT else most
                return (term("repeat", least, limit, self.sequence(body)),)
            case "SUBPATTERN", (group, flags_on, flags_off, body):
                self.is_exact &= not (flags_on or flags_off)
                self._groups[group] = self.sequence(body)
                return self._groups[group]
            case "ASSERT" | "ASSERT_NOT", (1, body):
                return (term("ahead", op == "ASSERT", self.sequence(body)),)
            case "AT", place:
                return (self._anchor(place.name),)
        self.is_exact = False
        return self._groups.get(argument, ()) if op == "GROUPREF" else ()

    def _anchor(self, place: str) -> Term:
        if "BOUNDARY" in place:
            word = _chars(_category(self._dialect, "WORD"))
            return term("boundary", place == "AT_BOUNDARY", word)
        if place == "AT_END" and self._dialect is Dialect.PYTHON:
            return term("ahead", True, (term("repeat", 0, 1, literal("\n")), END))
        return START if "BEGINNING" in place else END

    def _ranges(self, members: Any) -> Iterator[tuple[int, int]]:
        for op, argument in members:
            if op.name == "CATEGORY":
                name = argument.name
                yield from _category(self._dialect, name.rpartition("_")[2], "_NOT_" in name)
            elif op.name != "NEGATE":
                yield argument if op.name == "RANGE" else (argument, argument)


@cache
def _category(dialect: Dialect, name: str, negated: bool = False) -> Ranges:
    codes = array("I", range(sys.maxunicode + 1))
    characters = codes.tobytes().decode("utf-32", "surrogatepass")
    runs = re.finditer(f"[{'^' * negated}{_CATEGORIES[dialect][name]}]+", characters)
    return tuple((run.start(), run.end() - 1) for run in runs)


def _chars(ranges: Ranges, negated: bool = False) -> Term:
    edges: list[int] = []
    for first, last in sorted(ranges):
        if edges and first <= edges[-1]:
            edges[-1] = max(edges[-1], last + 1)
        else:
            edges += [first, last + 1]
    if negated:
        edges = edges[1:] if edges[:1] == [0] else [0, *edges]
    return term("chars", *edges)
