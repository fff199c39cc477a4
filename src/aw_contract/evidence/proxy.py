"""The proxy's tracker, which notes each answer whether or not it ends in a token record."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from aw_contract.artifacts.lines import BadLine, read_batches
from aw_contract.artifacts.sources import Source
from aw_contract.contract.findings import FindingLog
from aw_contract.errors import UnreadablePath
from aw_contract.values import Json, as_count, as_text

_INFERENCE_PATH = re.compile(
    r"(?:/(?:completions|complete|responses|compact|messages|embeddings|converse|invoke)[\w-]*"
    r"|:\w*(?:generateContent|rawPredict))/?(?:\?|\Z)",
    re.IGNORECASE,
)


class Tracker:
    """The answers that one phase's proxy saw, from every copy of its tracker log."""

    def __init__(self) -> None:
        self._answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each file, how often each request id was answered."""
        self._free: set[str] = set()
        """Calls that the raw log shows to cost nothing, such as a list of models."""

    def read_event(self, file: str, data: Json) -> None:
        """Take in a `firewall.event`. It has lost the path, so any call may be a paid one."""
        if (request_id := as_text(data.get("requestId"))) and _is_answer(data):
            self._answers[file][request_id] += 1

    def read_log(self, source: Source, log: FindingLog) -> None:
        answers, free = self._answers[source.name], set()
        for line in _lines(source, log):
            if not (request_id := as_text(line.get("rid"))):
                continue
            path = as_text(line.get("path"))
            if path and not _INFERENCE_PATH.search(path):
                free.add(request_id)
            elif _is_answer(line):
                answers[request_id] += 1
            elif line.get("event") == "WS_TRACK_END" and line.get("msgs") == 0:
                free.add(request_id)
                answers.pop(request_id, None)
            elif line.get("result") == "ok" or (
                line.get("result") == "no_usage" and request_id not in free
            ):
                answers.setdefault(request_id, 1)  # Its first line was lost, or its path is new.
        self._free |= free - answers.keys()

    def unrecorded(self, recorded_ids: Iterable[str | None]) -> int:
        """How many answers have no record."""
        answers: Counter[str | None] = Counter()
        for in_file in self._answers.values():
            for request_id, count in in_file.items():
                if request_id not in self._free:
                    answers[request_id] = max(count, answers[request_id])
        return (answers - Counter(recorded_ids)).total() if answers else 0


def _lines(source: Source, log: FindingLog) -> Iterator[Json]:
    effect = "so an answer with no record may go unnoticed"
    try:
        for batch in read_batches(source):
            for number, line in batch:
                if isinstance(line, BadLine):
                    log.add("line-json", source.name, number, "", f"{line.reason}, {effect}")
                else:
                    yield line
    except UnreadablePath as error:
        log.add("file-readable", source.name, None, "", f"{error.reason}, {effect}")


def _is_answer(line: Json) -> bool:
    event = line.get("event")
    is_success = 200 <= (as_count(line.get("status")) or 0) < 300
    return event == "WS_TRACK_START" or (event == "TRACK_START" and is_success)
