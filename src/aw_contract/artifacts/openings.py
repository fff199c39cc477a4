"""What the first bytes of a file give away, even if it cannot be read as JSON Lines."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

SQLITE_START = b"SQLite format 3\0"
HISTORY_MARK = b"awct"
"""A history's `PRAGMA application_id`."""
MARK_BYTES = slice(68, 72)
_OPENING_BYTES = 1 << 12
_ARCHIVE_START = re.compile(
    rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x04\x22\x4d\x18|7z\xbc\xaf|Rar!|PK\x03\x04"
    rb"|.{257}ustar",
    re.DOTALL,
)
# These two are matched with any NUL taken out, so that they find UTF-16 too.
_LEDGER_CSV_START = re.compile(rb"\W*run\W+repository\W+workflow\W+phase\W+time\W+request_id")
_ARTIFACT_START = re.compile(
    rb'\W*\{[^{}]*"(?:event": ?"token_usage"|_schema": ?"token-usage/|type": ?"session\.format"'
    rb'|request_id":[^{}]*"input_tokens"|input_tokens":[^{}]*"request_id")'
)
_SIGN_OF_REQUESTS = re.compile(rb'\0|"(?:(?:firewall\.)?token_usage|request_id|session\.format)"')


class Opening(NamedTuple):
    """What a file seems to be."""

    is_archive: bool
    is_ledger_csv: bool
    is_database: bool
    is_history: bool
    is_binary: bool
    is_artifact: bool
    """It opens with a record, a row of a ledger or a session's header, in whatever form."""
    may_hold_requests: bool
    """It mentions one, or is no text."""


def opening_of(stream: IO[bytes]) -> Opening:
    start = stream.read(_OPENING_BYTES)
    text = start.replace(b"\0", b"")
    return Opening(
        is_archive=bool(_ARCHIVE_START.match(start)),
        is_ledger_csv=bool(_LEDGER_CSV_START.match(text)),
        is_database=start.startswith(SQLITE_START),
        is_history=start.startswith(SQLITE_START) and start[MARK_BYTES] == HISTORY_MARK,
        is_binary=text != start,
        is_artifact=bool(_ARTIFACT_START.match(text)),
        may_hold_requests=bool(_SIGN_OF_REQUESTS.search(start)),
    )


def members_of(stream: IO[bytes]) -> Iterator[tuple[str, Opening]]:
    """The path and the opening of each member of a zip or a tar."""
    import tarfile
    import zipfile

    if zipfile.is_zipfile(stream):
        with zipfile.ZipFile(stream) as packed:
            yield from ((each, opening_of(packed.open(each))) for each in packed.namelist())
        return
    stream.seek(0)
    with tarfile.open(fileobj=stream) as archive:
        for member in archive:
            content = archive.extractfile(member) if member.isfile() else None
            yield member.name, opening_of(content or io.BytesIO())
