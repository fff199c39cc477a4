"""Shares the reading of runs among processes: either the runs, or the parts of a long log."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from aw_contract.artifacts.parts import parts_of
from aw_contract.artifacts.runs import Artifact, Run
from aw_contract.artifacts.sources import Source
from aw_contract.parallel import Progress, Result, is_worth_spreading, map_in_order


class WithinRun(NamedTuple):
    """The processes and the progress bar that are left for one run's long token log."""

    jobs: int
    progress: Progress | None

    def parts_of(self, log: Artifact) -> list[Source]:
        """Empty, unless reading the log in parts is of use."""
        parts = parts_of(log) if self.jobs > 1 or self.progress else []
        return parts if len(parts) > 1 else []

    def map(self, work: Callable[[Source], Result], parts: Sequence[Source]) -> Iterator[Result]:
        return map_in_order(work, parts, self.jobs, self.progress)


def map_runs(
    work: Callable[[WithinRun, Run], Result],
    runs: Sequence[Run],
    jobs: int,
    progress: Progress | None,
) -> Iterator[Result]:
    within = WithinRun(
        jobs=1 if is_worth_spreading(runs, jobs) else jobs,
        progress=progress if len(runs) == 1 else None,
    )
    jobs = 1 if any(run.has_stream for run in runs) else jobs
    return map_in_order(partial(work, within), runs, jobs, progress if len(runs) > 1 else None)
