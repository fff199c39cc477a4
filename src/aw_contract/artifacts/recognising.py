"""Says what each file is: by its name where gh-aw chose that, else by how it begins."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from aw_contract.artifacts.kinds import (
    ENGINE_ROLES,
    KNOWN_NAMES,
    Kind,
    Role,
    certain_kind,
    is_evals_summary,
    is_ledger_row,
    likely_kind,
    phase_by_name,
    role_by_line,
    role_by_name,
)
from aw_contract.artifacts.layout import RUN_FOLDER, Place, folder_name
from aw_contract.artifacts.lines import BadLine, opening_values
from aw_contract.artifacts.openings import Opening, members_of, opening_of
from aw_contract.artifacts.reading import IS_A_LEDGER, read_artifact
from aw_contract.artifacts.runs import Artifact
from aw_contract.artifacts.sources import Source, open_source
from aw_contract.errors import UnreadablePath

_JSON_LINES_NAME = re.compile(r"\.(?:jsonl|ndjson)", re.IGNORECASE)
_ARCHIVE_NAME = re.compile(
    r"\.(?:zip|tar(?:\.\w+)*|t[glx]z|tbz2?|tzst|tzo|xz|lz[o4]?|lzma|bz2|zst|7z|rar)\Z",
    re.IGNORECASE,
)
_DATABASE_NAME = re.compile(r"\.(?:db|sqlite3?)\Z", re.IGNORECASE)
_HARMLESS_NAME = re.compile(
    r"\.(?:md|rst|html|css|map|pdf|png|jpe?g|gif|svg|patch|diff|ya?ml|toml|lock|sh|py[ci]?|[cm]?js"
    r"|tsx?|go|rs|java|[ch]|so|whl|jar)\Z|\AThumbs\.db\Z",
    re.IGNORECASE,
)


class Recognised(NamedTuple):
    """What a file is. It is an artifact if it has no role and no fault."""

    kind: Kind | None = None
    role: Role | None = None
    is_renamed: bool = False
    """Its name says nothing."""
    fault: str | None = None
    """Why it is not read, although it may hold requests."""


class Found(NamedTuple):
    """A file of a run."""

    source: Source
    name: str
    place: Place
    what: Recognised

    @property
    def phase(self) -> str:
        return phase_by_name(self.name) or self.place.phase


def recognise(source: Source, name: str, place: Place) -> Recognised | None:
    """None if the file is of no use."""
    if (known := _by_name(name, place.kind)) or _HARMLESS_NAME.search(name):
        return known
    if name == "events.jsonl" and "copilot-session-state" in source.name:
        return Recognised(role=Role.ENGINE_EVENTS)
    try:
        found = _by_content(source, name, place)
    except UnreadablePath as error:
        return _faulty(error.reason)
    # `usage` can be unpacked into the run's own folder.
    return found or (None if place.path else _by_name(name, "usage"))


def recognise_unreadable(name: str, place: Place, reason: str) -> Recognised:
    """What was lost with a file or a folder. An artifact's name says which log it held."""
    folder = folder_name(name)
    in_folder = Kind.SESSION if folder.kind == "usage" else Kind.TOKEN_USAGE
    known = _by_name(name, place.kind)
    kind = in_folder if folder.is_artifact else known and known.kind
    return Recognised(kind, None, not (known or kind), reason)


def recognise_named_file(source: Source, name: str) -> Recognised:
    """A file that the user named is an artifact, whatever it looks like. A ledger is refused."""
    kind = kind_by_content(source) or kind_by_name(name)
    if has_role(Role.LEDGER, source):
        raise UnreadablePath(source.name, IS_A_LEDGER)
    fault = _why_unread(source) if _ARCHIVE_NAME.search(name) else None
    return Recognised(kind, None, name.removesuffix(".gz") not in KNOWN_NAMES, fault)


def is_meant_as_history(path: str) -> bool:
    """For a file that the user named. Opening it then says what is wrong with it, if anything."""
    with suppress(UnreadablePath), open_source(Source(path)) as stream:
        opening = opening_of(stream)
        return opening.is_database or bool(_DATABASE_NAME.search(path) and not opening.is_artifact)
    return bool(_DATABASE_NAME.search(path))


def kind_by_content(source: Source) -> Kind | None:
    """What the file would be read as if it were named. A fault is reported only then."""
    with suppress(UnreadablePath):
        return read_artifact(Artifact(source, None, "agent", ""))[0]
    return None


