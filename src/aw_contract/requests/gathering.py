"""Reads a run's files, and gives its requests and how complete they are."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Run, read_artifact
from aw_contract.artifacts.exact_copies import with_content_keys
from aw_contract.artifacts.identity import RunIdentity, identify
from aw_contract.artifacts.kinds import KNOWN_NAMES, Role
from aw_contract.artifacts.layout import is_made_by_proxy, location_of, place_of
from aw_contract.artifacts.walking import is_archive
from aw_contract.contract import Contract
from aw_contract.contract.findings import FindingLog, Skipped
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.engines.files import with_own_files
from aw_contract.evidence.facts import Evidence, SessionEvidence
from aw_contract.evidence.records import RequestReader
from aw_contract.evidence.session import SessionReader
from aw_contract.evidence.summaries import (
    Aliases,
    aliases_in,
    note_phases,
    note_usage_reports,
    read_documents,
    subagent_models_in,
)
from aw_contract.requests.completeness import (
    RecordedPhase,
    judge_phases,
    lacks_later_requests,
    note_damaged_sessions,
    reasons_for_total,
)
from aw_contract.requests.ledger import Copy, Ledger
from aw_contract.requests.request import PHASES


@dataclass(frozen=True)
class RecordedRun:
    """What a run spent, and all else that can say who spent it."""

    run: Run
    contract: Contract
    identity: RunIdentity
    phases: Mapping[str, RecordedPhase]
    total_reasons: tuple[str, ...]
    """Why the total is not measured even if every phase is."""
    engine: EngineEvidence
    aliases: Aliases
    subagent_models: Mapping[str, str]
    routed_at: float | None
    has_session: bool
    has_whole_session: bool
    shows_every_subagent: bool
    """False if the session may have lost one, or there is none."""
    is_readable: bool


def read_run(run: Run, contract: Contract, log: FindingLog) -> RecordedRun:
    evidence = Evidence(Ledger(log))
    for skipped in run.skipped:
        _note_skipped(skipped, evidence, log)
    has_read_one = _read_artifacts(run.artifacts, evidence, contract, log)
    documents = list(read_documents(run, log))
    identity = identify(
        (each.identity for each in evidence.sessions if each.identity),
        ((each.file.role, each.content) for each in documents),
    )
    note_phases(documents, identity, evidence)
    for file in run.side_files:
        if file.role is Role.TRACKER:
            evidence.phases[file.phase].may_have_run = True
            evidence.phases[file.phase].tracker.read_log(file.source, log)
        elif file.role is Role.USAGE_REPORTS:
            note_usage_reports(file, evidence)
    evidence.engine = with_own_files(evidence.engine, run, identity.engine)
    by_phase = evidence.ledger.by_phase()
    note_damaged_sessions(by_phase, evidence)
    phases, session = judge_phases(by_phase, evidence, log), evidence.session
    _report_phases(phases, reasons_for_total(session), run, log)
    return RecordedRun(
        run=run,
        contract=contract,
        identity=identity,
        phases=phases,
        total_reasons=reasons_for_total(session),
        engine=evidence.engine,
        aliases=aliases_in(documents),
        subagent_models=subagent_models_in(documents),
        routed_at=evidence.routed_at,
        has_session=session is not None,
        has_whole_session=bool(session and not session.is_damaged and not evidence.unknown_files),
        shows_every_subagent=bool(
            session
            and session.has_engine_events
            and not (session.is_damaged or session.lacks_engine_events)
            and not lacks_later_requests(session, by_phase)
        ),
        is_readable=bool(has_read_one or by_phase or run.side_files),
    )


def _read_artifacts(
    artifacts: Sequence[Artifact], evidence: Evidence, contract: Contract, log: FindingLog
) -> bool:
    """Whether any could be read to its end."""
    whole: dict[Hashable, Copy] = {}
    has_read_one = False
    for artifact, content in with_content_keys(artifacts):
        copy = evidence.ledger.new_copy(artifact.source.name, artifact.phase)
        # An exact copy adds nothing to the ledger, unless it has findings of its own to report.
        if content in whole and not log.by_rule:
            copy.requests += whole[content].requests
        else:
            has_read_one |= _read_artifact(artifact, copy, evidence, contract, log)
        if copy.is_whole:
            whole[content] = copy
    return has_read_one


def _read_artifact(
    artifact: Artifact, copy: Copy, evidence: Evidence, contract: Contract, log: FindingLog
) -> bool:
    """Whether it could be read to its end. `copy` takes its requests if it is a token log."""
    kind, session = artifact.kind, SessionEvidence(copy.file)
    try:
        kind, lines = read_artifact(artifact)
        if kind is Kind.SESSION:
            SessionReader(session, evidence, contract, log).read(lines)
        else:
            _read_token_log(lines, copy, evidence.ledger, contract, log)
        is_read = True
    except UnreadablePath as error:
        log.skip(error.path, error.reason)
        is_read = False
    if kind is Kind.SESSION:
        session.is_cut |= not is_read
        evidence.sessions.append(session)
    else:
        copy.is_cut = not is_read
        if is_made_by_proxy(artifact.path_in_run):
            evidence.phases[copy.phase].may_have_run |= not copy.requests
    return is_read


def _read_token_log(
    lines: Iterable[Line], copy: Copy, ledger: Ledger, contract: Contract, log: FindingLog
) -> None:
    reader = RequestReader(copy.file, contract, log, is_session=False)
    for number, record in lines:
        if isinstance(record, BadLine):
            log.add("line-json", copy.file, number, "", f"{record.reason}, so it is not counted")
            copy.lose_line()
        elif request := reader.from_record(record, number, copy.stated_phase):
            ledger.add(request, copy)
        else:
            copy.lose_line()


def _note_skipped(skipped: Skipped, evidence: Evidence, log: FindingLog) -> None:
    """A file's name says what was lost with it, and so which copy could make up for it."""
    log.skip(skipped.path, skipped.reason)
    location = location_of(skipped.path)
    kind = KNOWN_NAMES.get(location.rpartition("/")[2].removesuffix(".gz"))
    place = place_of(f"{location}/" if is_archive(location) else location)
    artifact_name = place.folder.name if is_archive(location) else None
    if kind is Kind.SESSION or artifact_name == "usage":
        evidence.sessions.append(SessionEvidence(skipped.path, is_cut=True))
    elif kind or artifact_name:
        evidence.ledger.new_copy(skipped.path, place.phase).is_cut = True
    else:
        evidence.unknown_files += 1


def _report_phases(
    phases: Mapping[str, RecordedPhase], total_reasons: Iterable[str], run: Run, log: FindingLog
) -> None:
    for name, phase in phases.items():
        if name not in PHASES:
            message = (
                "requests have a phase other than agent, detection or evals; it is shown apart"
            )
            log.add("phase-status", run.path, None, "", message)
        if phase.reasons:
            message = f"the {name} phase is {phase.status}: {'; '.join(phase.reasons)}"
            log.add("phase-status", run.path, None, "", message)
    for reason in total_reasons:
        log.add("phase-status", run.path, None, "", f"the total is not whole: {reason}")
