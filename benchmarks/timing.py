"""Times one whole process, with the workers that it starts."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Sequence
from typing import NamedTuple

import click


class Timing(NamedTuple):
    """What one process took. CPU time is that of all its workers; memory is the largest one's."""

    wall_seconds: float
    cpu_seconds: float
    peak_mib: float
    output: bytes


def time_process(command: Sequence[str], exit_status: int) -> Timing:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_status:
        raise click.ClickException(f"{' '.join(command)} exited with {process.returncode}")
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
