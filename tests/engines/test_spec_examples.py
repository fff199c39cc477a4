"""The spec's examples that need a real engine."""

import pytest

from tests.engines.hosts import (
    copilot_child,
    pi_child,
    pi_from_bash,
    pi_with_delegation,
    run_copilot_sdk,
)
from tests.spec_text import results_giving

pytestmark = pytest.mark.usefixtures("copilot_sdk")


def delegate_in_pi(sandbox, child=None, via="child_process"):
    start = pi_from_bash("child") if via == "bash" else pi_child(child, "child", way=via)
    launch = pi_with_delegation(sandbox, None, ["-p", "[[root]]"])
    return sandbox.launch("pi", launch, {"root": [[start]]})


def delegate_in_sdk(sandbox, child, **options):
    return run_copilot_sdk(sandbox, {"root": [[copilot_child(child, "child")]]}, **options)


def values_sent(run, part):
    return {(each["agent"], (each | each["body"]).get(part)) for each in run.requests}


@pytest.mark.parametrize("example", results_giving("labels"), ids=str)
def test_delegation_example(example, sandbox):
    given, expected = example.given, example.gives["labels"]
    delegate = {"pi": delegate_in_pi, "copilot-sdk": delegate_in_sdk}[given.pop("engine")]

    labels = delegate(sandbox, **given).labels

    assert labels == {"root": {expected["parent"]}, "child": {expected["child"]}}


@pytest.mark.parametrize("example", results_giving("changes"), ids=str)
def test_side_effects_example(example, sandbox):
    child = example.given["child"]

    labelled, plain = (delegate_in_sdk(sandbox, child, handler=on) for on in (True, False))

    parts = ("label", "path", "model", "reasoning_effort")
    changes = [part for part in parts if values_sent(labelled, part) != values_sent(plain, part)]
    assert changes == example.gives["changes"]
