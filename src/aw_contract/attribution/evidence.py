"""Reads a run's files into ledgers and the engine's account. No payload is kept."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, read_artifact
from aw_contract.artifacts.kinds import KNOWN_NAMES, is_evals_summary, is_header
from aw_contract.artifacts.layout import is_placeholder_path, place_of
from aw_contract.attribution.engine import ENGINE_EVENTS, EngineEvidence, EngineReader
from aw_contract.attribution.figures import as_object, as_text
from aw_contract.attribution.ledger import PhaseLedger, Request
from aw_contract.attribution.requests import RequestReader
from aw_contract.attribution.run_info import RunInfo, read_info
from aw_contract.contract import Contract
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog
from aw_contract.session_format import FORMAT_VERSION, usage_phase
from aw_contract.times import epoch_ms

LATER_PHASES = ("detection", "evals")
_USAGE_EVENTS = ("firewall.token_usage", "usage.report")
_ABOUT_THE_RUN = frozenset(
    {
        *("workflow.info", "workflow.job_result", "firewall.model_routing"),
        *("session.collection", "session.collection_warning"),
    }
)


@dataclass
class Evidence:
    info: RunInfo
    phases: defaultdict[str, PhaseLedger] = field(default_factory=lambda: defaultdict(PhaseLedger))
    """The phases that ran."""
    engine: EngineEvidence = field(default_factory=EngineEvidence)
    files_read: int = 0
    has_session: bool = False
    is_session_damaged: bool = False
    routed_at: float | None = None
    """When the proxy first chose a model. Its classifier ran before then."""


def gather(run: Run, contract: Contract, log: FindingLog) -> Evidence:
    evidence = Evidence(read_info(run.info, log))
    evidence.phases["agent"] = PhaseLedger()
    for skipped in run.skipped:
        log.skip(skipped.path, skipped.reason)
        evidence.is_session_damaged = True  # What it held is unknown.
    for artifact in run.artifacts:
        kind = artifact.kind
        try:
            kind, lines = read_artifact(artifact)
            read = _read_session if kind is Kind.SESSION else _read_token_log
            read(artifact, lines, evidence, contract, log)
            evidence.files_read += 1
        except UnreadablePath as error:
            log.skip(error.path, error.reason)
            if kind is Kind.TOKEN_USAGE:
                evidence.phases[artifact.phase].is_cut_short = True
            else:
                evidence.is_session_damaged = True
    for ledger in evidence.phases.values():
        ledger.is_cut_short |= evidence.is_session_damaged
    return evidence


def _read_token_log(
    artifact: Artifact,
    lines: Iterable[Line],
    evidence: Evidence,
    contract: Contract,
    log: FindingLog,
) -> None:
    file = artifact.source.name
    reader = RequestReader(file, contract, log)
    is_evals = artifact.phase == "evals"
    ledger = None if is_placeholder_path(artifact.path_in_run) else evidence.phases[artifact.phase]
    for number, record in lines:
        ledger = ledger or evidence.phases[artifact.phase]
        if isinstance(record, BadLine):
            log.add("line-json", file, number, "", f"{record.reason}, so it is not counted")
            ledger.lines_lost[file] += 1
        elif request := reader.from_record(record, number):
            if is_evals and is_evals_summary(record):
                _take_total_as_own(request)
            ledger.add(request, log)
            ledger.lines_seen[file] += 1
        else:
            ledger.lines_lost[file] += 1
    if ledger and ledger.lines_seen[file] and not ledger.lines_lost[file]:
        ledger.has_whole_log = True


def _take_total_as_own(request: Request) -> None:
    """gh-aw's own evals record has one call's credits where the proxy's has a running total."""
    if request.aic is None:
        request.aic = request.running_total
    request.running_total = None


