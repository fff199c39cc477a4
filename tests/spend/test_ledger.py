import shutil

import pytest

from aw_contract import audit, logs, validate
from aw_contract.contract.findings import FindingLog
from tests.builders import (
    CLASSIFIER,
    MAIN,
    RAW,
    SESSION,
    audit_with_ledger,
    credits_of,
    event,
    record,
    rules_in,
    subagent,
    usage_event,
    write,
    write_run,
)

AGENT_COPY = "usage/agent/token_usage.jsonl"
DETECTION_COPY = "usage/detection/token_usage.jsonl"
NOT_KNOWN, IDLE = {"detection": "unknown"}, {"detection": "measured"}


def statuses(report):
    return {name: phase.status for name, phase in report.phases.items()}


@pytest.mark.requirement("ledger-copies")
def test_copies_are_one_request_and_a_label_in_any_applies(tmp_path):
    write(tmp_path / AGENT_COPY, [])
    write(tmp_path / RAW.replace("logs", "audit", 1), [record(1), record(1)])
    events = [usage_event(record(2) | subagent("a")), usage_event(record(3))]
    report = audit(write_run(tmp_path, [record(1) | MAIN, record(2)], events))
    assert credits_of(report) == {"main": 0.5, "subagent/a": 0.5, "unattributed": 0.5}
    assert (report.total.requests, report.total.status, report.findings) == (3, "measured", ())


def test_different_requests_that_share_an_id_both_count(tmp_path):
    report = audit(write_run(tmp_path, [record(1), record(2, request_id="r1")]))
    assert (report.total.aic, rules_in(report)) == (1.0, ["request-id-repeated"])


def test_equal_lines_without_an_id_are_separate_but_their_copies_are_not(tmp_path):
    records = [record(request_id="")] * 2
    assert audit(write_run(tmp_path, records, map(usage_event, records))).total.requests == 2


@pytest.mark.parametrize(("in_session", "phase"), [(None, "detection"), ("agent", "agent")])
def test_a_request_in_two_phases_counts_once_and_the_session_says_where(
    in_session, phase, tmp_path
):
    write(tmp_path / DETECTION_COPY, [record(1)])
    events = in_session and [usage_event(record(1), in_session)]
    report, ledger = audit_with_ledger(write_run(tmp_path, [record(1), record(2)], events))
    assert {row.request_id: row.phase for row in ledger} == {"r1": phase, "r2": "agent"}
    assert report.total.aic == 1
    assert set(rules_in(report)) == {"copies-agree"}
    assert all("token" in each.message and ".jsonl" in each.message for each in report.findings)


@pytest.mark.requirement("label-conflict")
@pytest.mark.parametrize(
    ("in_log", "in_session", "caller", "rules"),
    [
        (subagent("a"), {"purpose": "subagent"}, "subagent/a", []),
        (MAIN, {"purpose": "agent"}, "main", []),
        (MAIN, {"purpose": "subagent"}, "unattributed", ["label-conflict"]),
        (CLASSIFIER, {"purpose": "agent"}, "awf/routing_classification", ["label-conflict"]),
        (MAIN, {"purpose": "new", "callerSource": "awf"}, "awf/new", ["label-conflict"]),
        ({"purpose": "agent"}, {}, "unattributed", ["caller-combination"]),
        ({"purpose": ""}, {}, "unattributed", []),
    ],
)
def test_labels_of_copies(in_log, in_session, caller, rules, tmp_path):
    report = audit(write_run(tmp_path, [record() | in_log], [usage_event(record(), **in_session)]))
    assert (credits_of(report), rules_in(report)) == ({caller: 0.5}, rules)


@pytest.mark.requirement("credits-recorded")
def test_credits_come_from_the_running_total_before_the_split(tmp_path):
    totals = [(0.1, MAIN), (0.5, subagent("a")), (1.5, MAIN), (2.0, subagent("a")), (0.25, MAIN)]
    records = [record(n, None, ai_credits_total=t) | label for n, (t, label) in enumerate(totals)]
    report, ledger = audit_with_ledger(write_run(tmp_path, records[::-1]))
    assert [row.aic for row in ledger] == [0.1, 0.4, 1.0, 0.5, 0.25]
    assert (credits_of(report), report.total.status) == (
        {"main": 1.35, "subagent/a": 0.9},
        "measured",
    )


