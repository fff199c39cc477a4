"""Adds downloads to a history, together with the runs that it has of them already."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from aw_contract.contract import NEWEST
from aw_contract.errors import NoArtifacts
from aw_contract.history.database import History, transaction
from aw_contract.history.links import linked
from aw_contract.history.rows import FORGOTTEN, RunRows, rows_of, storable
from aw_contract.history.stored_runs import (
    PackedDownload,
    PackedRun,
    StoredRun,
    stale_runs,
    stored_links,
    unpacked,
)


def store(history: History, new: Sequence[RunRows], resolved: Collection[str] = ()) -> None:
    """Each of `new` is one download, judged alone. `resolved` are missing lists to forget."""
    with transaction(history):
        query = (
            "DELETE FROM runs WHERE run_key IN (SELECT run_key FROM artifacts WHERE artifact = ?)"
        )
        history.sql.executemany(query, [(each,) for each in resolved])
        links, stale = stored_links(history), stale_runs(history)
        watched = {place for each in links.values() for place in each.watched_places}
        new = [each for each in new if not _is_known(history, each, watched)]
        if not (new or stale):
            return
        keys = list(links)
        for numbers in linked([*links.values(), *(each.links for each in new)], by_name=True):
            old = [keys[at] for at in numbers if at < len(keys)]
            added = [new[at - len(keys)] for at in numbers if at >= len(keys)]
            if len(added) == 1 and not old:
                _insert(history, added[0])
            elif added or not stale.isdisjoint(old):
                _judge_again(history, old, added, is_stale=not stale.isdisjoint(old))


def forget_runs(history: History, names: Collection[str]) -> None:
    """What GitHub lists of them is marked, so that it is not fetched again."""
    with transaction(history):
        keys = {key for name in names for key in _keys_of(history, name)}
        links = stored_links(history)
        stored = list(links)
        for key in keys:
            _mark_forgotten(history, key)
        history.sql.executemany("DELETE FROM runs WHERE run_key = ?", [(each,) for each in keys])
        query = "DELETE FROM uncollected WHERE run = ?"
        history.sql.executemany(query, [(storable(each),) for each in names])
        # Other runs may have left requests to these, which they must count themselves now.
        for numbers in linked(list(links.values()), by_name=True):
            if len(rest := [stored[at] for at in numbers if stored[at] not in keys]) < len(numbers):
                _judge_again(history, rest, [], is_stale=True)


def _keys_of(history: History, name: str) -> list[int]:
    rows = history.sql.execute("SELECT run_key FROM runs WHERE run = ?", (storable(name),))
    if not (keys := [key for (key,) in rows]):
        raise NoArtifacts(history.path, f"holds no run {name}")
    return keys


def _mark_forgotten(history: History, key: int) -> None:
    downloads = PackedRun.downloads_of([StoredRun(history, key).packed()], NEWEST)
    listed = {one for each in downloads if each.attempt for one in each.attempt.artifacts}
    statement = _statement("artifacts", ("artifact", "state"))
    history.sql.executemany(statement, [(each, FORGOTTEN) for each in sorted(listed)])


def _is_known(history: History, run: RunRows, watched: set[str]) -> bool:
    """The same files add nothing, unless it matters where they were found."""
    (download,) = run.downloads
    query = "SELECT place FROM downloads WHERE digest = ?"
    places = {place for (place,) in history.sql.execute(query, (download.digest,))}
    does_place_matter = run.links.watched_places or download.place in watched
    return download.place in places if does_place_matter else bool(places)


def _judge_again(history: History, old: list[int], new: list[RunRows], is_stale: bool) -> None:
    stored = sorted(each for key in old for each in StoredRun(history, key).packed().downloads)
    every = [*stored, *(each for run in new for each in run.downloads)]
    runs = rows_of([(unpacked(history.path, each, NEWEST), each) for each in every])
    kept: set[PackedDownload] = {each for run in runs for each in run.downloads}
    if is_stale or kept != set(stored):
        history.sql.executemany("DELETE FROM runs WHERE run_key = ?", [(each,) for each in old])
        for run in runs:
            _insert(history, run)


def _insert(history: History, run: RunRows) -> None:
    key = history.sql.execute(_statement("runs", list(run.run)), [*run.run.values()]).lastrowid
    tables: dict[str, Any] = {**run.tables, "downloads": (PackedDownload._fields, run.downloads)}
    for name, (columns, rows) in tables.items():
        statement = _statement(name, ("run_key", *columns))
        history.sql.executemany(statement, [(key, *row) for row in rows])


def _statement(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
