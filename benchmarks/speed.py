"""Times whole processes in pairs: `python -m benchmarks.speed`. Needs node and npm."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from aw_contract.cli.output import print_lines, table
from benchmarks.workload import records, write_log, write_run

AJV = "ajv@8.20.0"
Command = Sequence[str | Path]


class Pair(NamedTuple):
    work: str
    ours: Command
    against: str
    other: Command
    exit_status: int = 0


def prepare(folder: Path) -> None:
    """Write the workload and install Ajv, unless an earlier run has."""
    if (folder / "ready").exists():
        return
    for number in range(2000):
        write_run(folder / "fleet" / f"run-{number}", number, 40)
    for size in (20_000, 200_000):
        write_log(folder / f"log-{size}.jsonl", records(0, size))
        write_log(folder / f"bad-{size}.jsonl", (r | {"status": "x"} for r in records(0, size)))
        write_run(folder / f"pi-{size // 10}", 0, size // 10, labelled=False)
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, AJV], check=True)
    (folder / "ready").touch()


def pairs(folder: Path) -> Iterator[Pair]:
    tool = Path(sys.executable).with_name("aw-contract")
    subprocess.run([tool, "schema", "-o", folder / "schemas"], check=True, capture_output=True)
    ajv = ("node", Path(__file__).with_name("ajv.cjs"), folder / "schemas")
    fleet, log = folder / "fleet", folder / "log-200000.jsonl"
    for work, path in (
        ("2,000 runs", fleet),
        ("200,000 records", log),
        ("one run", fleet / "run-0"),
    ):
        yield Pair(f"validate, {work}", (tool, "validate", path), "Ajv", (*ajv, path))
    yield Pair("logs, 2,000 runs", (tool, "logs", fleet), "validate", (tool, "validate", fleet))
    for work, command, large, small, status in (
        ("validate, 200,000 records", "validate", log.name, "log-20000.jsonl", 0),
        ("validate, 200,000 bad lines", "validate", "bad-200000.jsonl", "bad-20000.jsonl", 1),
        ("audit, 200,000 records", "audit", log.name, "log-20000.jsonl", 0),
        ("audit, 20,000 to correlate", "audit", "pi-20000", "pi-2000", 0),
    ):
        ours, other = ((tool, command, folder / name) for name in (large, small))
        yield Pair(work, ours, "a tenth", other, status)


def measure(command: Command, exit_status: int, folder: Path) -> tuple[float, float]:
    """Wall seconds, and the peak MiB of the largest process."""
    environment = os.environ | {"NODE_PATH": str(folder / "node_modules")}
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_status:
        raise click.ClickException(f"{command} exited with {process.returncode}")
    return seconds, usage.ru_maxrss / 1024


def compare(pair: Pair, rounds: int, folder: Path) -> list[str]:
    def both() -> list[tuple[float, float]]:
        return [measure(each, pair.exit_status, folder) for each in (pair.ours, pair.other)]

    both()  # Fills the file cache.
    timings = [both() for _ in range(rounds)]
    ratios = [ours[0] / other[0] for ours, other in timings]
    return [
        pair.work,
        f"{median(ours[0] for ours, _ in timings):.2f}",
        pair.against,
        f"{median(other[0] for _, other in timings):.2f}",
        f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        f"{max(ours[1] for ours, _ in timings):.0f}",
    ]


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(path_type=Path), default=".benchmark", show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=7, show_default=True)
@click.option("--only", default="", help="Time only the work whose name contains this.")
def main(folder: Path, rounds: int, only: str) -> None:
    folder = folder.resolve()
    prepare(folder)
    rows = [compare(pair, rounds, folder) for pair in pairs(folder) if only in pair.work]
    print_lines(table([("Work", "Seconds", "Against", "Seconds", "Ratio", "Peak MiB"), *rows]))


if __name__ == "__main__":
    main()
