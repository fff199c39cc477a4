"""Writes a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from aw_contract.errors import UnwritablePath


def make_folder(folder: Path) -> None:
    with _as_unwritable(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only if the block ends without an error."""
    with _as_unwritable(path):
        if path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced, only written to.
            with _open(path, "w") as output:
                yield output
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".aw-contract-{os.urandom(6).hex()}.tmp")
        try:
            with _open(draft, "x") as output:
                yield output
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _open(path: Path, mode: str) -> TextIO:
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[return-value]


@contextmanager
def _as_unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UnwritablePath(str(path), f"cannot be written: {error.strerror}") from error
