"""`aw-contract audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from aw_contract.attribution import audit, only_run
from aw_contract.cli.ledger import ledger_file
from aw_contract.cli.options import INPUT_PATH
from aw_contract.cli.spend import print_and_exit, spend_options


@click.command("audit")
@click.argument("path", type=INPUT_PATH)
@spend_options
def command(path: str, ledger: Path | None, output_format: str, **options: Any) -> None:
    """Show who spent what in one run.

    PATH is a run folder, a .zip, a token log or a unified session. A ? in the report is unknown.
    A failed gate is exit status 1, and one that the evidence cannot settle is 3.
    """
    run = only_run(path)
    with ledger_file(ledger, [run]) as on_ledger:
        report = audit(run, on_ledger=on_ledger, **options)
    print_and_exit(report, output_format)
