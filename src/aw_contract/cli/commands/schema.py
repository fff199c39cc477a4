"""`aw-contract schema`."""

from __future__ import annotations

from pathlib import Path

import click

from aw_contract.cli.options import contract_option, format_option
from aw_contract.cli.output import print_json, print_lines, table
from aw_contract.cli.render.escaping import plain
from aw_contract.contract import NEWEST, load_contract
from aw_contract.contract.export import UNION_SCHEMA, export_bundles, schema_text
from aw_contract.version import __version__


def _complete_name(context: click.Context, argument: click.Parameter, typed: str) -> list[str]:
    return [name for name in NEWEST.names if name.startswith(typed)]


@click.command("schema")
@click.argument("name", required=False, shell_complete=_complete_name)
@click.option(
    "--output",
    "-o",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the schemas into this folder.",
)
@click.option(
    "--union",
    is_flag=True,
    help=f"Give {UNION_SCHEMA} as a union on its type, for code generators.",
)
@format_option()
@contract_option
def command(
    name: str | None, output: Path | None, union: bool, output_format: str, contract: str | None
) -> None:
    """Print a self-contained JSON Schema, or list the schemas."""
    if union and name != UNION_SCHEMA and (name or not output):
        raise click.UsageError(
            f"only {UNION_SCHEMA} has a union form: schema {UNION_SCHEMA} --union"
        )
    applied = load_contract(contract)
    if output:
        print_lines(plain(str(file)) for file in export_bundles(applied, output, name, union))
    elif name:
        click.echo(schema_text(applied, name, union), nl=False)
    else:
        listed = {each: applied.bundle(each).get("description", "") for each in applied.names}
        if output_format == "json":
            schemas = [{"name": each, "description": text} for each, text in listed.items()]
            print_json({"contract": applied.version, "package": __version__, "schemas": schemas})
        else:
            print_lines(table([("Schema", f"Contract {applied.version}"), *listed.items()]))
