"""Turns the paths that a user names into runs."""

from __future__ import annotations

import os
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from aw_contract.artifacts.kinds import KNOWN_NAMES, LOOKALIKE_NAMES, Kind, certain_kind
from aw_contract.artifacts.layout import place_of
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
from aw_contract.findings import Skipped

PathArgument = str | os.PathLike[str]


@dataclass
class _Folder:
    """What has been found at one run's root."""

    path: str
    known: list[Artifact] = field(default_factory=list)
    renamed: list[Artifact] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    info: Source | None = None


def find_runs(paths: PathArgument | Iterable[PathArgument | Run]) -> list[Run]:
    """The runs under `paths`. Raises if one of them is missing or holds no artifact."""
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not given:
        raise NoArtifacts("(no path)", "name a file or a folder")
    runs = [each for each in given if isinstance(each, Run)]
    names = [each for each in given if not isinstance(each, Run)]
    folders: dict[str, _Folder] = {}
    seen: set[str] = set()
    for path in dict.fromkeys(os.fspath(name) for name in names):
        with as_unreadable(path):
            mode = stat.S_IFIFO if path == STANDARD_INPUT else os.stat(path).st_mode
        if stat.S_ISDIR(mode) or is_archive(path):
            found = [_add_found(entry, folders, seen) for entry in _entries(path, mode)]
            if not any(found):
                raise NoArtifacts(path, "holds no token-usage.jsonl and no aw_session.jsonl")
        elif stat.S_ISREG(mode):
            _add_named(path, folders, seen)
        else:
            source = Source(path)
            stream = Artifact(source, _kind_by_name(path), "agent", _stream_name(path), True)
            runs.append(Run(source.name, (stream,)))
    return [*runs, *(run for folder in folders.values() for run in _runs_of(folder))]


def _entries(path: str, mode: int) -> Iterator[Entry]:
    return walk_folder(path) if stat.S_ISDIR(mode) else walk_archive(path, location_of(path))


def _add_found(entry: Entry, folders: dict[str, _Folder], seen: set[str]) -> bool:
    """File away something from a folder or an archive; say whether it counts as an artifact."""
    name = entry.location.rpartition("/")[2].removesuffix(".gz")
    if name == INFO_NAME:
        folder, _ = _place(entry, None, folders)
        folder.info = folder.info or (None if entry.fault else entry.source)
        return False
    kind = KNOWN_NAMES.get(name)
    if entry.fault:
        if kind is None and name.endswith(".jsonl"):
            return False
        _place(entry, None, folders)[0].skipped.append(Skipped(entry.source.name, entry.fault))
        return True
    if kind is None and (name in LOOKALIKE_NAMES or not (kind := _kind_by_opening(entry.source))):
        return False
    _add(entry, kind, folders, seen)
    return True


def _add_named(path: str, folders: dict[str, _Folder], seen: set[str]) -> None:
    entry = Entry(Source(path), location_of(path))
    kind = _kind_by_name(path)
    if os.path.basename(path).removesuffix(".gz") not in KNOWN_NAMES:
        # A fault is reported when the file is read in earnest.
        with suppress(UnreadablePath):
            kind, _ = read_artifact(Artifact(entry.source, kind, "agent", ""))
    _add(entry, kind, folders, seen)


def _add(entry: Entry, kind: Kind | None, folders: dict[str, _Folder], seen: set[str]) -> None:
    if entry.location not in seen:
        seen.add(entry.location)
        folder, artifact = _place(entry, kind, folders)
        is_known = artifact.path_in_run.rpartition("/")[2] in KNOWN_NAMES
        (folder.known if is_known else folder.renamed).append(artifact)


def _place(
    entry: Entry, kind: Kind | None, folders: dict[str, _Folder]
) -> tuple[_Folder, Artifact]:
    root, path_in_run, phase = place_of(entry.location)
    if root not in folders:
        shown = entry.source.name
        inside = shown.endswith(f"/{path_in_run}")
        folders[root] = _Folder((shown[: -len(path_in_run)] if inside else root).rstrip("/") or "/")
    return folders[root], Artifact(entry.source, kind, phase, path_in_run.removesuffix(".gz"))


def _runs_of(folder: _Folder) -> Iterator[Run]:
    """Renamed files join their folder's run, unless there are too many to be one run's."""
    together = folder.known + folder.renamed
    kinds = Counter(artifact.kind for artifact in together) if folder.renamed else Counter()
    if kinds and max(kinds.values()) > 1:
        together = folder.known
        yield from (Run(artifact.source.name, (artifact,)) for artifact in folder.renamed)
    if together or folder.skipped:
        together.sort(key=lambda artifact: artifact.kind is Kind.SESSION)
        is_one_file = len(together) == 1 and not folder.known
        path = together[0].source.name if is_one_file else folder.path
        yield Run(path, tuple(together), folder.info, tuple(folder.skipped))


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


def _stream_name(path: str) -> str:
    return "stdin" if path == STANDARD_INPUT else os.path.basename(path)
