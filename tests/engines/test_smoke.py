"""From a real engine to an audit. This is local: the mock stands in for the AWF proxy."""

import json
from collections import Counter

import pytest

from tests.builders import SESSION
from tests.engines.artifacts import aw_contract, publish
from tests.engines.hosts import copilot_child, pi_child, pi_with_delegation, run_copilot_sdk
from tests.engines.mock import CLASSIFIER, CREDITS_PER_REQUEST

# Requests by agent type and name. A parent calls once for each turn, then once more to finish.
REQUESTS = {
    ("awf", None): 1,
    ("main", None): 3,
    ("subagent", "scout"): 2,
    ("subagent", "heir"): 1,
    ("unattributed", None): 1,
}
AGENT_TYPES = {
    "routing_classification": "awf",
    "agent": "main",
    "subagent": "subagent",
    None: "unattributed",
}


def script(child):
    return {
        CLASSIFIER: [],
        "root": [[child("scout", "child")], [child("My Agent", "illegal-name")]],
        "child": [[child("heir", "nested")]],
    }


def caller_of(row):
    return row["agent_type"], row["agent_name"] if row["agent_type"] == "subagent" else None


@pytest.fixture(params=["pi", "copilot-sdk"])
def records(request, sandbox):
    if request.param == "pi":
        launch = pi_with_delegation(sandbox, None, ["-p", "[[root]]"])
        return sandbox.launch("pi", launch, script(pi_child)).records
    request.getfixturevalue("copilot_sdk")
    return run_copilot_sdk(sandbox, script(copilot_child)).records


@pytest.mark.requirement("harness-true-caller")
def test_routed_smokes_publish_subagent_names_end_to_end(records, tmp_path):
    run = tmp_path / "run"

    publish(records, run)

    events = map(json.loads, (run / SESSION).read_text().splitlines())
    usage = [event["data"] for event in events if event["type"] == "firewall.token_usage"]
    callers = Counter((AGENT_TYPES[each.get("purpose")], each.get("agentName")) for each in usage)
    assert callers == REQUESTS

    validated = aw_contract("validate", run, "--format", "json")
    assert validated.returncode == 0, validated.stdout
    assert json.loads(validated.stdout)["files"] == 2

    required = ["--require-agent", "scout", "--require-agent", "heir"]
    # The session alone must be enough: it is what the usage artifact publishes.
    for path in (run, run / SESSION):
        audited = aw_contract("audit", path, *required, "--format", "json")
        assert audited.returncode == 0, (audited.stdout, audited.stderr)
        usage = json.loads(audited.stdout)["agent_usage"]
        rows = {caller_of(row): (row["requests"], row["aic"]) for row in usage}
        assert rows == {agent: (n, n * CREDITS_PER_REQUEST) for agent, n in REQUESTS.items()}

    assert aw_contract("audit", run, "--require-agent", "nobody").returncode in (1, 3)
