"""Reads a history's runs."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aw_contract.contract import Contract
from aw_contract.history.database import History, reading, unpacking
from aw_contract.history.downloads import Download, from_plain
from aw_contract.history.links import Links
from aw_contract.history.packing import decompressed
from aw_contract.history.summaries import unpacked_cells, unpacked_summary
from aw_contract.requests.repeats import Fingerprints
from aw_contract.spend.parts import Cell
from aw_contract.spend.summary import RunSummary
from aw_contract.version import __version__

_DOWNLOADS = "SELECT number, digest, place, evidence FROM downloads"
_OF_RUN = "WHERE :run IS NULL OR run = :run"


class PackedDownload(NamedTuple):
    """A row of `downloads`. Its number is None until it is stored."""

    number: int | None
    digest: str
    place: str
    evidence: bytes


class PackedRun(NamedTuple):
    """A stored run's downloads, in a form that can be sent to another process."""

    path: str
    downloads: list[PackedDownload]

    @staticmethod
    def downloads_of(runs: Sequence[PackedRun], contract: Contract) -> list[Download]:
        rows = sorted((e.number, run.path, e) for run in runs for e in run.downloads)
        return [unpacked(path, each, contract) for _, path, each in rows]


class StoredRun(NamedTuple):
    """A row of `runs`."""

    history: History
    key: int

    def packed(self) -> PackedRun:
        rows = self.history.sql.execute(f"{_DOWNLOADS} WHERE run_key = ?", (self.key,))
        return PackedRun(self.history.path, list(map(PackedDownload._make, rows)))


def every_download(history: History) -> Iterator[PackedDownload]:
    return map(PackedDownload._make, history.sql.execute(f"{_DOWNLOADS} ORDER BY number"))


def unpacked(path: str, download: PackedDownload, contract: Contract) -> Download:
    with unpacking(path):
        return from_plain(decompressed(download.evidence), contract)


def stored_runs(
    history: History, only_run: str | None, contract: Contract | None, is_divided: bool
) -> Iterator[tuple[StoredRun, tuple[RunSummary, list[Cell]] | None]]:
    """With a contract, each has its frozen value, unless another release worked that out."""
    columns = f"run_key, package, summary, {'divided_cells' if is_divided else 'cells'}"
    query = f"SELECT {columns} FROM runs LEFT JOIN summaries USING (run_key) {_OF_RUN}"
    with unpacking(history.path):
        for key, package, summary, cells in history.sql.execute(query, {"run": only_run}):
            frozen = None
            if contract and package == __version__:
                frozen = unpacked_summary(summary, contract), unpacked_cells(cells)
            yield StoredRun(history, key), frozen


def stored_links(history: History, only_run: str | None = None) -> dict[int, Links]:
    query = (
        f"SELECT run_key, names, fingerprints FROM runs LEFT JOIN links USING (run_key) {_OF_RUN}"
    )
    with unpacking(history.path):
        rows = history.sql.execute(query, {"run": only_run})
        return {key: _links(decompressed(names), packed) for key, names, packed in rows}


def _links(names: dict[str, Any], fingerprints: bytes) -> Links:
    return Links(Fingerprints.from_bytes(zlib.decompress(fingerprints)), **names)


def stale_runs(history: History) -> set[int]:
    query = "SELECT run_key FROM summaries WHERE package != ?"
    return {key for (key,) in history.sql.execute(query, (__version__,))}


def artifact_states(history: History) -> dict[str, str]:
    return dict(history.sql.execute("SELECT artifact, state FROM artifacts"))


def run_names(path: str) -> list[str]:
    with reading(path) as history:
        return [name for (name,) in history.sql.execute("SELECT DISTINCT run FROM runs")]


class Tally(NamedTuple):
    """How many runs a history holds."""

    runs: int
    not_measured: int
    expired: int
    written: int
    """Those that were stored after the run with a given key."""
    last_key: int


def tally(history: History, after_key: int = 0) -> Tally:
    query = """
        SELECT count(*), total(status != 'measured'),
            total(run_key IN (SELECT run_key FROM artifacts WHERE state = 'expired')),
            total(run_key > ?), ifnull(max(run_key), 0)
        FROM runs
    """
    return Tally._make(map(int, history.sql.execute(query, (after_key,)).fetchone()))
