"""Spreads runs over processes, and gives the results in the order of the runs."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from aw_contract.artifacts import Run
from aw_contract.errors import ContractError

Result = TypeVar("Result")
Progress = Callable[[int, int], None]
"""Told how many runs are done, and of how many."""

# Starting a process costs about as much as reading this many ordinary runs.
_RUNS_PER_PROCESS = 16
_MOST_RUNS_PER_TASK = 32


def map_runs(
    work: Callable[[Run], Result], runs: Sequence[Run], jobs: int, progress: Progress | None
) -> Iterator[Result]:
    processes = min(jobs, len(runs) // _RUNS_PER_PROCESS)
    reads_stream = any(artifact.is_stream for run in runs for artifact in run.artifacts)
    alone = processes < 2 or reads_stream
    for done, result in enumerate(map(work, runs) if alone else _spread(work, runs, processes), 1):
        if progress:
            progress(done, len(runs))
        yield result


def _spread(work: Callable[[Run], Result], runs: Sequence[Run], processes: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    task_size = min(_MOST_RUNS_PER_TASK, len(runs) // (processes * 4))
    # Ctrl-C reaches every process. The workers just end; the parent reports it.
    pool = ProcessPoolExecutor(
        processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)
    )
    try:
        yield from pool.map(work, runs, chunksize=task_size)
    except BrokenProcessPool as error:
        raise ContractError("a worker was killed, perhaps for memory; try --jobs 1") from error
    finally:
        pool.shutdown(cancel_futures=True)
