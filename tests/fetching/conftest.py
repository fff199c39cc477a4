import os
import re
import shutil
import subprocess

import pytest

from tests.engines.sandbox import ROOT, UNSHARE
from tests.fetching.rig import GH, Rig


def _unavailable(reason):
    if os.environ.get("AW_CONTRACT_REQUIRE_TOOLS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def pinned_gh():
    """The pinned gh is installed, and can be run with no network."""
    installer = (ROOT / "tools" / "install-gh.sh").read_text()
    pin, stamp = re.search(r"^GH_VERSION=(.+)", installer, re.MULTILINE)[1], GH / "installed"
    if not stamp.exists() or stamp.read_text().strip() != pin:
        _unavailable("the pinned gh is not installed: run tools/install-gh.sh")
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"]).returncode:
        _unavailable("gh runs only in a network namespace, and unshare cannot make one here")


@pytest.fixture
def rig(pinned_gh, tmp_path):
    return Rig(tmp_path / "home")
