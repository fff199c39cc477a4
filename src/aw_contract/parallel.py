"""Spreads work over processes, and gives the results in the order of the work."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from aw_contract.errors import ContractError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]
"""Is called with how many pieces of the work are done, and of how many."""

# Starting a process costs about as much as reading this many ordinary runs.
_ITEMS_PER_PROCESS = 8
_MOST_ITEMS_PER_TASK = 32


def is_worth_spreading(items: Sequence[object], jobs: int) -> bool:
    return jobs > 1 and len(items) >= 2 * _ITEMS_PER_PROCESS


def map_in_order(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, progress: Progress | None
) -> Iterator[Result]:
    results = _spread(work, items, jobs) if is_worth_spreading(items, jobs) else map(work, items)
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, len(items))
        yield result


def batches(
    items: Sequence[Item], size: int, progress: Progress | None
) -> Iterator[tuple[Sequence[Item], Progress | None]]:
    """Each comes with a way to report its own progress as part of the whole."""
    for start in range(0, len(items), size):
        advance = progress and partial(_advance, progress, start, len(items))
        yield items[start : start + size], advance


def _advance(progress: Progress, start: int, total: int, done: int, _: int) -> None:
    progress(start + done, total)


def _spread(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    processes = min(jobs, len(items) // _ITEMS_PER_PROCESS)
    task_size = min(_MOST_ITEMS_PER_TASK, max(1, len(items) // (processes * 32)))
    pool = ProcessPoolExecutor(processes, initializer=_start_worker)
    try:
        yield from pool.map(work, items, chunksize=task_size)
    except BrokenProcessPool as error:
        raise ContractError("a worker was killed, perhaps for memory; try --jobs 1") from error
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()


def _start_worker() -> None:
    from threading import Thread

    # Ctrl-C reaches every process. The workers just end; the parent reports it.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so they watch it."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
