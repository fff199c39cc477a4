"""The call that gh-aw's harness makes to decide whether to start the engine."""

import pytest

from aw_contract import audit
from tests.attribution import engine_files as files
from tests.attribution.engine_events import init, snapshot
from tests.attribution.test_methods import RUN
from tests.builders import MAIN, audit_with_ledger, credits_of, record, usage_event, write_run

pytestmark = pytest.mark.requirement("attribution-precedence")
DECISION = record(0, 4, path="/v1/decisions", model="gpt-6-luna-decisions", input_tokens=40_000)


@pytest.mark.parametrize(
    ("change", "caller", "evidence"),
    [
        ({}, "awf/decision", "endpoint"),
        ({"path": "/decisions/?beta=true"}, "awf/decision", "endpoint"),
        ({"path": "/v1/indecisions"}, "unattributed", None),
        ({"path": "/responses?from=/decisions"}, "unattributed", None),
        (MAIN, "main", "header"),
    ],
)
@pytest.mark.parametrize("in_session", [True, False])
def test_a_call_to_decisions_is_gh_aws_own(change, caller, evidence, in_session, tmp_path):
    own = DECISION | change
    write_run(tmp_path, *((None, [usage_event(own)]) if in_session else ([own],)))
    report, (row,) = audit_with_ledger(tmp_path)
    assert (row.caller, row.evidence) == (caller, evidence)
    assert bool(report.unattributed_reasons) == (evidence is None)


def test_it_is_left_out_when_the_engines_totals_are_compared(tmp_path):
    records = [DECISION, *map(files.record_of, RUN[::2])]
    write_run(tmp_path, records, [init("other"), files.result(RUN[::2])])
    assert credits_of(audit(tmp_path)) == {"main": 1, "awf/decision": 4}
    assert credits_of(audit(tmp_path, declared_only=True)) == {"unattributed": 5}


def test_it_does_not_make_up_for_a_lost_request(tmp_path):
    write_run(tmp_path, [DECISION, record(1)], [init("copilot"), snapshot(main=(2, 10, 1))])
    assert audit(tmp_path).total.status == "partial"
