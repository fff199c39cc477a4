"""With no header, `audit` names the callers that the mock saw, on every real engine."""

import json
import re

import pytest

from tests.engines.artifacts import aw_contract
from tests.engines.collector.events import json_lines
from tests.engines.download import (
    download_both,
    download_usage,
    download_with_rollouts,
    download_with_transcripts,
)
from tests.engines.sandbox import ROOT
from tests.engines.scenarios import EQUAL_AGENTS

SUMMARY = "agent/mcp-logs/codex-usage.jsonl"


def download_with_summary(recording, folder):
    """After the post-step that the docs give for Codex."""
    download_both(recording, folder)
    page = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
    [arguments] = re.findall(r"^ +aw-contract (codex-usage .*)", page, re.MULTILINE)
    paths = {
        "/tmp/gh-aw/mcp-config/sessions": recording.home / ".codex/sessions",
        "/tmp/gh-aw/mcp-logs/codex-usage.jsonl": folder / SUMMARY,
    }
    assert paths.keys() < set(arguments.split())
    written = aw_contract(*(paths.get(word, word) for word in arguments.split()))
    assert written.returncode == 0, written.stderr


# Each of these gives the evidence that must label a request, or None if it may stay unattributed.


def always(evidence):
    return lambda request, recording: evidence


def if_streamed(evidence):
    """Claude Code leaves some of its children's messages out of its stream."""

    def expected(request, recording):
        lines = json_lines(recording.run.stdout)
        streamed = {line["message"]["id"] for line in lines if line["type"] == "assistant"}
        return evidence if request["reply_id"] in streamed else None

    return expected


def children_by_counts(main):
    return lambda request, recording: main if request["agent"] == "root" else "token-counts"


def only_main(evidence):
    return lambda request, recording: evidence if request["agent"] == "root" else None


COPILOTS = ("copilot-cli", "copilot-cli-messages", "copilot-sdk")
CLAUDES = ("claude", "claude-foreground")
CASES = [
    *((engine, download_both, always("request-id")) for engine in COPILOTS),
    *((engine, download_usage, always("engine-totals")) for engine in COPILOTS),
    *((engine, download_both, if_streamed("token-counts")) for engine in CLAUDES),
    *((engine, download_with_transcripts, always("token-counts")) for engine in CLAUDES),
    *((engine, download_usage, if_streamed("engine-totals")) for engine in CLAUDES),
    ("claude-forwarding", download_both, always("token-counts")),
    ("claude-forwarding", download_usage, always("engine-totals")),
    ("codex", download_with_rollouts, always("token-counts")),
    ("codex", download_with_summary, always("token-counts")),
    ("codex", download_usage, only_main("engine-totals")),
    ("pi", download_usage, children_by_counts(main="engine-totals")),
    ("pi-older", download_usage, children_by_counts(main="engine-totals")),
    ("pi-one-model", download_usage, children_by_counts(main="engine-totals")),
]
every_case = pytest.mark.parametrize(
    ("engine", "download", "evidence"),
    CASES,
    ids=[f"{engine}-{download.__name__}" for engine, download, _ in CASES],
)


def audited(recording, download, folder, *options):
    """The ledger's row for each request id. No row may name a caller but the true one."""
    download(recording, folder / "run")
    ledger = folder / "ledger.jsonl"
    result = aw_contract("audit", folder / "run", "--ledger", ledger, *options)
    assert result.returncode == 0, result.stderr
    rows = json_lines(ledger.read_text())
    assert sorted(row["request_id"] for row in rows) == sorted(recording.truth)
    labels = {row["request_id"]: row["caller"] for row in rows if row["caller"] != "unattributed"}
    assert labels == {id: recording.truth[id] for id in labels}, "a label is wrong"
    return {row["request_id"]: row for row in rows}


def assert_labelled(rows, recording, evidence):
    """`evidence` has the name that each request must be labelled with, or None."""
    truth = recording.truth
    expected = {id: (truth[id], name) for id, name in evidence.items() if name}
    assert {id: (rows[id]["caller"], rows[id]["evidence"]) for id in expected} == expected


@every_case
def test_distinct_counts_label_every_request_that_left_evidence(
    record, tmp_path, engine, download, evidence
):
    recording = record(engine, "distinct")

    rows = audited(recording, download, tmp_path)

    expected = {each["request_id"]: evidence(each, recording) for each in recording.run.requests}
    assert_labelled(rows, recording, expected)


@every_case
def test_equal_counts_mislabel_nothing_and_cost_only_those_requests_their_labels(
    record, tmp_path, engine, download, evidence
):
    recording = record(engine, "equal")

    rows = audited(recording, download, tmp_path)

    expected = {
        each["request_id"]: name
        for each in recording.run.requests
        if (name := evidence(each, recording)) == "request-id" or each["agent"] not in EQUAL_AGENTS
    }
    assert_labelled(rows, recording, expected)


@pytest.mark.parametrize("engine", ["copilot-cli", "copilot-sdk", "claude", "codex", "pi"])
def test_a_run_with_no_subagent_is_mains_from_the_usage_artifact(record, tmp_path, engine):
    rows = audited(record(engine, "alone"), download_usage, tmp_path).values()

    assert {row["caller"] for row in rows} == {"main"}
    # Main's own totals say the same, where the engine gives them.
    assert {row["evidence"] for row in rows} <= {"no-delegation", "engine-totals"}


@pytest.mark.parametrize(
    ("engine", "download"),
    [
        ("copilot-cli", download_both),
        ("claude", download_with_transcripts),
        ("codex", download_with_rollouts),
        ("pi", download_usage),
    ],
)
def test_declared_only_labels_nothing(record, tmp_path, engine, download):
    rows = audited(record(engine, "distinct"), download, tmp_path, "--declared-only")

    assert {row["caller"] for row in rows.values()} == {"unattributed"}


def test_no_prompt_text_survives_in_the_codex_summary(record, tmp_path):
    recording = record("codex", "distinct")
    rollouts = "".join(path.read_text() for path in recording.home.glob(".codex/**/rollout-*"))
    # A prompt, a child's task, a command, a reply, Codex's own instructions and a path.
    private = ["[[root]]", "[[nested]]", "sleep 0.1", "Done.", "coding agent", str(recording.home)]

    download_with_summary(recording, tmp_path)

    summary = (tmp_path / SUMMARY).read_text()
    assert [text for text in private if text in rollouts] == private
    assert [text for text in private if text in summary] == []
    # Ids, roles and models are single words.
    strings = re.findall(r'"(?:[^"\\]|\\.)*"', summary)
    assert all(len(json.loads(each).split()) <= 1 for each in strings)
    assert '"general-purpose"' in strings
