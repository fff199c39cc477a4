"""Guesses which new field took the place of one that is gone."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product

from aw_contract.drifting.report import Change
from aw_contract.drifting.walking import ChangeKind

_WORD = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")
_LEAST_LIKENESS = 0.6


def with_renames(gone: list[Change], new: list[Change]) -> list[Change]:
    """All the changes. The most alike names are paired first, and each only once."""
    pairs = [pair for pair in product(gone, new) if _could_be_renamed(*pair)]
    successors: dict[Change, Change] = {}
    for old, candidate in sorted(pairs, key=lambda pair: (-_likeness(*pair), pair[1].pointer)):
        if candidate not in successors.values():
            successors.setdefault(old, candidate)
    named = (replace(e, renamed_to=successors[e].pointer) if e in successors else e for e in gone)
    return [*named, *new]


def _could_be_renamed(old: Change, new: Change) -> bool:
    """A new field of the same object and type, with a word in common or a like spelling."""
    return (
        new.kind is ChangeKind.FIELD_NEW
        and new.place.parent == old.place.parent
        and not _types(old).isdisjoint(_types(new))
        and (not set(_words(old)).isdisjoint(_words(new)) or _likeness(old, new) >= _LEAST_LIKENESS)
    )


def _likeness(old: Change, new: Change) -> float:
    return SequenceMatcher(None, "".join(_words(old)), "".join(_words(new))).ratio()


def _words(change: Change) -> list[str]:
    return [word.lower() for word in _WORD.findall(change.place.path[-1])]


def _types(change: Change) -> set[str]:
    return {"number" if name == "integer" else name for name in change.types}
