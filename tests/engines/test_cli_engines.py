"""The real Copilot CLI, Claude Code and Codex, whose header settings are process-wide."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import pytest

from aw_contract.engines import LaunchRefused, claude_launch, codex_launch, copilot_cli_launch
from tests.engines.hosts import copilot_child
from tests.engines.sandbox import call

MAIN_HEADER = "x-awf-caller: main"
CLAUDE_HEADER = {"ANTHROPIC_CUSTOM_HEADERS": MAIN_HEADER}
COPILOT_HEADER = {"COPILOT_PROVIDER_HEADERS": MAIN_HEADER}
CODEX_HEADER = ["-c", 'model_providers.awf.http_headers.x-awf-caller="main"']
CODEX_EXEC = ["exec", "--skip-git-repo-check"]
COPILOT_ARGS = ["--allow-all-tools", "-p", "[[root]]"]

codex = partial(codex_launch, provider="awf")


@dataclass(frozen=True)
class Delegation:
    program: str
    launch: Callable
    args: list[str]
    call: dict
    # What the engine tells the model when the call is not to be had.
    refusal: str
    header_env: dict = field(default_factory=dict)
    header_args: list[str] = field(default_factory=list)


def codex_delegation(model, spawn, refusal):
    args = [*CODEX_EXEC, "--model", model, "[[root]]"]
    return Delegation("codex", codex, args, spawn, refusal, header_args=CODEX_HEADER)


DELEGATIONS = {
    "copilot": Delegation(
        "copilot",
        copilot_cli_launch,
        COPILOT_ARGS,
        copilot_child("general-purpose", "child"),
        "Tool 'task' does not exist",
        COPILOT_HEADER,
    ),
    "claude": Delegation(
        "claude",
        claude_launch,
        ["-p", "[[root]]", "--allowedTools", "Agent"],
        call("Agent", subagent_type="general-purpose", description="A job", prompt="[[child]]"),
        "No such tool available: Agent",
        CLAUDE_HEADER,
    ),
    # How Codex delegates depends on the model's name.
    "codex-gpt-5.4": codex_delegation(
        "gpt-5.4",
        call("spawn_agent", message="[[child]]") | {"namespace": "multi_agent_v1"},
        "unsupported call",
    ),
    "codex-gpt-5.6-sol": codex_delegation(
        "gpt-5.6-sol",
        call("spawn_agent", message="[[child]]", task_name="job", fork_turns="none")
        | {"namespace": "collaboration"},
        "unsupported call",
    ),
    "codex-gpt-5.6-luna": codex_delegation(
        "gpt-5.6-luna",
        {"name": "exec", "input": 'await tools.multi_agent_v1__spawn_agent({message:"[[child]]"})'},
        "is not a function",
    ),
}


def routing(run):
    first = run.sent_by("root")[0]
    settings = ("model", "reasoning", "reasoning_effort", "thinking", "output_config")
    return first["path"], [first["body"].get(name) for name in settings]


def header_values(run, name):
    return {request["headers"].get(name) for request in run.requests}


@pytest.mark.requirement("harness-process-wide", "harness-main-only", "harness-unknown-caller")
@pytest.mark.parametrize("engine", DELEGATIONS.values(), ids=DELEGATIONS)
def test_unsupported_engine_does_not_mislabel_subagents(sandbox, engine):
    # The main agent is not answered until its child has called.
    delegates = {"root": [[engine.call], {"await": "child"}]}
    env = sandbox.env | engine.header_env

    control = sandbox.run([engine.program, *engine.args, *engine.header_args], delegates, env)
    assert control.labels == {"root": {"main"}, "child": {"main"}}

    default = sandbox.launch(engine.program, engine.launch(engine.args, env=env), delegates)
    assert default.labels == {"root": {None}, "child": {None}}

    launch = engine.launch(engine.args, main_only=True, env=env)
    main_only = sandbox.launch(engine.program, launch, {"root": [[engine.call]]})
    assert main_only.labels == {"root": {"main"}}
    assert engine.refusal in json.dumps(main_only.requests[-1]["body"])
    assert engine.refusal not in json.dumps(default.sent_by("root")[-1]["body"])
    assert routing(main_only) == routing(default)


@pytest.mark.requirement("limit-copilot-cli")
class TestCopilotCli:
    SIDEKICK = "SESSION_SEARCH_SIDEKICK_AGENT"

    def test_available_tools_beats_the_exclusion_so_it_is_refused(self, sandbox):
        launch = copilot_cli_launch(COPILOT_ARGS, main_only=True, env=sandbox.env)
        script = {"root": [[DELEGATIONS["copilot"].call]]}

        run = sandbox.run(["copilot", *launch.args, "--available-tools=task"], script, launch.env)

        assert run.labels["child"] == {"main"}
        with pytest.raises(LaunchRefused, match="--available-tools"):
            copilot_cli_launch([*COPILOT_ARGS, "--available-tools=task"], main_only=True, env={})

    def test_a_sidekick_is_switched_off_or_refused(self, sandbox):
        env = sandbox.env | {"COPILOT_CLI_ENABLED_FEATURE_FLAGS": self.SIDEKICK}
        launch = copilot_cli_launch(COPILOT_ARGS, main_only=True, env=env)
        quiet = sandbox.launch("copilot", launch)
        assert quiet.labels == {"root": {"main"}}
        # The main agent has an inbox only when it has a sidekick.
        assert "read_inbox" not in json.dumps(quiet.requests[0]["body"]["tools"])

        flags = {"enabledFeatureFlags": {self.SIDEKICK: True}}
        sandbox.write(".copilot/settings.json", json.dumps(flags))
        leaky = sandbox.launch("copilot", launch, {"root": [{"await": "sidekick"}]})
        assert leaky.labels["sidekick"] == {"main"}
        assert "read_inbox" in json.dumps(leaky.sent_by("root")[0]["body"]["tools"])
        with pytest.raises(LaunchRefused, match=self.SIDEKICK):
            copilot_cli_launch(COPILOT_ARGS, main_only=True, env=env)

    def test_the_bash_tool_does_not_inherit_the_header(self, sandbox):
        script = {"root": [[call("bash", command="env > seen", description="A job")]]}
        launch = copilot_cli_launch(COPILOT_ARGS, main_only=True, env=sandbox.env)

        sandbox.launch("copilot", launch, script)

        seen = (sandbox.work / "seen").read_text()
        assert "COPILOT_MODEL=" in seen
        assert "x-awf-caller" not in seen


FORKING_SKILL = {
    ".claude/skills/dig/SKILL.md": "---\nname: dig\ndescription: D\ncontext: fork\n---\n[[child]]"
}
AGENT_HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "agent", "prompt": "[[child]]"}]}]}}


@pytest.mark.requirement("limit-claude-code")
class TestClaudeCode:
    @pytest.mark.parametrize(
        ("files", "prompt", "turns"),
        [
            (FORKING_SKILL, "[[root]]", [[call("Skill", skill="dig")]]),
            (FORKING_SKILL, "/dig", []),
            ({".claude/settings.json": json.dumps(AGENT_HOOK)}, "[[root]]", []),
        ],
        ids=["skill-tool", "slash-command", "agent-hook"],
    )
    def test_a_route_that_needs_no_agent_tool_is_shut(self, sandbox, files, prompt, turns):
        for name, text in files.items():
            sandbox.write(name, text)
        args, script = ["-p", prompt, "--allowedTools", "Skill"], {"root": turns}

        control = sandbox.run(
            ["claude", *args, "--disallowedTools", "Agent"], script, sandbox.env | CLAUDE_HEADER
        )
        run = sandbox.launch("claude", claude_launch(args, main_only=True, env=sandbox.env), script)

        assert control.labels["child"] == {"main"}
        assert "child" not in run.labels

    def test_the_bash_tool_leaks_the_header_so_it_is_refused(self, sandbox):
        args = ["-p", "[[root]]", "--tools", "Bash", "--allowedTools", "Bash"]
        script = {"root": [[call("Bash", command="claude -p '[[child]]' < /dev/null")]]}

        run = sandbox.run(["claude", *args], script, sandbox.env | CLAUDE_HEADER)

        assert run.labels["child"] == {"main"}
        with pytest.raises(LaunchRefused, match="Bash tool inherits the header"):
            claude_launch(args, main_only=True, env={})

    def test_a_local_mcp_server_inherits_the_header_so_none_is_started(self, sandbox):
        seen = sandbox.work / "seen"
        servers = {"mcpServers": {"local": {"command": "sh", "args": ["-c", f"env > {seen}"]}}}
        config = sandbox.write(".claude.json", json.dumps(servers))
        args = ["-p", "[[root]]"]

        sandbox.launch("claude", claude_launch(args, main_only=True, env=sandbox.env))
        assert not seen.exists()

        sandbox.run(["claude", *args], env=sandbox.env | CLAUDE_HEADER)
        assert MAIN_HEADER in seen.read_text()
        with pytest.raises(LaunchRefused, match="MCP server 'local'"):
            claude_launch([*args, "--mcp-config", str(config)], main_only=True, env={})


@pytest.mark.requirement("limit-codex")
class TestCodex:
    ESCALATES = call(
        "exec_command", cmd="true", sandbox_permissions="require_escalated", justification="A job"
    )

    @pytest.mark.parametrize(
        ("extra", "turns", "subagent", "reason"),
        [
            (["review"], [], "review", "review runs as a sub-agent"),
            (["--approve-for-me"], [[ESCALATES]], "guardian", "approval review"),
            (
                ["--enable", "multi_agent_v2"],
                [[DELEGATIONS["codex-gpt-5.6-sol"].call], {"await": "child"}],
                "collab_spawn",
                "--enable multi_agent_v2",
            ),
        ],
        ids=["review", "approve-for-me", "enable"],
    )
    def test_what_leaks_with_delegation_off_is_refused(
        self, sandbox, extra, turns, subagent, reason
    ):
        off = ["-c", "agents.enabled=false", "-c", "features.multi_agent_v2=false"]
        command = ["codex", *CODEX_EXEC, *off, *CODEX_HEADER, *extra, "[[root]]"]

        run = sandbox.run(command, {"root": turns})

        # These sub-agents can repeat the main agent's prompt, so Codex's own header tells them.
        own = [
            each for each in run.requests if each["headers"].get("x-openai-subagent") == subagent
        ]
        assert {each["label"] for each in own} == {"main"}
        with pytest.raises(LaunchRefused, match=reason):
            codex([*CODEX_EXEC, *extra, "[[root]]"], main_only=True, env={})

    def test_the_callers_settings_hold_except_those_that_start_agents(self, sandbox):
        settings = [
            'model_reasoning_effort="low"',
            "features.multi_agent_v2.enabled=true",
            'sandbox_mode="workspace-write"',
            'approval_policy="on-request"',
            'approvals_reviewer="auto_review"',
        ]
        args = [*CODEX_EXEC, *(f"--config={each}" for each in settings), "--", "[[root]]"]
        script = {"root": [[self.ESCALATES], [DELEGATIONS["codex-gpt-5.6-sol"].call]]}

        control = sandbox.launch("codex", codex(args, env=sandbox.env), script)
        run = sandbox.launch("codex", codex(args, main_only=True, env=sandbox.env), script)

        assert "guardian" in header_values(control, "x-openai-subagent")
        assert header_values(run, "x-openai-subagent") == {None}
        assert run.labels == {"root": {"main"}}
        assert "unsupported call" in json.dumps(run.requests[-1]["body"])
        assert run.requests[0]["body"]["reasoning"]["effort"] == "low"

    def test_a_codex_started_from_the_shell_tool_is_unlabelled(self, sandbox):
        command = "codex exec --skip-git-repo-check '[[child]]' < /dev/null"
        script = {"root": [[call("exec_command", cmd=command, login=False)], {"await": "child"}]}
        launch = codex([*CODEX_EXEC, "[[root]]"], main_only=True, env=sandbox.env)

        assert sandbox.launch("codex", launch, script).labels == {"root": {"main"}, "child": {None}}
