"""`aw-contract cases`."""

from __future__ import annotations

from pathlib import Path

import click

from aw_contract.cli.options import contract_option
from aw_contract.cli.output import print_lines
from aw_contract.cli.render.escaping import plain
from aw_contract.contract import load_contract
from aw_contract.contract.export import export_cases


@click.command("cases")
@click.option(
    "--output",
    "-o",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the cases into this folder.",
)
@contract_option
def command(output: Path, contract: str | None) -> None:
    """Export the conformance cases and vectors as JSON, to test code in any language."""
    print_lines(plain(str(file)) for file in export_cases(load_contract(contract), output))
