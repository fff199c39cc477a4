"""The matcher and the judge at their edges."""

from itertools import permutations

import pytest

from aw_contract import audit, logs, read_ledger
from tests.attribution.engine_events import child_request, init
from tests.builders import (
    MAIN,
    RAW,
    SESSION,
    at,
    audit_with_ledger,
    causes,
    record,
    rules_in,
    session,
    subagent,
    usage_event,
    write,
    write_run,
)
from tests.requests.test_completeness import TRACKER, UNRECORDED, answered
from tests.requests.test_copies import two_logs, without
from tests.requests.test_signs_of_loss import warning
from tests.requests.test_witnesses import REFUSALS, SPAN, SPANS, run_of, span, tracked

ORDERS = pytest.mark.parametrize("order", [list, reversed])
COPIES = pytest.mark.requirement("ledger-copies")
STATUS = pytest.mark.requirement("phase-status")


def lacking(line, *keys):
    return {key: value for key, value in line.items() if key not in keys}


@COPIES
@ORDERS
def test_copies_that_each_lack_something_give_the_request_its_time(order, tmp_path):
    copies = [[without(record(), "timestamp")], [without(record(), "output_tokens")]]
    two_logs(tmp_path, *order(copies))
    (row,) = read_ledger(tmp_path)
    assert (row.time, row.output_tokens) == (at(1), 1)


@COPIES
def test_an_undated_copy_in_an_earlier_run_gets_its_time_from_a_later_one(tmp_path):
    write_run(tmp_path / "a", [record(1), without(record(2), "timestamp")])
    write_run(tmp_path / "b", [record(2), record(3)])
    write_run(tmp_path / "c", [record(2, timestamp=at(9)), record(4)])
    times = sorted(row.time for row in read_ledger(tmp_path) if row.request_id == "r2")
    assert times == [at(2), at(9)]


@COPIES
def test_equal_lines_with_no_id_are_not_copies_across_runs(tmp_path):
    anonymous = without(record(2), "request_id")
    for number, name in enumerate("ab"):
        write_run(tmp_path / name, [record(1), anonymous, record(5 + number)])
    assert logs(tmp_path).total.requests == 5


@COPIES
@pytest.mark.parametrize(
    ("missing", "requests"), [(["request_id"], 1), (["request_id", "timestamp"], 2)]
)
def test_a_line_in_another_phase_is_a_copy_only_if_it_has_a_time(missing, requests, tmp_path):
    write(tmp_path / f"detection/{RAW}", [lacking(record(), *missing)])
    assert audit(write_run(tmp_path, [record()])).total.requests == requests


@COPIES
def test_a_line_with_no_id_is_no_copy_of_one_in_its_own_file(tmp_path):
    assert (
        audit(write_run(tmp_path, [record(), without(record(), "request_id")])).total.requests == 2
    )


@COPIES
def test_one_vague_line_does_not_join_two_different_requests(tmp_path):
    first, second = (lacking(record(output_tokens=n), "input_tokens") for n in (1, 2))
    for number, lines in enumerate(
        permutations([without(record(), "output_tokens"), first, second])
    ):
        assert audit(write_run(tmp_path / str(number), lines)).total.requests == 2


@COPIES
@ORDERS
def test_a_name_in_any_session_counts_for_the_request(order, tmp_path):
    copies = [usage_event(record() | subagent("a")), usage_event(record())]
    for place, copy in zip((SESSION, "agent/aw_session.jsonl"), order(copies), strict=True):
        write(tmp_path / place, session(copy))
    assert audit(tmp_path, require_agents=["a"]).gates[0].status == "passed"


@COPIES
def test_the_session_decides_the_phase_against_any_number_of_logs(tmp_path):
    write(tmp_path / f"detection/{RAW}", [record()])
    write(tmp_path / "usage/detection/token_usage.jsonl", [record()])
    report = audit(write_run(tmp_path, [record()], [usage_event(record())]))
    assert report.phases["agent"].requests == 1


@pytest.mark.requirement("label-conflict")
def test_a_conflict_names_the_other_file(tmp_path):
    (finding,) = audit(write_run(tmp_path, [record() | MAIN, record() | subagent("a")])).findings
    assert finding.message == f"a copy of this request in {tmp_path / RAW} names another caller"