def test_a_restarted_running_total_loses_nothing(tmp_path):
    records = [record(n, 1, ai_credits_total=total) for n, total in enumerate([1, 2, 1])]
    report = audit(write_run(tmp_path, records))
    assert (report.total.aic, report.findings) == (3, ())


def test_a_running_total_above_the_sum_is_reported(tmp_path):
    report = audit(write_run(tmp_path, [record(1, 1, ai_credits_total=3)]))
    assert (report.total.aic, rules_in(report)) == (1, ["running-total", "phase-status"])


@pytest.mark.requirement("phase-status")
@pytest.mark.parametrize(
    ("lines", "requests", "aic", "status"),
    [
        ([], None, None, "unknown"),
        ([record(1, 0)], 1, 0, "measured"),
        ([record(1, None)], 1, None, "partial"),
        ([record(1, "free"), record(2)], 2, 0.5, "partial"),
        ([record(1, input_tokens="10"), record(2)], 1, 0.5, "partial"),
        ([record(1, input_tokens=-1), record(2, input_tokens=5.0)], 1, 0.5, "partial"),
        ([record(1, input_tokens=None)], 1, 0.5, "partial"),
        ([record(1), {"event": "other"}], 1, 0.5, "partial"),
    ],
)
def test_free_unpriced_and_unknown_look_different(lines, requests, aic, status, tmp_path):
    phase = audit(write_run(tmp_path, lines)).phases["agent"]
    assert (phase.requests, phase.aic, phase.status) == (requests, aic, status)


def test_a_whole_copy_makes_up_for_a_cut_line(tmp_path):
    events = [usage_event(record(1) | MAIN), usage_event(record(2))]
    assert audit(write_run(tmp_path / "a", [record(1), "{cut"], events)).total.status == "measured"
    assert (
        audit(write_run(tmp_path / "b", [record(1), "{cut"], events[:1])).total.status == "partial"
    )
    report = audit(write_run(tmp_path / "c", events=["{cut", *events]))
    assert (credits_of(report)["main"], report.total.status) == (0.5, "partial")


def test_a_line_that_the_collector_lost_makes_the_phase_partial(tmp_path):
    data = {"code": "malformed_jsonl", "path": f"threat-detection/{RAW}"}
    events = [
        usage_event(record(1)),
        usage_event(record(2), "detection"),
        event("session.collection_warning", data),
    ]
    assert statuses(audit(write_run(tmp_path, events=events))) == {
        "agent": "measured",
        "detection": "partial",
    }


def test_a_detection_log_is_never_taken_for_the_agents(tmp_path):
    write(tmp_path / DETECTION_COPY, [record()])
    report = audit(tmp_path)
    assert statuses(report) == {"agent": "unknown", "detection": "measured"}
    assert (report.agent_usage, report.unreconciled_aic, report.total.status) == (
        (),
        None,
        "partial",
    )


@pytest.mark.parametrize(
    ("evidence", "later"),
    [
        (event("workflow.job_result", {"jobId": "detection", "result": "success"}), NOT_KNOWN),
        (event("workflow.job_result", {"jobId": "detection", "result": "skipped"}), IDLE),
        (event("detection.result", {"jobResult": "skipped"}, {"phase": "detection"}), IDLE),
        (event("usage.report", {"aic": 9}, {"phase": "detection"}), NOT_KNOWN),
        (event("usage.report", {"aic": 9}), {}),
        (event("eval.result", {}, {"phase": "evals"}), {"evals": "unknown"}),
    ],
)
def test_a_later_phase_needs_evidence(evidence, later, tmp_path):
    write(tmp_path / DETECTION_COPY, [])
    write(tmp_path / "usage/evals/token_usage.jsonl", [])
    report = audit(write_run(tmp_path, [record()], [evidence]))
    assert statuses(report) == {"agent": "measured"} | later
    assert report.total.aic == 0.5


def test_evals_count_once_and_are_never_repriced(tmp_path):
    def as_report(raw, **changes):
        return usage_event(raw, "evals", **changes) | {"type": "usage.report"}

    write(tmp_path / "usage/evals/token_usage.jsonl", [record(1), record(2, None)])
    write_run(tmp_path, events=[as_report(record(1)), as_report(record(2), aic=7)])
    phase = audit(tmp_path).phases["evals"]
    assert (phase.requests, phase.aic, phase.status) == (2, 0.5, "partial")


