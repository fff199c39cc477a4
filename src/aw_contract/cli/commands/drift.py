"""`aw-contract drift`."""

from __future__ import annotations

from pathlib import Path

import click

from aw_contract.cli.options import INPUT_PATH, contract_option, format_option, jobs_option
from aw_contract.cli.output import Exit, print_json, print_lines
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.render.drift import github_lines, markdown_lines, text_lines
from aw_contract.cli.render.escaping import plain
from aw_contract.drifting import DriftReport, drift


@click.command("drift")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--strict", is_flag=True, help="Exit with 1 if anything drifted.")
@click.option(
    "--draft",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the schemas into this folder, with what is new added as optional.",
)
@format_option("markdown", "github")
@contract_option
@jobs_option
def command(
    paths: tuple[str, ...],
    strict: bool,
    draft: Path | None,
    output_format: str,
    contract: str | None,
    jobs: int,
) -> None:
    """List what the runs hold that the contract does not describe.

    That is new fields, event types and listed values, and fields that a newer gh-aw or AWF no
    longer writes. A PATH is anything that validate takes.
    """
    with progress_bar("Looking for drift") as progress:
        report = drift(paths, contract=contract, draft=draft, jobs=jobs, progress=progress)
    if output_format == "json":
        print_json(report.to_json())
    elif output_format == "github":
        print_lines(github_lines(report, strict))
    else:
        print_lines(markdown_lines(report) if output_format == "markdown" else text_lines(report))
    if draft:
        print_lines([plain(f"Wrote the draft to {draft}.")], err=True)
    click.get_current_context().exit(drift_status(report, strict))


def drift_status(report: DriftReport, strict: bool) -> Exit:
    if report.skipped:
        return Exit.COULD_NOT_RUN
    return Exit.FAILED if strict and report.changes else Exit.FINE
