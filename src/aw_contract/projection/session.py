"""Writes a whole session from a token log or from another session."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import PurePath

from aw_contract.artifacts import Artifact, BadLine, Kind, Line, Source, read_artifact
from aw_contract.artifacts.kinds import KNOWN_NAMES, is_header, likely_kind
from aw_contract.artifacts.layout import folder_name
from aw_contract.contract import Contract
from aw_contract.contract.caller_rule import CALLER_FIELDS, drop_illegal_caller
from aw_contract.contract.checking import event_checker, event_problems
from aw_contract.contract.explaining import Problem
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.session_format import (
    FORMAT_VERSION,
    SESSION_PATH,
    has_known_version,
    header,
    is_safe_path,
    rule_for,
    usage_source,
)
from aw_contract.contract.spellings import TOKEN_USAGE, Json, Projection, copy_fields, projection_of
from aw_contract.errors import UnreadablePath
from aw_contract.projection.record import project_payload
from aw_contract.times import epoch_ms
from aw_contract.values import as_object, as_text

_TIME_KEYS = ("timestamp", "ts", "time", "created_at")
_PROJECTED_TYPES = ("session.format", TOKEN_USAGE, "usage.report", "session.collection_warning")


def project_event(record: Json, contract: Contract) -> tuple[Json, list[Problem]]:
    """The event for a record, without provenance; or an event with its payload projected."""
    if likely_kind(record) is Kind.SESSION:
        return _reproject(record, contract)
    payload, problems = project_payload(record, projection_of(contract))
    time = next((record[key] for key in _TIME_KEYS if key in record), None)
    timestamp = {"timestamp": time} if type(time) in (str, int, float) else {}
    return {"type": TOKEN_USAGE, **timestamp, "data": payload}, problems


def _reproject(event: Json, contract: Contract) -> tuple[Json, list[Problem]]:
    data = event.get("data")
    if event.get("type") not in (TOKEN_USAGE, "usage.report") or not isinstance(data, dict):
        return event, []
    if event["type"] == TOKEN_USAGE:
        data, problems = _reprojected_payload(data, projection_of(contract))
    else:
        data, problems = _without_illegal_caller(data, contract)
    return event | {"data": data}, [each._replace(path=("data", *each.path)) for each in problems]


def _reprojected_payload(data: Json, rules: Projection) -> tuple[Json, list[Problem]]:
    """A newer collector may have kept a steering object that today's would drop."""
    payload, problems = project_payload(data, rules)
    for name in rules.kept_keys.keys() & data.keys() - payload.keys():
        if rules.payload_checker.accepts({name: data[name]}):
            payload[name] = data[name]
    return payload, problems


def _without_illegal_caller(data: Json, contract: Contract) -> tuple[Json, list[Problem]]:
    rules = projection_of(contract)
    label = copy_fields(data, rules)
    problems = drop_illegal_caller(label, contract, is_raw=False)
    lost = {key for name in CALLER_FIELDS if name not in label for key in rules.fields[name]}
    return {key: value for key, value in data.items() if key not in lost}, problems


def project_session(
    artifact: Artifact, phase: str | None, contract: Contract, log: FindingLog
) -> Iterator[Json]:
    """The events of a valid session. Whatever cannot be in one is left out and logged.

    Without a `phase`, a token log's comes from its place in its run.
    """
    kind, lines = read_artifact(artifact)
    file = artifact.source.name
    lost: list[int] = []
    objects = _objects(lines, file, lost, log)
    if kind is Kind.SESSION:
        path = SESSION_PATH
        events = _from_session(objects, file, contract, lost, log)
    else:
        path = artifact.path_in_run if is_safe_path(artifact.path_in_run) else "token-usage.jsonl"
        phase = artifact.phase if phase is None else phase
        source = {"component": usage_source(phase).component, "phase": phase, "path": path}
        events = _from_token_log(objects, file, source, contract, lost, log)
    return chain(events, _warnings(path, lost))


def is_projection(source: Source) -> bool:
    """Whether a file is the session of one token log. gh-aw's own, in `usage`, never is."""
    path = PurePath(source.path)
    if folder_name(path.parent.name).kind == "usage" and path.name in KNOWN_NAMES:
        return False
    origins = set()
    with suppress(UnreadablePath):
        for _, event in read_artifact(Artifact(source, Kind.SESSION, "agent", ""))[1]:
            if isinstance(event, BadLine) or event.get("type") not in _PROJECTED_TYPES:
                return False
            origins.add(as_text(as_object(event.get("provenance")).get("path")))
    return SESSION_PATH in origins and len(origins) <= 2


def _warnings(path: str, lost: list[int]) -> Iterator[Json]:
    """As the collector does, so that a reader of the session knows that lines were lost."""
    for number in lost:
        yield {
            "type": "session.collection_warning",
            "data": {"code": "malformed_jsonl", "path": path, "line": number},
            "provenance": header()["provenance"] | {"path": path, "index": number},
        }


def _objects(
    lines: Iterable[Line], file: str, lost: list[int], log: FindingLog
) -> Iterator[tuple[int, Json]]:
    for number, value in lines:
        if isinstance(value, BadLine):
            log.add("line-json", file, number, "", f"{value.reason}; it was left out")
            lost.append(number)
        else:
            yield number, value


def _from_token_log(
    records: Iterable[tuple[int, Json]],
    file: str,
    origin: Json,
    contract: Contract,
    lost: list[int],
    log: FindingLog,
) -> Iterator[Json]:
    yield header()
    for index, (number, record) in enumerate(records):
        if likely_kind(record) is not Kind.TOKEN_USAGE:
            log.add("record-required", file, number, "", "the line is no request; it was left out")
            lost.append(number)
            continue
        event, problems = project_event(record, contract)
        for each in problems:
            _log_loss(each, each.rule or "record-field", file, number, log)
        source = origin | {"index": index}
        if (time := epoch_ms(event.get("timestamp"))) is not None:
            time = round(time, 3)
            source["timestampMs"] = int(time) if time % 1 == 0 else time
        yield event | {"type": usage_source(origin["phase"]).type, "provenance": source}


def _from_session(
    events: Iterable[tuple[int, Json]],
    file: str,
    contract: Contract,
    lost: list[int],
    log: FindingLog,
) -> Iterator[Json]:
    is_first = True
    for number, line in events:
        if is_first and is_header(line) and not has_known_version(line):
            raise UnreadablePath(file, f"is not in session format {FORMAT_VERSION}")
        event, problems = _reproject(line, contract)
        for each in problems:
            _log_loss(each, rule_for(each), file, number, log)
        if not _is_valid(event, file, number, contract, log):
            lost.append(number)
            continue
        if is_first and not is_header(event):
            yield header()
        is_first = False
        yield event
    if is_first:
        yield header()


def _is_valid(event: Json, file: str, number: int, contract: Contract, log: FindingLog) -> bool:
    if not event_checker(contract, event.get("type")).accepts(event):
        for each in event_problems(contract, event):
            message = f"{each.message}; the event was left out"
            log.add(rule_for(each), file, number, each.pointer, message)
        return False
    if not is_safe_path(event["provenance"]["path"]):
        message = "provenance.path leads outside the run; the event was left out"
        log.add("provenance-path", file, number, "/provenance/path", message)
        return False
    return True


def _log_loss(problem: Problem, rule: str, file: str, number: int, log: FindingLog) -> None:
    lost = "label" if problem.rule else "field"
    log.add(rule, file, number, problem.pointer, f"{problem.message}; the {lost} was left out")
