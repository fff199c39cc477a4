"""How often `diff` shows a break, and how long a deep edit takes: `python -m benchmarks.diff`."""

from __future__ import annotations

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from aw_contract.compatibility.comparison import SchemaComparison
from aw_contract.compatibility.reading.sides import read_side
from aw_contract.compatibility.validators import Validators
from aw_contract.contract import load_contract
from aw_contract.contract.export import export_bundles
from benchmarks.diff_cases import Case, cases
from benchmarks.diff_pairs import random_pair


def witness_rate(title: str, pairs: Iterable[tuple[Any, Any]]) -> str:
    verdicts, shown = Counter[str](), 0
    with Validators() as validators:
        for pair in pairs:
            old, new = (read_side(each).schemas["schema"]() for each in pair)
            compared = SchemaComparison("schema").run(old, new, validators)
            verdicts.update([compared.backward, compared.forward])
            shown += len(compared.witness)
    # An undecided direction may be a break, so it counts as one that was not shown.
    breaks = verdicts["incompatible"] + verdicts["unknown"]
    return (
        f"{title}: {verdicts.total()} directions, {verdicts['unknown']} unknown; "
        f"a record for {shown} of {breaks} breaks ({shown / breaks:.1%})"
    )


def timed_edit(case: Case, old: Path, new: Path) -> float:
    """The wall time of the whole command, on two full contracts that differ by one edit."""
    for folder, schema in ((old, case.old), (new, case.new)):
        (folder / "session-event.schema.json").write_text(json.dumps(schema), encoding="utf-8")
    command = [sys.executable, "-m", "aw_contract", "diff", "--format=json", str(old), str(new)]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=False).stdout
    seconds = time.perf_counter() - start
    if (bump := json.loads(output)["bump"]) != case.bump:
        raise click.ClickException(f"{case.name}: {bump}, not {case.bump}")
    return seconds


@click.command(help=__doc__)
@click.option("--pairs", default=2_000, show_default=True, help="How many random pairs.")
def main(pairs: int) -> None:
    click.echo(witness_rate("Written pairs", ((case.old, case.new) for case in cases())))
    click.echo(witness_rate("Random pairs", map(random_pair, range(pairs))))
    with TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        export_bundles(load_contract(), old)
        shutil.copytree(old, new)
        seconds = {case.name: timed_edit(case.planted(), old, new) for case in cases()}
    slowest = max(seconds, key=seconds.__getitem__)
    click.echo(
        f"{len(seconds)} deep edits: median {statistics.median(seconds.values()):.2f} s, "
        f"slowest {seconds[slowest]:.2f} s ({slowest})"
    )


if __name__ == "__main__":
    main()
