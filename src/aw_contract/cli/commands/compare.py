"""`aw-contract compare`."""

from __future__ import annotations

from typing import Any

import click

from aw_contract.cli.commands.spend_options import (
    declared_only_option,
    gates_status,
    percent_option,
)
from aw_contract.cli.options import INPUT_PATH, contract_option, format_option, jobs_option
from aw_contract.cli.output import print_json, print_lines
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.render import comparison
from aw_contract.cli.render.findings import annotations_of
from aw_contract.spend.compare import compare


@click.command("compare")
@click.argument("base", metavar="BASE...", nargs=-1, required=True, type=INPUT_PATH)
@click.argument("run", type=INPUT_PATH)
@percent_option("--max-increase", "Fail if the total rose by more than this.")
@declared_only_option
@format_option("markdown", "github")
@contract_option
@jobs_option
def command(base: tuple[str, ...], run: str, output_format: str, **options: Any) -> None:
    """Show why RUN cost more or less than BASE.

    BASE is a run, a tree of runs or a history. From many runs, the base is the median of the other
    measured runs of RUN's repository and workflow whose agent made a request.
    """
    with progress_bar("Auditing") as progress:
        report = compare(base, run, progress=progress, **options)
    if output_format == "json":
        print_json(report.to_json())
    elif output_format == "markdown":
        print_lines(comparison.markdown_lines(report))
    elif output_format == "github":
        print_lines(
            [*comparison.table_lines(report), *annotations_of(report.gates, report.findings)]
        )
    else:
        print_lines(comparison.text_lines(report))
    click.get_current_context().exit(gates_status(report.gates))