def _read_session(
    artifact: Artifact,
    lines: Iterable[Line],
    evidence: Evidence,
    contract: Contract,
    log: FindingLog,
) -> None:
    file = artifact.source.name
    requests, engine = RequestReader(file, contract, log), EngineReader(evidence.engine, file)
    count = 0
    for number, event in lines:
        count += 1
        if isinstance(event, BadLine):
            log.add("line-json", file, number, "", f"{event.reason}, so it is not used")
            evidence.is_session_damaged = True
            continue
        kind, provenance = event.get("type"), event.get("provenance")
        if type(kind) is not str or type(provenance) is not dict:
            _report_unplaced(file, number, evidence, log)
            continue
        if count == 1:
            _check_header(event, file, number, log)
        component, phase = provenance.get("component"), provenance.get("phase")
        if kind in _USAGE_EVENTS and (own_phase := usage_phase(kind, component, phase)):
            _read_request(event, number, file, requests, evidence.phases[own_phase], log)
        elif kind == "firewall.token_usage" and not (as_text(component) and as_text(phase)):
            _report_unplaced(file, number, evidence, log)
        elif kind in ENGINE_EVENTS and component == phase == "agent":
            engine.read(kind, event, number)
        elif kind in _ABOUT_THE_RUN or phase in LATER_PHASES:
            _read_about_run(kind, event, file, number, evidence, log)
    evidence.has_session |= count > 0


def _report_unplaced(file: str, number: int, evidence: Evidence, log: FindingLog) -> None:
    message = "the event lacks a usable type or provenance, so it is not used"
    log.add("event-envelope", file, number, "", message)
    evidence.is_session_damaged = True


def _check_header(event: dict[str, Any], file: str, number: int, log: FindingLog) -> None:
    if not is_header(event):
        message = "the session has no header; it was read as format 1"
        log.add("session-header", file, number, "", message)
    elif as_object(event.get("data")).get("version") != FORMAT_VERSION:
        raise UnreadablePath(file, f"is not in session format {FORMAT_VERSION}")


def _read_request(
    event: dict[str, Any],
    number: int,
    file: str,
    reader: RequestReader,
    ledger: PhaseLedger,
    log: FindingLog,
) -> None:
    data = event.get("data")
    if type(data) is not dict:
        log.add("event-envelope", file, number, "/data", "data is no object, so it is not counted")
        ledger.lines_lost[file] += 1
    elif request := reader.from_payload(data, event.get("timestamp"), number):
        is_report = event["type"] == "usage.report"
        # The collector prices a usage report itself when the log has no credits at all.
        may_be_repriced = is_report and request.running_total is None
        if is_report and request.id is None:
            _take_total_as_own(request)
        ledger.add(request, log, may_be_repriced)
        ledger.lines_seen[file] += 1
    else:
        ledger.lines_lost[file] += 1


def _read_about_run(
    kind: str, event: dict[str, Any], file: str, number: int, evidence: Evidence, log: FindingLog
) -> None:
    data = as_object(event.get("data"))
    if kind == "workflow.info":
        evidence.info.fill(data.get("runId"), data.get("repository"), data.get("workflow"))
    elif kind == "session.collection_warning":
        if phase := _phase_of_lost_line(data):
            message = "the collector could not read a line of a token log"
            log.add("phase-status", file, number, "", message)
            evidence.phases[phase].lines_lost[file] += 1
    elif kind == "firewall.model_routing" and event["provenance"].get("phase") == "agent":
        if data.get("stage") == "selection" and evidence.routed_at is None:
            evidence.routed_at = epoch_ms(event.get("timestamp"))
    else:
        for phase in _phases_that_ran(kind, data, event["provenance"].get("phase")):
            if phase in LATER_PHASES:
                evidence.phases.setdefault(phase, PhaseLedger())


def _phase_of_lost_line(warning: dict[str, Any]) -> str | None:
    path = as_text(warning.get("path")) or ""
    is_token_log = KNOWN_NAMES.get(path.rpartition("/")[2]) is Kind.TOKEN_USAGE
    is_lost = warning.get("code") in ("malformed_jsonl", "non_object_record")
    return place_of(f"/{path}").phase if is_token_log and is_lost else None


def _phases_that_ran(kind: str, data: dict[str, Any], phase: Any) -> list[Any]:
    if kind == "session.collection":
        sources = data.get("sources")
        entries = map(as_object, sources if type(sources) is list else [])
        return [entry.get("phase") for entry in entries if entry.get("component") == "firewall"]
    outcomes = [data.get(key) for key in ("result", "jobResult", "outcome", "conclusion")]
    if "skipped" in outcomes:
        return []
    return [data.get("jobId") if kind == "workflow.job_result" else phase]
