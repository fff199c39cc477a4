"""Lists a folder, on disk or in a zip archive."""

from __future__ import annotations

import os
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from aw_contract.artifacts.layout import is_zip
from aw_contract.artifacts.sources import Source, open_archive, raise_unreadable

if TYPE_CHECKING:
    from zipfile import ZipFile

# macOS leaves a shadow of each file, beside it or in a folder of an archive.
_SHADOW = "._"
_IGNORED_FOLDERS = ("__MACOSX", ".git")


class Folder(NamedTuple):
    """A folder on disk, a zip archive, or a folder in one."""

    name: str
    path: str
    inside: str | None = None
    """For a zip, the way from its top to the folder: empty, or ending in a slash."""

    @property
    def shown(self) -> str:
        return f"{self.path}/{self.inside[:-1]}" if self.inside else self.path


class Listing(NamedTuple):
    """What a folder holds, by name."""

    files: dict[str, Source]
    folders: list[Folder]
    links: list[Folder]
    """Links to folders."""
    broken: dict[str, Source]
    """Broken links, pipes and the like."""


def folder_at(path: str) -> Folder:
    """The folder or the zip archive at `path`."""
    name = os.path.basename(os.path.abspath(path))
    return Folder(name, path, None if os.path.isdir(path) else "")


def list_folder(folder: Folder) -> Listing:
    """Raises UnreadablePath."""
    try:
        if folder.inside is None:
            return _on_disk(folder.path)
        return _in_archive(open_archive(folder.path), folder.path)[folder.inside]
    except Exception as error:
        raise_unreadable(folder.path, error)


def _on_disk(path: str) -> Listing:
    listing = Listing({}, [], [], {})
    for entry in list(os.scandir(path)):
        name, path = entry.name, entry.path
        if name in _IGNORED_FOLDERS or name.startswith(_SHADOW):
            continue
        if entry.is_dir(follow_symlinks=False):
            listing.folders.append(Folder(name, path))
        elif not (entry.is_file(follow_symlinks=False) or os.path.isfile(path)):
            if os.path.isdir(path):
                listing.links.append(Folder(name, path))
            else:
                listing.broken[name] = Source(path)
        elif is_zip(name):
            listing.folders.append(Folder(name, path, ""))
        else:
            listing.files[name] = Source(path)
    return listing


@lru_cache(maxsize=4)
def _in_archive(archive: ZipFile, path: str) -> dict[str, Listing]:
    listings = defaultdict[str, Listing](lambda: Listing({}, [], [], {}))
    for member in archive.namelist():
        # Windows PowerShell writes backslashes.
        *folders, name = member.replace("\\", "/").split("/")
        if any(each in _IGNORED_FOLDERS for each in folders):
            continue
        inside = ""
        for folder in (each for each in folders if each not in ("", ".")):
            outer, inside = inside, f"{inside}{folder}/"
            if inside not in listings:
                listings[outer].folders.append(Folder(folder, path, inside))
                listings[inside] = Listing({}, [], [], {})
        if name and not name.startswith(_SHADOW):
            listings[inside].files[name] = Source(path, member)
    return listings
