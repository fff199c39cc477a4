"""The rig keeps gh away from the machine."""

import json
import sys

from tests.fetching.rig import GH, GitHub

_LOOK_AROUND = """
import json, os, shutil, socket
print(json.dumps([socket.if_nameindex(), shutil.which("gh"), dict(os.environ)]))
"""


def test_a_command_sees_only_loopback_the_projects_gh_and_a_new_home(rig, monkeypatch):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "made-up")

    interfaces, gh, env = json.loads(rig.run([sys.executable, "-c", _LOOK_AROUND], GitHub()).stdout)

    assert interfaces == [[1, "lo"]]
    assert gh == str(GH / "bin" / "gh")
    assert env["HOME"] == str(rig.work.parent)
    assert "GH_ENTERPRISE_TOKEN" not in env
