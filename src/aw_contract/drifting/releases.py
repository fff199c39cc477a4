"""Which release of gh-aw or AWF wrote a line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_RELEASE = re.compile(
    r"(?:token-usage/)?v?(?P<numbers>[0-9]{1,9}(?:\.[0-9]{1,9}){2})"
    r"(?:-(?P<stage>[A-Za-z0-9_.]{1,16}))?"
)


class Release(NamedTuple):
    """Releases sort by age."""

    numbers: tuple[int, ...]
    is_final: bool
    stage_order: str
    stage: str
    """What follows the numbers of a pre-release, such as `rc10`."""

    def __str__(self) -> str:
        return f"v{'.'.join(map(str, self.numbers))}{'' if self.is_final else '-'}{self.stage}"


def release_in(text: object) -> Release | None:
    """From a record's `_schema` or a session's `cliVersion`. A local build, v0.0.0, has no age."""
    return _parsed(text) if isinstance(text, str) else None


@lru_cache(maxsize=64)
def _parsed(text: str) -> Release | None:
    found = _RELEASE.fullmatch(text)
    if not found or not any(numbers := (*map(int, found["numbers"].split(".")),)):
        return None
    stage = found["stage"] or ""
    order = re.sub("[0-9]+", lambda digits: digits[0].zfill(16), stage)
    return Release(numbers, not stage, order, stage)


def oldest(releases: Iterable[Release | None]) -> str | None:
    first = min(filter(None, releases), default=None)
    return str(first) if first else None
