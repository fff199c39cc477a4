import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from aw_contract.cli import main
from tests.tooling import dev_extra, node_tool

__all__ = ["dev_extra", "node_tool"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_terminal(monkeypatch):
    """Tables fit the terminal, and a test must not depend on the one that it runs in."""
    monkeypatch.setenv("COLUMNS", "1000")


@pytest.fixture
def run_cli():
    """Runs the command in this process. An exception that would be a traceback fails the test."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def corpus():
    if not os.environ.get("AW_CONTRACT_CORPUS"):
        pytest.skip("AW_CONTRACT_CORPUS does not name a folder of real gh-aw runs")
    return Path(os.environ["AW_CONTRACT_CORPUS"])


def pytest_addoption(parser):
    parser.addoption(
        "--fail-on-skip", action="store_true", help="count a skipped test as a failure"
    )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
