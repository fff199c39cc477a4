"""What is taken from one line, when its values are odd."""

import pytest

from aw_contract import audit
from tests.builders import (
    SESSION,
    audit_with_ledger,
    credits_of,
    record,
    rules_in,
    session,
    usage_event,
    write,
    write_run,
)

COUNTS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
OWN_RECORD = {"model": "m", "input_tokens": 3, "output_tokens": 4}


@pytest.mark.parametrize("key", COUNTS)
@pytest.mark.parametrize("count", [-1, 2**53, 1.5, "1", True])
def test_any_one_mistyped_count_loses_the_line(key, count, tmp_path):
    report = audit(write_run(tmp_path, [record(1), record(2) | {key: count}]))
    assert (report.total.requests, report.total.status) == (1, "partial")
    assert "record-field" in rules_in(report)


def test_a_mistyped_count_in_an_event_breaks_the_rule_for_payloads(tmp_path):
    events = [usage_event(record(1)), usage_event(record(2), usage={"inputTokens": -1})]
    assert rules_in(audit(write_run(tmp_path, None, events)))[0] == "event-payload"


@pytest.mark.parametrize("odd", [["agent"], {"a": 1}, 7])
def test_a_label_that_is_no_text_is_dropped_and_the_request_counts(odd, tmp_path):
    line = record(purpose=odd, caller_source="caller_header")
    assert credits_of(audit(write_run(tmp_path, [line]))) == {"unattributed": 0.5}


@pytest.mark.parametrize("odd", ["", 7, ["m"]])
def test_a_model_that_is_no_name_is_unknown(odd, tmp_path):
    _, (row,) = audit_with_ledger(write_run(tmp_path, [record(model=odd)]))
    assert row.model is None


def test_a_time_that_is_no_text_or_number_is_unknown(tmp_path):
    _, (row,) = audit_with_ledger(write_run(tmp_path, [record(timestamp={"ms": 1})]))
    assert row.time is None


@pytest.mark.parametrize(
    ("lines", "costs"),
    [
        ([OWN_RECORD | {"ai_credits": 2}, OWN_RECORD | {"ai_credits": 5}], [2, 5]),
        ([OWN_RECORD | {"ai_credits": 9, "ai_credits_this_response": 2}], [2]),
        ([record(1, None, ai_credits_total=2), record(2, None, ai_credits_total=5)], [2, 3]),
    ],
)
def test_only_gh_aws_own_evals_record_has_its_cost_in_place_of_a_total(lines, costs, tmp_path):
    write(tmp_path / "usage/evals/token_usage.jsonl", lines)
    report, ledger = audit_with_ledger(tmp_path)
    assert [(row.phase, row.aic) for row in ledger] == [("evals", cost) for cost in costs]
    assert report.missing_aic == 0


def test_a_line_with_no_id_in_another_phase_has_a_running_total(tmp_path):
    lines = [OWN_RECORD | {"ai_credits_total": total} for total in (2, 5)]
    assert audit(write_run(tmp_path, lines)).total.aic == 5


@pytest.mark.parametrize("line", [{"type": "session.init"}, {"provenance": {}}])
def test_an_event_needs_both_a_type_and_a_provenance(line, tmp_path):
    write(tmp_path / SESSION, [*session(usage_event(record())), line])
    report = audit(tmp_path)
    assert (rules_in(report)[0], report.has_whole_session) == ("event-envelope", False)
