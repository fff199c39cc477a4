"""Takes a value of the expected type out of parsed JSON, or nothing."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

Json = dict[str, Any]
NOT_STORED = {"is_stored": False}
"""The metadata of a dataclass's field that a history does not keep."""
LARGEST_FIGURE = 2**53 - 1
# A float is compared with a float several times faster than with a large int.
_LARGEST_FLOAT = float(LARGEST_FIGURE)


def as_count(value: Any) -> int | None:
    if type(value) is int:
        return value if 0 <= value <= LARGEST_FIGURE else None
    return int(value) if as_credits(value) is not None and value % 1 == 0 else None


def as_credits(value: Any) -> float | None:
    if type(value) is float:
        return value if 0.0 <= value <= _LARGEST_FLOAT else None
    return value if type(value) is int and 0 <= value <= LARGEST_FIGURE else None


def as_text(value: Any) -> str | None:
    return value if type(value) is str and value else None


def as_id(value: Any) -> str | None:
    """gh-aw writes a run's id and attempt as numbers in some files, and as text in others."""
    number = as_count(value)
    return as_text(value) if number is None else str(number)


def as_object(value: Any) -> Json:
    return value if type(value) is dict else {}


def as_list(value: Any) -> list[Any]:
    return value if type(value) is list else []


@lru_cache(maxsize=4096)
def interned(names: tuple[Any, ...]) -> tuple[Any, ...]:
    """As `sys.intern`, for a tuple of names, so that thousands of runs keep one copy of it."""
    return names
