"""Turns the paths that a user names into runs."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from aw_contract.artifacts.grouping import Found, group_into_runs
from aw_contract.artifacts.kinds import KNOWN_NAMES, LOOKALIKE_NAMES, Kind, certain_kind
from aw_contract.artifacts.lines import read_batches
from aw_contract.artifacts.reading import read_artifact
from aw_contract.artifacts.sources import STANDARD_INPUT, Artifact, Run, Source, as_unreadable
from aw_contract.artifacts.walking import (
    INFO_NAME,
    Entry,
    is_archive,
    location_of,
    walk_archive,
    walk_folder,
)
from aw_contract.errors import NoArtifacts, UnreadablePath

PathArgument = str | os.PathLike[str]


def find_runs(paths: PathArgument | Iterable[PathArgument | Run]) -> list[Run]:
    """The runs under `paths`. Raises if one of them is missing or holds no artifact."""
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not given:
        raise NoArtifacts("(no path)", "name a file or a folder")
    runs = [each for each in given if isinstance(each, Run)]
    found: dict[str, Found] = {}
    for path in dict.fromkeys(os.fspath(each) for each in given if not isinstance(each, Run)):
        with as_unreadable(path):
            mode = stat.S_IFIFO if path == STANDARD_INPUT else os.stat(path).st_mode
        if stat.S_ISDIR(mode) or stat.S_ISREG(mode):
            for each in _files_at(path, stat.S_ISDIR(mode)):
                found.setdefault(each.entry.location, each)
        else:
            source = Source(path)
            name = "stdin" if path == STANDARD_INPUT else os.path.basename(path)
            stream = Artifact(source, _kind_by_name(path), "agent", name, is_stream=True)
            runs.append(Run(source.name, name, (stream,)))
    return runs + group_into_runs(list(found.values()))


def _files_at(path: str, is_folder: bool) -> list[Found]:
    if not is_folder and not is_archive(path):
        return [_named_file(path)]
    entries = walk_folder(path) if is_folder else walk_archive(path, location_of(path))
    found = [each for entry in entries if (each := _if_relevant(entry))]
    if all(each.is_info for each in found):
        raise NoArtifacts(path, "holds no token-usage.jsonl and no aw_session.jsonl")
    return found


def _if_relevant(entry: Entry) -> Found | None:
    name = entry.location.rpartition("/")[2].removesuffix(".gz")
    if name == INFO_NAME:
        return None if entry.fault else Found(entry, None, is_info=True)
    if name in KNOWN_NAMES or (entry.fault and not name.endswith(".jsonl")):
        return Found(entry, KNOWN_NAMES.get(name))
    kind = None if entry.fault or name in LOOKALIKE_NAMES else _kind_by_opening(entry.source)
    return Found(entry, kind) if kind else None


def _named_file(path: str) -> Found:
    entry = Entry(Source(path), location_of(path))
    kind = _kind_by_name(path)
    if os.path.basename(path).removesuffix(".gz") not in KNOWN_NAMES:
        # A fault is reported when the file is read in earnest.
        with suppress(UnreadablePath):
            kind, _ = read_artifact(Artifact(entry.source, kind, "agent", ""))
    return Found(entry, kind)


def _kind_by_name(path: str) -> Kind | None:
    """All there is to go on when a file that the user named is empty or wholly bad."""
    name = os.path.basename(path)
    return Kind.SESSION if "session" in name else Kind.TOKEN_USAGE if "token" in name else None


def _kind_by_opening(source: Source) -> Kind | None:
    with suppress(UnreadablePath):
        for _, value in next(read_batches(source), [])[:2]:
            if isinstance(value, dict):
                return certain_kind(value)
    return None