@pytest.mark.parametrize("version", ["2", "true", '"1"', "null"])
def test_a_session_of_another_format_gives_no_figures(version, tmp_path):
    write_run(tmp_path, [record(1)], [usage_event(record(2))])
    session = tmp_path / SESSION
    session.write_text(session.read_text().replace('"version": 1', f'"version": {version}'))
    report = audit(tmp_path)
    assert (report.total.requests, rules_in(report)) == (1, ["file-readable", "phase-status"])


@pytest.mark.requirement("run-repeated")
def test_a_run_in_two_folders_counts_once_and_is_reported(tmp_path):
    shutil.copytree(write_run(tmp_path / "a", [record()]), tmp_path / "b")
    report = logs(tmp_path)
    assert (report.total.requests, list(map(rules_in, report.runs))) == (1, [["run-repeated"]])


def test_the_spelling_of_a_time_does_not_split_a_request(tmp_path):
    copy = usage_event(record(1, timestamp="2026-10-21T12:00:01+02:00"))
    assert audit(write_run(tmp_path, [record(1)], [copy])).total.requests == 1


def test_a_phase_of_another_name_counts_and_is_reported(tmp_path):
    report = audit(write_run(tmp_path, [record(1)], [usage_event(record(2), "Agent")]))
    assert (list(report.phases), report.total.aic) == (["agent", "Agent"], 1.0)
    assert rules_in(report) == ["phase-status"]


def test_a_lost_lines_credits_do_not_go_to_the_next_caller(tmp_path):
    lines = [record(n, None, ai_credits_total=total) | MAIN for n, total in ((1, 1), (4, 53))]
    lines[1:1] = ["{cut", record(3, None, ai_credits_total=52) | subagent("a")]
    assert credits_of(audit(write_run(tmp_path, lines))) == {"main": 2, "subagent/a": None}


def test_a_session_with_fewer_requests_than_were_collected_is_partial(tmp_path):
    source = {
        "component": "firewall",
        "phase": "agent",
        "path": "agent/token-usage.jsonl",
        "events": 2,
    }
    events = [usage_event(record(1)), event("session.collection", {"sources": [source]})]
    assert audit(write_run(tmp_path, events=events)).total.status == "partial"


def test_a_projected_log_stays_partial(run_cli, tmp_path):
    projected = run_cli("project", write(tmp_path / "monday.jsonl", [record(1), "{cut"])).stdout
    assert run_cli("validate", "-", "--strict", stdin=projected).exit_code == 0
    assert run_cli("audit", "-", "--max-aic", 9, stdin=projected).exit_code == 3


def test_skipped_detection_outranks_its_jobs_success(tmp_path):
    events = [
        event("workflow.job_result", {"jobId": "detection", "result": "success"}),
        event("detection.result", {"conclusion": "skipped"}, {"phase": "detection"}),
    ]
    assert statuses(audit(write_run(tmp_path, [record()], events))) == {"agent": "measured"} | IDLE


def test_evals_credits_that_gh_aw_may_have_computed_are_reported(tmp_path):
    priced = usage_event(record(2), "evals") | {"type": "usage.report"}
    assert rules_in(audit(write_run(tmp_path, [record(1)], [priced]))) == ["credits-recorded"]


def test_every_kind_of_finding_is_listed(tmp_path):
    write_run(tmp_path, [record()])
    for number in range(250):
        write(tmp_path / f"usage/copy-{number}.jsonl", [record(), "{cut"])
    assert rules_in(audit(tmp_path)).count("line-json") == 250


def test_a_finding_cannot_cite_a_rule_that_does_not_exist():
    with pytest.raises(ValueError, match="line-jsno"):
        FindingLog("1.0.0").add("line-jsno", "file", 1, "", "A slip.")


@pytest.mark.parametrize(
    "payload",
    [
        record(),
        usage_event(record())["data"]
        | {
            "usage": {
                "input_tokens": 10,
                "output_tokens": 1,
                "cache_read_input_tokens": 0,
                "cache_creation_input_tokens": 0,
            }
        },
    ],
)
def test_an_early_spelling_is_a_copy_like_any_other(payload, tmp_path):
    write_run(tmp_path, [record()], [usage_event(record()) | {"data": payload}])
    assert (audit(tmp_path).total.requests, audit(tmp_path / SESSION).total) == (
        1,
        audit(tmp_path).total,
    )
    assert validate(tmp_path, strict=True).findings == ()
