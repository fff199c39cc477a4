"""Numbers and lists in sentences."""

from __future__ import annotations

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def counted_with_verb(number: int, noun: str, singular: str, plural: str) -> str:
    return f"{counted(number, noun)} {singular if number == 1 else plural}"


def listed(items: Sequence[str], most: int = 5) -> str:
    """The first few, and how many more there are."""
    return ", ".join(items[:most]) + (
        f" and {len(items) - most:,} more" if len(items) > most else ""
    )
