"""Where the walk starts for the paths that a user names, which can lead into a run."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from aw_contract.artifacts.folders import Folder, folder_at, list_folder
from aw_contract.artifacts.layout import RUN_ROOT, Place, is_zip, location_of, split_at_run
from aw_contract.artifacts.recognising import Found, recognise_named_file
from aw_contract.artifacts.sources import Source
from aw_contract.artifacts.walking import Start, is_named_like_layout
from aw_contract.errors import UnreadablePath


def starts_for(paths: Iterable[str]) -> list[Start]:
    """Paths that lead into one run, as `run/usage` and `run/agent` do, start together."""
    folders: defaultdict[str, list[tuple[Folder, Place]]] = defaultdict(list)
    files: defaultdict[str, list[Found]] = defaultdict(list)
    roots: dict[str, str] = {}
    for path in paths:
        is_folder = os.path.isdir(path) or is_zip(path)
        root, place = _root_of(path) if is_folder else _root_of(os.path.dirname(path) or ".")
        root = roots.setdefault(location_of(root), root)
        if is_folder:
            folders[root].append((folder_at(path), place))
        else:
            source, name = Source(path), os.path.basename(path)
            files[root].append(Found(source, name, place, recognise_named_file(source, name)))
    return [Start(root, (*folders[root],), (*files[root],)) for root in roots.values()]


def _root_of(folder: str) -> tuple[str, Place]:
    """The folder of its run, as the user spelt it where that is possible, and its place there."""
    root, place = split_at_run(location_of(folder))
    with suppress(UnreadablePath):
        if place.path and is_named_like_layout(place, list_folder(folder_at(folder))):
            place = RUN_ROOT
    spelt = folder.rstrip("/") or "/"
    if not place.path:
        return spelt, place
    above = spelt.rsplit("/", place.path.count("/"))[0]
    return above if location_of(above) == root else root, place
