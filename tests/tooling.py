"""Fixtures for the tests that need more than the `test` extra. They skip, except in CI."""

import importlib.util
import os
import subprocess

import pytest

from tests.builders import ROOT

CONSUMERS = ROOT / ".consumers"
_PINS = ROOT / "tools" / "consumers" / "package.json"


def _unavailable(reason):
    if os.environ.get("AW_CONTRACT_REQUIRE_TOOLS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def dev_extra():
    if not all(map(importlib.util.find_spec, ("datamodel_code_generator", "mypy", "ruff"))):
        _unavailable("the generator and mypy are not installed: install the package's dev extra")


@pytest.fixture(scope="session")
def node_tool():
    """Runs `node`, or a command of the pinned npm packages."""
    stamp = CONSUMERS / "installed"
    if not stamp.exists() or stamp.read_bytes() != _PINS.read_bytes():
        _unavailable(
            "the consumers' pinned tools are not installed: run tools/install-consumers.sh"
        )
    packages = CONSUMERS / "node_modules"

    def run(command, *arguments, cwd):
        path = f"{packages / '.bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            [packages / ".bin" / command, *arguments],
            cwd=cwd,
            env=os.environ | {"PATH": path, "NODE_PATH": str(packages)},
            capture_output=True,
            encoding="utf-8",
        )

    return run
