"""What the proxy's running total says of each request's credits, and of those that are missing."""

import pytest

from aw_contract import audit
from tests.builders import audit_with_ledger, record, write_run


def log_of(*costs_and_totals):
    return [
        record(number, cost) | ({} if total is None else {"ai_credits_total": total})
        for number, (cost, total) in enumerate(costs_and_totals, 1)
    ]


@pytest.mark.parametrize(
    ("log", "costs"),
    [
        (log_of((None, 2), (None, 2)), [2, 0]),
        (log_of((None, 2), (None, 1)), [2, 1]),
        (log_of((None, 2), (3, None), (None, 9)), [2, 3, 4]),
        (log_of((None, 2), (0, None), (None, 9)), [2, 0, 7]),
    ],
    ids=["free", "restarted", "after one with no total", "after a free one"],
)
def test_an_unpriced_request_costs_the_rise_in_the_total(log, costs, tmp_path):
    report, ledger = audit_with_ledger(write_run(tmp_path, log))
    assert ([row.aic for row in ledger], report.total.status) == (costs, "measured")


def test_only_a_request_that_stays_unpriced_is_reported(tmp_path):
    findings = audit(write_run(tmp_path, log_of((None, 2), (None, None)))).findings
    assert [each.line for each in findings if each.rule == "credits-recorded"] == [2]


@pytest.mark.parametrize(
    ("log", "missing"),
    [
        (log_of((1, 1), (1, 4), (1, 9)), 6),
        (log_of((1, 1), (2, None), (1, 6)), 2),
        (log_of((1, 1), (0, None), (1, 3)), 1),
        (log_of((5, 5), (2, 2)), 0),
    ],
    ids=["two gaps", "after one with no total", "after a free one", "restarted"],
)
def test_every_gap_in_the_total_is_missing(log, missing, tmp_path):
    assert audit(write_run(tmp_path, log)).missing_aic == missing
