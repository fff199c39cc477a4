"""The sandbox keeps engines away from the machine."""

import json
import socket
import sys

import pytest

from tests.engines import inside
from tests.engines.sandbox import ENGINES


def test_a_command_sees_only_loopback_and_the_sandboxs_environment(sandbox, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up")
    interfaces = "import json, socket; print(json.dumps(socket.if_nameindex()))"

    assert json.loads(sandbox.run([sys.executable, "-c", interfaces]).stdout) == [[1, "lo"]]
    seen = dict(line.split("=", 1) for line in sandbox.run(["env"]).stdout.splitlines())
    assert seen == sandbox.env
    assert seen["HOME"] == str(sandbox.home)


def test_an_environment_from_outside_is_refused(sandbox):
    with pytest.raises(AssertionError):
        sandbox.run(["true"], env={"HOME": "/"})


def test_every_engine_on_the_path_is_the_projects_copy(sandbox):
    programs = ["node", "pi", "copilot", "claude", "codex"]

    found = sandbox.run(["bash", "-c", f"command -v {' '.join(programs)}"]).stdout

    assert found.split() == [str(ENGINES / "bin" / program) for program in programs]


def test_nothing_runs_beside_another_interface(monkeypatch):
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    # Were the guard to fail, this keeps the next step off this machine's own interfaces.
    monkeypatch.delattr(inside, "fcntl")

    with pytest.raises(SystemExit, match="loopback-only"):
        inside.isolate()
