"""`aw-contract logs`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from aw_contract.artifacts import find_runs
from aw_contract.cli.commands.spend_options import (
    max_run_aic_option,
    print_and_exit,
    spend_options,
    top_option,
)
from aw_contract.cli.options import INPUT_PATH, jobs_option
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.render.ledger import ledger_file
from aw_contract.spend.groups import KEYS
from aw_contract.spend.logs import logs


def _complete_key(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    before, comma, last = typed.rpartition(",")
    return [f"{before}{comma}{key}" for key in KEYS if key.startswith(last)]


@click.command("logs")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option(
    "--by",
    metavar="KEY[,KEY...]",
    default="agent",
    show_default=True,
    shell_complete=_complete_key,
    help=f"What to group the spend by: {', '.join(KEYS)}.",
)
@click.option("--since", metavar="WHEN", help="Leave out the runs that began before WHEN.")
@click.option("--until", metavar="WHEN", help="Leave out the runs that began after WHEN.")
@click.option(
    "--timezone",
    metavar="ZONE",
    default="UTC",
    show_default=True,
    help="The zone of days, weeks, months and WHEN, such as Europe/Paris.",
)
@click.option(
    "--repository", multiple=True, metavar="NAME", help="Only this repository's runs. Repeatable."
)
@click.option(
    "--workflow", multiple=True, metavar="NAME", help="Only this workflow's runs. Repeatable."
)
@top_option("runs")
@max_run_aic_option
@spend_options
@jobs_option
def command(
    paths: tuple[str, ...], ledger: Path | None, output_format: str, bom: bool, **options: Any
) -> None:
    """Show who spent what over many runs.

    Each PATH is a history, a tree of runs or one run. The gates apply to the sum.

    WHEN is a date such as 2026-11-30, a time such as 2026-11-30T12:00, or a span before now such
    as 12h, 7d or 4w. Both ends count, and a run is never split.
    """
    runs = find_runs(paths, jobs=options["jobs"])
    with ledger_file(ledger, paths, runs, bom) as on_ledger, progress_bar("Auditing") as progress:
        report = logs(runs, on_ledger=on_ledger, progress=progress, **options)
    print_and_exit(report, output_format, bom)
