"""Every rule that a finding can cite. A rule's id is that of its requirement in spec/."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from aw_contract.contract.resources import SPEC
from aw_contract.contract.versions import version_key

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Rule:
    """A requirement of the spec that findings can cite."""

    id: str
    severity: Severity
    since: str
    """The contract version that added it. An older pin does not run it."""
    summary: str


VALIDATION_RULES = (
    Rule("file-readable", "error", "1.0.0", "The file can be read to its end as UTF-8 JSON Lines"),
    Rule("line-json", "error", "1.0.0", "Each line is one JSON object, within the limits"),
    Rule("record-required", "error", "1.0.0", "A record has every required field"),
    Rule("record-field", "error", "1.0.0", "A record's known fields have their types"),
    Rule("caller-name", "error", "1.0.0", "A sub-agent's name fits the header's grammar"),
    Rule("caller-combination", "error", "1.0.0", "The caller fields form a legal combination"),
    Rule("event-envelope", "error", "1.0.0", "An event has a type, a payload and its provenance"),
    Rule("event-payload", "error", "1.0.0", "A known event type's payload has its types"),
    Rule("session-header", "error", "1.0.0", "A session opens with the collector's header"),
    Rule("session-version", "error", "1.0.0", "The header names a supported format"),
    Rule("provenance-path", "error", "1.0.0", "A provenance path stays inside the run"),
    Rule("caller-preserved", "error", "1.0.0", "The session keeps the log's caller fields"),
    Rule("copies-agree", "warning", "1.0.0", "The log and the session agree on all else"),
    Rule("log-empty", "warning", "1.0.0", "A token log has records"),
    Rule("event-order", "warning", "1.0.0", "Events are in the collector's order"),
    Rule("request-id-repeated", "warning", "1.0.0", "Each request has its own id"),
    Rule("running-total", "warning", "1.0.0", "The running total follows the credits"),
    Rule("timestamp-ms", "warning", "1.0.0", "timestampMs is the event's timestamp"),
    Rule("collection-counts", "warning", "1.0.0", "session.collection counts what is there"),
    Rule("field-near-miss", "warning", "1.0.0", "No unknown field looks like a misspelt one"),
    Rule("logs-agree", "warning", "1.1.0", "Two token logs say the same of one request"),
)

ATTRIBUTION_RULES = (
    Rule("label-conflict", "warning", "1.0.0", "Copies of a request name the same caller"),
    Rule("credits-recorded", "warning", "1.0.0", "Each request has recorded credits"),
    Rule("phase-status", "warning", "1.0.0", "All of each phase's spend was recorded"),
    Rule("pi-correlation", "warning", "1.0.0", "Each Pi sub-agent request has one clear record"),
    Rule("credits-reconcile", "warning", "1.0.0", "The engine's credits equal the proxy's"),
    Rule("run-repeated", "warning", "1.0.0", "No two runs hold the same requests"),
    Rule("engine-totals", "warning", "1.1.0", "The search for a split ends within its bound"),
    Rule("model-served", "warning", "1.1.0", "A request is served the model that was asked for"),
)

RULES = {rule.id: rule for rule in (*VALIDATION_RULES, *ATTRIBUTION_RULES)}


def rules_of(contract_version: str) -> list[Rule]:
    """The rules that a version of the contract runs."""
    version = version_key(contract_version)
    return [rule for rule in RULES.values() if version_key(rule.since) <= version]


def requirement_text(rule_id: str) -> str:
    """The spec's text for a rule, with its examples."""
    spec = "".join(page.read_text(encoding="utf-8") for page in sorted(SPEC.glob("*.md")))
    after_heading = spec.partition(f"\n### {rule_id}\n")[2]
    return re.split(r"^#{1,3} ", after_heading, maxsplit=1, flags=re.MULTILINE)[0].strip()
