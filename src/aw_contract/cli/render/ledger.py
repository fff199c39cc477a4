"""Writes the ledger as CSV or JSON Lines."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from aw_contract.artifacts import Run
from aw_contract.artifacts.kinds import KNOWN_NAMES, Role, role_by_name
from aw_contract.artifacts.overwriting import refuse_evidence
from aw_contract.artifacts.recognising import has_role
from aw_contract.cli.render.spend_csv import write_rows
from aw_contract.errors import UnwritablePath
from aw_contract.spend.fleet import LedgerSink
from aw_contract.spend.parts import LedgerRow
from aw_contract.writing import replacing


@contextmanager
def ledger_file(
    path: Path | None, named: Sequence[str], runs: Sequence[Run], bom: bool
) -> Iterator[LedgerSink | None]:
    """Where to send the ledger's rows, if anywhere. The file's ending chooses the format."""
    if path is None:
        yield None
        return
    refuse_evidence(path, named, runs, partial(has_role, Role.LEDGER))
    if path.name in KNOWN_NAMES or role_by_name(path.name):
        raise UnwritablePath(str(path), "is a name of gh-aw's; choose another for the ledger")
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
