"""`aw-contract validate`."""

from __future__ import annotations

from collections.abc import Iterator

import click

from aw_contract.cli.findings import annotation, finding_line
from aw_contract.cli.options import INPUT_PATH, contract_option, format_option, jobs_option
from aw_contract.cli.output import Exit, counted, print_json, print_lines
from aw_contract.cli.progress import progress_bar
from aw_contract.findings import Repeats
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
@click.option("--kind", type=click.Choice(list(_KINDS)), help="Read every file as this kind.")
@format_option("github")
@contract_option
@jobs_option
def command(
    paths: tuple[str, ...],
    strict: bool,
    max_findings: int,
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
            jobs=jobs,
            progress=progress,
        )
    if output_format == "json":
        print_json(report.to_json())
    elif output_format == "github":
        print_lines([*(annotation(each.summary()) for each in report.repeats), *_verdict(report)])
    else:
        print_lines(
            [*(line for each in report.repeats for line in _lines(each)), *_verdict(report)]
        )
    status = Exit.COULD_NOT_RUN if report.skipped else Exit.FINE if report.valid else Exit.FAILED
    click.get_current_context().exit(status)


def _lines(repeats: Repeats) -> Iterator[str]:
    yield finding_line(repeats.first)
    if repeats.count > 1:
        others = ", ".join(map(str, repeats.lines[1:]))
        ellipsis = ", ..." if repeats.count > len(repeats.lines) else ""
        yield f"  {repeats.count:,} times in all; also on line {others}{ellipsis}"


def _verdict(report: ValidationReport) -> Iterator[str]:
    unlisted = report.errors + report.warnings - sum(each.count for each in report.repeats)
    if unlisted:
        yield f"{counted(unlisted, 'more finding')} not listed; --max-findings 0 lists all."
    word, colour = ("Valid", "green") if report.valid else ("Not valid", "red")
    yield (
        f"{click.style(word, fg=colour, bold=True)}: {counted(report.files, 'file')},"
        f" {counted(report.records, 'record')}, {counted(report.errors, 'error')},"
        f" {counted(report.warnings, 'warning')} (contract {report.contract})"
    )
    if report.repeats:
        yield f"Run `aw-contract rules {report.repeats[0].first.rule}` to read a rule."
