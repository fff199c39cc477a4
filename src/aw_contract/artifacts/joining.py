"""Finds a run's downloads: by the run that they name, their requests, or their folder."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from aw_contract.artifacts.grouping import Download
from aw_contract.artifacts.identity import RunIdentity, differ, first_known
from aw_contract.artifacts.inventory import Inventory
from aw_contract.artifacts.layout import location_of
from aw_contract.artifacts.peeking import has_whole_session, identities_in
from aw_contract.artifacts.runs import Run
from aw_contract.requests.matching import Identity, Matcher

# No job on GitHub's own runners lasts more than six hours.
_LONGEST_RUN_MS = 24 * 3600 * 1000
_ZIP_AS_FOLDER = re.compile(r"\.zip(?=/)", re.IGNORECASE)
_TWICE_NAMED_FOLDER = re.compile(r"(/[^/]+)\1/\Z")

RequestsOf = Callable[[Run], frozenset[Identity]]


class _Joined:
    """The downloads that are known to be one run."""

    def __init__(self) -> None:
        self.downloads: list[Download] = []
        self.identity = RunIdentity()
        self.call: str | None = None
        self.with_session: Download | None = None
        self.requests: set[Identity] = set()
        self.began = 0
        self._has: defaultdict[str, set[Hashable]] = defaultdict(set)

    def add(self, download: Download) -> None:
        self.downloads.append(download)
        self.identity = first_known([self.identity, download.identity])
        self.call = self.call or download.run.call
        self.with_session = self.with_session or (download if download.run.has_session else None)
        self._has[download.root] |= _one_of_a_kind(download)

    def is_beside(self, download: Download) -> bool:
        return download.root in self._has

    def lacks(self, download: Download) -> bool:
        """Whether the download fills a gap, rather than being a second `usage`, say."""
        return self._has.get(download.root, set()).isdisjoint(_one_of_a_kind(download))

    def allows(self, download: Download) -> bool:
        if download.identity.contradicts(self.identity) or differ(download.run.call, self.call):
            return False
        # After a partial re-run, one folder has artifacts of two attempts.
        is_same_attempt = not differ(download.identity.attempt, self.identity.attempt)
        return is_same_attempt or (self.is_beside(download) and self.lacks(download))


def _one_of_a_kind(download: Download) -> set[Hashable]:
    run = download.run
    return {(run.call, name) for name in run.artifact_names} | {*["session"] * run.has_session}


class _Joiner:
    """Takes downloads one by one. Every look-up is by key, so the time is linear."""

    def __init__(self, requests_of: RequestsOf) -> None:
        self.runs: list[_Joined] = []
        self.requests_of = requests_of
        self._by_key: defaultdict[Hashable, dict[_Joined, None]] = defaultdict(dict)
        self._by_request = defaultdict[str, Matcher[_Joined]](lambda: Matcher(needs_id=False))
        self._unindexed: defaultdict[str, list[tuple[Download, _Joined]]] = defaultdict(list)

    def add(self, download: Download) -> None:
        joined = self._run_for(download)
        if not joined:
            self.runs.append(joined := _Joined())
        joined.add(download)
        self._unindexed[download.outermost].append((download, joined))
        for key in (download.identity.run_id, *_folder_keys(download)):
            self._by_key[key][joined] = None

    def _run_for(self, download: Download) -> _Joined | None:
        """None if it fits no run, or several."""
        run_id = download.identity.run_id
        fitting = [each for each in self._by_key[run_id] if each.allows(download)] if run_id else []
        if len(fitting) > 1 or not run_id:
            fitting = self._holding_its_requests(download) or fitting
        if not fitting and not run_id:
            return self._beside(download)
        return fitting[0] if len(fitting) == 1 else None

    def _holding_its_requests(self, download: Download) -> list[_Joined]:
        if download.outermost not in self._unindexed:
            return []
        matcher = self._by_request[download.outermost]
        while self._unindexed[download.outermost]:
            earlier, joined = self._unindexed[download.outermost].pop()
            joined.began = joined.began or _began(self.requests_of(earlier.run))
            for identity in self.requests_of(earlier.run) - joined.requests:
                joined.requests.add(identity)
                matcher.add(identity, joined)
        own = self.requests_of(download.run)
        shared = Counter(joined for each in own for joined in set(matcher.find(each)))
        # Two folders that each have requests of their own are two attempts of a run.
        return [
            joined
            for joined, count in shared.items()
            if joined.allows(download)
            and (
                download.is_renamed
                or joined.is_beside(download)
                or count >= min(len(own), len(joined.requests))
            )
        ]

    def _beside(self, download: Download) -> _Joined | None:
        """With nothing else to go on, a download belongs to the only run in its folder."""
        runs = (self._by_key[key] for key in _folder_keys(download))
        only = next((next(iter(each)) for each in runs if len(each) == 1), None)
        fits = only and only.allows(download) and only.lacks(download)
        return only if only and fits and not self._is_another_run(download, only) else None

    def _is_another_run(self, download: Download, joined: _Joined) -> bool:
        """For a download that shares no request with the run."""
        first = joined.with_session or joined.downloads[0]
        if not (download.run.artifacts and (download.is_renamed or first.is_renamed)):
            return False
        if download.is_renamed and first.is_renamed and not first.run.has_session:
            return True
        began = _began(self.requests_of(download.run))
        if began and joined.began and abs(began - joined.began) > _LONGEST_RUN_MS:
            return True
        # A whole session would hold the requests of its own logs.
        session, log = (download, first) if download.run.has_session else (first, download)
        return bool(self.requests_of(log.run)) and has_whole_session(session.run)


def _began(requests: Iterable[Identity]) -> int:
    return min((each.time for each in requests if each.time), default=0)


def _folder_keys(download: Download) -> list[Hashable]:
    """From the most exact. A zip has those of the folder that it unpacks to."""
    unpacked = _ZIP_AS_FOLDER.sub("", f"{location_of(download.root)}/")
    folder, call = _TWICE_NAMED_FOLDER.sub(r"\1/", unpacked), download.run.call
    return [(folder, call, download.number), (folder, call), (folder,)]


def join_downloads(downloads: Sequence[Download]) -> list[list[Download]]:
    """Those of each run, the surest first."""
    joiner, neighbours = (
        _Joiner(cache(identities_in)),
        Counter(each.outermost for each in downloads),
    )
    laid_out = {each.root for each in downloads if not each.is_renamed}

    def surest_first(each: Download) -> tuple[object, ...]:
        """Requests break ties before names do."""
        run, is_nameless = each.run, not each.identity.run_id
        is_compared = is_nameless and neighbours[each.outermost] > 1
        requests = joiner.requests_of(run) if is_compared else ()
        is_inside_a_run = each.root != each.outermost and each.outermost in laid_out
        kind = (
            not each.shows_a_run,
            is_inside_a_run,
            not run.call,
            not run.has_session,
            each.is_renamed,
            not run.artifacts,
        )
        return is_nameless, *kind, -len(requests), _began(requests), run.path

    for download in sorted(downloads, key=surest_first):
        joiner.add(download)
    return [
        joined.downloads
        for joined in joiner.runs
        if any(each.shows_a_run or each.run.skipped for each in joined.downloads)
    ]


def join_read_downloads(
    downloads: Sequence[tuple[Inventory, RunIdentity, frozenset[Identity]]],
) -> list[list[int]]:
    """The positions of each run's downloads, which are given the surest first.

    They come from different places, so only what they name and their requests can join them.
    """
    joiner = _Joiner(lambda run: downloads[int(run.name)][2])
    for at, (held, identity, _) in enumerate(downloads):
        run = Run(f"/{at}", str(at), call=held.call)
        joiner.add(Download(run, identity, run.path, "", is_renamed=held.is_one_file))
    return [[int(each.run.name) for each in joined.downloads] for joined in joiner.runs]
