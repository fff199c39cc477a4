"""The only way these tests start an engine: no network, no inherited environment, a new HOME."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.engines.mock import URL

ROOT = Path(__file__).parents[2]
ENGINES = ROOT / ".engines"
FIXTURES = Path(__file__).parent / "fixtures"

# The process namespace ends every child that an engine leaves behind.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
_SYSTEM_PATH = "/usr/bin:/bin"
# Only a hung engine reaches this.
_TIMEOUT_SECONDS = 240
_KEY = "dummy"

_PI_MODELS = {
    "providers": {
        name: {"baseUrl": url, "api": api, "apiKey": _KEY, "models": [{"id": "m1"}, {"id": "m2"}]}
        for name, url, api in [
            ("mock", f"{URL}/v1", "openai-completions"),
            ("mock-responses", f"{URL}/v1", "openai-responses"),
            ("mock-messages", URL, "anthropic-messages"),
        ]
    }
}
_CODEX_CONFIG = f"""
model = "gpt-5.4"
model_provider = "awf"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics.enabled = false
# Otherwise every start waits five seconds for a catalogue.
features.plugins = false

[model_providers.awf]
name = "awf"
base_url = "{URL}/v1"
wire_api = "responses"
env_key = "OPENAI_API_KEY"
"""
_SETTINGS = {
    "PI_OFFLINE": "1",
    "PI_TELEMETRY": "0",
    "PI_SKIP_VERSION_CHECK": "1",
    "COPILOT_OFFLINE": "true",
    "COPILOT_AUTO_UPDATE": "false",
    "COPILOT_SKIP_CLI_DOWNLOAD": "1",
    "COPILOT_CLI_PATH": str(ENGINES / "bin" / "copilot"),
    "COPILOT_MODEL": "gpt-5.4",
    "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
    "COPILOT_PROVIDER_API_KEY": _KEY,
    "ANTHROPIC_BASE_URL": URL,
    "ANTHROPIC_API_KEY": _KEY,
    "ANTHROPIC_MODEL": "claude-sonnet-4-5",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_TELEMETRY": "1",
    "DISABLE_AUTOUPDATER": "1",
    "OPENAI_API_KEY": _KEY,
}


def call(name, /, **arguments):
    """A tool call for a script."""
    return {"name": name, "arguments": arguments}


@dataclass(frozen=True)
class Run:
    """What a command printed, and what reached the mock."""

    status: int | None
    stdout: str
    stderr: str
    requests: list[dict]
    records: list[dict]

    @property
    def labels(self):
        """For each true caller, every header value that it sent; None where it sent none."""
        labels = {}
        for request in self.requests:
            labels.setdefault(request["agent"], set()).add(request["label"])
        return labels

    def sent_by(self, agent):
        return [request for request in self.requests if request["agent"] == agent]


class Sandbox:
    """A HOME in which every engine is set up to call the mock."""

    def __init__(self, home, cache):
        self.home = home
        self.work = home / "work"
        self.work.mkdir(parents=True)
        (home / "tmp").mkdir()
        self.env = {
            **_SETTINGS,
            "HOME": str(home),
            "TMPDIR": str(home / "tmp"),
            # Shared, so that Copilot unpacks itself once.
            "XDG_CACHE_HOME": str(cache),
            "PATH": f"{ENGINES / 'bin'}:{_SYSTEM_PATH}",
        }
        self.write(".pi/agent/models.json", json.dumps(_PI_MODELS))
        self.write(".pi/agent/settings.json", '{"defaultProvider": "mock", "defaultModel": "m1"}')
        self.write(".codex/config.toml", _CODEX_CONFIG)
        (home / "node_modules").symlink_to(ENGINES / "npm" / "node_modules")

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run(self, command, script=None, env=None, status=0, twins=()):
        """Run `command` beside a mock that follows `script`. `env` must build on `self.env`.

        The agents whose ids are in `twins` get equal token counts.
        """
        env = dict(self.env if env is None else env)
        assert env.items() >= self.env.items()
        job = {
            "command": [str(word) for word in command],
            "script": script or {},
            "twins": twins,
            "env": env,
            "cwd": str(self.work),
            "timeout": _TIMEOUT_SECONDS,
        }
        inside = subprocess.run(
            [*UNSHARE, sys.executable, "-m", "tests.engines.inside"],
            input=json.dumps(job),
            capture_output=True,
            text=True,
            env={"PATH": _SYSTEM_PATH},
            cwd=ROOT,
        )
        assert (inside.returncode, inside.stderr) == (0, ""), inside.stderr
        run = Run(**json.loads(inside.stdout))
        assert status is None or run.status == status, (run.status, run.stdout, run.stderr)
        return run

    def launch(self, program, launch, script=None):
        return self.run([program, *launch.args], script, launch.env)
