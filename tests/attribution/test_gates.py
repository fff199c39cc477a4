import pytest

from tests.attribution.engine_events import child_request, init, snapshot
from tests.builders import MAIN, event, record, subagent, usage_event, write_run

pytestmark = pytest.mark.requirement("gate-evidence")
READER = record(2) | subagent("reader")
DETECTED = event("detection.result", {}, {"phase": "detection"})


@pytest.mark.parametrize("command", ["audit", "logs"])
@pytest.mark.parametrize(
    ("gates", "records", "events", "status"),
    [
        ("", ["{cut", record(1, None)], None, 0),
        ("--max-aic 0.3", [record(1, 0.1), record(2, 0.2)], None, 0),
        ("--max-aic 0.9", [record(1)], [usage_event(record(2), "detection")], 1),
        ("--max-aic 9", [record(1), record(2, None)], None, 3),
        ("--max-aic 0.1", [record(1), record(2, None)], None, 1),
        ("--max-aic 9", [], None, 3),
        ("--max-aic 9", [record(1)], [DETECTED], 3),
        ("--max-aic 5", [record(1, 1, ai_credits_total=100)], None, 3),
        ("--max-aic 100", [record(1, 1, ai_credits_total=100)], None, 0),
        ("--require-agent reader", [usage_event(READER)["data"]], None, 3),
        ("--max-aic nan", [record(1)], None, 2),
        ("--max-unattributed 50", [record(1) | MAIN, record(2)], None, 0),
        ("--max-unattributed 49", [record(1) | MAIN, record(2)], None, 1),
        ("--max-unattributed 49", [record(1, 0) | MAIN, record(2, 0)], None, 1),
        ("--max-unattributed 50", [record(1) | MAIN, record(2, None)], None, 3),
        ("--max-unattributed 0", [record(1)], [snapshot(main=(1, 1, 0.6))], 0),
        ("--max-unattributed 50", [record(1)], [snapshot(main=(1, 1, 0.1))], 1),
        ("--max-unattributed 101", [record(1)], None, 2),
        ("--require-agent reader", None, [usage_event(READER)], 0),
        ("--require-agent reader", [READER], [usage_event(record(2))], 1),
        ("--require-agent reader", [record(2)], [init("pi"), child_request("reader", READER)], 1),
        ("--require-agent reader", [record(1)], [usage_event(READER, "detection")], 1),
        ("--require-agent reader", [READER], None, 3),
        ("--require-agent reader", [READER], ["{cut"], 3),
        ("--require-agent reader", None, [], 3),
        ("--require-agent main", None, [usage_event(record(1) | MAIN)], 1),
        ("--require-agent reader --require-agent b", None, [usage_event(READER)], 1),
        ("--require-agent reader --max-aic 0", [READER], None, 1),
    ],
)
def test_exit_status(command, gates, records, events, status, run_cli, tmp_path):
    assert (
        run_cli(command, write_run(tmp_path, records, events), *gates.split()).exit_code == status
    )
