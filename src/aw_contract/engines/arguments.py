"""Reads just enough of an engine's command line to tell what it turns on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile


def as_words(args: Sequence[str]) -> tuple[str, ...]:
    if isinstance(args, str):
        raise TypeError(f"args must be a list of arguments, not the one string {args!r}")
    return tuple(args)


def before_dashes(args: Sequence[str]) -> list[str]:
    """The words that can be options: after `--`, all is prompt."""
    return list(takewhile(lambda word: word != "--", args))


def has_option(args: Sequence[str], *names: str) -> bool:
    return any(word.partition("=")[0] in names for word in before_dashes(args))


def option_values(args: Sequence[str], *names: str) -> Iterator[str]:
    """The values of an option, given as `--name=value` or as `--name value...`."""
    collecting = False
    for word in before_dashes(args):
        name, equals, value = word.partition("=")
        if word.startswith("-"):
            collecting = word in names
            if equals and name in names:
                yield value
        elif collecting:
            yield word
