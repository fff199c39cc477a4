"""Judges downloads, and gives the rows that a history keeps of their runs."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from aw_contract.history.downloads import Download, digest_of, to_plain
from aw_contract.history.links import Links, links_of
from aw_contract.history.packing import compressed
from aw_contract.history.settling import settle
from aw_contract.history.stored_runs import PackedDownload
from aw_contract.history.summaries import packed_summary
from aw_contract.spend.parts import LedgerRow
from aw_contract.spend.run import LabelledRun, ledger_of
from aw_contract.spend.summary import RunSummary, label_runs, summary_of
from aw_contract.times import request_ms

FETCHED, EXPIRED, MISSING, FORGOTTEN = "fetched", "expired", "missing", "forgotten"
_LARGEST_INTEGER = 2**63 - 1
_FIGURES = (
    *("requests", "prompt_tokens", "input_tokens", "output_tokens"),
    *("cache_read_tokens", "cache_write_tokens", "aic", "usd", "fallback_aic"),
)
_ABOUT_RUN = (
    *("run", "attempt", "repository", "workflow", "engine", "outcome"),
    *("credit_limit", "path"),
)


class Table(NamedTuple):
    """One run's rows in a table, without `run_key`."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


class RunRows(NamedTuple):
    """All that a history keeps of one run."""

    run: dict[str, Any]
    tables: dict[str, Table]
    downloads: list[PackedDownload]
    links: Links
    summary: RunSummary


def rows_alone(download: Download) -> RunRows:
    plain = to_plain(download)
    packed = PackedDownload(None, digest_of(plain), download.place, compressed(plain))
    return rows_of([(download, packed)])[0]


def rows_of(downloads: Sequence[tuple[Download, PackedDownload]]) -> list[RunRows]:
    """Judging changes a download, so each comes with its packed form."""
    as_packed = {id(download): own for download, own in downloads}
    runs = settle([download for download, _ in downloads])
    links = list(map(links_of, runs))
    return [
        _rows(labelled, run, [as_packed[id(each)] for each in run], own)
        for labelled, run, own in zip(label_runs(runs, False), runs, links, strict=True)
    ]


def _rows(
    run: LabelledRun, downloads: list[Download], stored: list[PackedDownload], links: Links
) -> RunRows:
    summary, names = summary_of(run), links._asdict()
    fingerprints = zlib.compress(names.pop("fingerprints").to_bytes())
    frozen = packed_summary(summary, run.recorded.phases)
    ledger = (e._replace(time=_in_utc(request_ms(e.time))) for e in ledger_of(run, summary.audit))
    tables = {
        "requests": Table(LedgerRow._fields, [[*map(storable, row)] for row in ledger]),
        "summaries": Table(("package", "summary", "cells", "divided_cells"), [frozen]),
        "links": Table(("names", "fingerprints"), [(compressed(names), fingerprints)]),
        "artifacts": Table(("artifact", "state"), _artifacts(downloads)),
    }
    return RunRows(_run_row(summary), tables, stored, links, summary)


def _run_row(summary: RunSummary) -> dict[str, Any]:
    audit, total = summary.audit, summary.audit.total
    row = {name: getattr(audit, name) for name in _ABOUT_RUN}
    row |= {name: getattr(total, name) for name in _FIGURES}
    row |= {"time": _in_utc(summary.time_ms), "status": total.status}
    row |= {"reasons": "\n".join(total.reasons) or None}
    return {name: storable(value) for name, value in row.items()}


def _artifacts(downloads: list[Download]) -> list[tuple[str, str]]:
    return [
        *((key, FETCHED) for each in downloads for key in each.fetched),
        *((each.missing.key, _state_of(each)) for each in downloads if each.missing),
    ]


def _state_of(stand_in: Download) -> str:
    losses = (each for phase in stand_in.evidence.phases.values() for each in phase.unfetched)
    return EXPIRED if any(each.is_expired for each in losses) else MISSING


def _in_utc(time_ms: int | None) -> str | None:
    if time_ms is None:
        return None
    moment = datetime.fromtimestamp(time_ms // 1000, UTC)
    return f"{moment:%Y-%m-%dT%H:%M:%S}.{time_ms % 1000:03}Z"


def storable(value: Any) -> Any:
    """SQLite takes neither half of a surrogate pair nor more than 64 bits."""
    if type(value) is str and not value.isascii():
        return value.encode(errors="backslashreplace").decode()
    return float(value) if type(value) is int and value > _LARGEST_INTEGER else value
