"""Options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from aw_contract.contract import released_versions

Command = TypeVar("Command", bound=Callable[..., Any])


def format_option(*extra: str) -> Callable[[Command], Command]:
    """`--format`, passed to the command as `output_format`."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", "json", *extra]),
        default="text",
        show_default=True,
        help="How to write the report.",
    )


def output_option(what: str) -> Callable[[Command], Command]:
    return click.option(
        "--output",
        "-o",
        type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
        callback=lambda _, __, path: None if path == Path("-") else path,
        help=f"Write the {what} here instead of to standard output.",
    )


def _complete_version(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    return [version for version in released_versions() if version.startswith(typed)]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


contract_option = click.option(
    "--contract",
    metavar="VERSION",
    shell_complete=_complete_version,
    help="The contract to apply, such as 1.0.0, 1.0 or 1."
    "  [default: the pin in pyproject.toml, else the newest]",
)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    default=_usable_cores,
    help="Use up to N processes.  [default: one for each core]",
)
# Whether a path exists or can be read is the library's to say.
INPUT_PATH = click.Path(allow_dash=True, readable=False)
