"""Turns the paths that a user names into runs."""

from __future__ import annotations

import os
import stat
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from aw_contract.artifacts.assembling import runs_of
from aw_contract.artifacts.folders import Folder
from aw_contract.artifacts.grouping import Download, downloads_in
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.layout import location_of
from aw_contract.artifacts.ledgers import without_known_ledgers
from aw_contract.artifacts.recognising import is_meant_as_history, kind_by_name
from aw_contract.artifacts.runs import Artifact, Run, SideFile
from aw_contract.artifacts.sources import STANDARD_INPUT, Source, as_unreadable
from aw_contract.artifacts.starts import starts_for
from aw_contract.artifacts.walking import Start, start_at, walk
from aw_contract.errors import NoArtifacts
from aw_contract.parallel import map_in_order

PathArgument = str | os.PathLike[str]
Paths = PathArgument | Iterable[PathArgument | Run]

_NOTHING_FOUND = "holds no token-usage.jsonl and no aw_session.jsonl"


class _Searched(NamedTuple):
    downloads: list[Download]
    later: list[Folder]
    links: list[Folder]


_SearchFrom = Callable[[Start], _Searched]


def find_runs(paths: Paths, *, jobs: int = 1) -> list[Run]:
    """The runs and the histories under `paths`. Raises if one is missing or holds neither."""
    return _find(paths, _search_from, jobs)


def find_runs_with_artifacts(paths: Paths, jobs: int = 1) -> list[Run]:
    """As `find_runs`, for those who need a token log or a session under each path."""
    runs = _find(paths, _search_for_artifacts, jobs)
    found = [run for run in runs if run.artifacts or run.skipped]
    if not found and runs[0].is_history:
        raise NoArtifacts(runs[0].path, "is a history, which keeps no line of the runs' files")
    return found


def _find(paths: Paths, search_from: _SearchFrom, jobs: int) -> list[Run]:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not given:
        raise NoArtifacts("(no path)", "name a file or a folder")
    runs = [each for each in given if isinstance(each, Run)]
    names = sorted({os.fspath(each) for each in given if not isinstance(each, Run)})
    streams = {path: _stream(path) for path in names if _is_stream(path)}
    runs += streams.values()
    histories = [
        e for e in names if e not in streams and os.path.isfile(e) and is_meant_as_history(e)
    ]
    names = [path for path in names if path not in streams and path not in histories]
    downloads: list[Download] = []
    pending = names
    # A path inside another is searched only if that search did not reach it.
    while pending:
        outermost, inner = _outermost(pending)
        downloads += _search(outermost, search_from, jobs)
        pending = _without_files(inner, downloads) if inner else []
    if names and not any(_files_of(each.run) for each in downloads):
        raise NoArtifacts(names[0], _NOTHING_FOUND)
    if len(names) > 1 and (empty := _without_files(names, downloads)):
        raise NoArtifacts(empty[0], _NOTHING_FOUND)
    histories += (each.run.path for each in downloads if each.run.is_history)
    downloads = [each for each in downloads if not each.run.is_history]
    runs += runs_of(without_known_ledgers(downloads, jobs))
    runs += map(_history, {os.path.realpath(path): path for path in histories}.values())
    if not runs:
        raise NoArtifacts(names[0], _NOTHING_FOUND)
    return runs


def _history(path: str) -> Run:
    return Run(path, path, side_files=(SideFile(Source(path), Role.HISTORY, "agent"),))


def _is_stream(path: str) -> bool:
    with as_unreadable(path):
        mode = stat.S_IFIFO if path == STANDARD_INPUT else os.stat(path).st_mode
    return not (stat.S_ISDIR(mode) or stat.S_ISREG(mode))


def _stream(path: str) -> Run:
    source = Source(path)
    name = "stdin" if path == STANDARD_INPUT else os.path.basename(path)
    return Run(source.name, name, (Artifact(source, kind_by_name(name), "agent", name, True),))


def _outermost(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths that lie in no other, and the rest."""
    by_location = {PurePath(location_of(path)): path for path in paths}
    outer = {path for at, path in by_location.items() if by_location.keys().isdisjoint(at.parents)}
    return sorted(outer), [path for path in by_location.values() if path not in outer]


def _without_files(paths: list[str], downloads: list[Download]) -> list[str]:
    """The paths under which none of these files lies."""
    found = sorted(_as_folder(file) for each in downloads for file in _files_of(each.run))

    def has_files(prefix: str) -> bool:
        at = bisect_left(found, prefix)
        return at < len(found) and found[at].startswith(prefix)

    return [path for path in paths if not has_files(_as_folder(path))]


def _files_of(run: Run) -> list[str]:
    return [each.name for each in run.sources] + [each.path for each in run.skipped]


def _as_folder(path: str) -> str:
    return f"{location_of(path).rstrip('/')}/"


def _search(paths: Sequence[str], search_from: _SearchFrom, jobs: int) -> list[Download]:
    """Level by level, so that the folders of a wide one can be shared among processes."""
    downloads: list[Download] = []
    starts, links = starts_for(paths), list[str]()
    seen = {PurePath(os.path.realpath(path)) for path in paths}
    while starts:
        searched = list(map_in_order(search_from, starts, jobs, None))
        downloads += (download for each in searched for download in each.downloads)
        links += (link.path for each in searched for link in each.links)
        starts = [start_at(folder) for each in searched for folder in each.later]
        if not starts:
            starts, links = starts_for(_to_new_places(sorted(links), seen)), []
    return downloads


def _search_from(start: Start) -> _Searched:
    runs, later, links = walk(start)
    return _Searched([e for held in runs for e in downloads_in(held, start.root)], later, links)


def _search_for_artifacts(start: Start) -> _Searched:
    """Side files have said which run this is. Sending them between processes would be slow."""
    found = _search_from(start)
    bare = [each._replace(run=replace(each.run, side_files=())) for each in found.downloads]
    return found._replace(downloads=bare)


def _to_new_places(links: Iterable[str], seen: set[PurePath]) -> list[str]:
    """Links are followed last, and only to places that were not seen, so that no loop repeats."""
    above, new = {parent for each in seen for parent in each.parents}, []
    for link in links:
        real = PurePath(os.path.realpath(link))
        if real not in above and seen.isdisjoint((real, *real.parents)):
            seen.add(real)
            above.update(real.parents)
            new.append(link)
    return new
