"""Turns the paths that a user names into runs."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable

from aw_contract.artifacts.baselines import without_baselines
from aw_contract.artifacts.branches import runs_by_branch
from aw_contract.artifacts.grouping import group_into_runs
from aw_contract.artifacts.kinds import ENGINE_ROLES
from aw_contract.artifacts.layout import location_of
from aw_contract.artifacts.recognising import Found, kind_by_name, recognise, recognise_named_file
from aw_contract.artifacts.runs import Artifact, Run
from aw_contract.artifacts.sources import STANDARD_INPUT, Source, as_unreadable
from aw_contract.artifacts.walking import is_archive, walk_archive, walk_folder
from aw_contract.errors import NoArtifacts

PathArgument = str | os.PathLike[str]
Paths = PathArgument | Iterable[PathArgument | Run]

_NOTHING_FOUND = "holds no token-usage.jsonl and no aw_session.jsonl"


def find_runs(paths: Paths, *, jobs: int = 1) -> list[Run]:
    """The runs under `paths`. Raises if one of them is missing or holds nothing of a run."""
    return _find(paths, _shows_a_run, jobs)


def find_runs_with_artifacts(paths: Paths, jobs: int = 1) -> list[Run]:
    """As `find_runs`, for those who need a token log or a session under each path."""
    return [run for run in _find(paths, _is_artifact, jobs) if run.artifacts or run.skipped]


def _shows_a_run(found: Found) -> bool:
    return found.role not in ENGINE_ROLES


def _is_artifact(found: Found) -> bool:
    return not found.role


def _find(paths: Paths, is_enough: Callable[[Found], bool], jobs: int) -> list[Run]:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not given:
        raise NoArtifacts("(no path)", "name a file or a folder")
    runs = [each for each in given if isinstance(each, Run)]
    names = list(dict.fromkeys(os.fspath(each) for each in given if not isinstance(each, Run)))
    is_one_tree = len(names) == 1 and names[0] != STANDARD_INPUT
    if is_one_tree and (in_tree := runs_by_branch(names[0], is_enough, jobs)):
        return runs + in_tree
    found: dict[str, Found] = {}
    for path in names:
        with as_unreadable(path):
            mode = stat.S_IFIFO if path == STANDARD_INPUT else os.stat(path).st_mode
        if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
            runs.append(_stream(path))
            continue
        files = _files_at(path, stat.S_ISDIR(mode))
        if not any(map(is_enough, files)):
            raise NoArtifacts(path, _NOTHING_FOUND)
        for each in files:
            found.setdefault(each.entry.location, each)
    runs += group_into_runs(list(found.values()))
    if not runs:
        raise NoArtifacts(names[0], _NOTHING_FOUND)
    return runs


def _stream(path: str) -> Run:
    source = Source(path)
    name = "stdin" if path == STANDARD_INPUT else os.path.basename(path)
    return Run(source.name, name, (Artifact(source, kind_by_name(path), "agent", name, True),))


def _files_at(path: str, is_folder: bool) -> list[Found]:
    if not is_folder and not is_archive(path):
        return [recognise_named_file(path)]
    top = location_of(path)
    entries = list(walk_folder(path) if is_folder else walk_archive(path, top))
    return list(filter(None, map(recognise, without_baselines(entries, top))))
