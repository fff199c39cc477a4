"""`aw-contract project`."""

from __future__ import annotations

from pathlib import Path

import click

from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.artifacts.overwriting import refuse_evidence
from aw_contract.cli.options import INPUT_PATH, contract_option, output_option
from aw_contract.cli.output import Exit, print_lines, write_json_lines
from aw_contract.cli.render.findings import finding_line
from aw_contract.contract import load_contract
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.projection.session import is_projection, project_session


@click.command("project")
@click.argument("file", type=INPUT_PATH)
@output_option("session")
@click.option(
    "--phase", help="The phase of a log's records.  [default: as its place in the run says]"
)
@contract_option
def command(file: str, output: Path | None, phase: str | None, contract: str | None) -> None:
    """Write a unified session from a token log, or from another session.

    What cannot be in a valid session, such as an illegal label, is left out and reported on
    standard error. The rest is still written, and the exit status is 1.
    """
    applied = load_contract(contract)
    runs = find_runs_with_artifacts(file)
    if len(runs) > 1 or len(runs[0].artifacts) > 1:
        raise UnreadablePath(file, "holds several artifacts; name the one file to project")
    if runs[0].skipped:
        raise UnreadablePath(runs[0].skipped[0].path, runs[0].skipped[0].reason)
    if output:
        refuse_evidence(output, [file], runs, is_projection)
    log = FindingLog(applied.version)
    write_json_lines(project_session(runs[0].artifacts[0], phase, applied, log), output)
    if log.repeats:
        print_lines(map(finding_line, log.summaries()), err=True)
    click.get_current_context().exit(Exit.FAILED if log.counts["error"] else Exit.FINE)
