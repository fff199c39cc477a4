"""`aw-contract diff`."""

from __future__ import annotations

from typing import Literal

import click

from aw_contract.cli.options import format_option
from aw_contract.cli.output import Exit, print_json, print_lines
from aw_contract.cli.render.diff_markdown import markdown_lines
from aw_contract.cli.render.diff_text import text_lines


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
    "--time-limit",
    type=float,
    metavar="SECONDS",
    default=60,
    show_default=True,
    help="Stop after this long, and report what is still undecided.",
)
@format_option("markdown")
def command(
    old: str | None,
    new: str | None,
    schema: str | None,
    audience: Literal["writers", "readers"],
    time_limit: float,
    output_format: str,
) -> None:
    """Show what changed from OLD to NEW, who breaks, and the version bump that it needs.

    Each side is a released version, a JSON Schema file, a schemas folder, or git:REF (also
    git:REF:PATH). OLD defaults to the last release, and NEW to the working tree.

    Exits with 1 on a major change, or on one that could not be decided.
    """
    from aw_contract.compatibility import diff

    report = diff(old, new, schema=schema, audience=audience, time_limit=time_limit)
    if output_format == "json":
        print_json(report.to_json())
    else:
        print_lines(markdown_lines(report) if output_format == "markdown" else text_lines(report))
    raise SystemExit(Exit.FAILED if report.bump == "major" else Exit.FINE)
