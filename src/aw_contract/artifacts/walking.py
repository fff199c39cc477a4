"""Lists the files that may matter under a path, looking inside zip archives."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from aw_contract.artifacts.kinds import may_matter
from aw_contract.artifacts.layout import RUN_FOLDER, is_artifact_folder, location_of
from aw_contract.artifacts.sources import Source, as_unreadable, open_archive
from aw_contract.errors import UnreadablePath

_RUN_FOLDER_IN_PATH = re.compile(rf"^(?!__MACOSX/)(?:[^/]*/)*?{RUN_FOLDER.pattern}/")


class Entry(NamedTuple):
    """A file found under a path, on disk or in an archive."""

    source: Source
    location: str
    """An absolute path, with archives as folders. It ends in a slash for a run's own folder."""
    fault: str | None = None

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]


def is_archive(path: str) -> bool:
    return path.lower().endswith(".zip")


def walk_archive(path: str, location: str) -> Iterator[Entry]:
    try:
        with as_unreadable(path):
            members = sorted(set(open_archive(path).namelist()))
    except UnreadablePath as error:
        is_artifact = is_artifact_folder(location.rpartition("/")[2])
        yield Entry(Source(path), f"{location}/content" if is_artifact else location, error.reason)
        return
    folders = {found[0] for member in members for found in _RUN_FOLDER_IN_PATH.finditer(member)}
    for folder in sorted(folders):
        yield Entry(Source(path, folder), f"{location}/{folder}".replace("/./", "/"))
    for member in members:
        # The Finder adds a shadow of each file when it makes an archive.
        if may_matter(member.rpartition("/")[2]) and "__MACOSX/" not in member:
            yield Entry(Source(path, member), f"{location}/{member}".replace("/./", "/"))


def walk_folder(top: str) -> Iterator[Entry]:
    """Links to folders are followed last, and only to places not yet seen, so no loop repeats."""
    seen: list[str] = []
    pending = [top]
    for folder in pending:
        real = os.path.join(os.path.realpath(folder), "")
        if not any(real.startswith(other) or other.startswith(real) for other in seen):
            seen.append(real)
            location = location_of(folder).rstrip("/")
            # The folder that the user named is no run merely because of its name.
            yield from (
                entry
                for entry in walk_without_links(folder, location, pending)
                if entry.location != f"{location}/"
            )


def walk_without_links(top: str, top_location: str, links: list[str]) -> Iterator[Entry]:
    """The links to folders that it meets are added to `links`."""
    folders = [(top, top_location)]
    while folders:
        folder, location = folders.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=attrgetter("name"))
        except OSError as error:
            yield Entry(Source(folder), f"{location}/content", f"cannot be read: {error.strerror}")
            continue
        if RUN_FOLDER.fullmatch(location, location.rfind("/") + 1):
            yield Entry(Source(f"{folder}/"), f"{location}/")
        inner = []
        for entry in entries:
            name, path, place = entry.name, entry.path, f"{location}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                inner.append((path, place))
            elif entry.is_symlink() and os.path.isdir(path):
                links.append(path)
            elif not may_matter(name):
                continue
            elif not (os.path.isfile(path) if entry.is_symlink() else entry.is_file()):
                yield Entry(Source(path), place, "is a broken or looping link, or no regular file")
            elif is_archive(name):
                yield from walk_archive(path, place)
            else:
                yield Entry(Source(path), place)
        folders += reversed(inner)
