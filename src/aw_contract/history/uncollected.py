"""The runs that `collect --since` passed over, so that no report on their dates seems whole."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from aw_contract.history.database import History, transaction
from aw_contract.history.rows import storable


class Uncollected(NamedTuple):
    """A row of `uncollected`. A run has one for each time at which it may have begun."""

    run: str
    time_ms: int
    repository: str | None
    workflow: str | None = None


_COLUMNS = ", ".join(Uncollected._fields)


def uncollected_in(history: History) -> list[Uncollected]:
    """Some may have been collected since."""
    return list(map(Uncollected._make, history.sql.execute(f"SELECT {_COLUMNS} FROM uncollected")))


def note_uncollected(history: History, runs: Iterable[Uncollected]) -> None:
    statement = f"INSERT OR IGNORE INTO uncollected ({_COLUMNS}) VALUES (?, ?, ?, ?)"
    if rows := [[*map(storable, each)] for each in runs]:
        with transaction(history):
            history.sql.executemany(statement, rows)
