"""Times whole processes in pairs, and prints a Markdown table: `python -m benchmarks.speed`.

The group `ajv` needs node and npm, and `duckdb` needs the Python package of that name.
"""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from statistics import median

import click

from aw_contract.cli.output import markdown_row
from benchmarks.inputs import TOOL, Input
from benchmarks.measurements import GROUPS, MEASUREMENTS, SCHEMAS, USUAL_GROUPS, Measurement
from benchmarks.timing import Timing, time_process

AJV = "ajv@8.20.0"
_HEADINGS = (
    *("Work", "Wall s", "CPU s", "Peak MiB"),
    *("Against", "Its wall s", "Its CPU s", "Wall ratio", "Target", "Outcome"),
)


def prepare_ajv(folder: Path) -> None:
    if not (folder / "node_modules" / "ajv").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, AJV], check=True)
    os.environ["NODE_PATH"] = str(folder / "node_modules")
    subprocess.run([TOOL, "schema", "-o", folder / SCHEMAS], check=True, capture_output=True)


def row_of(measurement: Measurement, rounds: int, folder: Path) -> list[str]:
    commands = [
        [str(word.under(folder)) if isinstance(word, Input) else word for word in command]
        for command in (measurement.ours, measurement.other)
        if command
    ]

    def time_each() -> list[Timing]:
        return [time_process(command, measurement.exit_status) for command in commands]

    untimed = time_each()  # Fills the file cache.
    outcome = measurement.outcome(*(each.output for each in untimed)) if measurement.outcome else ""
    # A child's peak memory starts at its parent's, so no more outputs are kept.
    timed = ([each._replace(output=b"") for each in time_each()] for _ in range(rounds))
    ours, *others = zip(*timed, strict=True)
    comparison = ["", "", ""]
    if others:
        ratios = [a.wall_seconds / b.wall_seconds for a, b in zip(ours, others[0], strict=True)]
        ratio = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        comparison = [*_seconds(others[0]), ratio]
    own = [*_seconds(ours), f"{max(each.peak_mib for each in ours):.0f}"]
    return [measurement.work, *own, measurement.against, *comparison, measurement.target, outcome]


def _seconds(timings: Iterable[Timing]) -> list[str]:
    walls, cpus = zip(*((each.wall_seconds, each.cpu_seconds) for each in timings), strict=True)
    return [f"{median(walls):.2f}", f"{median(cpus):.2f}"]


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(path_type=Path), default=".benchmark", show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
@click.option(
    "--group",
    "groups",
    type=click.Choice(GROUPS),
    multiple=True,
    default=USUAL_GROUPS,
    show_default=True,
    help="The measurements to take. Repeatable.",
)
@click.option("--only", default="", help="Time only the work whose name contains this.")
def main(folder: Path, rounds: int, groups: tuple[str, ...], only: str) -> None:
    chosen = [each for each in MEASUREMENTS if each.group in groups and only in each.work]
    if not chosen:
        raise click.UsageError(f"no work in these groups has {only!r} in its name")
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    if any(each.group == "ajv" for each in chosen):
        prepare_ajv(folder)
    click.echo(markdown_row(*_HEADINGS))
    click.echo("|---" * len(_HEADINGS) + "|")
    for measurement in chosen:
        click.echo(markdown_row(*row_of(measurement, rounds, folder)))


if __name__ == "__main__":
    main()
