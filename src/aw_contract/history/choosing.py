"""Which of a repository's artifacts to fetch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from aw_contract.artifacts.layout import folder_name
from aw_contract.errors import InvalidOption
from aw_contract.history.downloads import ListedAttempt
from aw_contract.history.github import RemoteArtifact
from aw_contract.spend.selection import Names, as_names
from aw_contract.times import request_ms

USAGE = "usage"
# No job on GitHub's own runners lasts more than six hours.
_LONGEST_ATTEMPT_MS = 24 * 3600 * 1000


class Uploads(NamedTuple):
    """The artifacts of one attempt of a run, or of a reusable workflow that it called, in order."""

    repository: str
    artifacts: list[RemoteArtifact]
    attempt: ListedAttempt

    @property
    def run_id(self) -> str:
        return self.artifacts[0].run_id

    @property
    def path(self) -> str:
        return f"{self.repository}/run-{self.run_id}"

    @property
    def times_ms(self) -> tuple[int, int]:
        """Of its first upload and its last."""
        return _uploaded_ms(self.artifacts[0]), _uploaded_ms(self.artifacts[-1])


def artifact_names(names: Names) -> frozenset[str]:
    given = frozenset(name.strip() for each in as_names(names) for name in each.split(","))
    if not given or not all(is_gh_aws(each) and name_of(each) == each for each in given):
        raise InvalidOption("artifacts", "must name gh-aw's artifacts, as in usage,agent")
    return given


def is_gh_aws(name: str) -> bool:
    parts = folder_name(name)
    return parts.is_artifact and name == f"{parts.call or ''}{parts.name}"


def name_of(name: str) -> str:
    """Without a reusable workflow's prefix."""
    return folder_name(name).name


def by_attempt(repository: str, listed: Iterable[RemoteArtifact]) -> Iterator[Uploads]:
    """gh-aw's artifacts, for each attempt of each run and of each workflow that it called.

    The oldest come first, since they expire first.
    """
    runs = defaultdict[tuple[str, str | None], list[RemoteArtifact]](list)
    for each in sorted(listed, key=lambda each: (_uploaded_ms(each), each.id)):
        if is_gh_aws(each.name):
            runs[each.run_id, folder_name(each.name).call].append(each)
    for attempts in map(_attempts, runs.values()):
        ends = [_uploaded_ms(each[-1]) for each in attempts[:-1]]
        last_ms = _uploaded_ms(attempts[-1][-1])
        limits = [0, *ends, last_ms and last_ms + _LONGEST_ATTEMPT_MS]
        for own, (last_end, end) in zip(attempts, pairwise(limits), strict=True):
            after_ms = max(last_end, _uploaded_ms(own[0]) - _LONGEST_ATTEMPT_MS)
            ids = frozenset(str(each.id) for each in own)
            yield Uploads(repository, own, ListedAttempt(ids, after_ms, end))


def _attempts(run: Iterable[RemoteArtifact]) -> list[list[RemoteArtifact]]:
    """The list names no attempt. But one uploads each name once, and `usage` last."""
    attempts: list[list[RemoteArtifact]] = []
    for artifact in run:
        if not attempts or any(_is_of_later_attempt(artifact, each) for each in attempts[-1]):
            attempts.append([])
        attempts[-1].append(artifact)
    return attempts


def _is_of_later_attempt(artifact: RemoteArtifact, earlier: RemoteArtifact) -> bool:
    is_after_usage = name_of(earlier.name) == USAGE and _uploaded_ms(artifact) > _uploaded_ms(
        earlier
    )
    return is_after_usage or artifact.name == earlier.name


def _uploaded_ms(artifact: RemoteArtifact) -> int:
    return request_ms(artifact.created_at) or 0


def runs_since(attempts: Iterable[Uploads], since: datetime | None) -> set[str]:
    """The ids of the runs of which any part is late enough."""
    return {each.run_id for each in attempts if any(_is_since(e, since) for e in each.artifacts)}


def _is_since(artifact: RemoteArtifact, since: datetime | None) -> bool:
    time_ms = _uploaded_ms(artifact)
    return not (since and time_ms) or time_ms >= since.timestamp() * 1000


def wanted(
    attempt: Sequence[RemoteArtifact], names: Collection[str], gone: Collection[int]
) -> list[RemoteArtifact]:
    """Those that were named; or all, if `usage` or all that were named cannot be had."""
    named = [each for each in attempt if name_of(each.name) in names]
    available = {name_of(each.name) for each in named if each.id not in gone}
    is_enough = USAGE in available if USAGE in names else bool(available)
    is_all_gone = all(each.id in gone for each in attempt)
    return named if is_enough or (named and is_all_gone) else list(attempt)
