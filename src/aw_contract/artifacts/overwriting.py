"""An output never replaces evidence: a run's files may be the only record of its spend."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from aw_contract.artifacts.layout import RUN_ROOT, is_in_layout
from aw_contract.artifacts.recognising import kind_by_content, recognise
from aw_contract.artifacts.runs import Run
from aw_contract.artifacts.sources import STANDARD_INPUT, Source
from aw_contract.errors import UnwritablePath

IsEarlierOutput = Callable[[Source], bool]


def refuse_evidence(
    output: Path, named: Sequence[str], runs: Sequence[Run], is_earlier_output: IsEarlierOutput
) -> None:
    """Raise if `output` is a file of any run, or lies in the folder of one of these.

    `named` are the paths that are being read. What the same command wrote before may be replaced.
    """
    if not output.is_file():
        return
    real = Path(os.path.realpath(output))
    inputs = [*named, *(source.path for run in runs for source in run.sources)]
    if _is_one_of(real, inputs):
        raise UnwritablePath(str(output), "is also an input; choose another output")
    source = Source(str(real))
    if is_earlier_output(source):
        return
    names = (real.name, output.name)
    if kind_by_content(source) or any(recognise(source, each, RUN_ROOT) for each in names):
        reason = "is a history, or is a token log, a session or another file of a run"
    elif real.stat().st_size and any(_is_in_run(real, run, named) for run in runs):
        reason = "belongs to a run that is being read"
    else:
        return
    raise UnwritablePath(str(output), f"{reason}, and is not replaced; choose another output")


def _is_one_of(file: Path, paths: Iterable[str]) -> bool:
    """Under any name."""
    status = file.stat()
    for path in paths:
        with suppress(OSError):
            if os.path.samestat(status, os.stat(0 if path == STANDARD_INPUT else path)):
                return True
    return False


def _is_in_run(file: Path, run: Run, named: Sequence[str]) -> bool:
    """A folder that only holds a named file, such as the user's home, is no run's as a whole."""
    for root in (Path(os.path.realpath(each)) for each in (run.path, *run.other_paths)):
        if root in file.parents:
            is_searched = any(Path(os.path.realpath(each)) in file.parents for each in named)
            if is_searched or is_in_layout(RUN_ROOT, file.relative_to(root).parts[0]):
                return True
    return False
