"""Lays the mock's records out as a run's artifacts, and runs the command line on them."""

import subprocess
import sys

from tests.builders import RAW, SESSION, write


def aw_contract(*args):
    command = [sys.executable, "-m", "aw_contract", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def publish(records, folder):
    """Write the proxy's log, and the session that `project` makes of it."""
    (folder / SESSION).parent.mkdir(parents=True)
    projected = aw_contract("project", write(folder / RAW, records), "--output", folder / SESSION)
    assert projected.returncode == 0, projected.stderr
