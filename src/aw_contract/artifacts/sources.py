"""Where an artifact's bytes are: a file, an archive's member, or standard input."""

from __future__ import annotations

import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from aw_contract.errors import UnreadablePath

if TYPE_CHECKING:
    from zipfile import ZipFile

STANDARD_INPUT = "-"
MAX_UNPACKED_BYTES = 1 << 30
TOO_LARGE = "unpacks to more than the limit of 1 GiB"


class Source(NamedTuple):
    """Where one file's bytes are."""

    path: str
    member: str | None = None
    """The file's name inside the zip archive at `path`."""
    span: tuple[int, int] | None = None
    """For a part of a plain file, the offsets of its start and its end."""
    content: bytes | None = None
    """The bytes of a stream that has been read already."""

    @property
    def name(self) -> str:
        """How findings refer to it."""
        if self.member is not None:
            return f"{self.path}/" + self.member.replace("\\", "/")
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

    @property
    def is_gzip(self) -> bool:
        return self.name.lower().endswith(".gz")

    @property
    def is_packed(self) -> bool:
        return self.is_gzip or self.member is not None


@contextmanager
def open_source(source: Source) -> Iterator[IO[bytes]]:
    """The source's bytes, unpacked. Any failure to read them is an UnreadablePath."""
    with as_unreadable(source.name), _open_as_stored(source) as stored:
        stream: Any = stored
        if source.span:
            stream.seek(source.span[0])
            stream = io.BytesIO(stream.read(source.span[1] - source.span[0]))
        if source.is_gzip:
            import gzip

            with gzip.open(stream) as stream:
                yield stream
        else:
            yield stream


def in_memory(source: Source) -> Source:
    with as_unreadable(source.name), _open_as_stored(source) as stream:
        return source._replace(content=stream.read())


def _open_as_stored(source: Source) -> AbstractContextManager[IO[bytes]]:
    if source.content is not None:
        return io.BytesIO(source.content)
    if source.member is not None:
        archive = open_archive(source.path)
        if archive.getinfo(source.member).file_size > MAX_UNPACKED_BYTES:
            raise UnreadablePath(source.name, TOO_LARGE)
        return archive.open(source.member)
    if source.path == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
    # Naming the size saves a system call, which asks whether the file is a terminal.
    return open(source.path, "rb", buffering=io.DEFAULT_BUFFER_SIZE)


def open_archive(path: str) -> ZipFile:
    status = os.stat(path)
    return _archive(path, (status.st_ino, status.st_mtime_ns, status.st_size, os.getpid()))


@lru_cache(maxsize=4)
def _archive(path: str, identity: object) -> ZipFile:
    """Kept open, since listing an archive again for each member would take quadratic time."""
    from zipfile import ZipFile

    return ZipFile(path)


@contextmanager
def as_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except (UnreadablePath, MemoryError):
        raise
    except Exception as error:
        # The archive libraries raise a dozen unrelated classes for damaged input.
        if isinstance(error, OSError) and error.strerror:
            raise UnreadablePath(name, f"cannot be read: {error.strerror}") from error
        cut = isinstance(error, EOFError | zlib.error)
        detail = "it ends early or is damaged" if cut else str(error)
        raise UnreadablePath(name, f"is not a whole, readable archive: {detail}") from error