@pytest.mark.requirement("label-conflict")
def test_two_runs_that_agree_on_a_caller_keep_the_surer_evidence(tmp_path):
    shared, child = record(2), record(3, model="gpt-5.4")
    write_run(tmp_path / "a", [record(1), shared, child], [init("pi"), child_request("a", child)])
    result = {"usage": {"inputTokens": 20, "outputTokens": 1}}
    totals = child_request("a", child) | {"type": "session.result", "agentId": None, "data": result}
    write_run(tmp_path / "b", [shared, record(4)], [init("pi"), totals])
    report = logs(tmp_path, on_ledger=(rows := []).extend)
    assert [(e.caller, e.evidence) for e in rows if e.request_id == "r2"] == [
        ("main", "engine-totals")
    ]
    assert "label-conflict" not in [rule for run in report.runs for rule in rules_in(run)]


@pytest.mark.parametrize(
    ("in_session", "rule"), [(True, "event-envelope"), (False, "record-field")]
)
def test_a_request_with_no_time_cites_the_rule_of_its_file(in_session, rule, tmp_path):
    files = (None, [usage_event(record()) | {"timestamp": "noon"}])
    write_run(tmp_path, *(files if in_session else ([record(timestamp="noon")],)))
    assert rules_in(audit(tmp_path)) == [rule]


@STATUS
@pytest.mark.parametrize(
    ("events", "unrecorded"),
    [
        ([*tracked("x", -9000, -8999), *tracked("y", -8000, -7999), SPAN, SPAN, SPAN], ()),
        ([*tracked("x", -9000, -8999), SPAN, SPAN, SPAN], (UNRECORDED,)),
        (
            [*tracked("x", 5000, 9000), *tracked("y", 5000, 9000)],
            ("2 requests were answered but not recorded",),
        ),
    ],
)
def test_every_free_and_every_paid_answer_is_counted(events, unrecorded, tmp_path):
    assert causes(run_of(tmp_path, {}, [record()], events).phases["agent"]) == unrecorded


@STATUS
@pytest.mark.parametrize(
    ("records", "answers", "unrecorded"),
    [
        ([without(record(), "request_id")], [answered("r1")], ()),
        ([record()], [answered("r1"), answered("r1", path="/models")], ()),
        (
            [record()],
            [answered("r1", path="/models"), answered("r1"), answered("r1")],
            (UNRECORDED,),
        ),
    ],
)
def test_answers_that_share_an_id_or_whose_record_has_none(records, answers, unrecorded, tmp_path):
    assert causes(run_of(tmp_path, {TRACKER: answers}, records).phases["agent"]) == unrecorded


@STATUS
def test_the_path_in_one_log_frees_the_same_answer_in_another(tmp_path):
    files = {TRACKER: [answered("r1"), answered("x", path="/models")]}
    assert run_of(tmp_path, files, [record()], tracked("x", 5000, 9000)).total.status == "measured"


@STATUS
def test_a_quick_answer_is_not_free_if_nothing_says_when_the_paid_ones_began(tmp_path):
    report = run_of(tmp_path, {}, [without(record(), "timestamp")], tracked("x", 1, 9))
    assert causes(report.phases["agent"]) == (UNRECORDED,)


@STATUS
def test_a_whole_log_of_another_kind_does_not_make_up_for_a_cut_one(tmp_path):
    files = {TRACKER: [answered("r1"), "{cut"], SPANS: [span("r1"), span("x", code=2)]}
    assert causes(run_of(tmp_path, files, [record()]).phases["agent"]) == (
        "the proxy's tracker is cut or damaged",
    )


@pytest.mark.requirement("credits-recorded")
@pytest.mark.parametrize(
    "sign",
    [[SPAN] * 3, [warning("malformed_jsonl", "agent/token-usage.jsonl")]],
    ids=["a span", "a line that the collector lost"],
)
def test_a_loss_at_an_unknown_place_leaves_every_rise_unpriced(sign, tmp_path):
    events = [usage_event(record(n, None, ai_credits_total=n)) for n in (1, 2)]
    _, ledger = audit_with_ledger(write_run(tmp_path, None, [*events, *sign]))
    assert [row.aic for row in ledger] == [None, None]


