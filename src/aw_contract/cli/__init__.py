"""The `aw-contract` command. `commands` parses the arguments, and `render` prints the reports."""

from __future__ import annotations

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from aw_contract.cli.process import exit_on_failure, guarded_process
from aw_contract.contract import NEWEST
from aw_contract.version import __version__

# Python would search every object for cycles as it exits, which is a twentieth of a short command.
atexit.register(gc.freeze)

_COMMANDS = (
    *("validate", "drift", "collect", "audit", "logs", "compare", "project"),
    *("schema", "cases", "rules", "diff", "engines", "codex-usage"),
)


class _Commands(click.Group):
    """Imports only the command that runs: start-up is most of an ordinary check."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (*_COMMANDS, "action"):
            return None
        module = import_module(f"{__name__}.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Neither parsed JSON nor an import leaves garbage in cycles, so looking often is waste.
        gc.set_threshold(100_000)
        with guarded_process():
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        # Click would take these for its own, and exit with 1.
        with exit_on_failure():
            return super().invoke(ctx)


def _print_version(context: click.Context, option: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        click.echo(f"aw-contract {__version__} (contract {NEWEST.version})")
        context.exit()


@click.group("aw-contract", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the package's and the newest contract's version.",
)
def main() -> None:
    """Check gh-aw run artifacts against the contract, and see which agent spent what.

    Exit status: 0 fine; 1 errors found, a gate failed or a change breaks; 2 could not run;
    3 a gate could not be measured.
    """
