"""Runs one command beside the mock, inside the namespaces that rig.py makes.

Reads the job from standard input and writes what happened to standard output.
"""

import json
import subprocess
import sys
import threading

from tests.engines.inside import isolate
from tests.fetching.mock import Mock

# Only a hung command reaches this.
_TIMEOUT_SECONDS = 240


def run(job):
    mock = Mock(**job["github"])
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    done = subprocess.run(
        job["command"],
        env=job["env"],
        cwd=job["cwd"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_TIMEOUT_SECONDS,
    )
    return {
        "status": done.returncode,
        "stdout": done.stdout,
        "stderr": done.stderr,
        "requests": mock.requests,
        "most_at_once": mock.most_at_once,
    }


if __name__ == "__main__":
    isolate()
    json.dump(run(json.load(sys.stdin)), sys.stdout)