@pytest.mark.requirement("credits-recorded")
def test_a_lost_answer_unprices_the_next_request_in_time(tmp_path):
    """The log is out of order, and all of it is priced only by the running total."""
    records = [record(n, None, ai_credits_total=n) for n in (9, 1, 5)]
    _, ledger = audit_with_ledger(write_run(tmp_path, records, tracked("x", 2000, 3000)))
    assert [row.aic for row in ledger] == [1, None, 4]


@STATUS
@pytest.mark.parametrize(
    ("info", "advice"),
    [
        ({"firewall_enabled": False}, "turn the firewall on for later runs"),
        ({}, "download the `usage` and `agent` artifacts, or look the cost up"),
    ],
)
def test_a_run_with_no_log_says_what_to_do(info, advice, tmp_path):
    (reason,) = run_of(tmp_path, {"aw_info.json": [info | {"run_id": 7}]}).phases["agent"].reasons
    assert reason.startswith(f"its token log is empty or missing; {advice}")


REFUSED = {"event": "UPSTREAM_ERROR_RESPONSE", "request_id": "x", "status": 429}


@STATUS
@pytest.mark.parametrize(
    ("files", "events", "status"),
    [({RAW: []}, None, "measured"), ({}, None, "unknown"), ({RAW: []}, ["{cut"], "unknown")],
)
def test_refusals_show_no_cost_only_beside_the_empty_log_of_a_whole_run(
    files, events, status, tmp_path
):
    report = run_of(tmp_path, files | {REFUSALS: [REFUSED]}, (), events)
    assert report.phases["agent"].status == status


@STATUS
def test_a_session_is_not_whole_beside_a_file_that_cannot_be_read(tmp_path):
    write(tmp_path / "more.tar", ["not a tar"])
    report = audit(write_run(tmp_path, None, [usage_event(record())]))
    assert (len(report.skipped), report.has_whole_session) == (1, False)


@STATUS
def test_a_session_that_ends_badly_stays_cut_although_it_has_every_request(tmp_path):
    report = audit(write_run(tmp_path, [record()], [init("pi"), usage_event(record()), "{cut"]))
    assert report.total.status == "partial"


def test_small_sums_keep_their_dollars(tmp_path):
    assert audit(write_run(tmp_path, [record(1, 0.000001)])).total.usd == 1e-8


@pytest.mark.requirement("credits-recorded")
def test_the_evals_logs_price_replaces_one_that_gh_aw_computed(tmp_path):
    repriced = usage_event(record(1, 9), "evals") | {"type": "usage.report"}
    repriced["provenance"]["component"] = "usage"
    write(tmp_path / "usage/evals/token_usage.jsonl", [record(1, 2)])
    assert audit(write_run(tmp_path, [record(2)], [repriced])).phases["evals"].aic == 2


@COPIES
def test_a_fuller_copy_makes_up_for_a_cut_line_beside_incomplete_ones(tmp_path):
    two_logs(tmp_path, [record(1), record(2)], [without(record(1), "timestamp"), "{cut"])
    total = audit(tmp_path).total
    assert (total.requests, total.status) == (2, "measured")


@COPIES
def test_a_request_is_no_copy_of_two_lines_in_a_file_that_has_one_of_its_copies(tmp_path):
    anonymous = without(record(), "request_id")
    write(tmp_path / "usage/agent/token_usage.jsonl", [without(record(), "output_tokens")])
    write_run(tmp_path, [record(), anonymous])
    assert audit(tmp_path).total.requests == 2


@STATUS
def test_a_span_for_a_paid_answer_is_not_taken_for_a_free_ones(tmp_path):
    report = run_of(tmp_path, {}, [record()], [*tracked("x", 5000, 9000), *[SPAN] * 3])
    assert causes(report.phases["agent"]) == ("2 requests were answered but not recorded",)


@STATUS
@pytest.mark.parametrize("paths", [("/models", None), (None, "/models")])
def test_what_one_log_says_of_an_answer_is_kept_when_the_other_says_less(paths, tmp_path):
    files = {TRACKER: [answered("r1"), answered("x", path=paths[0])]}
    files[SPANS] = [span("r1"), span("x", path=paths[1])]
    assert run_of(tmp_path, files, [record()]).total.status == "measured"
