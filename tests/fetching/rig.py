"""The only way these tests start gh: no network, no inherited environment, a new HOME."""

import json
import subprocess
import sys
from dataclasses import dataclass, field

from tests.engines.sandbox import ROOT, UNSHARE
from tests.fetching import mock

GH = ROOT / ".gh"
REPOSITORY = "example/project"


@dataclass(frozen=True)
class GitHub:
    """What the mock holds, and how it misbehaves."""

    artifacts: list = field(default_factory=list)
    """Those of REPOSITORY, in the order of its listing."""
    others: dict = field(default_factory=dict)
    """The artifacts of other repositories, by their names."""
    pages: dict = field(default_factory=dict)
    """By a page's number, what is answered in its place."""
    after_page: dict = field(default_factory=dict)
    """By a page's number, the artifacts that there are once it has been served."""
    side_by_side: int = 1
    """No download is answered until this many are under way."""

    def for_mock(self):
        return {
            "repositories": _for_mock({REPOSITORY: self.artifacts, **self.others}),
            "pages": self.pages,
            "after_page": _for_mock(self.after_page),
            "side_by_side": self.side_by_side,
        }


def _for_mock(lists):
    return {key: [each.for_mock() for each in artifacts] for key, artifacts in lists.items()}


@dataclass(frozen=True)
class Outcome:
    """What a command printed, and what reached the mock."""

    status: int
    stdout: str
    stderr: str
    requests: list[dict]
    most_at_once: int

    @property
    def said(self):
        return self.stdout + self.stderr

    @property
    def downloads(self):
        """The artifact's id for each download that was asked of the API, sorted."""
        paths = [each["path"] for each in self.sent_to(mock.API_HOST)]
        return sorted(int(path.split("/")[-2]) for path in paths if path.endswith("/zip"))

    def sent_to(self, host):
        return [each for each in self.requests if each["host"] == host]


class Rig:
    """A HOME in which gh calls the mock."""

    def __init__(self, home):
        self.work, self.tmp = home / "work", home / "tmp"
        self.work.mkdir(parents=True)
        self.tmp.mkdir()
        self._env = {
            "HOME": str(home),
            "TMPDIR": str(self.tmp),
            # No folder of the machine's, which may have a gh of its own.
            "PATH": str(GH / "bin"),
            "COLUMNS": "1000",
            "GH_HOST": mock.HOST,
            "GH_TOKEN": mock.TOKEN,
            "HTTP_PROXY": mock.PROXY,
            "HTTPS_PROXY": mock.PROXY,
        }

    def run(self, command, github, **env):
        """Run `command` beside a mock of `github`. None in `env` takes a variable out."""
        job = {
            "command": [str(word) for word in command],
            "github": github.for_mock(),
            "env": {name: value for name, value in (self._env | env).items() if value is not None},
            "cwd": str(self.work),
        }
        inside = subprocess.run(
            [*UNSHARE, sys.executable, "-m", "tests.fetching.inside"],
            input=json.dumps(job),
            capture_output=True,
            text=True,
            env={"PATH": "/usr/bin:/bin"},
            cwd=ROOT,
        )
        assert inside.returncode == 0, inside.stderr
        return Outcome(**json.loads(inside.stdout))
