"""Which of a repository's artifacts to fetch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from aw_contract.artifacts.layout import folder_name
from aw_contract.errors import InvalidOption
from aw_contract.history.github import RemoteArtifact
from aw_contract.spend.selection import Names, as_names
from aw_contract.times import request_ms

USAGE = "usage"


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


def by_run(listed: Iterable[RemoteArtifact], since: datetime | None) -> list[list[RemoteArtifact]]:
    """gh-aw's artifacts for each run and each workflow that it called, the oldest run first.

    The oldest are the first to expire. A run is taken whole if any part of it is late enough.
    """
    runs = defaultdict[tuple[str, str | None], list[RemoteArtifact]](list)
    for each in sorted(listed, key=lambda each: each.id):
        if is_gh_aws(each.name):
            runs[each.run_id, folder_name(each.name).call].append(each)
    chosen = {key[0] for key, own in runs.items() if any(_is_since(e, since) for e in own)}
    return [own for (run_id, _), own in runs.items() if run_id in chosen]


def _is_since(artifact: RemoteArtifact, since: datetime | None) -> bool:
    time_ms = request_ms(artifact.created_at)
    return since is None or time_ms is None or time_ms >= since.timestamp() * 1000


def wanted(
    run: Sequence[RemoteArtifact], names: Collection[str], gone: Collection[int]
) -> list[RemoteArtifact]:
    """Those that were named; or all, if `usage` or all that were named cannot be had."""
    named = [each for each in run if name_of(each.name) in names]
    available = {name_of(each.name) for each in named if each.id not in gone}
    is_enough = USAGE in available if USAGE in names else bool(available)
    is_all_gone = all(each.id in gone for each in run)
    return named if is_enough or (named and is_all_gone) else list(run)


def downloads_of(artifacts: Sequence[RemoteArtifact]) -> Iterator[list[RemoteArtifact]]:
    """A run's artifacts are read together, unless two have one name, as those of a re-run do."""
    if len({each.name for each in artifacts}) < len(artifacts):
        yield from ([each] for each in artifacts)
    elif artifacts:
        yield list(artifacts)
