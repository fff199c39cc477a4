"""Lists the files that may matter under a path, looking inside zip archives."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from aw_contract.artifacts.sources import Source, as_unreadable, open_archive
from aw_contract.errors import UnreadablePath

INFO_NAME = "aw_info.json"
_ENDINGS = (".jsonl", ".jsonl.gz", ".zip", INFO_NAME)


class Entry(NamedTuple):
    source: Source
    location: str
    """An absolute path, as if archives were unpacked into folders named after them."""
    fault: str | None = None


def location_of(path: str) -> str:
    return os.path.abspath(path).replace(os.sep, "/")


def is_archive(path: str) -> bool:
    return path.lower().endswith(".zip")


def walk_archive(path: str, location: str) -> Iterator[Entry]:
    folder = location[: -len(".zip")]
    try:
        with as_unreadable(path):
            members = sorted(set(open_archive(path).namelist()))
    except UnreadablePath as error:
        yield Entry(Source(path), location, error.reason)
        return
    for member in members:
        # The Finder adds a shadow of each file when it makes an archive.
        if member.endswith(_ENDINGS) and not is_archive(member) and "__MACOSX/" not in member:
            yield Entry(Source(path, member), f"{folder}/{member}".replace("/./", "/"))


def walk_folder(top: str) -> Iterator[Entry]:
    """Links to folders are followed last, and only to places not yet seen, so no loop repeats."""
    seen: list[str] = []
    pending = [top]
    for folder in pending:
        real = os.path.join(os.path.realpath(folder), "")
        if not any(real.startswith(other) or other.startswith(real) for other in seen):
            seen.append(real)
            yield from _walk(folder, location_of(folder).rstrip("/"), pending)


def _walk(top: str, top_location: str, links: list[str]) -> Iterator[Entry]:
    folders = [(top, top_location)]
    while folders:
        folder, location = folders.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted((entry.name, entry) for entry in listing)
        except OSError as error:
            yield Entry(Source(folder), f"{location}/folder", f"cannot be read: {error.strerror}")
            continue
        inner = []
        for name, entry in entries:
            path, place = entry.path, f"{location}/{name}"
            if entry.is_dir(follow_symlinks=False):
                inner.append((path, place))
            elif entry.is_symlink() and os.path.isdir(path):
                links.append(path)
            elif not name.endswith(_ENDINGS):
                continue
            elif not (os.path.isfile(path) if entry.is_symlink() else entry.is_file()):
                yield Entry(Source(path), place, "is a broken or looping link, or no regular file")
            elif is_archive(name):
                yield from walk_archive(path, place)
            else:
                yield Entry(Source(path), place)
        folders += reversed(inner)
