"""Made-up records, events and runs."""

import json
import re
from collections import Counter
from pathlib import Path

from aw_contract import audit, project
from aw_contract.contract.session_format import header
from tests.spec_text import requirement

ROOT = Path(__file__).parents[1]
EXAMPLE_RUN = ROOT / "examples" / "run"
RAW = "sandbox/firewall/logs/api-proxy-logs/token-usage.jsonl"
SESSION = "usage/aw_session.jsonl"

BASE_RECORD = requirement("record-required").examples[0].value
BASE_EVENT = requirement("event-envelope").examples[0].lines[-1]

MAIN = {"purpose": "agent", "caller_source": "caller_header"}
CLASSIFIER = {"purpose": "routing_classification", "caller_source": "awf"}


def subagent(name):
    return {"purpose": "subagent", "agent_name": name, "caller_source": "caller_header"}


def at(second):
    return f"2026-10-21T10:{second // 60 % 60:02}:{second % 60:02}.000Z"


def record(number=1, aic=0.5, **fields):
    """The run's request with this number. Requests differ in id, time and input tokens."""
    own = {"request_id": f"r{number}", "timestamp": at(number), "input_tokens": 10 * number}
    credits = {} if aic is None else {"ai_credits_this_response": aic}
    return BASE_RECORD | {"event": "token_usage"} | own | credits | fields


def event(kind, data=None, provenance=None, **envelope):
    component = "firewall" if kind.startswith("firewall.") else "agent"
    source = {"component": component, "phase": "agent", "path": f"{component}.jsonl"}
    return {"type": kind, **envelope, "data": data or {}, "provenance": source | (provenance or {})}


def usage_event(raw, phase="agent", **changes):
    """The session's copy of a record. A change to None takes a field out."""
    projected = project(raw)
    data = {k: v for k, v in (projected["data"] | changes).items() if v is not None}
    source = {"phase": phase, "path": f"{phase}/token-usage.jsonl"}
    return event(projected["type"], data, source, timestamp=projected["timestamp"])


def session(*events):
    """The events after a header, each with its index."""
    seen = Counter()
    lines = [header()]
    for each in events:
        if isinstance(each, dict):
            path = each["provenance"]["path"]
            each = each | {"provenance": {"index": seen[path]} | each["provenance"]}
            seen[path] += 1
        lines.append(each)
    return lines


def write(path, lines):
    """Write JSON Lines. A string is written as it is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines)
    path.write_text(text, encoding="utf-8", errors="backslashreplace")
    return path


def write_run(folder, records=None, events=None):
    if records is not None:
        write(folder / RAW, records)
    if events is not None:
        write(folder / SESSION, session(*events))
    return folder


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def rows_of(report):
    """A report's rows by caller, such as `subagent/reader`."""
    return {
        row.agent_type
        if row.agent_type in ("main", "unattributed")
        else f"{row.agent_type}/{row.agent_name}": row
        for row in report.agent_usage
    }


def credits_of(report):
    return {caller: row.aic for caller, row in rows_of(report).items()}


def rules_in(report):
    return [finding.rule for finding in report.findings]


def causes(phase):
    """A phase's reasons, without their advice."""
    return tuple(re.sub(r"; .*?( \([^()]*\))?$", r"\1", reason) for reason in phase.reasons)


def audit_with_ledger(path, **options):
    ledger = []
    return audit(path, on_ledger=ledger.extend, **options), ledger
