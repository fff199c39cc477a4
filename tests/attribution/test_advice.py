"""The line that says why requests have no caller, and what would settle it."""

import pytest

from aw_contract import audit, logs
from tests.attribution import engine_files as files
from tests.attribution.engine_files import Asked, labels
from tests.attribution.test_methods import EQUAL, PROCESS_LOG, RUN
from tests.builders import MAIN, causes, record, write, write_run

NO_EVIDENCE = "nothing that the engine left names their caller"
EQUAL_COUNTS = "they have the same model and counts as other requests"
GET_AGENT = "download the `agent` artifact too"
NO_REMEDY = "nothing else that gh-aw keeps would settle it"
FORWARD = "if they are a sub-agent's, run Claude Code with --forward-subagent-text"
STDIO = "agent-stdio.log"


def advice(folder, requests, events, engine):
    (line,) = labels(folder, requests, events, engine)[0].unattributed_reasons
    return tuple(line.split("; ", 1))


@pytest.mark.parametrize("agent_file", [STDIO, PROCESS_LOG])
@pytest.mark.parametrize(
    ("events", "remedy"), [(None, "download the `usage` artifact too"), ([], NO_REMEDY)]
)
def test_an_artifact_that_is_there_is_not_asked_for(agent_file, events, remedy, tmp_path):
    write(tmp_path / agent_file, ["starting"])
    assert advice(tmp_path, RUN, events, "copilot") == (NO_EVIDENCE, remedy)


def test_a_damaged_session_is_the_reason(tmp_path):
    found = advice(tmp_path, RUN, ["{cut"], "copilot")
    assert found == ("the session is cut or damaged", GET_AGENT)
    write(tmp_path / STDIO, ["starting"])
    found = advice(tmp_path, RUN, [*map(files.usage_record, RUN), "{cut"], "copilot")
    assert found == ("the session is cut or damaged", "get the damaged file again")


def test_totals_that_differ_are_the_reason(tmp_path):
    reason, _ = advice(tmp_path, RUN, [files.result(RUN[:1])], "other")
    assert reason == "the session shows no sub-agent, but its totals are not the proxy's"


def test_rollouts_that_were_kept_are_not_asked_for(tmp_path):
    files.write_rollouts(tmp_path / "mcp-logs", RUN[:1])
    assert advice(tmp_path, RUN, [], "codex") == (NO_EVIDENCE, NO_REMEDY)


@pytest.mark.parametrize(
    ("requests", "streamed", "events", "expected"),
    [
        (RUN, RUN[::2], files.started(RUN), (NO_EVIDENCE, FORWARD)),
        (RUN[::2], RUN[:1], [], (NO_EVIDENCE, NO_REMEDY)),
        (EQUAL, EQUAL, files.started(EQUAL), (EQUAL_COUNTS, NO_REMEDY)),
    ],
)
def test_forwarding_is_advised_only_where_it_could_help(
    requests, streamed, events, expected, tmp_path
):
    write(tmp_path / STDIO, map(files.streamed, streamed))
    assert advice(tmp_path, requests, events, "claude") == expected


@pytest.mark.parametrize("has_agent", [True, False])
@pytest.mark.parametrize("engine", ["copilot", "claude", "codex", "gemini", "agy", "other"])
def test_no_header_is_asked_of_an_engine_that_sends_none(engine, has_agent, tmp_path):
    if has_agent:
        write(tmp_path / STDIO, ["starting"])
    _, remedy = advice(tmp_path, RUN, [], engine)
    assert "header" not in remedy
    assert "`usage`" not in remedy
    assert ("`agent`" in remedy) == (not has_agent and engine in ("copilot", "claude", "codex"))


def test_pis_header_is_advised_only_if_it_was_not_sent(tmp_path):
    events = list(map(files.pi_request, EQUAL[1:]))
    assert "gh-aw sends it for Pi" in advice(tmp_path, EQUAL[1:], events, "pi")[1]
    report = audit(write_run(tmp_path, [record(1) | MAIN, record(2)]))
    assert report.unattributed_reasons[0].endswith(NO_REMEDY)


def test_more_evidence_is_not_advised_for_a_conflict(tmp_path):
    copies = [
        record(),
        record() | MAIN,
        record() | MAIN | {"purpose": "subagent", "agent_name": "a"},
    ]
    (line,) = audit(write_run(tmp_path, copies)).unattributed_reasons
    assert line == f"the evidence disagrees on their caller; {NO_REMEDY}"


def test_a_log_alone_needs_both_artifacts(tmp_path):
    assert advice(tmp_path, RUN, None, None) == (
        "a token log alone does not say who made a request",
        "download the `usage` artifact and the `agent` artifact too",
    )


@pytest.mark.parametrize(("unreported", "reason"), [(1, EQUAL_COUNTS), (3, NO_EVIDENCE)])
def test_the_reason_is_the_one_that_most_requests_have(unreported, reason, tmp_path):
    others = [Asked(10 + number, "main", 100 + number, 1) for number in range(unreported)]
    events = [*files.started(EQUAL), *map(files.usage_record, EQUAL)]
    assert advice(tmp_path, [*EQUAL, *others], events, "copilot")[0] == reason


@pytest.mark.parametrize(("runs", "last"), [(20, "(run 29)"), (23, "3 more, which each run's")])
def test_many_different_reasons_are_cut_short_with_a_count(runs, last, tmp_path):
    for number in range(runs):
        unpriced = [record(100 * number + each, None) for each in range(number + 1)]
        write_run(tmp_path / f"run-{10 + number}", unpriced)
    reasons = causes(logs(tmp_path).phases["agent"])
    assert len(reasons) == min(runs, 21)
    assert reasons[0] == "1 request is unpriced (run 10)"
    assert last in reasons[-1]
    assert causes(audit(tmp_path / "run-10").phases["agent"]) == ("1 request is unpriced",)
