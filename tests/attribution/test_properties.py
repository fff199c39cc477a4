"""Seeded property tests of what attribution promises."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aw_contract import audit, logs
from tests.attribution.engine_events import HAIKU, child_request, init, snapshot
from tests.builders import (
    CLASSIFIER,
    MAIN,
    audit_with_ledger,
    record,
    subagent,
    usage_event,
    write,
    write_run,
)

LABELS = [{}, {}, MAIN, CLASSIFIER, subagent("a"), subagent("main"), subagent("not legal")]
REQUESTS = st.lists(
    st.tuples(
        st.sampled_from(LABELS),
        st.sampled_from([None, 0, 0.1, 0.333333, 7]),
        st.sampled_from(["gpt-5.6-luna", HAIKU]),
        st.integers(1, 3),
        st.sampled_from([None, "a", "b"]),
    ),
    min_size=1,
    max_size=8,
)


@given(REQUESTS, st.sampled_from(["pi", "copilot"]), st.booleans())
def test_attribution_changes_no_total_and_no_declared_label(requests, engine, declared_only):
    plain = [
        record(n, aic, model=m, input_tokens=i) for n, (_, aic, m, i, _) in enumerate(requests)
    ]
    labelled = [each | request[0] for each, request in zip(plain, requests, strict=True)]
    children = [child_request(r[4], each) for each, r in zip(plain, requests, strict=True) if r[4]]
    evidence = children if engine == "pi" else [snapshot(main=(3, 9, 1.5), a=(2, 9, 0.2))]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expected = audit(write_run(folder / "plain", plain)).total
        run = write_run(
            folder / "run", labelled, [init(engine), *evidence, *map(usage_event, plain)]
        )
        write(run / "usage/agent/token_usage.jsonl", labelled[::-1])
        report, ledger = audit_with_ledger(run, declared_only=declared_only)
        fleet = logs(run, declared_only=declared_only)

    assert report.total == fleet.total
    assert report.total.figures == expected.figures
    assert report.agent_usage == fleet.agent_usage
    if expected.aic is not None:
        in_rows = sum(row.aic or 0 for row in report.agent_usage)
        assert in_rows + report.unreconciled_aic == pytest.approx(expected.aic, abs=1e-9)
    if not any("native" in row.basis for row in report.agent_usage):
        assert sum(row.requests or 0 for row in report.agent_usage) == len(plain)
        assert not report.unreconciled_aic
    callers = {row.request_id: row.caller for row in ledger}
    for each in labelled:
        if each.get("agent_name") in ("a", "main"):
            assert callers[each["request_id"]] == f"subagent/{each['agent_name']}"
        elif each.get("purpose") == "agent":
            assert callers[each["request_id"]] == "main"
