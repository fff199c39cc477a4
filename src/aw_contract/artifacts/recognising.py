"""Says what each file is: by its name where gh-aw chose that, else by its first lines."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from typing import NamedTuple

from aw_contract.artifacts.kinds import (
    KNOWN_NAMES,
    OTHER_ARCHIVES,
    Kind,
    Role,
    certain_kind,
    role_by_line,
    role_by_name,
)
from aw_contract.artifacts.layout import location_of
from aw_contract.artifacts.lines import BadLine, opening_values
from aw_contract.artifacts.reading import read_artifact
from aw_contract.artifacts.runs import Artifact
from aw_contract.artifacts.sources import Source, open_source
from aw_contract.artifacts.walking import Entry, is_archive
from aw_contract.errors import UnreadablePath

_OPENING_BYTES = 1 << 16
_SIGN_OF_REQUESTS = re.compile(rb'"(?:token_usage|request_id|session\.format)"')
_PACKED_ARTIFACT = re.compile(r"\.jsonl|\.zip\Z|aw_info\.json\Z")


class Found(NamedTuple):
    """An artifact if it has no role and no fault; then `kind` is all that is known of it."""

    entry: Entry
    kind: Kind | None = None
    role: Role | None = None


def recognise(entry: Entry) -> Found | None:
    """What a file in a folder or an archive is, or None if it is of no use."""
    name = entry.name.removesuffix(".gz")
    if name in KNOWN_NAMES:
        return Found(entry, KNOWN_NAMES[name])
    if role := role_by_name(name):
        return None if entry.fault or role is Role.UNUSED else Found(entry, role=role)
    if entry.fault:
        return Found(entry)
    if is_archive(name) or entry.name.endswith(OTHER_ARCHIVES):
        return _unread_archive(entry)
    try:
        return _by_opening(entry)
    except UnreadablePath as error:
        return _faulty(entry, error.reason)


def recognise_named_file(path: str) -> Found:
    """A file that the user named is an artifact, whatever it looks like."""
    entry = Entry(Source(path), location_of(path))
    kind = kind_by_name(path)
    if os.path.basename(path).removesuffix(".gz") not in KNOWN_NAMES:
        # A fault is reported when the file is read in earnest.
        with suppress(UnreadablePath):
            kind, _ = read_artifact(Artifact(entry.source, kind, "agent", ""))
    return Found(entry, kind)


def kind_by_name(path: str) -> Kind | None:
    """All there is to go on when a file that the user named is empty or wholly bad."""
    name = os.path.basename(path)
    return Kind.SESSION if "session" in name else Kind.TOKEN_USAGE if "token" in name else None


def _by_opening(entry: Entry) -> Found | None:
    opening = []
    for value in opening_values(entry.source):
        opening.append(value)
        if isinstance(value, BadLine):
            continue
        if kind := certain_kind(value):
            return Found(entry, kind)
        if role := role_by_line(value):
            return Found(entry, role=role)
    if opening and isinstance(first := opening[0], BadLine) and _may_hold_requests(entry.source):
        return _faulty(entry, first.file_fault or f"has no record that can be read: {first.reason}")
    return None


def _may_hold_requests(source: Source) -> bool:
    """Nobody can say what a binary or UTF-16 file holds."""
    with open_source(source) as stream:
        opening = stream.read(_OPENING_BYTES)
    return b"\0" in opening or bool(_SIGN_OF_REQUESTS.search(opening))


def _unread_archive(entry: Entry) -> Found | None:
    """An archive that is not read in place is listed, unless it plainly holds other things."""
    import tarfile
    import zipfile

    with suppress(UnreadablePath), open_source(entry.source) as stream:
        if is_archive(entry.name):
            names = zipfile.ZipFile(stream).namelist()
        else:
            with tarfile.open(fileobj=stream) as archive:
                names = archive.getnames()
        if not any(map(_PACKED_ARTIFACT.search, names)):
            return None
    what = "an archive inside an archive" if entry.source.member else "no zip archive"
    return _faulty(entry, f"is {what}, so it was not read; unpack it")


def _faulty(entry: Entry, fault: str) -> Found:
    return Found(entry._replace(fault=fault))
