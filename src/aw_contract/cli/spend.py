"""What `audit` and `logs` share: their options, and how their reports are printed."""

from __future__ import annotations

import math
from pathlib import Path

import click

from aw_contract.attribution.report import Audit, Logs
from aw_contract.caller import is_legal_name
from aw_contract.cli import spend_markdown, spend_text
from aw_contract.cli.escaping import workflow_command
from aw_contract.cli.findings import annotation
from aw_contract.cli.options import Command, contract_option, format_option
from aw_contract.cli.output import Exit, print_json, print_lines
from aw_contract.cli.spend_tables import findings_of


def _not_nan(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("must be a number")
    return value


def _legal_names(
    context: click.Context, option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    if not all(map(is_legal_name, names)):
        raise click.BadParameter("the caller header cannot carry this name, so none can declare it")
    return names


_OPTIONS = (
    click.option(
        "--max-aic",
        type=click.FloatRange(min=0),
        callback=_not_nan,
        metavar="X",
        help="Fail if all phases together cost more than X credits.",
    ),
    click.option(
        "--max-unattributed",
        type=click.FloatRange(0, 100),
        callback=_not_nan,
        metavar="PERCENT",
        help="Fail if more than this part of the agent phase's credits has no known caller.",
    ),
    click.option(
        "--require-agent",
        "require_agents",
        multiple=True,
        callback=_legal_names,
        metavar="NAME",
        help="Fail unless the session has declared requests for this sub-agent. Repeatable.",
    ),
    click.option("--declared-only", is_flag=True, help="Leave unlabelled requests unattributed."),
    click.option(
        "--ledger",
        type=click.Path(dir_okay=False, readable=False, path_type=Path),
        help="Also write each request to this .csv or .jsonl file.",
    ),
    format_option("markdown", "github"),
    contract_option,
)


def spend_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def print_and_exit(report: Audit | Logs, output_format: str) -> None:
    if output_format == "json":
        print_json(report.to_json())
    elif output_format == "markdown":
        print_lines(spend_markdown.render(report))
    elif output_format == "github":
        print_lines([*spend_text.render_tables(report), *_annotations(report)])
    else:
        print_lines(spend_text.render(report))
    statuses = {gate.status for gate in report.gates}
    unsettled = Exit.NOT_MEASURED if "unsettled" in statuses else Exit.FINE
    click.get_current_context().exit(Exit.FAILED if "failed" in statuses else unsettled)


def _annotations(report: Audit | Logs) -> list[str]:
    return [annotation(finding) for finding in findings_of(report)] + [
        workflow_command(
            "notice" if gate.status == "passed" else "error",
            f"{gate.status}: {gate.message}",
            title=f"aw-contract {gate.gate}",
        )
        for gate in report.gates
    ]
