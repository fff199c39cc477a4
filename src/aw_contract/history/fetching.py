"""Fetches repositories' runs into a history. At every moment it shows what is still missing."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aw_contract.artifacts import find_runs
from aw_contract.artifacts.identity import RunIdentity, first_known
from aw_contract.contract import NEWEST
from aw_contract.evidence.gathering import gather
from aw_contract.history import github
from aw_contract.history.choosing import Uploads, by_attempt, runs_since, wanted
from aw_contract.history.database import History
from aw_contract.history.downloads import Download, moved, place_of
from aw_contract.history.github import Expired, NotFetched, RateLimited, RemoteArtifact
from aw_contract.history.missing import cut_lists_of, missing_artifact, missing_list
from aw_contract.history.rows import EXPIRED, FETCHED, FORGOTTEN, rows_alone
from aw_contract.history.stored_runs import artifact_states
from aw_contract.history.storing import store
from aw_contract.history.uncollected import Uncollected, note_uncollected
from aw_contract.parallel import Progress
from aw_contract.sentences import counted_with_verb

# More would soon meet GitHub's secondary rate limit.
_DOWNLOADS_AT_ONCE = 4
_SECONDS_BETWEEN_STORES = 2
_DONE = (FETCHED, FORGOTTEN)
_NOT_YET = "collecting stopped before its turn"


class _Task(NamedTuple):
    """Some of a run's artifacts, to be downloaded and read together."""

    run: Uploads
    artifacts: list[RemoteArtifact]


@dataclass
class Fetch:
    """What one call of `collect` has met on GitHub."""

    listed: dict[str, list[RemoteArtifact]] = field(default_factory=dict)
    """By repository."""
    cut_lists: dict[str, str] = field(default_factory=dict)
    """Why, by repository."""
    failures: dict[int, NotFetched] = field(default_factory=dict)
    """By the artifact's id."""
    rate_limit: RateLimited | None = None

    def has_expired(self, artifact: RemoteArtifact) -> bool:
        return artifact.is_expired or isinstance(self.failures.get(artifact.id), Expired)


def list_repositories(repositories: Iterable[str]) -> Fetch:
    fetch = Fetch({each: [] for each in repositories})
    for repository, listed in fetch.listed.items():
        try:
            _stop_at_rate_limit(fetch)
            listed.extend(github.list_artifacts(repository))  # It keeps what precedes a failure.
        except NotFetched as failure:
            fetch.cut_lists[repository] = failure.reason
            _note_rate_limit(fetch, failure)
    return fetch


def failures_of(fetch: Fetch) -> Iterator[str]:
    """A sentence for each cause. An expired artifact is no failure, since no call can mend it."""
    for repository, why in fetch.cut_lists.items():
        yield f"Not all of the artifacts of {repository} were listed: {why}."
    causes = Counter(e.reason for e in fetch.failures.values() if not isinstance(e, Expired))
    for why, number in causes.most_common():
        yield f"{counted_with_verb(number, 'artifact', 'was', 'were')} not fetched: {why}."


def _stop_at_rate_limit(fetch: Fetch) -> None:
    if fetch.rate_limit:
        raise RateLimited(fetch.rate_limit.reason, fetch.rate_limit.retry_at)


def _note_rate_limit(fetch: Fetch, failure: NotFetched) -> None:
    if isinstance(failure, RateLimited):
        fetch.rate_limit = fetch.rate_limit or failure


def fetch_runs(
    history: History,
    fetch: Fetch,
    since: datetime | None,
    names: Collection[str],
    progress: Progress | None,
) -> None:
    runs, cut, resolved = list[Uploads](), list[Download](), list[str]()
    for repository, listed in fetch.listed.items():
        # This call carries on those whose lists were cut, so it takes what they asked for too.
        earlier = cut_lists_of(repository, states := artifact_states(history))
        starts = [since, *earlier.values()]
        start = None if None in starts else min(filter(None, starts))
        attempts = list(by_attempt(repository, listed))
        chosen = runs_since(attempts, start)
        runs += (each for each in attempts if each.run_id in chosen)
        note_uncollected(history, _unknown((e for e in attempts if e.run_id not in chosen), states))
        resolved += earlier
        if why := fetch.cut_lists.get(repository):
            cut.append(missing_list(repository, start, why))
    while True:
        stand_ins, tasks = _still_wanted(runs, names, artifact_states(history), fetch)
        store(history, list(map(rows_alone, [*cut, *stand_ins])), resolved)
        with closing(_fetched(tasks, fetch, progress)) as batches:
            for batch in batches:
                store(history, list(map(rows_alone, batch)))
        # An artifact that turns out to have expired makes its run's others wanted.
        if not any(fetch.has_expired(each) for task in tasks for each in task.artifacts):
            return


