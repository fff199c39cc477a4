"""Reads a unified session into evidence."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from aw_contract.artifacts import BadLine, Kind, Line
from aw_contract.artifacts.identity import named_by_event
from aw_contract.artifacts.kinds import (
    KNOWN_NAMES,
    REFUSAL_EVENT,
    Role,
    is_header,
    phase_by_name,
    role_by_name,
)
from aw_contract.artifacts.layout import split_at_run
from aw_contract.contract import Contract
from aw_contract.contract.session_format import (
    FORMAT_VERSION,
    SESSION_PATH,
    has_known_version,
    usage_phase,
)
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.enclaves import is_enclave_tool
from aw_contract.evidence.engines.adapters import TRANSLATIONS
from aw_contract.evidence.engines.reading import EventReader
from aw_contract.evidence.facts import Evidence, SessionEvidence
from aw_contract.evidence.proxy import PROXY_ROLES, ProxyLog, role_of_event
from aw_contract.evidence.records import RequestReader
from aw_contract.evidence.summaries import shows_usage
from aw_contract.requests.ledger import Copy
from aw_contract.requests.request import AGENT, PHASES, Origin
from aw_contract.times import epoch_ms
from aw_contract.values import Json, as_count, as_list, as_object, as_text

_USAGE_EVENTS = ("firewall.token_usage", "usage.report")
_ABOUT_THE_RUN = frozenset(
    {
        *("workflow.info", "workflow.job_result", "durable.restore"),
        *("session.collection", "session.collection_warning"),
    }
)
_LIMIT_EVENTS = frozenset({"model.config", "guardrail.admission"})
_PROXY_EVENTS = ("firewall.event", "firewall.upstream_error")
_TOOL_CALLS = frozenset({"tool.execution_start", "mcp.rpc.request", "mcp.tool_call"})
_LOST_LINE_CODES = ("malformed_jsonl", "non_object_record")
_ENGINE_CODES = (
    *("non_canonical_agent_event", "native_session_unusable"),
    *("unrecognized_engine_log", "unattributed_run_result"),
)
_ENGINE_SOURCE = re.compile(r"agent-session|agent-stdio|pi-streaming|pi-sessions|sandbox/agent/")


class SessionReader:
    """Reads one session file, and notes in `session` how whole it is."""

    def __init__(self, session: SessionEvidence, evidence: Evidence, contract: Contract) -> None:
        self._session, self._evidence, self._log = session, evidence, evidence.log
        self._proxy_logs: dict[tuple[Role, str], ProxyLog] = {}
        self._requests = RequestReader(session.file, contract, evidence.log, is_session=True)
        self._engine = EventReader(evidence.engine_events, session.file, TRANSLATIONS)
        self._names_cli_version = False
        self._phase_of_log: dict[str | None, str] = {}
        self._engine_sources: set[str | None] = set()
        self._warned_about: set[str] = set()
        # Each of these is by source path.
        self._found: Counter[str | None] = Counter()
        self._collected: Counter[str | None] = Counter()
        self._uncollected: Counter[str | None] = Counter()

    def read(self, lines: Iterable[Line]) -> None:
        session, is_first, ends_well = self._session, True, False
        for number, event in lines:
            ends_well = type(event) is dict
            if isinstance(event, BadLine):
                self._report_unused("line-json", number, event.reason)
            else:
                self._read_event(event, number, is_first)
            is_first = False
        # A collector that names its version always ends by listing its sources.
        session.is_cut = not ends_well or (self._names_cli_version and not session.has_collection)
        self._compare_with_collection()

    def _read_event(self, event: Json, number: int, is_first: bool) -> None:
        kind, provenance = event.get("type"), event.get("provenance")
        if type(kind) is not str or type(provenance) is not dict:
            self._report_unused("event-envelope", number, "the event has no type or provenance")
            return
        if is_first:
            self._check_header(event, number)
        self._session.events += 1
        component, phase = provenance.get("component"), provenance.get("phase")
        if kind in _TOOL_CALLS and is_enclave_tool(as_object(event.get("data")).get("toolName")):
            self._evidence.phases[phase if phase in PHASES else AGENT].has_enclave_call = True
        elif kind in _LIMIT_EVENTS:
            data = as_object(event.get("data"))
            source = data.get("maxAiCreditsSource") if kind == "model.config" else "admission"
            if data.get("status") in (None, "admitted"):
                self._evidence.note_credit_limit(data.get("maxAiCredits"), source, phase)
        if kind in _USAGE_EVENTS and (own_phase := usage_phase(kind, component, phase)):
            self._read_request(event, number, own_phase)
        elif kind == "firewall.token_usage":
            self._report_unused("event-envelope", number, "the request is not the firewall's")
        elif kind in _ABOUT_THE_RUN:
            self._read_about_run(kind, event, as_object(event.get("data")))
        elif component == phase == AGENT:
            self._session.has_engine_events = True
            self._engine_sources.add(path := as_text(provenance.get("path")))
            self._found[path] += 1
            self._engine.read(kind, event, number)
        elif phase in PHASES:
            self._read_about_phase(kind, event, as_object(event.get("data")), phase)

    def _report_unused(self, rule: str, number: int, reason: str) -> None:
        self._log.add(rule, self._session.file, number, "", f"{reason}, so it is not used")
        self._session.has_bad_line = True

    def _check_header(self, event: Json, number: int) -> None:
        if not is_header(event):
            message = "the session has no header; it was read as format 1"
            self._log.add("session-header", self._session.file, number, "", message)
        elif not has_known_version(event):
            raise UnreadablePath(self._session.file, f"is not in session format {FORMAT_VERSION}")

    def _copy_of(self, phase: str) -> Copy:
        copies = self._session.copies
        if phase not in copies:
            copies[phase] = self._evidence.ledger.new_copy(self._session.file, phase)
        return copies[phase]

    def _read_request(self, event: Json, number: int, phase: str) -> None:
        copy, data = self._copy_of(phase), event.get("data")
        path = as_text(event["provenance"].get("path"))
        self._phase_of_log[path] = phase
        self._found[path] += 1
        if type(data) is not dict:
            message = "data is no object, so the request is not counted"
            self._log.add("event-envelope", self._session.file, number, "/data", message)
            copy.lose_line()
        elif request := self._requests.from_payload(data, event.get("timestamp"), number, phase):
            # The collector prices a usage report itself when the log has no credits at all.
            if event["type"] == "usage.report" and "totalAic" not in data:
                request.origin = Origin.REPRICED
            self._evidence.ledger.add(request, copy)
        else:
            copy.lose_line()

    def _read_about_run(self, kind: str, event: Json, data: Json) -> None:
        evidence, engine = self._evidence, self._evidence.engine_events
        if kind == "workflow.info":
            self._session.identity = self._session.identity or named_by_event(event)
            self._names_cli_version |= bool(as_text(data.get("cliVersion")))
            engine.version = as_text(data.get("agentVersion")) or engine.version
        elif kind == "workflow.job_result":
            if (job := data.get("jobId")) in PHASES:
                evidence.phases[job].note_job(is_skipped=data.get("result") == "skipped")
            if job == AGENT:
                self._session.outcome = as_text(data.get("result"))
        elif kind == "session.collection":
            self._read_collection(data)
        elif kind == "session.collection_warning":
            self._read_warning(data)
        elif kind == "durable.restore":
            engine.is_restored |= bool(data.get("parentRunId"))

    def _read_about_phase(self, kind: str, event: Json, data: Json, name: str) -> None:
        evidence, phase = self._evidence, self._evidence.phases[name]
        path = as_text(event["provenance"].get("path"))
        if role := _proxy_role_at(path):
            self._found[path] += 1
        if kind == "firewall.upstream_error":
            data = data | {"event": REFUSAL_EVENT}
        if kind in _PROXY_EVENTS and (role := role or role_of_event(data)):
            self._proxy_log(role, name).add(data, data.get("requestId"), event.get("timestamp"))
            return
        says_skipped = "skipped" in map(data.get, ("result", "jobResult", "outcome", "conclusion"))
        phase.may_have_run |= not says_skipped
        if kind == "usage.report":
            phase.reports_usage |= shows_usage(data)
        elif kind == "detection.result":
            phase.note_verdict(data)
        elif kind == "safe_output.request":
            self._session.shows_noop |= data.get("type") == "noop"
        elif (kind, name, data.get("stage")) == ("firewall.model_routing", AGENT, "selection"):
            evidence.routed_at = evidence.routed_at or epoch_ms(event.get("timestamp"))

    def _proxy_log(self, role: Role, phase: str) -> ProxyLog:
        if (role, phase) not in self._proxy_logs:
            self._proxy_logs[role, phase] = log = ProxyLog(role, phase)
            self._evidence.proxy_logs.append(log)
            self._evidence.phases[phase].may_have_run = True
        return self._proxy_logs[role, phase]

    def _read_collection(self, data: Json) -> None:
        self._session.has_collection = True
        # A source is listed once for each attempt.
        listed: Counter[str | None] = Counter()
        for source in map(as_object, as_list(data.get("sources"))):
            component, phase = source.get("component"), source.get("phase")
            path = as_text(source.get("path"))
            listed[path] += as_count(source.get("events")) or 0
            if component == phase == AGENT:
                self._engine_sources.add(path)
                self._session.lists_engine_events |= bool(listed[path])
            if component == "firewall" and phase in PHASES:
                self._evidence.phases[phase].may_have_run = True
                if role := _proxy_role_at(path):
                    self._proxy_log(role, phase)
        self._collected |= listed
        empty = (self._phase_if_token_log(path) for path, events in listed.items() if not events)
        self._session.empty_logs.update(filter(None, empty))

    def _read_warning(self, data: Json) -> None:
        code, path = data.get("code"), as_text(data.get("path"))
        if code in _LOST_LINE_CODES:
            self._uncollected[path] += 1
        if path:
            self._warned_about.add(path)
        self._session.lacks_engine_events |= code in _ENGINE_CODES

    def _compare_with_collection(self) -> None:
        """The collector says which lines it could not read, and how many events it wrote."""
        session = self._session
        session.has_bad_line |= SESSION_PATH in self._uncollected
        session.lacks_engine_events |= any(
            path in self._engine_sources or _ENGINE_SOURCE.search(path)
            for path in self._warned_about - {SESSION_PATH}
        )
        for path, lost in (self._uncollected + (self._collected - self._found)).items():
            if phase := self._phase_if_token_log(path):
                message = f"the session lacks {lost:,} of a token log's lines"
                self._log.add("phase-status", session.file, None, "", message)
                self._copy_of(phase).uncollected += lost
            elif role := _proxy_role_at(path):
                self._proxy_log(role, _phase_at(path)).lost += lost
            elif path in self._engine_sources:
                session.lacks_engine_events = True

    def _phase_if_token_log(self, path: str | None) -> str | None:
        if path in self._phase_of_log:
            return self._phase_of_log[path]
        is_token_log = path and KNOWN_NAMES.get(path.rpartition("/")[2]) is Kind.TOKEN_USAGE
        return _phase_at(path) if is_token_log else None


# Every session lists much the same sources.
@lru_cache(maxsize=256)
def _phase_at(path: str | None) -> str:
    folder, _, name = (path or "").rpartition("/")
    return phase_by_name(name) or split_at_run(f"/{folder}")[1].phase


@lru_cache(maxsize=256)
def _proxy_role_at(path: str | None) -> Role | None:
    folder, _, name = (path or "").rpartition("/")
    role = role_by_name(name, folder.rpartition("/")[2])
    return role if role in PROXY_ROLES else None
