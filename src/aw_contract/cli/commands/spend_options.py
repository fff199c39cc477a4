"""What `audit`, `logs` and `compare` share: their options, and how their reports end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from aw_contract.attribution import Audit, Gate, Logs
from aw_contract.caller import is_legal_name
from aw_contract.cli.options import Command, contract_option, format_option
from aw_contract.cli.output import Exit, print_json, print_lines
from aw_contract.cli.render import spend_csv, spend_markdown, spend_text
from aw_contract.cli.render.findings import annotations_of, findings_of


class _Limit(click.FloatRange):
    """A range alone lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(limit := super().convert(value, param, ctx)):
            self.fail("must be a number", param, ctx)
        return limit


LIMIT = _Limit(min=0)


def _legal_names(
    context: click.Context, option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    if not all(
        is_legal_name(name) or is_legal_name(name.removeprefix("subagent/")) for name in names
    ):
        raise click.BadParameter("the caller header cannot carry this name, so none can declare it")
    return names


def _budgets(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, float]:
    budgets: dict[str, float] = {}
    for each in given:
        caller, _, credits = each.rpartition("=")
        if not caller.strip():
            raise click.BadParameter("must be a caller and its credits, such as reader=5")
        limit = LIMIT.convert(credits, option, context)
        budgets[caller.strip()] = min(limit, budgets.get(caller.strip(), limit))
    return budgets


def limit_option(flag: str, metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, type=LIMIT, metavar=metavar, help=help)


declared_only_option = click.option(
    "--declared-only", is_flag=True, help="Leave requests with no declared caller unattributed."
)
max_run_aic_option = limit_option(
    "--max-run-aic", "X", "Fail if any one run cost more than X credits."
)
_GATE_OPTIONS = (
    limit_option("--max-aic", "X", "Fail if all phases together cost more than X credits."),
    click.option(
        "--max-agent-aic",
        multiple=True,
        callback=_budgets,
        metavar="CALLER=X",
        help="Fail if CALLER spent more than X credits. * is each other sub-agent. Repeatable.",
    ),
    click.option(
        "--max-unattributed",
        type=_Limit(0, 100),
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
)
_OUTPUT_OPTIONS = (
    declared_only_option,
    click.option(
        "--ledger",
        type=click.Path(dir_okay=False, readable=False, path_type=Path),
        help="Also write each request to this .csv or .jsonl file.",
    ),
    format_option("markdown", "github", "csv"),
    click.option("--bom", is_flag=True, help="Start CSV with a byte order mark, for Excel."),
    contract_option,
)


def gate_options(command: Command) -> Command:
    for option in reversed(_GATE_OPTIONS):
        command = option(command)
    return command


def spend_options(command: Command) -> Command:
    for option in reversed(_OUTPUT_OPTIONS):
        command = option(command)
    return gate_options(command)


def print_and_exit(report: Audit | Logs, output_format: str, bom: bool) -> None:
    if output_format == "json" and isinstance(report, Logs):
        print_json(replace(report, runs=()).to_json() | {"runs": report.runs})
    elif output_format == "json":
        print_json(report.to_json())
    elif output_format == "markdown":
        print_lines(spend_markdown.render(report))
    elif output_format == "github":
        annotations = annotations_of(report.gates, findings_of(report))
        print_lines([*spend_text.render_tables(report), *annotations])
    elif output_format == "csv":
        click.echo(spend_csv.render(report).encode("utf-8-sig" if bom else "utf-8"), nl=False)
        if remarks := list(spend_text.render_remarks(report)):
            print_lines(remarks, err=True)
    else:
        print_lines(spend_text.render(report))
    click.get_current_context().exit(gates_status(report.gates))


def gates_status(gates: Iterable[Gate]) -> Exit:
    statuses = {gate.status for gate in gates}
    if "failed" in statuses:
        return Exit.FAILED
    return Exit.NOT_MEASURED if "unsettled" in statuses else Exit.FINE
