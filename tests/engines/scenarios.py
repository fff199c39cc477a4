"""Runs of the real engines with no header, and the files that each leaves for gh-aw to upload."""

import json
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tests.engines.collector import claude, codex, copilot, pi
from tests.engines.collector.events import json_lines
from tests.engines.hosts import copilot_child, run_copilot_server
from tests.engines.mock import URL
from tests.engines.sandbox import FIXTURES, Run, call

# The mock's id for each sub-agent, and the name of its definition.
NAMES = {"first": "scout", "second": "heir", "nested": "general-purpose"}
EQUAL_AGENTS = ("first", "second")
_DECLARED = ("scout", "heir")
_COPILOT_LOGS = "sandbox/agent/logs"


@dataclass(frozen=True)
class Recording:
    run: Run
    engine_id: str
    home: Path
    # The engine's part of the session, and the path that the session gives as its source.
    events: list[dict]
    source: str
    # The engine's own folders in the `agent` artifact, by their paths there.
    folders: dict[str, Path] = field(default_factory=dict)

    @property
    def truth(self):
        """The mock's own record of who asked, for each request id."""
        callers = {"root": "main"} | {id: f"subagent/{name}" for id, name in NAMES.items()}
        return {each["request_id"]: callers[each["agent"]] for each in self.run.requests}


def _script(shape, child, look):
    """Main starts two children at once, and the first starts a third. `look` is any other call."""
    if shape == "alone":
        return {"root": [[look], [look]]}
    first, second, nested = (child(name, id) for id, name in NAMES.items())
    return {
        "root": [[first, second], [look]],
        # Neither is answered until both have asked, and they make as many requests as each other.
        "first": [{"await": "second"}, [look], [nested]],
        "second": [{"await": "first"}, [look], [look]],
        "nested": [[look]],
    }


def _equal_agents(shape):
    return EQUAL_AGENTS if shape == "equal" else ()


def _copilot_cli(sandbox, shape, settings=None):
    for name in _DECLARED:
        definition = f"---\nname: {name}\ndescription: Helps.\n---\nHelp."
        sandbox.write(f".copilot/agents/{name}.agent.md", definition)
    sandbox.env |= settings or {}
    command = ["copilot", *_copilot_logging(sandbox), "--allow-all-tools", "-p", "[[root]]"]
    run = sandbox.run(command, _copilot_script(shape), twins=_equal_agents(shape))
    return _copilot_recording(sandbox, run)


def _copilot_sdk(sandbox, shape):
    script, logging = _copilot_script(shape), _copilot_logging(sandbox)
    run = run_copilot_server(
        sandbox, script, [{"handler": False}], logging, twins=_equal_agents(shape)
    )
    return _copilot_recording(sandbox, run)


def _copilot_script(shape):
    return _script(shape, copilot_child, call("glob", pattern="*.none"))


def _copilot_logging(sandbox):
    return ["--log-level", "all", "--log-dir", sandbox.home / "logs"]


def _copilot_recording(sandbox, run):
    state, uploaded = sandbox.home / ".copilot/session-state", "copilot-session-state"
    [log] = state.glob("*/events.jsonl")
    events = [*copilot.convert(json_lines(log.read_text()))]
    source = f"{_COPILOT_LOGS}/{uploaded}/{log.relative_to(state)}"
    folders = {_COPILOT_LOGS: sandbox.home / "logs", f"{_COPILOT_LOGS}/{uploaded}": state}
    return Recording(run, "copilot", sandbox.home, events, source, folders)


def _claude(sandbox, shape, args=(), **launch):
    def child(name, id):
        return call("Agent", subagent_type=name, description="A job", prompt=f"[[{id}]]", **launch)

    agents = {name: {"description": "Helps.", "prompt": "Help."} for name in _DECLARED}
    command = [
        *("claude", "--print", "[[root]]", "--verbose", "--output-format", "stream-json"),
        *("--permission-mode", "dontAsk", "--allowed-tools", "Agent,Glob"),
        *("--agents", json.dumps(agents), *args),
    ]
    script = _script(shape, child, call("Glob", pattern="*.none"))
    run = sandbox.run(command, script, twins=_equal_agents(shape))
    events = [*claude.convert(json_lines(run.stdout))]
    return Recording(run, "claude", sandbox.home, events, "agent-stdio.log")


def _codex(sandbox, shape):
    def child(name, id):
        spawn = call("spawn_agent", message=f"[[{id}]]", agent_type=name)
        return spawn | {"namespace": "multi_agent_v1"}

    shell = partial(call, "exec_command", login=False)
    script = _script(shape, child, shell(cmd="true"))
    if shape != "alone":
        # Codex exits with its main thread, and wait_agent needs ids that a script cannot know.
        finished = """$(grep -rl '"type":"task_complete"' ~/.codex/sessions | wc -l)"""
        wait = f"until [ {finished} = {len(NAMES)} ]; do sleep 0.1; done"
        script["root"][-1] = [shell(cmd=wait, yield_time_ms=30_000)]
    roles = [f'--config=agents.{name}.description="Helps."' for name in NAMES.values()]
    command = ["codex", "exec", "--json", "--skip-git-repo-check", "--config=agents.max_depth=2"]
    run = sandbox.run([*command, *roles, "[[root]]"], script, twins=_equal_agents(shape))
    events = [*codex.convert(json_lines(run.stdout))]
    return Recording(run, "codex", sandbox.home, events, "agent-stdio.log")


def _pi(sandbox, shape, child_model="m2", older=False):
    def child(name, id):
        return call("subagent", agent=name, task=f"[[{id}]]", model=child_model)

    reports = sandbox.write("subagents.jsonl", "")
    sandbox.write(".pi/agent/extensions/subagent.js", (FIXTURES / "pi_subagent.mjs").read_text())
    run = sandbox.run(
        ["pi", "--mode", "json", "--no-session", "-p", "[[root]]"],
        _script(shape, child, call("bash", command="true")),
        sandbox.env | {"SUBAGENT_LOG": str(reports)},
        twins=_equal_agents(shape),
    )
    events = [*pi.convert(json_lines(run.stdout), json_lines(reports.read_text()), older)]
    return Recording(run, "pi", sandbox.home, events, "agent-session.jsonl")


_MESSAGES_API = {
    "COPILOT_PROVIDER_TYPE": "anthropic",
    "COPILOT_PROVIDER_BASE_URL": URL,
    "COPILOT_MODEL": "claude-haiku-4.5",
}
# Each takes a sandbox and a shape: `distinct` counts, `equal` ones for the twins, or main `alone`.
ENGINES = {
    "copilot-cli": _copilot_cli,
    "copilot-cli-messages": partial(_copilot_cli, settings=_MESSAGES_API),
    "copilot-sdk": _copilot_sdk,
    "claude": _claude,
    "claude-foreground": partial(_claude, run_in_background=False),
    "claude-forwarding": partial(
        _claude, args=["--forward-subagent-text"], run_in_background=False
    ),
    "codex": _codex,
    "pi": _pi,
    "pi-one-model": partial(_pi, child_model="m1"),
    "pi-older": partial(_pi, older=True),
}