def kind_by_name(name: str) -> Kind | None:
    """All there is to go on when a file that the user named is empty or wholly bad."""
    return Kind.SESSION if "session" in name else Kind.TOKEN_USAGE if "token" in name else None


def has_role(role: Role, source: Source) -> bool:
    """By its content, whatever it is called."""
    with suppress(UnreadablePath):
        found = _by_content(source, ".jsonl", Place())
        return bool(found and found.role is role)
    return False


def suggests_requests(name: str) -> bool:
    """Whether a file or a folder that cannot be looked into may hold a run, by its name."""
    known = _by_name(name, "")
    is_packed_or_log = _ARCHIVE_NAME.search(name) or _JSON_LINES_NAME.search(name)
    is_runs_folder = RUN_FOLDER.fullmatch(name) or name in ("usage", "aw-prompts")
    return bool(known or is_packed_or_log or is_runs_folder)


@lru_cache(maxsize=1024)
def _by_name(name: str, folder_kind: str) -> Recognised | None:
    name = name.removesuffix(".gz")
    kind, role = KNOWN_NAMES.get(name), role_by_name(name, folder_kind)
    if folder_kind == "aw-prompts" and not kind:
        role = Role.SIGN_OF_RUN
    return Recognised(kind, role) if kind or role else None


def _by_content(source: Source, name: str, place: Place) -> Recognised | None:
    if _ARCHIVE_NAME.search(name):
        return _unread_archive(source)
    with open_source(source) as stream:
        opening = opening_of(stream)
    if opening.is_archive:
        return _unread_archive(source)
    if opening.is_history:
        fault = "is a history inside an archive; unpack it" if source.is_packed else None
        return Recognised(role=None if fault else Role.HISTORY, is_renamed=True, fault=fault)
    if _is_damaged_history(name, opening) and not source.is_packed:
        return Recognised(role=Role.HISTORY, is_renamed=True)
    if opening.is_ledger_csv:
        return Recognised(role=Role.LEDGER, is_renamed=True)
    if not (opening.is_artifact or _JSON_LINES_NAME.search(name)):
        return None
    return _by_lines(source, place, opening.is_artifact or opening.may_hold_requests)


def _is_damaged_history(name: str, opening: Opening) -> bool:
    """One that has lost its first bytes can be told only by its name."""
    is_known = opening.is_database or opening.is_artifact or opening.is_ledger_csv
    return bool(_DATABASE_NAME.search(name)) and opening.is_binary and not is_known


def _by_lines(source: Source, place: Place, may_hold_requests: bool) -> Recognised | None:
    fault = None
    for number, line in enumerate(opening_values(source)):
        if isinstance(line, BadLine):
            if may_hold_requests and not number:
                fault = line.file_fault or f"has no record that can be read: {line.reason}"
        elif is_ledger_row(line):
            return Recognised(role=Role.LEDGER, is_renamed=True)
        elif kind := certain_kind(line):
            return Recognised(kind, is_renamed=True)
        elif role := role_by_line(line):
            return Recognised(role=role, is_renamed=role not in ENGINE_ROLES)
        elif likely_kind(line) is Kind.TOKEN_USAGE and "output_tokens" in line:
            if "request_id" in line or is_evals_summary(line, place.phase):
                return Recognised(Kind.TOKEN_USAGE, is_renamed=True)
            fault = "has token counts, but is no token log; move it if it holds no requests"
    return _faulty(fault) if fault else None


def _unread_archive(source: Source) -> Recognised | None:
    """An archive that is not read in place is listed, unless it plainly holds other things."""
    with suppress(UnreadablePath), open_source(source) as stream:
        verdicts = (_may_hold_requests(path, opening) for path, opening in members_of(stream))
        # An archive that seems empty may have been cut.
        if not (next(verdicts, True) or any(verdicts)):
            return None
    return _faulty(_why_unread(source))


def _may_hold_requests(path: str, opening: Opening) -> bool:
    names = (each for each in re.split(r"[/\\]", path) if not each.startswith("._"))
    is_suspect = opening.is_archive or opening.is_artifact or opening.is_ledger_csv
    return is_suspect or opening.is_history or any(map(suggests_requests, names))


def _why_unread(source: Source) -> str:
    what = "inside an archive" if source.member else "that is not named .zip"
    return f"is an archive {what}, so it was not read; unpack it"


def _faulty(fault: str) -> Recognised:
    return Recognised(is_renamed=True, fault=fault)
