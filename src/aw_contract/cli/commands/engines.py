"""`aw-contract engines`"""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from typing import Any

import click

from aw_contract.cli.options import format_option
from aw_contract.cli.output import print_json, print_lines, table
from aw_contract.cli.render.escaping import plain
from aw_contract.engines.support import ENGINES, engines_report

_LABELS = {
    "per-process": "main and sub-agents, per process",
    "per-request": "main and sub-agents, per request",
    "main-only": "none, or main with delegation off",
}
_NEEDS = {"usage": "usage artifact", "agent": "agent artifact", "post-step": "a post-step"}


@click.command("engines")
@click.argument("engine", required=False, type=click.Choice([each.id for each in ENGINES]))
@format_option()
def command(engine: str | None, output_format: str) -> None:
    """Show what each engine can attribute, and how to set it up."""
    report = engines_report(engine)
    if output_format == "json":
        print_json(report)
    else:
        print_lines(_text(report))


def _text(report: dict[str, Any]) -> Iterator[str]:
    engines = report["engines"]
    rows = [(each["name"], each["tested_version"], _LABELS[each["labels"]]) for each in engines]
    yield from table([("Engine", "Tested", "The header labels"), *rows])
    for engine in engines:
        yield ""
        yield click.style(engine["name"], bold=True)
        yield from _indented([*_without_header(engine), *_setup(engine)])
    yield ""
    yield "On Gemini, Agy, OpenCode and others, only a run with no sub-agent is labelled."
    yield "gh-aw itself sends the header for Pi. The other engines need a change in gh-aw."
    yield f"Label only behind the AWF proxy, which strips {report['header']} before forwarding."
    yield "Tested against a local mock. No live gh-aw run has been tried with the header."


def _without_header(engine: dict[str, Any]) -> Iterator[str]:
    rows = [
        (_NEEDS[source["needs"]], source["evidence"], source["description"])
        for source in engine["without_header"]
    ]
    yield "With no header:"
    yield from _indented(table([("Needs", "Evidence", "Labels"), *rows]))
    yield "Unverified:"
    yield from (f"  - {doubt}" for doubt in engine["unverified"])


def _setup(engine: dict[str, Any]) -> Iterator[str]:
    yield "To send the header:"
    yield f"  {engine['setup']}"
    yield "In Python:"
    yield from _indented(engine["python"].splitlines())
    if node := engine["node"]:
        yield f"In Node, tested with {node['package']} {node['tested_version']}:"
        yield from _indented(node["javascript"].splitlines())
    if launch := engine["main_launch"]:
        yield "In a shell, as the main agent:"
        yield from (f"  {name}={shlex.quote(value)} \\" for name, value in launch["env"].items())
        yield f"  {plain(shlex.join(launch['command']))}"
    yield "Limits:"
    yield from (f"  - {limit}" for limit in engine["limits"])


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
