"""What changed between two contracts or two JSON Schemas, and who breaks?

Start at `comparison.py`. `reading/` turns files into the graphs of `graph.py`, `inclusion.py`
reaches the verdicts with `solving/`, and `changes/` lists what changed.
"""

from __future__ import annotations

from contextlib import suppress
from typing import get_args

from aw_contract.compatibility.comparison import SchemaComparison
from aw_contract.compatibility.deadline import limited_to
from aw_contract.compatibility.errors import OutOfTime, TooDeep
from aw_contract.compatibility.reading import sides
from aw_contract.compatibility.report import Audience, Change, DiffReport, SchemaDiff
from aw_contract.compatibility.validators import Validators
from aw_contract.contract import load_contract
from aw_contract.errors import InvalidOption

__all__ = ["Change", "DiffReport", "SchemaDiff", "diff"]


def diff(
    old: sides.SchemaSource | None = None,
    new: sides.SchemaSource | None = None,
    *,
    schema: str | None = None,
    audience: Audience = "writers",
    time_limit: float = 60,
) -> DiffReport:
    """Compare `old`, by default the last release, with `new`, by default the working tree.

    Each is a released version, the path of a schema file or a schemas folder, `git:REF`, or a
    schema that is already parsed. `schema` names the one schema to compare. The bump is the one
    that `audience` needs. What is not settled in `time_limit` seconds is reported as undecided.
    """
    if audience not in get_args(Audience):
        raise InvalidOption("audience", f"must be 'writers' or 'readers', not {audience!r}")
    try:
        with limited_to(time_limit), Validators() as validators:
            before = sides.last_release() if old is None else sides.read_side(old)
            after = sides.working_tree() if new is None else sides.read_side(new)
            pairs = sides.paired(before, after, schema)
            comparisons = {name: SchemaComparison(name, audience) for name in pairs}
            with suppress(OutOfTime):
                read = {name: (one(), other()) for name, (one, other) in pairs.items()}
                for name, pair in read.items():
                    comparisons[name].run(*pair, validators)
    except RecursionError:
        raise TooDeep("a schema is nested too deeply to be compared") from None
    schemas = tuple(each.report() for each in comparisons.values())
    return DiffReport(load_contract().version, before.label, after.label, schemas, audience)
