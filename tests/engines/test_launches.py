"""The launch functions' arguments, environments and refusals. No engine runs here."""

import json
import pickle
from functools import partial

import pytest

from aw_contract.engines import (
    PI_EXTENSION,
    LaunchRefused,
    claude_launch,
    codex_launch,
    copilot_cli_launch,
    pi_launch,
)
from aw_contract.errors import ContractError
from tests.spec_text import results_giving

LABELLED_ENV = {
    "AW_CONTRACT_PI_CALLER": "main",
    "ANTHROPIC_CUSTOM_HEADERS": "x-team: a\r\n X-AWF-Caller : main",
    "COPILOT_PROVIDER_HEADERS": r"x-awf-caller: main\nx-team: b",
    "API_KEY": "secret",
}
CLEAN_ENV = {
    "ANTHROPIC_CUSTOM_HEADERS": "x-team: a",
    "COPILOT_PROVIDER_HEADERS": "x-team: b",
    "API_KEY": "secret",
}


@pytest.mark.requirement("harness-pi-process")
@pytest.mark.parametrize(
    ("name", "value"), [(None, "main"), ("scout", "subagent/scout"), ("main", "subagent/main")]
)
def test_pi_gets_the_extension_and_its_own_label(name, value):
    launch = pi_launch(name, ["-p", "Hello"], env=LABELLED_ENV)

    assert launch.args == ("--extension", str(PI_EXTENSION), "-p", "Hello")
    assert launch.env == CLEAN_ENV | {"AW_CONTRACT_PI_CALLER": value}


@pytest.mark.requirement("harness-illegal-name")
@pytest.mark.parametrize("name", ["", "my agent", "reader\n", "n" * 120, 7])
def test_pi_with_an_illegal_name_does_not_keep_its_parents(name):
    assert pi_launch(name, env=LABELLED_ENV).env == CLEAN_ENV


@pytest.mark.requirement("harness-process-wide")
@pytest.mark.parametrize("launcher", [claude_launch, codex_launch, copilot_cli_launch])
def test_the_default_launch_only_drops_inherited_labels(launcher):
    launch = launcher(["anything", "--at", "all"], env=LABELLED_ENV)

    assert (launch.args, launch.env) == (("anything", "--at", "all"), CLEAN_ENV)


def test_the_environment_defaults_to_this_processs_and_is_not_shown(monkeypatch):
    monkeypatch.setenv("API_KEY", "secret")

    launch = pi_launch(None)

    assert launch.env["API_KEY"] == "secret"
    assert "secret" not in repr(launch)


def test_one_string_is_not_taken_for_a_list_of_arguments():
    with pytest.raises(TypeError, match="list of arguments"):
        claude_launch("-p Hello")


@pytest.mark.requirement("harness-main-only")
def test_main_only_adds_one_label_beside_other_headers(tmp_path):
    env = LABELLED_ENV | {"HOME": str(tmp_path)}

    claude = claude_launch(["-p", "Hello"], main_only=True, env=env)
    copilot = copilot_cli_launch(["-p", "Hello"], main_only=True, env=env)

    assert claude.env["ANTHROPIC_CUSTOM_HEADERS"] == "x-team: a\nx-awf-caller: main"
    assert copilot.env["COPILOT_PROVIDER_HEADERS"] == "x-team: b\nx-awf-caller: main"


def test_claude_keeps_a_narrower_choice_of_tools_and_http_servers():
    servers = json.dumps({"mcpServers": {"gateway": {"type": "http", "url": "http://localhost"}}})
    args = ["-p", "Use Bash", "--tools", "Read,Grep", "Glob", "--mcp-config", servers]

    launch = claude_launch(args, main_only=True, env={})

    assert [word for word in launch.args if word.startswith("--tools")] == ["--tools"]
    assert launch.args[-len(args) :] == tuple(args)


def test_a_codex_prompt_after_two_dashes_is_not_a_command():
    launch = codex_launch(["exec", "--", "review"], main_only=True, provider="awf", env={})

    assert launch.args[-2:] == ("--", "review")


@pytest.mark.requirement("harness-main-only")
@pytest.mark.parametrize(
    ("launcher", "args", "reason"),
    [
        (claude_launch, ["-p", "--tools=Read,Bash"], "Bash tool inherits"),
        (claude_launch, ["-p", "--allowed-tools", "Read Bash(git log:*)"], "Bash tool inherits"),
        (claude_launch, ["-p", "--tools", "Read", "--tools", "Agent"], "--tools Agent"),
        (claude_launch, ["-p", "--tools", "default"], "--tools default"),
        (claude_launch, ["-p", "--settings", "{}"], "--settings"),
        (claude_launch, ["-p", "--mcp-config", "missing.json"], "missing.json: No such file"),
        (claude_launch, ["-p", '--mcp-config={"mcpServers": []}'], "not JSON with an mcpServers"),
        (claude_launch, ["-p", "--mcp-config", "{"], "not JSON with an mcpServers"),
        (claude_launch, ["--", "-p"], "pass -p"),
        (copilot_cli_launch, ["-i", "Hello"], "pass -p"),
        (copilot_cli_launch, ["-p", "Hello", "--assisted-approval"], "judge"),
        (codex_launch, ["review"], "review runs as a sub-agent"),
        (codex_launch, ["e", "--json", "review", "--uncommitted"], "review runs as a sub-agent"),
        (codex_launch, ["-c", "model=o3", "exec", "Hello"], "start with exec"),
        (codex_launch, [], "start with exec"),
        (codex_launch, ["exec", "resume", "--last"], "resumed"),
        (codex_launch, ["exec", "--enable=memories", "Hello"], "--enable memories"),
        (codex_launch, ["exec", "Hello"], "provider must be"),
    ],
)
def test_main_only_is_refused_with_the_reason(launcher, args, reason, tmp_path):
    with pytest.raises(LaunchRefused, match=reason) as refused:
        launcher(args, main_only=True, env={"HOME": str(tmp_path)})

    assert isinstance(refused.value, ContractError)
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


@pytest.mark.parametrize("example", results_giving("launch"), ids=str)
def test_launch_example(example, tmp_path):
    case = example.given
    launcher = {
        "claude": claude_launch,
        "codex": partial(codex_launch, provider="awf"),
        "copilot-cli": copilot_cli_launch,
    }[case["engine"]]
    env = LABELLED_ENV | {"HOME": str(tmp_path)}

    try:
        launch = launcher(case["args"], main_only=case.get("main_only", True), env=env)
        settings = " ".join([*launch.args, *launch.env.values()]).lower()
        result = "main" if "x-awf-caller" in settings else "unlabelled"
    except LaunchRefused:
        result = "refused"

    assert result == example.gives["launch"]


def test_copilot_settings_that_cannot_be_read_are_refused(tmp_path):
    (tmp_path / "settings.json").mkdir()

    with pytest.raises(LaunchRefused, match="cannot check"):
        copilot_cli_launch(["-p", "Hello"], main_only=True, env={"COPILOT_HOME": str(tmp_path)})
