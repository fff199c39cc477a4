"""`aw-contract audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from aw_contract.cli.commands.spend_options import print_and_exit, spend_options, top_option
from aw_contract.cli.options import INPUT_PATH
from aw_contract.cli.render.ledger import ledger_file
from aw_contract.spend.audit import audit, calls_of_one_run


@click.command("audit")
@click.argument("path", type=INPUT_PATH)
@top_option("requests")
@spend_options
def command(path: str, ledger: Path | None, output_format: str, bom: bool, **options: Any) -> None:
    """Show who spent what in one run.

    PATH is a run folder, a .zip, a token log or a unified session. A ? in the report is unknown.
    A failed gate is exit status 1, and one that the evidence cannot settle is 3.
    """
    calls = calls_of_one_run(path)
    with ledger_file(ledger, [path], calls, bom) as on_ledger:
        report = audit(calls, on_ledger=on_ledger, **options)
    print_and_exit(report, output_format, bom)
