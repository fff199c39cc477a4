"""What `audit`, `logs` and `compare` share: their options, and how their reports end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from aw_contract.caller import SUBAGENT_PREFIX, is_legal_name
from aw_contract.cli.options import Command, contract_option, format_option
from aw_contract.cli.output import Exit, print_json, print_json_with_list, print_lines
from aw_contract.cli.render import spend_csv, spend_markdown, spend_text
from aw_contract.cli.render.findings import annotations_of, findings_of
from aw_contract.errors import InvalidOption
from aw_contract.spend.budgets import budgets_in, credits_in
from aw_contract.spend.parts import Gate
from aw_contract.spend.values import Audit, Logs


class _Percent(click.FloatRange):
    """A range alone lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(limit := super().convert(value, param, ctx)):
            self.fail("must be a number", param, ctx)
        return limit


@contextmanager
def _as_bad_parameter() -> Iterator[None]:
    try:
        yield
    except InvalidOption as error:
        raise click.BadParameter(error.reason) from None


def _credits(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    with _as_bad_parameter():
        return None if text is None else credits_in(option.name or "", text)


def _legal_names(
    context: click.Context, option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    if not all(
        is_legal_name(name) or is_legal_name(name.removeprefix(SUBAGENT_PREFIX)) for name in names
    ):
        raise click.BadParameter("the caller header cannot carry this name, so none can declare it")
    return names


def _budgets(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, float]:
    with _as_bad_parameter():
        return budgets_in(given)


def _credits_option(flag: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, callback=_credits, metavar="X", help=help)


def percent_option(flag: str, help: str, most: int | None = None) -> Callable[[Command], Command]:
    return click.option(flag, type=_Percent(0, most), metavar="PERCENT", help=help)


def top_option(what: str) -> Callable[[Command], Command]:
    help = f"Also list the N costliest {what}."
    return click.option("--top", type=click.IntRange(min=0), default=0, metavar="N", help=help)


declared_only_option = click.option(
    "--declared-only", is_flag=True, help="Leave requests with no declared caller unattributed."
)
max_run_aic_option = _credits_option(
    "--max-run-aic", "Fail if any one run cost more than X credits."
)
_GATE_OPTIONS = (
    _credits_option("--max-aic", "Fail if all phases cost more than X credits, such as 2.5 or 1K."),
    click.option(
        "--max-agent-aic",
        multiple=True,
        callback=_budgets,
        metavar="CALLER=X[,...]",
        help="Fail if CALLER spent more than X credits. * is each other sub-agent. Repeatable.",
    ),
    percent_option(
        "--max-unattributed",
        "Fail if more than this part of the agent phase's credits has no known caller.",
        most=100,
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
        print_json_with_list(
            replace(report, runs=()).to_json(), "runs", map(Audit.to_json, report.runs)
        )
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
