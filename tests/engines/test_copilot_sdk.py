"""The real Copilot SDKs for Python and Node, and their runtime, with the shipped handlers."""

import pytest

from tests.engines.artifacts import projected_callers
from tests.engines.hosts import (
    copilot_child,
    run_copilot_node_sdk,
    run_copilot_sdk,
    run_copilot_server,
)

EVERY_KIND_OF_CHILD = {
    "root": [
        [copilot_child("scout", "declared")],
        [copilot_child("explore", "built-in")],
        [copilot_child("heir", "inherited-model")],
        [
            copilot_child("scout", "parallel-a"),
            copilot_child("general-purpose", "parallel-b", model="awf/gpt-5.4"),
        ],
        [copilot_child("heir", "background", mode="background")],
        {"await": "background"},
        [copilot_child("My Agent", "illegal-name")],
    ],
    "declared": [[copilot_child("general-purpose", "nested")]],
    # Started together, nested children call before the events that name them.
    "nested": [[copilot_child("heir", id) for id in ("deep-a", "deep-b", "deep-c")]],
    # Neither parallel child is answered until both have asked.
    "parallel-a": [{"await": "parallel-b"}],
    "parallel-b": [{"await": "parallel-a"}],
}
NAMES = {
    "declared": "scout",
    "nested": "general-purpose",
    "deep-a": "heir",
    "deep-b": "heir",
    "deep-c": "heir",
    "built-in": "explore",
    "inherited-model": "heir",
    "parallel-a": "scout",
    "parallel-b": "general-purpose",
    "background": "heir",
}
LABELS = {
    "root": {"main"},
    **{id: {f"subagent/{name}"} for id, name in NAMES.items()},
    "illegal-name": {None},
}


@pytest.fixture(params=["python", "node"])
def run_sdk(request):
    if request.param == "node":
        return run_copilot_node_sdk
    request.getfixturevalue("copilot_sdk")
    return run_copilot_sdk


def routing(run):
    return {
        (each["agent"], each["path"], body["model"], body.get("reasoning_effort"))
        for each in run.requests
        for body in [each["body"]]
    }


@pytest.mark.requirement(
    "harness-true-caller", "harness-copilot-sdk", "harness-no-side-effects", "harness-illegal-name"
)
def test_copilot_sdk_main_and_subagent_caller_attribution(sandbox, run_sdk, tmp_path):
    labelled = run_sdk(sandbox, EVERY_KIND_OF_CHILD)
    plain = run_sdk(sandbox, EVERY_KIND_OF_CHILD, handler=False)

    assert labelled.labels == LABELS
    assert projected_callers(labelled, tmp_path / "run") == {
        "root": {("agent", None, "caller_header")},
        **{id: {("subagent", name, "caller_header")} for id, name in NAMES.items()},
        "illegal-name": {(None, None, None)},
    }
    assert plain.labels == {id: {None} for id in labelled.labels}
    assert routing(labelled) == routing(plain)
    assert ("root", "/v1/chat/completions", "gpt-5.4", "high") in routing(labelled)
    assert {model for _, _, model, _ in routing(labelled)} == {"gpt-5.4"}
    # The program's own callback still hears of every child.
    assert sorted(labelled.stdout.splitlines()) == sorted(plain.stdout.splitlines())
    assert len(labelled.stdout.splitlines()) == len(labelled.labels) - 1


@pytest.mark.requirement("harness-fixed-header", "harness-true-caller")
def test_a_fixed_header_is_replaced_or_removed_and_compaction_is_its_owners(sandbox, run_sdk):
    script = {"root": [[copilot_child("scout", "named"), copilot_child("My Agent", "unnamed")]]}

    run = run_sdk(
        sandbox,
        script,
        headers={"X-AWF-Caller": "subagent/fixed"},
        wire_api="responses",
        compact=True,
    )

    assert run.labels == {"root": {"main"}, "named": {"subagent/scout"}, "unnamed": {None}}
    assert run.requests[-1]["headers"]["x-interaction-type"] == "conversation-compaction"


@pytest.mark.requirement("harness-copilot-sdk-wait", "harness-unknown-caller")
def test_without_the_listener_children_are_unlabelled_and_a_warning_says_why(sandbox, run_sdk):
    run = run_sdk(sandbox, {"root": [[copilot_child("scout", "child")]]}, listener=False)

    assert run.labels == {"root": {"main"}, "child": {None}}
    assert "handler.listener()?" in run.stderr


@pytest.mark.requirement("harness-copilot-sdk")
def test_a_provider_per_agent_mislabels(sandbox, run_sdk):
    children = [
        copilot_child("heir", "inherited-model"),
        copilot_child("general-purpose", "chosen-model", model="scout/gpt-5.4"),
    ]

    run = run_sdk(
        sandbox,
        {"root": [children]},
        handler=False,
        headers={"x-awf-caller": "main"},
        scout_headers={"x-awf-caller": "subagent/scout"},
    )

    assert run.labels["inherited-model"] == {"main"}
    assert run.labels["chosen-model"] == {"subagent/scout"}


@pytest.mark.requirement("harness-copilot-sdk", "limit-copilot-sdk-server")
def test_a_shared_server_labels_its_first_client_and_refuses_a_second_handler(sandbox):
    run = run_copilot_server(sandbox, EVERY_KIND_OF_CHILD, [{}, {}], status=1)

    assert run.labels == LABELS
    assert "Another client is already the LLM inference provider" in run.stderr


@pytest.mark.requirement("limit-copilot-sdk-server")
def test_a_shared_server_takes_one_client_after_another_with_no_handler(sandbox):
    run = run_copilot_server(sandbox, {}, [{"handler": False}] * 2)

    assert [(each["agent"], each["label"]) for each in run.requests] == [("root", None)] * 2
