"""Finds where NEW was edited, by holding its subschemas, as written, against those of OLD."""

from __future__ import annotations

from collections import ChainMap, Counter
from typing import Any

from aw_contract.compatibility.changes.edits import KeywordPath, Located
from aw_contract.compatibility.reading.references import Schema
from aw_contract.compatibility.report import Source, UnknownKeyword

_MISSING = object()


def source_of(located: Located, old: Schema) -> Source | None:
    """The innermost place on the way to an edit that is written differently in NEW."""
    ways = [*(step.written for step in located.path), located.edit.written]
    for position, paths in zip(located.positions[::-1], ways[::-1], strict=False):
        # A file's name may differ between the sides, so subschemas are paired by their pointers.
        nearby = {p.source.pointer: p.written for p in position.old.possible_parts if p.source}
        before = ChainMap(nearby, old.by_pointer)
        innermost_first = (position.new.possible_parts + position.new.parts)[::-1]
        # A new branch is not named by any keyword, but the edit has its location.
        named_first = sorted(innermost_first, key=lambda p: p.location != located.edit.location)
        for path in (*paths, ()):
            for part in named_first:
                steps, value = _follow(part.written, path)
                if part.source and value != _follow(before.get(part.source.pointer), path)[1]:
                    return part.source.inside(*steps)
    return None


def _follow(value: Any, path: KeywordPath) -> tuple[list[Any], Any]:
    """The steps of `path` that are there, and the value at its end."""
    steps: list[Any] = []
    for step in path:
        if not isinstance(value, list | dict) or step not in [*value]:
            return steps, _MISSING
        steps.append(value.index(step) if isinstance(value, list) else step)
        value = value[steps[-1]]
    return steps, value


def new_unknown_keywords(old: Schema, new: Schema) -> tuple[UnknownKeyword, ...]:
    """The unknown keywords of NEW, without those that stayed or only moved."""
    was, now = ({each.source.pointer: each.keyword for each in s.unknown} for s in (old, new))
    moved = Counter(keyword for pointer, keyword in was.items() if pointer not in now)
    added = [each for each in new.unknown if each.source.pointer not in was]
    more = Counter(each.keyword for each in added) - moved
    return tuple(each for each in added if each.keyword in more)
