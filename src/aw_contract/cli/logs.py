"""`aw-contract logs`."""

from __future__ import annotations

from pathlib import Path
from typing import Any, get_args

import click

from aw_contract.artifacts import find_runs
from aw_contract.attribution import logs
from aw_contract.attribution.groups import Grouping
from aw_contract.cli.ledger import ledger_file
from aw_contract.cli.options import INPUT_PATH, jobs_option
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.spend import print_and_exit, spend_options


@click.command("logs")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option(
    "--by",
    type=click.Choice(get_args(Grouping)),
    default="agent",
    show_default=True,
    help="What to group the spend by.",
)
@spend_options
@jobs_option
def command(
    paths: tuple[str, ...], ledger: Path | None, output_format: str, **options: Any
) -> None:
    """Show who spent what over many runs.

    Each PATH is a tree of runs, or anything that audit takes. The gates apply to the sum.
    """
    runs = find_runs(paths)
    with ledger_file(ledger, runs) as on_ledger, progress_bar("Auditing") as progress:
        report = logs(runs, on_ledger=on_ledger, progress=progress, **options)
    print_and_exit(report, output_format)
