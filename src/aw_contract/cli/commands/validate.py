"""`aw-contract validate`."""

from __future__ import annotations

import click

from aw_contract.cli.options import INPUT_PATH, contract_option, format_option, jobs_option
from aw_contract.cli.output import Exit, print_json, print_lines
from aw_contract.cli.progress import progress_bar
from aw_contract.cli.render.validation import github_lines, text_lines
from aw_contract.validation import DEFAULT_MAX_FINDINGS, ValidationReport, validate

_KINDS = {
    "token-usage": "token-usage",
    "session": "session-event",
    "session-event": "session-event",
}


@click.command("validate")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--max-findings",
    type=click.IntRange(min=0),
    metavar="N",
    default=DEFAULT_MAX_FINDINGS,
    help=f"List at most N findings; 0 lists all.  [default: {DEFAULT_MAX_FINDINGS}]",
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="RULE",
    help="Count this rule's findings, but do not list them or fail on them. Repeatable.",
)
@click.option("--kind", type=click.Choice(list(_KINDS)), help="Read every file as this kind.")
@format_option("github")
@contract_option
@jobs_option
def command(
    paths: tuple[str, ...],
    strict: bool,
    max_findings: int,
    ignore: tuple[str, ...],
    kind: str | None,
    output_format: str,
    contract: str | None,
    jobs: int,
) -> None:
    """Check token logs and unified sessions against the contract.

    A PATH is a file, - for standard input, a .gz, a .zip, a run folder or a tree of runs.
    """
    with progress_bar("Validating") as progress:
        report = validate(
            paths,
            contract=contract,
            strict=strict,
            kind=_KINDS[kind] if kind else None,
            max_findings=max_findings,
            ignore=ignore,
            jobs=jobs,
            progress=progress,
        )
    if output_format == "json":
        print_json(report.to_json())
    else:
        print_lines(github_lines(report) if output_format == "github" else text_lines(report))
    click.get_current_context().exit(validation_status(report))


def validation_status(report: ValidationReport) -> Exit:
    return Exit.COULD_NOT_RUN if report.skipped else Exit.FINE if report.valid else Exit.FAILED
