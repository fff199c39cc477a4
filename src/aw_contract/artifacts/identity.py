"""Which run this is, from the files that name it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.lines import MAX_LINE_BYTES, objects_matching
from aw_contract.artifacts.runs import Run
from aw_contract.artifacts.sources import Source, open_source
from aw_contract.errors import UnreadablePath
from aw_contract.values import Json, as_id, as_object, as_text

NAMING_ROLES = (Role.INFO, Role.EXECUTION, Role.RUN_SUMMARY)
"""The side files that name a run, by rank. The session outranks them all."""
_SMALL_DOCUMENT_BYTES = 1 << 16
# With its opening quote, the search would stop at every key and take twice as long.
_WORKFLOW_INFO = re.compile(rb'workflow\.info"')


class RunIdentity(NamedTuple):
    """What a run says of itself. None is unknown."""

    run_id: str | None = None
    attempt: int | None = None
    repository: str | None = None
    workflow: str | None = None
    engine: str | None = None
    created_at: str | None = None

    def contradicts(self, other: RunIdentity) -> bool:
        """Whether the two name different runs, leaving the attempt aside."""
        return (
            differ(self.run_id, other.run_id)
            or differ(repository_key(self.repository), repository_key(other.repository))
            or differ(self.workflow, other.workflow)
            or differ(self.engine, other.engine)
        )


def repository_key(name: str | None) -> str | None:
    """What two spellings of one repository share. GitHub ignores the case of its name."""
    return name and name.lower()


def differ(one: object, other: object) -> bool:
    """What is unknown differs from nothing."""
    return one is not None and other is not None and one != other


def read_document(source: Source) -> Json | None:
    """The object in a JSON file, or None if there is none to be read."""
    with suppress(UnreadablePath, ValueError, RecursionError), open_source(source) as stream:
        # A read allocates all that it asks for, and nearly every document is small.
        text = stream.read(_SMALL_DOCUMENT_BYTES)
        if len(text) == _SMALL_DOCUMENT_BYTES:
            text += stream.read(MAX_LINE_BYTES - len(text))
        value = json.loads(text)
        return value if type(value) is dict else None
    return None


def named_by_event(event: Json) -> RunIdentity:
    """What a `workflow.info` event says."""
    keys = ("runId", "runAttempt", "repository", "workflow", "engineId")
    return _identity(*map(as_object(event.get("data")).get, keys), event.get("timestamp"))


def named_by_document(role: Role, document: Json) -> RunIdentity:
    if role is Role.RUN_SUMMARY:
        keys = ("attempt", "repository", "workflowName", "engine", "createdAt")
        return _identity(document.get("run_id"), *map(as_object(document.get("run")).get, keys))
    own = ("run_id", "run_attempt", "repository", "workflow_name", "engine_id", "created_at")
    return _identity(*map(document.get, own))


def _identity(run_id: Any, attempt: Any, *names: Any) -> RunIdentity:
    digits = as_id(attempt) or ""
    number = int(digits) if re.fullmatch("[0-9]{1,9}", digits) else None
    return RunIdentity(as_id(run_id), number, *map(as_text, names))


def identify(
    in_sessions: Iterable[RunIdentity], documents: Iterable[tuple[Role, Json]]
) -> RunIdentity:
    """Each fact from the best source that has it. After a partial re-run they do disagree."""
    ranked = [(0, each) for each in in_sessions]
    if len(ranked) == 1 and all(ranked[0][1]):
        return ranked[0][1]
    ranked += [
        (1 + NAMING_ROLES.index(role), named_by_document(role, document))
        for role, document in documents
        if role in NAMING_ROLES
    ]
    ranked.sort(key=lambda pair: (pair[0], -(pair[1].attempt or 0)))
    return first_known(identity for _, identity in ranked)


def first_known(identities: Iterable[RunIdentity]) -> RunIdentity:
    known, *others = [*identities] or [RunIdentity()]
    for other in others:
        pairs = zip(known, other, strict=True)
        known = RunIdentity._make([later if first is None else first for first, later in pairs])
    return known


def peek_identity(run: Run) -> RunIdentity:
    """The run's identity, without reading its requests."""
    naming = (each for each in run.side_files if each.role in NAMING_ROLES)
    documents = ((each.role, read_document(each.source) or {}) for each in naming)
    return identify(_named_in_sessions(run), documents)


def _named_in_sessions(run: Run) -> Iterator[RunIdentity]:
    for artifact in run.artifacts:
        if artifact.kind is Kind.SESSION and not artifact.is_stream:
            events = objects_matching(artifact.source, _WORKFLOW_INFO)
            if event := next((e for e in events if e.get("type") == "workflow.info"), None):
                yield named_by_event(event)
