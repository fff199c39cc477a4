import importlib.util
import os
import shutil
import subprocess
from functools import cache

import pytest

from tests.engines import scenarios
from tests.engines.sandbox import ENGINES, ROOT, UNSHARE, Sandbox

_PINS = [ROOT / "tools" / "engines" / name for name in ("package.json", "requirements.txt")]


def _unavailable(reason):
    if os.environ.get("AW_CONTRACT_REQUIRE_ENGINES"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def engines():
    """The pinned engines are installed, and can be run with no network."""
    stamp = ENGINES / "installed"
    if not stamp.exists():
        _unavailable("the real engines are not installed: run tools/install-engines.sh")
    if stamp.read_bytes() != b"".join(pins.read_bytes() for pins in _PINS):
        _unavailable("the engines' pins have changed: run tools/install-engines.sh")
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"]).returncode:
        _unavailable("engines run only in a network namespace, and unshare cannot make one here")


@pytest.fixture(scope="session")
def copilot_sdk():
    if importlib.util.find_spec("copilot") is None:
        _unavailable("the Copilot SDK is not installed: install the package's copilot extra")


@pytest.fixture(scope="session")
def _engine_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine-cache")
    yield folder
    # Copilot unpacks over 200 MB here, and pytest keeps its last three temporary folders.
    shutil.rmtree(folder)


@pytest.fixture
def sandbox(engines, tmp_path, _engine_cache):
    return Sandbox(tmp_path / "home", _engine_cache)


@pytest.fixture(scope="session")
def record(engines, tmp_path_factory, _engine_cache):
    """Gives the recording of a scenario, which runs only the first time that a test asks for it."""

    @cache
    def record(engine, shape):
        sandbox = Sandbox(tmp_path_factory.mktemp(f"{engine}-{shape}"), _engine_cache)
        return scenarios.ENGINES[engine](sandbox, shape)

    return record
