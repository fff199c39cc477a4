"""Spots an unknown field that looks like a known one, misspelt."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

# Among shorter names, one letter's difference is usually another word.
_SHORTEST_TYPO = 7
_LONGEST_NAME = 80


def near_misses(value: Mapping[str, Any], known: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Each suspect key with a sentence about it."""
    for key in value:
        if key not in known and len(key) <= _LONGEST_NAME:
            meant = _probably_meant(key, known)
            if meant and meant not in value:
                yield (
                    key,
                    f"{key} is not a known field, so readers ignore it; did you mean {meant}?",
                )


@lru_cache(maxsize=4096)
def _probably_meant(key: str, known: frozenset[str]) -> str | None:
    letters = _letters(key)
    names = _by_letters(known)
    if letters in names:
        return names[letters]
    return next(
        (
            name
            for other, name in names.items()
            if len(other) >= _SHORTEST_TYPO and _is_one_slip_apart(letters, other)
        ),
        None,
    )


@lru_cache(maxsize=256)
def _by_letters(known: frozenset[str]) -> dict[str, str]:
    return {_letters(name): name for name in sorted(known, reverse=True)}


def _letters(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")


def _is_one_slip_apart(a: str, b: str) -> bool:
    """One letter added, dropped, changed, or swapped with the next."""
    if abs(len(a) - len(b)) > 1:
        return False
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if at is None:
        return True
    a, b = a[at:], b[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
