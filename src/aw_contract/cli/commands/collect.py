"""`aw-contract collect`."""

from __future__ import annotations

from typing import Any

import click

from aw_contract.cli.options import INPUT_PATH, jobs_option
from aw_contract.cli.output import Exit, print_lines
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.render.collection import text_lines
from aw_contract.history.choosing import USAGE
from aw_contract.history.collecting import collect


@click.command("collect")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@click.option(
    "--into",
    required=True,
    metavar="HISTORY",
    type=click.Path(readable=False),
    help="The history, such as spend.db. It is made if there is none.",
)
@click.option(
    "--repository",
    multiple=True,
    metavar="OWNER/REPO",
    help="Fetch this repository's runs from GitHub, through gh. Repeatable.",
)
@click.option(
    "--since",
    metavar="WHEN",
    help="Leave out the runs that ended before WHEN: a date, a time or a span such as 30d.",
)
@click.option(
    "--artifacts",
    default=USAGE,
    show_default=True,
    metavar="NAME[,NAME...]",
    help="The artifacts to fetch. With agent too, more requests get a caller.",
)
@click.option(
    "--forget",
    multiple=True,
    metavar="RUN",
    help="First remove this run from the history, and do not fetch it again. Repeatable.",
)
@jobs_option
def command(paths: tuple[str, ...], **options: Any) -> None:
    """Keep runs' spend in one file, which outlives their artifacts.

    Each PATH is a run, a tree of runs or another history. Read the file with logs, compare or
    audit --run. The exit status is 3 if something was not fetched that another call may get.
    """
    with progress_bar("Collecting") as progress:
        collection = collect(paths, progress=progress, **options)
    print_lines(text_lines(collection))
    click.get_current_context().exit(Exit.NOT_MEASURED if collection.failures else Exit.FINE)
