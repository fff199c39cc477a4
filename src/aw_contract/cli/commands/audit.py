"""`aw-contract audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from aw_contract.artifacts import find_runs
from aw_contract.cli.commands.spend_options import print_and_exit, spend_options, top_option
from aw_contract.cli.options import INPUT_PATH
from aw_contract.cli.render.ledger import ledger_file
from aw_contract.spend.audit import audit


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--run", metavar="ID", help="The run to audit, in a history or a tree.")
@click.option(
    "--attempt", type=click.IntRange(min=1), metavar="N", help="Its attempt.  [default: the last]"
)
@top_option("requests")
@spend_options
def command(
    paths: tuple[str, ...], ledger: Path | None, output_format: str, bom: bool, **options: Any
) -> None:
    """Show who spent what in one run.

    PATH is a run folder, a .zip, a token log or a unified session; or with --run, a history or a
    tree of runs. A ? in the report is unknown.
    A failed gate is exit status 1, and one that the evidence cannot settle is 3.
    """
    runs = find_runs(paths)
    with ledger_file(ledger, paths, runs, bom) as on_ledger:
        report = audit(runs, on_ledger=on_ledger, **options)
    print_and_exit(report, output_format, bom)
