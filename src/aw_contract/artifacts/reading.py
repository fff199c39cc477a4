"""Opens an artifact, and settles what kind it is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from aw_contract.artifacts.kinds import Kind, is_ledger_row, likely_kind
from aw_contract.artifacts.lines import OPENS_ARRAY, BadLine, Line, read_batches
from aw_contract.artifacts.runs import Artifact
from aw_contract.errors import UnreadablePath

IS_A_LEDGER = "is an exported ledger, and no token log; name the runs that it was made from"


def read_artifact(artifact: Artifact, kind: Kind | None = None) -> tuple[Kind, Iterator[Line]]:
    """The artifact's kind and lines. `kind` overrides what the content says.

    Raises UnreadablePath, here or later from the lines, if the file as a whole is at fault.
    """
    kind, batches = read_artifact_batches(artifact, kind)
    return kind, chain.from_iterable(batches)


def read_artifact_batches(
    artifact: Artifact, kind: Kind | None = None
) -> tuple[Kind, Iterator[list[Line]]]:
    name = artifact.source.name
    batches = read_batches(artifact.source)
    opening = next(batches, [])
    if opening and isinstance(first := opening[0][1], BadLine):
        if len(opening) == 1:
            opening += next(batches, [])
        # One bad line before a good one is just that.
        if first.file_fault and (first is OPENS_ARRAY or isinstance(opening[:2][-1][1], BadLine)):
            raise UnreadablePath(name, first.file_fault)
    if opening and isinstance(first, dict) and is_ledger_row(first):
        raise UnreadablePath(name, IS_A_LEDGER)
    shown = (likely_kind(value) for _, value in opening if isinstance(value, dict))
    kind = kind or next(filter(None, shown), artifact.kind)
    if kind is None:
        what = "opens with no line of a token log or a session" if opening else "is empty"
        raise UnreadablePath(name, f"{what}, so it is no artifact that this contract knows")
    return kind, chain([opening], batches)
