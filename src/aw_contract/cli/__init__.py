"""The `aw-contract` command. Each sub-command is the `command` of the module with its name."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from aw_contract.cli.escaping import plain
from aw_contract.cli.output import Exit
from aw_contract.contract import NEWEST
from aw_contract.errors import ContractError
from aw_contract.version import __version__

_COMMANDS = ("validate", "audit", "logs", "project", "schema", "cases", "rules", "diff", "engines")


class _Commands(click.Group):
    """Imports only the command that runs: start-up is most of an ordinary check."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ContractError as error:
            click.echo(f"aw-contract: {plain(str(error))}", err=True)
            ctx.exit(Exit.COULD_NOT_RUN)
        except KeyboardInterrupt:
            click.echo("aw-contract: interrupted", err=True)
            ctx.exit(Exit.INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(Exit.CLOSED_PIPE)
        except (OSError, MemoryError) as error:
            _discard_output()
            click.echo(f"aw-contract: {plain(str(error)) or 'out of memory'}", err=True)
            ctx.exit(Exit.COULD_NOT_RUN)


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
    # Parsed JSON has no cycles, so looking for them often is wasted work.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
