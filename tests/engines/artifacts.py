"""Lays the mock's records out as a run's artifacts, and runs the command line on them."""

import json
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


def projected_callers(run, folder):
    """For each true caller, the purpose, agentName and callerSource of its requests' events."""
    publish(run.records, folder)
    agents = {request["request_id"]: request["agent"] for request in run.requests}
    callers = {}
    for event in map(json.loads, (folder / SESSION).read_text().splitlines()):
        if event["type"] == "firewall.token_usage":
            fields = tuple(map(event["data"].get, ("purpose", "agentName", "callerSource")))
            callers.setdefault(agents[event["data"]["requestId"]], set()).add(fields)
    return callers
