"""What changed between two contracts or two JSON Schemas, and who breaks."""

from __future__ import annotations

from aw_contract.compatibility.comparison import compare
from aw_contract.compatibility.errors import TooDeep
from aw_contract.compatibility.reading.sides import (
    Source,
    last_release,
    paired,
    read_side,
    working_tree,
)
from aw_contract.compatibility.referee import Referee
from aw_contract.compatibility.report import Change, DiffReport, SchemaDiff
from aw_contract.contract import load_contract

__all__ = ["Change", "DiffReport", "SchemaDiff", "diff"]


def diff(
    old: Source | None = None, new: Source | None = None, *, schema: str | None = None
) -> DiffReport:
    """Compare `old`, by default the last release, with `new`, by default the working tree.

    Each is a released version, the path of a schema file or a schemas folder, `git:REF`, or a
    schema that is already parsed. `schema` names the one schema to compare.
    """
    try:
        before = last_release() if old is None else read_side(old)
        after = working_tree() if new is None else read_side(new)
        pairs = paired(before, after, schema)
        with Referee() as referee:
            schemas = tuple(compare(name, *pair, referee) for name, pair in pairs.items())
    except RecursionError:
        raise TooDeep from None
    return DiffReport(load_contract().version, before.label, after.label, schemas)
