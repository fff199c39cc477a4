"""Opens an artifact, and settles what kind it is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from aw_contract.artifacts.kinds import Kind, likely_kind
from aw_contract.artifacts.lines import OPENS_ARRAY, BadLine, Line, read_lines
from aw_contract.artifacts.sources import Artifact
from aw_contract.errors import UnreadablePath

_LINES_TO_TELL_KIND = 100


def read_artifact(artifact: Artifact, kind: Kind | None = None) -> tuple[Kind, Iterator[Line]]:
    """The artifact's kind and lines. `kind` overrides what the content says.

    Raises UnreadablePath, here or later from the lines, if the file as a whole is at fault.
    """
    name = artifact.source.name
    lines = read_lines(artifact.source)
    opening = list(islice(lines, 1))
    if opening and isinstance(first := opening[0][1], BadLine):
        opening += islice(lines, 1)
        # One bad line before a good one is just that.
        if first.file_fault and (first is OPENS_ARRAY or isinstance(opening[-1][1], BadLine)):
            raise UnreadablePath(name, first.file_fault)
    kind = kind or _tell_kind(opening, lines) or artifact.kind
    if kind is None:
        what = "has no line of a token log or a session" if opening else "is empty"
        raise UnreadablePath(name, f"{what}, so it is no artifact that this contract knows")
    return kind, chain(opening, lines)


def _tell_kind(opening: list[Line], rest: Iterator[Line]) -> Kind | None:
    """Reads on into `opening` until a line shows the kind."""
    for at in range(_LINES_TO_TELL_KIND):
        if at == len(opening):
            opening += islice(rest, 1)
        if at == len(opening):
            break
        value = opening[at][1]
        if isinstance(value, dict) and (kind := likely_kind(value)):
            return kind
    return None
