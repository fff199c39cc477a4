"""Writes the ledger as CSV or JSON Lines."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from aw_contract.artifacts import Run
from aw_contract.attribution import LedgerRow
from aw_contract.attribution.fleet import LedgerSink
from aw_contract.cli.render.spend_csv import write_rows
from aw_contract.errors import UnwritablePath
from aw_contract.writing import refuse_input, replacing


@contextmanager
def ledger_file(path: Path | None, runs: Sequence[Run], bom: bool) -> Iterator[LedgerSink | None]:
    """Where to send the ledger's rows, if anywhere. The file's ending chooses the format."""
    if path is None:
        yield None
        return
    refuse_input(path, (each.path for run in runs for each in run.sources))
    if path.suffix.lower() not in (".csv", ".jsonl", ".ndjson"):
        raise UnwritablePath(str(path), "a ledger's name must end in .csv or .jsonl")
    with replacing(path) as output:
        if path.suffix.lower() == ".csv":
            output.write("\ufeff" if bom else "")
            write_rows(output, [LedgerRow._fields])
            yield partial(write_rows, output)
        else:
            yield partial(_write_json_lines, output)


def _write_json_lines(output: TextIO, rows: Iterable[LedgerRow]) -> None:
    output.writelines(json.dumps(row._asdict(), separators=(",", ":")) + "\n" for row in rows)
