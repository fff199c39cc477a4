"""The real Pi, with the shipped extension."""

import json
import sys

import pytest

from aw_contract.engines import PI_EXTENSION, pi_launch
from tests.engines.artifacts import projected_callers
from tests.engines.hosts import pi_child, pi_from_bash, pi_with_delegation, run_pi_sdk
from tests.engines.sandbox import ENGINES, FIXTURES

EXAMPLES = ENGINES / "npm/node_modules/@earendil-works/pi-coding-agent/examples/extensions"
LONGEST_NAME = "n" * 119


@pytest.mark.requirement("harness-true-caller", "harness-pi-process", "harness-no-side-effects")
@pytest.mark.parametrize(
    ("provider", "mode", "path"),
    [
        ("mock", "json", "/v1/chat/completions"),
        ("mock-responses", "text", "/v1/responses"),
        ("mock-messages", "json", "/v1/messages"),
    ],
)
def test_pi_main_and_subagent_caller_attribution(sandbox, tmp_path, provider, mode, path):
    models = sandbox.home / ".pi/agent/models.json"
    shared_models = models.read_bytes()
    args = ["--mode", mode, "--model", f"{provider}/m1", "-p", "[[root]]"]
    script = {"root": [[pi_child("scout", "first"), pi_child("writer", "second")]]}

    run = sandbox.launch("pi", pi_with_delegation(sandbox, None, args), script)

    assert run.labels == {
        "root": {"main"},
        "first": {"subagent/scout"},
        "second": {"subagent/writer"},
    }
    assert projected_callers(run, tmp_path / "run") == {
        "root": {("agent", None, "caller_header")},
        "first": {("subagent", "scout", "caller_header")},
        "second": {("subagent", "writer", "caller_header")},
    }
    assert len(run.sent_by("root")) == 2
    assert {(each["path"].split("?")[0], each["body"]["model"]) for each in run.requests} == {
        (path, "m1")
    }
    assert models.read_bytes() == shared_models


@pytest.mark.requirement("harness-unknown-caller", "harness-pi-process")
def test_a_pi_started_from_the_bash_tool_inherits_no_label(sandbox):
    script = {
        "root": [[pi_from_bash("shell-child"), pi_child("scout", "child")]],
        "child": [[pi_from_bash("grandchild"), pi_child("reader", "named-grandchild")]],
    }

    run = sandbox.launch("pi", pi_with_delegation(sandbox, None, ["-p", "[[root]]"]), script)

    assert run.labels == {
        "root": {"main"},
        "shell-child": {None},
        "child": {"subagent/scout"},
        "grandchild": {None},
        "named-grandchild": {"subagent/reader"},
    }


@pytest.mark.requirement("harness-pi-process")
def test_the_child_of_pis_own_example_launcher_is_unlabelled(sandbox):
    sandbox.write(".pi/agent/agents/scout.md", "---\nname: scout\ndescription: Looks.\n---\nLook.")
    # Installed for every Pi, so the child loads it, and the parent loads it twice.
    sandbox.write(".pi/agent/extensions/caller.js", PI_EXTENSION.read_text())
    args = ["-e", str(EXAMPLES / "subagent/index.ts"), "-p", "[[root]]"]
    script = {"root": [[pi_child("scout", "child", way="subagent")]]}

    run = sandbox.launch("pi", pi_launch(None, args, env=sandbox.env), script)

    assert run.labels == {"root": {"main"}, "child": {None}}


@pytest.mark.requirement("harness-illegal-name", "harness-unknown-caller")
def test_an_illegal_or_missing_name_is_left_out(sandbox):
    children = [pi_child(LONGEST_NAME + "n", "long"), pi_child(None, "nameless")]
    launch = pi_with_delegation(sandbox, LONGEST_NAME, ["-p", "[[root]]"])

    run = sandbox.launch("pi", launch, {"root": [children]})

    assert run.labels == {"root": {f"subagent/{LONGEST_NAME}"}, "long": {None}, "nameless": {None}}


@pytest.mark.requirement("harness-fixed-header")
@pytest.mark.parametrize("provider", ["mock", "mock-responses", "mock-messages"])
def test_a_fixed_header_is_replaced_or_removed(sandbox, provider):
    path = sandbox.home / ".pi/agent/models.json"
    models = json.loads(path.read_text())
    models["providers"][provider]["headers"] = {"X-AWF-Caller": "subagent/fixed", "x-kept": "1"}
    models["providers"][provider]["models"][0]["headers"] = {"X-Awf-Caller": "subagent/fixed"}
    path.write_text(json.dumps(models))
    children = [pi_child("my agent", "process"), pi_child("my agent", "bare", way="bare_agent")]
    launch = pi_with_delegation(sandbox, None, ["--model", f"{provider}/m1", "-p", "[[root]]"])

    run = sandbox.launch("pi", launch, {"root": [children]})

    assert run.labels == {"root": {"main"}, "process": {None}, "bare": {None}}
    assert all(each["headers"]["x-kept"] == "1" for each in run.requests)


@pytest.mark.requirement("harness-pi-process", "harness-true-caller")
def test_rpc_mode_keeps_the_label_in_a_new_session(sandbox):
    settings = sandbox.home / ".pi/agent/settings.json"
    compact_anything = {"compaction": {"keepRecentTokens": 1}}
    settings.write_text(json.dumps(json.loads(settings.read_text()) | compact_anything))
    commands = [
        {"type": "prompt", "message": "[[before]]"},
        {"type": "new_session"},
        {"type": "prompt", "message": "[[after]]"},
        {"type": "clone"},
        {"type": "prompt", "message": "Go on."},
        {"type": "compact"},
    ]
    launch = pi_with_delegation(sandbox, None, ["--mode", "rpc"])
    client = [sys.executable, FIXTURES / "pi_rpc_client.py", json.dumps(commands)]
    script = {"after": [[pi_child("scout", "child"), pi_from_bash("shell-child")]]}

    run = sandbox.run([*client, "pi", *launch.args], script, launch.env)

    compactions = [each for each in run.requests if not each["body"].get("tools")]
    assert {each["label"] for each in compactions} == {"main"}
    assert {id: labels for id, labels in run.labels.items() if id} == {
        "before": {"main"},
        "after": {"main"},
        "child": {"subagent/scout"},
        "shell-child": {None},
    }


@pytest.mark.requirement("harness-pi-process", "harness-pi-in-process")
def test_sdk_mode_labels_the_host_and_its_children(sandbox):
    children = [
        pi_child("scout", "child"),
        pi_from_bash("shell-child"),
        pi_child(None, "second-session", way="child_session"),
    ]

    assert run_pi_sdk(sandbox, {"root": [children]}).labels == {
        "root": {"main"},
        "child": {"subagent/scout"},
        "shell-child": {None},
        "second-session": {None},
        "borrower": {"subagent/borrower"},
    }


@pytest.mark.requirement("harness-pi-in-process")
def test_an_in_process_child_has_its_own_label_or_none(sandbox):
    children = [
        pi_child("scout", "named-session", way="child_session"),
        pi_child(None, "nameless-session", way="child_session"),
        pi_child("reader", "named-agent", way="bare_agent"),
        pi_child("reader", "unwrapped-agent", way="bare_agent", wrap=False),
    ]
    launch = pi_with_delegation(sandbox, None, ["-p", "[[root]]"])

    assert sandbox.launch("pi", launch, {"root": [children]}).labels == {
        "root": {"main"},
        "named-session": {"subagent/scout"},
        "nameless-session": {None},
        "named-agent": {"subagent/reader"},
        "unwrapped-agent": {None},
    }
