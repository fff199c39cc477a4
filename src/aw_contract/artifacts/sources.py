"""Where an artifact's bytes are: a file, an archive's member, or standard input."""

from __future__ import annotations

import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any, NamedTuple, NoReturn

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
        return (self.member or self.path)[-3:].lower() == ".gz"

    @property
    def is_packed(self) -> bool:
        return self.is_gzip or self.member is not None


class open_source:
    """The source's bytes, unpacked. Any failure to read them is an UnreadablePath.

    It is a class because a generator would take longer than reading a small file does.
    """

    def __init__(self, source: Source) -> None:
        self._source = source

    def __enter__(self) -> IO[bytes]:
        source = self._source
        try:
            self._stored = _open_as_stored(source)
        except Exception as error:
            raise_unreadable(source.name, error)
        stream: Any = self._stored.__enter__()
        if source.is_gzip:
            import gzip

            return gzip.open(stream)  # type: ignore[return-value]
        return stream  # type: ignore[no-any-return]

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._stored.__exit__(None, None, None)
        if isinstance(error, Exception):
            raise_unreadable(self._source.name, error)


def in_memory(source: Source) -> Source:
    with as_unreadable(source.name), _open_as_stored(source) as stream:
        return source._replace(content=stream.read())


def _open_as_stored(source: Source) -> AbstractContextManager[IO[bytes]]:
    if source.span:
        start, end = source.span
        with _open_as_stored(source._replace(span=None)) as whole:
            whole.seek(start)
            return io.BytesIO(whole.read(end - start))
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
    except Exception as error:
        raise_unreadable(name, error)


def raise_unreadable(name: str, error: Exception) -> NoReturn:
    """The archive libraries raise a dozen unrelated classes for damaged input."""
    if isinstance(error, UnreadablePath | MemoryError):
        raise error
    if isinstance(error, OSError) and error.strerror:
        raise UnreadablePath(name, f"cannot be read: {error.strerror}") from error
    cut = isinstance(error, EOFError | zlib.error)
    detail = "it ends early or is damaged" if cut else str(error)
    raise UnreadablePath(name, f"is not a whole, readable archive: {detail}") from error
