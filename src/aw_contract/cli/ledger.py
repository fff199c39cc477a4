"""Writes the ledger as CSV or JSON Lines."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from aw_contract.artifacts import Run
from aw_contract.attribution.fleet import LedgerSink
from aw_contract.attribution.report import LedgerRow
from aw_contract.cli.escaping import spreadsheet_cell
from aw_contract.errors import UnwritablePath
from aw_contract.writing import refuse_input, replacing


@contextmanager
def ledger_file(path: Path | None, runs: Sequence[Run]) -> Iterator[LedgerSink | None]:
    """Where to send the ledger's rows, if anywhere. The file's ending chooses the format."""
    if path is None:
        yield None
        return
    refuse_input(path, (file for run in runs for file in run.files))
    sinks = {".csv": _csv_sink, ".jsonl": _json_lines_sink, ".ndjson": _json_lines_sink}
    if path.suffix.lower() not in sinks:
        raise UnwritablePath(str(path), "a ledger's name must end in .csv or .jsonl")
    with replacing(path) as output:
        yield sinks[path.suffix.lower()](output)


def _csv_sink(output: TextIO) -> LedgerSink:
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(LedgerRow._fields)

    def write(rows: Iterable[LedgerRow]) -> None:
        writer.writerows(map(_cell, row) for row in rows)

    return write


def _cell(value: Any) -> Any:
    return spreadsheet_cell(value) if isinstance(value, str) else value


def _json_lines_sink(output: TextIO) -> LedgerSink:
    def write(rows: Iterable[LedgerRow]) -> None:
        output.writelines(json.dumps(row._asdict(), separators=(",", ":")) + "\n" for row in rows)

    return write
