"""Lays the mock's records out as a run's artifacts, and runs the command line on them."""

import json
import subprocess
import sys

TOKEN_LOG = "sandbox/firewall/logs/api-proxy-logs/token-usage.jsonl"
SESSION = "usage/aw_session.jsonl"


def aw_contract(*args):
    command = [sys.executable, "-m", "aw_contract", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def publish(records, folder):
    """Write the proxy's log, and the session that `project` makes of it."""
    for name in (TOKEN_LOG, SESSION):
        (folder / name).parent.mkdir(parents=True)
    (folder / TOKEN_LOG).write_text("".join(f"{json.dumps(record)}\n" for record in records))
    projected = aw_contract("project", folder / TOKEN_LOG, "--output", folder / SESSION)
    assert projected.returncode == 0, projected.stderr
