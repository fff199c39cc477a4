"""The `aw-contract` command. Each sub-command is the `command` of the module with its name."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import click

from aw_contract.cli.escaping import plain
from aw_contract.cli.output import Exit
from aw_contract.errors import ContractError

_COMMANDS = ("validate", "audit", "logs", "project", "schema", "diff", "engines")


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


@click.group("aw-contract", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Check gh-aw run artifacts against the contract, and see which agent spent what."""
