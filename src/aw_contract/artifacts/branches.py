"""Finds the runs of a large tree in several processes, each of which takes some of its folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from aw_contract.artifacts.baselines import BASELINE_PREFIX, without_baselines
from aw_contract.artifacts.grouping import files_by_root, runs_at
from aw_contract.artifacts.identity import peek_identity
from aw_contract.artifacts.joining import Download, join_downloads
from aw_contract.artifacts.kinds import may_matter
from aw_contract.artifacts.layout import RUN_FOLDER, is_artifact_folder, location_of
from aw_contract.artifacts.recognising import Found, recognise
from aw_contract.artifacts.runs import Run
from aw_contract.artifacts.walking import walk_without_links
from aw_contract.parallel import is_worth_spreading, map_in_order

# A smaller tree is searched in less time than it takes to start the processes.
_FEWEST_BRANCHES = 64


class _Branch(NamedTuple):
    """What one folder of the tree holds."""

    downloads: list[Download]
    has_wanted_file: bool


def runs_by_branch(top: str, is_wanted: Callable[[Found], bool], jobs: int) -> list[Run] | None:
    """The same runs as one search of `top` finds, or None if it must be searched as a whole."""
    folders = _branches(top) if jobs > 1 else []
    if not is_worth_spreading(folders, jobs):
        return None
    searched = list(map_in_order(partial(_search, is_wanted), folders, jobs, None))
    branches = [branch for branch in searched if branch]
    if len(branches) < len(searched) or not any(branch.has_wanted_file for branch in branches):
        return None
    return join_downloads([download for branch in branches for download in branch.downloads])


def _branches(top: str) -> Sequence[str]:
    """The first level of folders that is wide enough, if nothing above it is part of a run."""
    level = [top]
    while 0 < len(level) < _FEWEST_BRANCHES:
        listings = [_folders_in(folder) for folder in level]
        if None in listings:
            return []
        level = [folder for listing in listings for folder in listing or ()]
    return level


def _folders_in(folder: str) -> list[str] | None:
    """The folders in `folder`, by name, or None if it may be a run or a part of one."""
    try:
        with os.scandir(folder) as listing:
            entries = list(listing)
    except OSError:
        return None
    if RUN_FOLDER.fullmatch(location_of(folder).rpartition("/")[2]) or any(
        each.is_symlink()
        or may_matter(each.name)
        or is_artifact_folder(each.name)
        or each.name.startswith(BASELINE_PREFIX)
        for each in entries
    ):
        return None
    return sorted(each.path for each in entries if each.is_dir())


def _search(is_wanted: Callable[[Found], bool], folder: str) -> _Branch | None:
    """None if a link leads out of the folder, or if a run in it reaches beyond it."""
    location = location_of(folder)
    links: list[str] = []
    entries = without_baselines(list(walk_without_links(folder, location, links)), location)
    files = list(filter(None, map(recognise, entries)))
    roots = files_by_root(files)
    if links or not all(root.startswith(f"{location}/") for root in roots):
        return None
    downloads = [Download(run, peek_identity(run)) for run in runs_at(roots)]
    return _Branch(downloads, any(map(is_wanted, files)))
