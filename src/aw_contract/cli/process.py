"""How the command's process ends: with a message and a status, never a traceback or lost output."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import NoReturn

import click

from aw_contract.cli.output import Exit
from aw_contract.cli.render.escaping import plain
from aw_contract.errors import ContractError


class _Terminated(BaseException):
    """SIGTERM, as an exception, so that a half-written output is removed."""


@contextmanager
def guarded_process() -> Iterator[None]:
    _make_output_strict()
    with _unwinding_on_sigterm(), exit_on_failure():
        yield


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        yield
    except ContractError as error:
        _fail(str(error), Exit.COULD_NOT_RUN)
    except KeyboardInterrupt:
        _fail("interrupted", Exit.INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        raise SystemExit(Exit.CLOSED_PIPE) from None
    except MemoryError:
        _fail("out of memory", Exit.COULD_NOT_RUN)
    except FileNotFoundError as error:
        # This cannot be the output, which is open. `os.getcwd` raises it with no name.
        _fail(f"{error.filename or 'the current folder'}: {error.strerror}", Exit.COULD_NOT_RUN)
    except OSError as error:
        # A file that has a name is reported where it is read or written.
        _discard_output()
        _fail(f"the output cannot be written: {error.strerror or error}", Exit.COULD_NOT_RUN)


def _fail(message: str, status: Exit) -> NoReturn:
    click.echo(f"aw-contract: {plain(message)}", err=True)
    raise SystemExit(status)


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _make_output_strict() -> None:
    """Python drops output without a word if standard output is closed, or unbuffered and full."""
    if sys.stdout is None:
        read_only = io.FileIO(os.open(os.devnull, os.O_RDONLY), "w")
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(read_only))
    elif isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        raw = io.FileIO(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, _raise_terminated)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _raise_terminated(number: int, frame: object) -> NoReturn:
    raise _Terminated