def _unknown(attempts: Iterable[Uploads], states: Mapping[str, str]) -> Iterator[Uncollected]:
    """Those that no earlier call has dealt with."""
    for each in attempts:
        if states.keys().isdisjoint(each.attempt.artifacts):
            yield from (Uncollected(each.run_id, time, each.repository) for time in each.times_ms)


def _still_wanted(
    runs: Iterable[Uploads], names: Collection[str], states: Mapping[str, str], fetch: Fetch
) -> tuple[list[Download], list[_Task]]:
    """A stand-in for each artifact that the history does not know of, and what to download."""
    stand_ins, tasks = list[Download](), list[_Task]()
    for run in runs:
        lacking = {each.id for each in run.artifacts if states.get(str(each.id)) not in _DONE}
        gone = {each.id for each in run.artifacts if each.id in lacking and fetch.has_expired(each)}
        new = [each for each in wanted(run.artifacts, names, gone) if each.id in lacking]
        for each in new:
            state = states.get(str(each.id))
            if each.id not in fetch.failures and (
                state is None or (each.id in gone and state != EXPIRED)
            ):
                stand_ins.append(missing_artifact(run, each, None if each.id in gone else _NOT_YET))
        available = [each for each in new if each.id not in gone and each.id not in fetch.failures]
        tasks += [_Task(run, available)] if available else []
    return stand_ins, tasks


def _fetched(
    tasks: Sequence[_Task], fetch: Fetch, progress: Progress | None
) -> Generator[list[Download], None, None]:
    """In batches, since each transaction takes a while."""
    pool = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE)
    batch, stored_at = list[Download](), time.monotonic()
    try:
        pending = as_completed(pool.submit(_download, *each, fetch) for each in tasks)
        for done, future in enumerate(pending, 1):
            batch += future.result()
            if progress:
                progress(done, len(tasks))
            if done == len(tasks) or time.monotonic() - stored_at > _SECONDS_BETWEEN_STORES:
                yield batch
                batch, stored_at = [], time.monotonic()
    finally:
        pool.shutdown(cancel_futures=True)


def _download(run: Uploads, artifacts: list[RemoteArtifact], fetch: Fetch) -> list[Download]:
    """What the artifacts hold, and a stand-in for each that could not be had."""
    repository, first = run.repository, artifacts[0]
    fetched, downloads = list[str](), list[Download]()
    with TemporaryDirectory(prefix="aw-contract.") as scratch:
        folder = f"{scratch}/{run.path}"
        Path(folder).mkdir(parents=True)
        for artifact in artifacts:
            try:
                _stop_at_rate_limit(fetch)
                github.download(repository, artifact, Path(folder, _zip_name(artifact)))
                fetched.append(str(artifact.id))
            except NotFetched as failure:
                fetch.failures[artifact.id] = failure
                _note_rate_limit(fetch, failure)
                why = None if isinstance(failure, Expired) else failure.reason
                downloads.append(missing_artifact(run, artifact, why))
        listed = RunIdentity(first.run_id, repository=repository, created_at=first.created_at)
        for found in find_runs(folder) if fetched else ():
            evidence = gather(found, NEWEST)
            evidence.identity = first_known([evidence.identity, listed])
            download = Download(evidence, place_of(fetched[0]), run.attempt, tuple(fetched))
            downloads.append(moved(download, f"{scratch}/"))
    return downloads


def _zip_name(artifact: RemoteArtifact) -> str:
    return re.sub(r"[^\w-]", "-", artifact.name)[:100] + ".zip"
