"""`aw-contract diff`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import click

from aw_contract.cli.options import format_option
from aw_contract.cli.output import Exit, print_json, print_lines

if TYPE_CHECKING:
    from aw_contract.compatibility import DiffReport


@click.command("diff", short_help="Show what changed between two contracts, and who breaks.")
@click.argument("old", required=False, type=click.Path(readable=False))
@click.argument("new", required=False, type=click.Path(readable=False))
@click.option("--schema", metavar="NAME", help="Compare only the schema with this name.")
@click.option(
    "--for",
    "audience",
    type=click.Choice(["writers", "readers"]),
    default="writers",
    show_default=True,
    help="Name the bump for those who write the records, or for those who read them.",
)
@click.option(
    "--allow",
    type=click.Choice(["major"]),
    help="Exit with 0 on a break that was meant. An undecided change still fails.",
)
@click.option(
    "--all",
    "show_all",
    is_flag=True,
    help="List every place that each edit reaches, with every record, and fold nothing.",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    default=60,
    show_default=True,
    help="Stop after this long, and report what is still undecided.",
)
@format_option("markdown", "github")
def command(
    old: str | None,
    new: str | None,
    schema: str | None,
    audience: Literal["writers", "readers"],
    allow: str | None,
    show_all: bool,
    time_limit: float,
    output_format: str,
) -> None:
    """Show what changed from OLD to NEW, who breaks, and the version bump that it needs.

    Each side is a released version, a JSON Schema file, a schemas folder, or git:REF (also
    git:REF:PATH). Three dots after REF, as in git:main... or git:main...:PATH, mean the commit
    at which HEAD left REF. OLD defaults to the last release, and NEW to the working tree.

    Exits with 1 on a major change, or on one that could not be decided.
    """
    from aw_contract.cli.render.diff_github import github_lines
    from aw_contract.cli.render.diff_markdown import markdown_lines
    from aw_contract.cli.render.diff_text import text_lines
    from aw_contract.compatibility import diff

    report = diff(old, new, schema=schema, audience=audience, time_limit=time_limit)
    is_allowed = allow == "major" and _is_proved(report)
    if output_format == "json":
        print_json(report.to_json())
    elif output_format == "github":
        print_lines(github_lines(report, show_all, is_allowed))
    else:
        lines = markdown_lines if output_format == "markdown" else text_lines
        print_lines(lines(report, show_all))
    if allow and report.bump == "major":
        outcome = "accepts this break" if is_allowed else "does not accept what is undecided"
        print_lines([f"--allow major {outcome}."], err=True)
    raise SystemExit(Exit.FAILED if report.bump == "major" and not is_allowed else Exit.FINE)


def _is_proved(report: DiffReport) -> bool:
    """One proved break settles a schema's bump, so an undecided change can hide beside it."""
    return all(
        schema.decided
        and "changes" not in schema.undecided
        and all(change.decided for change in schema.changes)
        for schema in report.schemas
        if schema.bump == "major"
    )
