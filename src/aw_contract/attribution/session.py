"""Reads a unified session into evidence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from aw_contract.artifacts import BadLine, Kind, Line
from aw_contract.artifacts.kinds import KNOWN_NAMES, is_header
from aw_contract.artifacts.layout import place_of
from aw_contract.attribution.engine import ENGINE_EVENTS, EngineReader
from aw_contract.attribution.evidence import LATER_PHASES, Evidence
from aw_contract.attribution.figures import as_count, as_list, as_object, as_text
from aw_contract.attribution.ledger import PhaseLedger
from aw_contract.attribution.requests import RequestReader, take_total_as_own
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog
from aw_contract.projection.record import Json
from aw_contract.session_format import FORMAT_VERSION, SESSION_PATH, has_known_version, usage_phase
from aw_contract.times import epoch_ms

_USAGE_EVENTS = ("firewall.token_usage", "usage.report")
_ABOUT_THE_RUN = frozenset(
    {
        *("workflow.info", "workflow.job_result", "firewall.model_routing", "detection.result"),
        *("session.collection", "session.collection_warning"),
    }
)


class SessionReader:
    def __init__(self, file: str, evidence: Evidence, contract: Contract, log: FindingLog) -> None:
        self._file, self._evidence, self._log = file, evidence, log
        self._requests = RequestReader(file, contract, log, is_session=True)
        self._engine = EngineReader(evidence.engine, file)
        self._phase_of_log: dict[str | None, str] = {}
        self._events_of_log: Counter[str | None] = Counter()
        self._collected: dict[str | None, int] = {}
        self._uncollected: Counter[str | None] = Counter()
        self._phases_that_ran: set[str] = set()
        self._is_detection_skipped = False

    def read(self, lines: Iterable[Line]) -> None:
        latest, is_first, is_cut = "", True, True
        try:
            for number, event in lines:
                if isinstance(event, BadLine):
                    self._report_unused("line-json", number, event.reason)
                else:
                    self._read_event(event, number, is_first)
                    # Compared as text, since parsing every event's time would be slow.
                    if type(time := event.get("timestamp")) is str and time > latest:
                        latest = time if time[4:5] == "-" else latest
                is_first = False
            is_cut = not is_first and isinstance(event, BadLine)
        finally:
            if is_cut:
                self._evidence.session_breaks_off_at = epoch_ms(latest) or 0
        self._evidence.has_session |= not is_first
        self._note_lost_requests()
        for phase in LATER_PHASES:
            is_skipped = phase == "detection" and self._is_detection_skipped
            if phase in self._phases_that_ran and not is_skipped:
                self._evidence.phases.setdefault(phase, PhaseLedger())

    def _read_event(self, event: Json, number: int, is_first: bool) -> None:
        kind, provenance = event.get("type"), event.get("provenance")
        if type(kind) is not str or type(provenance) is not dict:
            self._report_unused("event-envelope", number, "the event has no type or provenance")
            return
        if is_first:
            self._check_header(event, number)
        component, phase = provenance.get("component"), provenance.get("phase")
        if kind in _USAGE_EVENTS and (own_phase := usage_phase(kind, component, phase)):
            self._read_request(event, number, own_phase)
        elif kind == "firewall.token_usage":
            self._report_unused("event-envelope", number, "the request is not the firewall's")
        elif kind in ENGINE_EVENTS and component == phase == "agent":
            self._engine.read(kind, event, number)
        elif kind in _ABOUT_THE_RUN or phase in LATER_PHASES:
            self._read_about_run(kind, as_object(event.get("data")), phase, event.get("timestamp"))

    def _report_unused(self, rule: str, number: int, reason: str) -> None:
        self._log.add(rule, self._file, number, "", f"{reason}, so it is not used")
        self._evidence.is_session_damaged = True

    def _check_header(self, event: Json, number: int) -> None:
        if not is_header(event):
            message = "the session has no header; it was read as format 1"
            self._log.add("session-header", self._file, number, "", message)
        elif not has_known_version(event):
            raise UnreadablePath(self._file, f"is not in session format {FORMAT_VERSION}")

    def _read_request(self, event: Json, number: int, phase: str) -> None:
        ledger, data = self._evidence.phases[phase], event.get("data")
        path = as_text(event["provenance"].get("path"))
        self._phase_of_log[path] = phase
        self._events_of_log[path] += 1
        if type(data) is not dict:
            message = "data is no object, so the request is not counted"
            self._log.add("event-envelope", self._file, number, "/data", message)
            ledger.lose(self._file)
        elif not (request := self._requests.from_payload(data, event.get("timestamp"), number)):
            ledger.lose(self._file)
        elif event["type"] == "usage.report":
            # The collector prices a usage report itself when the log has no credits at all.
            may_be_repriced = request.running_total is None
            if request.id is None:
                take_total_as_own(request)
            ledger.add(request, self._log, may_be_repriced)
        else:
            ledger.add(request, self._log)

    def _read_about_run(self, kind: str, data: Json, phase: Any, timestamp: Any) -> None:
        evidence = self._evidence
        if kind == "workflow.info":
            evidence.info.fill(data.get("runId"), data.get("repository"), data.get("workflow"))
        elif kind == "session.collection_warning":
            if data.get("code") in ("malformed_jsonl", "non_object_record"):
                self._uncollected[as_text(data.get("path"))] += 1
        elif kind == "session.collection":
            for source in map(as_object, as_list(data.get("sources"))):
                self._collected[as_text(source.get("path"))] = as_count(source.get("events")) or 0
                if source.get("component") == "firewall":
                    self._note_ran(source.get("phase"))
        elif kind == "firewall.model_routing" and phase == "agent":
            if data.get("stage") == "selection" and evidence.routed_at is None:
                evidence.routed_at = epoch_ms(timestamp)
        elif "skipped" in map(data.get, ("result", "jobResult", "outcome", "conclusion")):
            self._is_detection_skipped |= kind == "detection.result"
        else:
            self._note_ran(data.get("jobId") if kind == "workflow.job_result" else phase)

    def _note_ran(self, phase: Any) -> None:
        if phase in LATER_PHASES:
            self._phases_that_ran.add(phase)

    def _note_lost_requests(self) -> None:
        """The collector says which lines it could not read, and how many events it wrote."""
        self._evidence.is_session_damaged |= SESSION_PATH in self._uncollected
        for path in dict.fromkeys([*self._uncollected, *self._collected]):
            lost = self._uncollected[path]
            lost += max(0, self._collected.get(path, 0) - self._events_of_log[path])
            if lost and (phase := self._phase_of_log.get(path) or _phase_if_token_log(path)):
                message = f"the session lacks {lost:,} of a token log's lines"
                self._log.add("phase-status", self._file, None, "", message)
                self._evidence.phases[phase].lines_lost[self._file] += lost


def _phase_if_token_log(path: str | None) -> str | None:
    is_token_log = path and KNOWN_NAMES.get(path.rpartition("/")[2]) is Kind.TOKEN_USAGE
    return place_of(f"/{path}").phase if is_token_log else None
