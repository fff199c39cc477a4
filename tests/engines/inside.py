"""Runs one command beside the mock, inside the namespaces that sandbox.py makes.

Reads the job from standard input and writes what the mock saw to standard output.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import urllib.request
from pathlib import Path

from tests.engines.mock import CLASSIFIER, URL, Mock

_SIOCSIFFLAGS = 0x8914
_IFF_UP = 0x1
# What an engine would read whatever its HOME.
_MACHINE_SETTINGS = ("/etc/claude-code", "/etc/codex", "/etc/github-copilot")


def isolate():
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"]:
        sys.exit(f"engines run only in a loopback-only network namespace; found {interfaces}")
    with socket.socket() as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    for folder in _MACHINE_SETTINGS:
        if Path(folder).is_dir():
            subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)


def classify():
    """The call that AWF makes to route a run. Its header shows that the proxy ignores one there."""
    body = {"model": "router", "messages": [{"role": "user", "content": f"[[{CLASSIFIER}]]"}]}
    request = urllib.request.Request(
        f"{URL}/v1/chat/completions", json.dumps(body).encode(), {"x-awf-caller": "main"}
    )
    urllib.request.urlopen(request).close()


def run(job):
    mock = Mock(job["script"], job["twins"])
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    if CLASSIFIER in job["script"]:
        classify()
    # Files, because a pipe stays open for as long as any stray child lives.
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        try:
            status = subprocess.run(
                job["command"],
                env=job["env"],
                cwd=job["cwd"],
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                timeout=job["timeout"],
            ).returncode
        except subprocess.TimeoutExpired:
            status = None
        stdout.seek(0)
        stderr.seek(0)
        return {
            "status": status,
            "stdout": stdout.read(),
            "stderr": stderr.read(),
            "requests": mock.requests,
            "records": mock.records,
        }


if __name__ == "__main__":
    isolate()
    json.dump(run(json.load(sys.stdin)), sys.stdout)
