"""Starts the made-up programs in fixtures/ that embed or extend an engine."""

import json
import shlex
import shutil
import sys

from aw_contract.engines import COPILOT_NODE_HANDLER, PI_EXTENSION, pi_launch
from tests.engines.sandbox import FIXTURES, call

_COPILOT_PORT = 18081


def pi_with_delegation(sandbox, agent_name, args):
    """A launch of Pi in a HOME where every Pi has the tools of pi_delegate.mjs."""
    sandbox.write(".pi/agent/extensions/delegate.js", (FIXTURES / "pi_delegate.mjs").read_text())
    return pi_launch(agent_name, args, env=sandbox.env | {"CALLER_EXTENSION": str(PI_EXTENSION)})


def run_pi_sdk(sandbox, script):
    # Node finds Pi's packages from the program's own folder.
    host = shutil.copy(FIXTURES / "pi_sdk_host.mjs", sandbox.work)
    return sandbox.run(
        ["node", host, "[[root]]"], script, pi_with_delegation(sandbox, None, []).env
    )


def run_copilot_sdk(sandbox, script, **options):
    command = [sys.executable, FIXTURES / "copilot_sdk_host.py", json.dumps(options)]
    return sandbox.run(command, script)


def run_copilot_node_sdk(sandbox, script, **options):
    return sandbox.run(_node_host(sandbox, options), script, _node_env(sandbox))


def run_copilot_server(sandbox, script, attempts, args=(), **run_options):
    """Run the Node program against one server, once for each set of options in `attempts`."""
    server = {"server": f"127.0.0.1:{_COPILOT_PORT}"}
    commands = json.dumps([_node_host(sandbox, server | options) for options in attempts])
    command = [sys.executable, FIXTURES / "copilot_server.py", _COPILOT_PORT, commands, *args]
    return sandbox.run(command, script, _node_env(sandbox), **run_options)


def _node_host(sandbox, options):
    host = shutil.copy(FIXTURES / "copilot_sdk_host.mjs", sandbox.work)
    return ["node", str(host), json.dumps(options)]


def _node_env(sandbox):
    return sandbox.env | {"CALLER_HANDLER": str(COPILOT_NODE_HANDLER)}


def pi_child(agent, id, way="child_process", **more):
    """Pi's call that starts the agent named `agent`, which the mock knows as `id`."""
    return call(way, agent=agent, task=f"[[{id}]]", **more)


def pi_from_bash(id):
    """With the extension loaded, so that an inherited label would be sent."""
    return call("bash", command=shlex.join(["pi", "-e", str(PI_EXTENSION), "-p", f"[[{id}]]"]))


def copilot_child(agent, id, mode="sync", **more):
    """Copilot's call that starts the agent named `agent`, which the mock knows as `id`."""
    return call(
        "task",
        agent_type=agent,
        name="job",
        description="A job",
        prompt=f"[[{id}]]",
        mode=mode,
        **more,
    )
