"""The proxy's other logs, which note each answer whether or not it ends in a token record."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from aw_contract.artifacts.kinds import REFUSAL_EVENT, ROLE_OF_PROXY_EVENT, Role
from aw_contract.artifacts.lines import BadLine, read_batches
from aw_contract.artifacts.runs import SideFile
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.times import request_ms
from aw_contract.values import NOT_STORED, Json, as_object, as_text

PROXY_ROLES = (Role.TRACKER, Role.SPANS, Role.REFUSALS)
_WEBSOCKET_OPENED = 101


@dataclass(slots=True)
class Answer:
    """A successful answer. The session's copy lacks its path, and its copy of a span all else."""

    id: str | None
    path: str | None = None
    began_ms: float | None = None
    ended_ms: float | None = None
    is_paid: bool = False
    """The proxy found usage in it, or says that it cannot count it."""
    is_idle: bool = False
    """It is a WebSocket that carried no message."""


@dataclass
class ProxyLog:
    """One copy of the tracker, the spans or the refusals of one phase."""

    role: Role
    phase: str
    answers: list[Answer] = field(default_factory=list)
    refused_ids: set[str] = field(default_factory=set)
    lines: int = 0
    lost: int = 0
    """How many more lines it had."""
    _unended: defaultdict[str, list[Answer]] = field(
        default_factory=lambda: defaultdict(list), metadata=NOT_STORED
    )

    def add(self, line: Json, request_id: Any, time: Any) -> None:
        """Take in a line, or the payload that the session keeps of it."""
        self.lines += 1
        status = line.get("status")
        if self.role is Role.SPANS:
            self._add_span(as_object(status), as_object(line.get("attributes")))
            return
        event, request_id = str(line.get("event")), as_text(request_id)
        if self.role is Role.REFUSALS or event == REFUSAL_EVENT or _is_refusal(status):
            self.refused_ids.add(request_id or f"line {self.lines}")
        elif request_id:
            self._track(event, request_id, line, time if type(time) is int else request_ms(time))

    def _add_span(self, status: Json, attributes: Json) -> None:
        get = attributes.get
        if status.get("code") == 1 and not _is_refusal(get("http.response.status_code")):
            names = as_text(get("awf.request_id")), as_text(get("url.path"))
            self.answers.append(Answer(*names, is_paid="awf.ai_credits" in attributes))

    def _track(self, event: str, request_id: str, line: Json, time: float | None) -> None:
        # Any line about an answer shows it, even if its first line is lost.
        is_new = request_id not in self._unended and request_id not in self.refused_ids
        if (is_start := event.endswith("TRACK_START")) or is_new:
            began = time if is_start else None
            self.answers.append(Answer(request_id, as_text(line.get("path")), began))
            self._unended[request_id].append(self.answers[-1])
        if event.endswith("TRACK_END") and self._unended[request_id]:
            answer = self._unended[request_id].pop(0)
            answer.ended_ms, answer.is_idle = time, line.get("msgs") == 0
            # Of an answer that the proxy cannot count, the session keeps only the reason.
            answer.is_paid = line.get("result") not in (None, "no_usage") or "reason" in line


def _is_refusal(status: Any) -> bool:
    return type(status) is int and status != _WEBSOCKET_OPENED and not 200 <= status < 300


def role_of_event(data: Json) -> Role | None:
    """Which of these logs a session's event was copied from, if its path does not say."""
    event = as_text(data.get("event")) or ""
    return Role.TRACKER if "TRACK_" in event else ROLE_OF_PROXY_EVENT.get(event)


def read_proxy_log(file: SideFile, findings: FindingLog) -> ProxyLog:
    log, name = ProxyLog(file.role, file.phase), file.source.name
    effect = "so it may hide an answer"
    try:
        for batch in read_batches(file.source):
            for number, line in batch:
                if isinstance(line, BadLine):
                    findings.add("line-json", name, number, "", f"{line.reason}, {effect}")
                    log.lost += 1
                else:
                    log.add(line, line.get("rid") or line.get("request_id"), line.get("ts"))
    except UnreadablePath as error:
        findings.add("file-readable", name, None, "", f"{error.reason}, {effect}")
        log.lost += 1
    return log
