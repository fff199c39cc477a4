"""`aw-contract codex-usage`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from aw_contract.artifacts import Source
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.overwriting import refuse_evidence
from aw_contract.artifacts.recognising import has_role
from aw_contract.cli.options import output_option
from aw_contract.cli.output import write_json_lines
from aw_contract.cli.render.escaping import plain
from aw_contract.errors import NoArtifacts
from aw_contract.evidence.engines.codex import responses_in_rollout


@click.command("codex-usage", short_help="Reduce Codex's rollouts to ids and counts, for upload.")
@click.argument("sessions", type=click.Path(path_type=Path))
@output_option("summary")
def command(sessions: Path, output: Path | None) -> None:
    """Write what `audit` needs from Codex's rollouts: thread ids, roles, models and token counts.

    SESSIONS is $CODEX_HOME/sessions, or one rollout. No prompt, reply or tool output is written, so
    the summary is safe to upload after gh-aw has redacted secrets. If Codex never started or made
    no request, there is no summary, and that is no failure.
    """
    is_one_file = sessions.exists() and not sessions.is_dir()
    files = [sessions] if is_one_file else sorted(sessions.rglob("rollout-*.jsonl"))
    responses = [each for file in files for each in responses_in_rollout(Source(str(file)))]
    if not responses:
        nothing = NoArtifacts(
            str(sessions), "holds no Codex rollout with a request that can be read"
        )
        if is_one_file:
            raise nothing
        click.echo(plain(f"{nothing}, so no summary was written."), err=True)
        return
    if output:
        refuse_evidence(output, list(map(str, files)), [], partial(has_role, Role.CODEX_USAGE))
    write_json_lines((each.to_json() for each in responses), output)
