"""`collect`: keeps runs in a history, from folders and from GitHub."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from aw_contract.artifacts import PathArgument, Run, find_runs
from aw_contract.artifacts.discovery import Paths
from aw_contract.artifacts.identity import repository_key
from aw_contract.artifacts.sources import STANDARD_INPUT
from aw_contract.contract import NEWEST
from aw_contract.contract.findings import Skipped
from aw_contract.errors import InvalidOption, NoArtifacts, UnreadablePath
from aw_contract.history.choosing import USAGE, artifact_names
from aw_contract.history.database import History, check_writable, reading, writing
from aw_contract.history.downloads import read_download
from aw_contract.history.fetching import failures_of, fetch_runs, list_repositories
from aw_contract.history.github import check_repository
from aw_contract.history.rows import RunRows, rows_alone
from aw_contract.history.stored_runs import PackedRun, every_download, tally
from aw_contract.history.storing import forget_runs, store
from aw_contract.history.uncollected import Uncollected, note_uncollected, uncollected_in
from aw_contract.parallel import Progress, batches, map_in_order
from aw_contract.spend.selection import Filters, Names, When, as_names, filters_of

_RUNS_IN_A_TRANSACTION = 1000


@dataclass(frozen=True)
class Collection:
    """What a call of `collect` did, and what the history now holds."""

    history: str
    added: int
    updated: int
    """The runs that it had already, and of which it now has more."""
    forgotten: int
    runs: int
    not_measured: int
    expired: int
    """The runs that lack an artifact which GitHub has deleted."""
    skipped: tuple[Skipped, ...] = ()
    failures: tuple[str, ...] = ()
    """What was not listed or fetched, and why. Another call may get it."""
    is_rate_limited: bool = False
    retry_at: datetime | None = None


def collect(
    paths: Paths = (),
    *,
    into: PathArgument,
    repository: Names = (),
    since: When | None = None,
    artifacts: Names = USAGE,
    forget: Names = (),
    jobs: int = 1,
    progress: Progress | None = None,
) -> Collection:
    """Keep the runs under `paths`, and those of each `repository`, in the history `into`.

    The history is made if there is none. A path can be another history. `since` leaves out earlier
    runs, and `artifacts` names those to fetch through `gh api`. The runs that `forget` names are
    removed first, and are not fetched again.
    """
    target, names = os.fspath(into), artifact_names(artifacts)
    filters = filters_of(since, None, UTC, (), ())
    repositories = list({repository_key(each): each for each in as_names(repository)}.values())
    for each in repositories:
        check_repository(each)
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not (given or repositories or forget):
        raise NoArtifacts("(no path)", "name a file, a folder or a --repository to collect from")
    if target == STANDARD_INPUT:
        raise InvalidOption("into", "must be a file, such as spend.db")
    check_writable(target)
    if forget and not Path(target).exists():
        raise UnreadablePath(target, "does not exist, so it has no run to forget")
    runs = [run.rereadable() for run in find_runs(given, jobs=jobs)] if given else []
    runs = [run for run in runs if not (run.is_history and _is_same_file(run.path, target))]
    fetch = list_repositories(repositories)
    sources, uncollected = _contents_of(runs)
    found = _judged_alone(sources, jobs, progress)
    first = next(found, [])
    if first and not (repositories or any(each.summary.is_readable for each in first)):
        raise UnreadablePath(*astuple(first[0].summary.audit.skipped[0]))
    with writing(target) as history:
        at_first = tally(history)
        if forget:
            forget_runs(history, as_names(forget))
        before, skipped = tally(history), list[Skipped]()
        note_uncollected(history, uncollected)
        for batch in chain([first], found):
            skipped += _store_since(history, batch, filters)
        fetch_runs(history, fetch, filters.since, names, progress)
        after = tally(history, before.last_key)
    added, limit = max(0, after.runs - before.runs), fetch.rate_limit
    return Collection(
        history=target,
        added=added,
        updated=max(0, after.written - added),
        forgotten=at_first.runs - before.runs if forget else 0,
        runs=after.runs,
        not_measured=after.not_measured,
        expired=after.expired,
        skipped=tuple(skipped),
        failures=tuple(failures_of(fetch)),
        is_rate_limited=limit is not None,
        retry_at=limit.retry_at if limit else None,
    )


def _is_same_file(path: str, other: str) -> bool:
    return os.path.realpath(path) == os.path.realpath(other)


def _contents_of(runs: Iterable[Run]) -> tuple[list[Run | PackedRun], list[Uncollected]]:
    """A history gives each of its downloads, and the runs that it was left without."""
    sources, uncollected = list[Run | PackedRun](), list[Uncollected]()
    for run in runs:
        if run.is_history:
            with reading(run.path) as history:
                sources += (PackedRun(run.path, [each]) for each in every_download(history))
                uncollected += uncollected_in(history)
        else:
            sources.append(run)
    return sources, uncollected


def _judged_alone(
    sources: Sequence[Run | PackedRun], jobs: int, progress: Progress | None
) -> Iterator[list[RunRows]]:
    """This is slow, so it is done outside any transaction, where it holds up no other writer."""
    for batch, advance in batches(sources, _RUNS_IN_A_TRANSACTION, progress):
        yield list(map_in_order(_rows_of, batch, jobs, advance))


def _store_since(history: History, runs: Iterable[RunRows], filters: Filters) -> list[Skipped]:
    """Gives the files that were skipped in the runs that it stored."""
    chosen, earlier = list[RunRows](), list[Uncollected]()
    for each in runs:
        audit, time_ms = each.summary.audit, each.summary.time_ms
        if time_ms and filters.admit(None, None, _last_time(each)) is False:
            earlier.append(Uncollected(audit.run, time_ms, audit.repository, audit.workflow))
        else:
            chosen.append(each)
    note_uncollected(history, earlier)
    store(history, chosen)
    return [file for each in chosen for file in each.summary.audit.skipped]


def _last_time(run: RunRows) -> int | None:
    """A re-run can begin with an earlier attempt's requests."""
    return max(run.links.fingerprints.times, default=0) or run.summary.time_ms


def _rows_of(source: Run | PackedRun) -> RunRows:
    if isinstance(source, Run):
        return rows_alone(read_download(source, NEWEST))
    return rows_alone(*PackedRun.downloads_of([source], NEWEST))
