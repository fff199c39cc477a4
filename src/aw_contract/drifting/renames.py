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
_CLEAR_LEAD = 0.1


def with_new_names(gone: list[Change], new: list[Change]) -> list[Change]:
    """`gone`, with each successor that is clearly more alike than any other pairing of the two."""
    pairs = {pair: _likeness(*pair) for pair in product(gone, new) if _could_be_renamed(*pair)}
    successors = {
        old: candidate.pointer
        for (old, candidate), likeness in pairs.items()
        if all(
            likeness >= other + _CLEAR_LEAD
            for (rival, its_candidate), other in pairs.items()
            if (rival is old) != (its_candidate is candidate)
        )
    }
    return [replace(change, renamed_to=successors.get(change)) for change in gone]


def _could_be_renamed(old: Change, new: Change) -> bool:
    """A new field of the same object and type, with a word in common or a like spelling."""
    return (
        new.kind is ChangeKind.FIELD_NEW
        and new.place.parent == old.place.parent
        and (not old.types or bool(_types(old) & _types(new)))
        and (not set(_words(old)).isdisjoint(_words(new)) or _likeness(old, new) >= _LEAST_LIKENESS)
    )


def _likeness(old: Change, new: Change) -> float:
    return SequenceMatcher(None, "".join(_words(old)), "".join(_words(new))).ratio()


def _words(change: Change) -> list[str]:
    return [word.lower() for word in _WORD.findall(change.place.path[-1])]


def _types(change: Change) -> set[str]:
    return {"number" if name == "integer" else name for name in change.types}
