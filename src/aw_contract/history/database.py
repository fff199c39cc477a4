"""Opens a history. A file that is none, or not a sound one of our format, is left untouched."""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from aw_contract.artifacts.openings import HISTORY_MARK, MARK_BYTES, SQLITE_START
from aw_contract.artifacts.sources import as_unreadable
from aw_contract.errors import PathError, UnreadablePath, UnwritablePath
from aw_contract.history.schema import FORMAT, OWN_SCHEMA, SCHEMA

# Another process holds the file only while it stores one batch, or reads it once.
_PATIENCE_SECONDS = 300
_HEADER_BYTES = 100
_VERSION_BYTES = slice(60, 64)
_DAMAGED = "is a damaged history; restore a copy of it, or collect into a new file"
_CANNOT_BE_USED = ("FULL", "IOERR", "BUSY", "LOCKED", "READONLY", "CANTOPEN", "PERM", "NOMEM")


class History(NamedTuple):
    """An open history."""

    path: str
    sql: sqlite3.Connection


@contextmanager
def reading(path: str) -> Iterator[History]:
    """One state of the file, whatever other processes store meanwhile."""
    _check_header(path)
    # With leave to write, SQLite undoes what a killed writer left half done. It needs none else.
    with explained(path, UnreadablePath), closing(_connect(path, "rw")) as sql:
        sql.execute("PRAGMA query_only = ON")
        sql.execute("BEGIN")
        _check_content(path, sql)
        yield History(path, sql)


def check_writable(path: str) -> None:
    """Raises if something is there that is no history. An empty file is one yet to be made."""
    if os.path.exists(path) and not (os.path.isfile(path) and os.path.getsize(path) == 0):
        _check_header(path)
    elif not os.path.isdir(os.path.dirname(path) or "."):
        raise UnwritablePath(path, "cannot be written: its folder does not exist")


@contextmanager
def writing(path: str) -> Iterator[History]:
    """The history is made if there is none. Changes go inside `transaction`."""
    check_writable(path)
    with explained(path, UnwritablePath), closing(_connect(path, "rwc")) as sql:
        # Larger pages halve the time of the search for damage. Only a new file takes them.
        sql.execute("PRAGMA page_size = 16384")
        # So the file stays as it was, and can be read, until a transaction is committed.
        sql.execute("PRAGMA cache_spill = OFF")
        with transaction(History(path, sql)):
            if _has_no_tables(sql):
                _create(sql)
            _check_content(path, sql)
        yield History(path, sql)


@contextmanager
def transaction(history: History) -> Iterator[None]:
    """All or nothing, and one writer at a time."""
    history.sql.execute("BEGIN IMMEDIATE")
    with history.sql:
        yield


def _connect(path: str, mode: str) -> sqlite3.Connection:
    address = f"{Path(path).absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, timeout=_PATIENCE_SECONDS, isolation_level=None, uri=True)


def _has_no_tables(sql: sqlite3.Connection) -> bool:
    return not sql.execute("SELECT 1 FROM sqlite_master").fetchone()


def _create(sql: sqlite3.Connection) -> None:
    """`executescript` would end the transaction."""
    statement = ""
    for line in (SCHEMA + OWN_SCHEMA).splitlines(keepends=True):
        if sqlite3.complete_statement(statement := statement + line):
            sql.execute(statement)
            statement = ""
    sql.execute(f"PRAGMA application_id = {int.from_bytes(HISTORY_MARK)}")
    sql.execute(f"PRAGMA user_version = {FORMAT}")


def _check_header(path: str) -> None:
    """SQLite may write to a database as it opens it, so it never gets another program's."""
    if not os.path.isfile(path):
        raise UnreadablePath(path, "is not a history, which is one regular file")
    with as_unreadable(path), open(path, "rb") as file:
        header = file.read(_HEADER_BYTES)
    if not header:
        raise UnreadablePath(path, "is empty; `aw-contract collect` makes a history")
    if not header.startswith(SQLITE_START) or len(header) < _HEADER_BYTES:
        raise UnreadablePath(path, "is not a history, or is a damaged or a compressed one")
    if header[MARK_BYTES] != HISTORY_MARK:
        raise UnreadablePath(path, "is another program's SQLite file, and not a history")
    _check_format(path, int.from_bytes(header[_VERSION_BYTES]))


def _check_format(path: str, version: int) -> None:
    if version > FORMAT:
        newer = f"is a history in format {version}, which is newer than format {FORMAT}"
        raise UnreadablePath(path, f"{newer}; upgrade aw-contract to open it")
    if version < 1:
        raise UnreadablePath(path, _DAMAGED)


def _check_content(path: str, sql: sqlite3.Connection) -> None:
    _check_format(path, sql.execute("PRAGMA user_version").fetchone()[0])
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise UnreadablePath(path, _DAMAGED)


@contextmanager
def explained(path: str, failure: type[PathError]) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if code == "READONLY_ROLLBACK":
            advice = "open it once with leave to write, which undoes that"
            raise failure(path, f"was left in the middle of a change; {advice}") from error
        if code.startswith(_CANNOT_BE_USED):
            verb = "read" if failure is UnreadablePath else "written"
            raise failure(path, f"cannot be {verb}: {error}") from error
        raise UnreadablePath(path, _DAMAGED) from error


@contextmanager
def unpacking(path: str) -> Iterator[None]:
    """SQLite does not check what is inside a value."""
    try:
        yield
    except (zlib.error, ValueError, LookupError, TypeError) as error:
        raise UnreadablePath(path, _DAMAGED) from error
