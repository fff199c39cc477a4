"""A typed program on the models. The tests run it, and check it with mypy and with pyright.

Both checkers fail on an `ignore` that is not needed, so each one marks a mistake that they catch.
"""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=true

import sys
from typing import TYPE_CHECKING, Any, assert_type

from aw_contract import project, read_session
from aw_contract.models import (
    MISSING,
    AgentMetrics,
    Billing,
    Caller,
    FirewallTokenUsageEvent,
    Missing,
    OtherEvent,
    Provenance,
    Quota,
    SessionResultPayload,
    TokenUsagePayload,
    TokenUsageRecord,
    v1_0,
)
from aw_contract.models.v1_1 import read_token_usage

record = TokenUsageRecord(
    field_schema="token-usage/v0.28.70",
    timestamp="2026-10-21T10:00:00.000Z",
    request_id="r1",
    provider="copilot",
    model="gpt-5.6-luna",
    path="/responses",
    status=200,
    streaming=True,
    input_tokens=10,
    output_tokens=1,
    cache_read_tokens=0,
    cache_write_tokens=0,
    duration_ms=900,
    purpose="subagent",
    agent_name="reader",
    caller_source="caller_header",
    billing=Billing(quota_premium_chat=Quota(ent="5")),
)
line = record.model_dump()
assert line["_schema"] == "token-usage/v0.28.70" and "field_schema" not in line
assert line["billing"] == {"quota_premium-chat": {"ent": "5"}}
assert assert_type(TokenUsageRecord.model_validate(line), TokenUsageRecord) == record
assert TokenUsageRecord.model_validate_json(record.model_dump_json()) == record
assert TokenUsagePayload(_schema="a") == TokenUsagePayload(field_schema="a")
assert SessionResultPayload(agentMetrics={"main": AgentMetrics(agentName="main")}).model_dump()

if record.field_schema is not MISSING:
    assert_type(record.field_schema, str)
assert assert_type(record.x_initiator or "unknown", str) == "unknown"
count: int | Missing = record.reasoning_tokens
assert count is MISSING
assert assert_type(record.caller, Caller | None) == Caller("subagent", "reader")

payload = TokenUsagePayload.model_validate(project(record)["data"])
source = Provenance(component="firewall", phase="agent", path="token-usage.jsonl", index=0)
built = FirewallTokenUsageEvent(type="firewall.token_usage", data=payload, provenance=source)
assert project(built)["data"] == project(payload)["data"] == payload.model_dump()

run = sys.argv[1]
callers: set[str] = set()
unknown: set[str] = set()
for event in read_session(run):
    if isinstance(event, OtherEvent):
        assert_type(event.data, dict[str, Any])
        if str(event.type) == "made.up":
            unknown.add(event.data["note"])
    elif event.type == "firewall.token_usage":
        assert_type(event.data, TokenUsagePayload)
        if caller := event.caller:
            callers.add(str(caller))

for old in v1_0.read_session(run):
    if old.type == "firewall.token_usage":
        assert_type(old.data, v1_0.TokenUsagePayload)
        assert_type(old.data.caller, v1_0.Caller | None)

print(sorted(callers), sorted(unknown), [each.request_id for each in read_token_usage(run)])

if TYPE_CHECKING:
    TokenUsagePayload(field_schema=7)  # type: ignore[arg-type]
    TokenUsagePayload(agentNam="reader")  # type: ignore[call-arg]
    TokenUsageRecord(request_id="r1")  # type: ignore[call-arg]
    print(record.caller.agent_name)  # type: ignore[union-attr]
    project(7)  # type: ignore[arg-type]
