"""`aw-contract project`."""

from __future__ import annotations

import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from aw_contract.artifacts import find_runs
from aw_contract.cli.findings import finding_line
from aw_contract.cli.options import INPUT_PATH, contract_option
from aw_contract.cli.output import Exit, inert_json, print_lines
from aw_contract.contract import load_contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog
from aw_contract.projection.session import project_session
from aw_contract.writing import refuse_input, replacing

_MOST_KINDS_OF_FINDING = 100


@click.command("project")
@click.argument("file", type=INPUT_PATH)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    help="Write the session here instead of to standard output.",
)
@click.option("--phase", default="agent", show_default=True, help="The phase of a log's records.")
@contract_option
def command(file: str, output: Path | None, phase: str, contract: str | None) -> None:
    """Write a unified session from a token log, or from another session.

    What cannot be in a valid session, such as an illegal label, is left out and reported on
    standard error. The rest is still written, and the exit status is 1.
    """
    applied = load_contract(contract)
    runs = find_runs(file)
    if len(runs) > 1 or len(runs[0].artifacts) > 1:
        raise UnreadablePath(file, "holds several artifacts; name the one file to project")
    if runs[0].skipped:
        raise UnreadablePath(runs[0].skipped[0].path, runs[0].skipped[0].reason)
    output = None if output is None or os.fspath(output) == "-" else output
    if output:
        refuse_input(output, runs[0].files)
    log = FindingLog(applied.version, _MOST_KINDS_OF_FINDING)
    events = project_session(runs[0].artifacts[0], phase, applied, log)
    encode = json.JSONEncoder(separators=(",", ":")).encode
    with replacing(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{inert_json(encode(event))}\n" for event in events)
        stream.flush()
    if log.repeats:
        print_lines(map(finding_line, log.summaries()), err=True)
    click.get_current_context().exit(Exit.FAILED if log.counts["error"] else Exit.FINE)
