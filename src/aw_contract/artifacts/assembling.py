"""Makes one run of its downloads, and gives it a path and a name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aw_contract.artifacts.grouping import Download
from aw_contract.artifacts.joining import join_downloads
from aw_contract.artifacts.kinds import Kind
from aw_contract.artifacts.layout import name_of
from aw_contract.artifacts.runs import Run


def runs_of(downloads: Sequence[Download]) -> list[Run]:
    """In the order of their paths, each with a name of its own."""
    found = join_downloads(downloads)
    runs_in = Counter(surest.root for surest, *_ in found)
    runs = [_run_of(each, runs_in) for each in found]
    paths = Counter(name for name, _ in {(run.name, run.path) for run in runs})
    runs = [run if paths[run.name] == 1 else replace(run, name=run.path) for run in runs]
    return sorted(runs, key=lambda run: (run.path.split("/"), run.call or ""))


def _run_of(downloads: list[Download], runs_in: Counter[str]) -> Run:
    """A run goes by its folder, unless it is one renamed file or one of several downloads."""
    runs, surest = [each.run for each in downloads], downloads[0]
    is_one_of_several = (surest.is_renamed or surest.number) and runs_in[surest.root] > 1
    if len(runs) == 1:
        path = surest.run.path if is_one_of_several or surest.is_renamed else surest.root
        return replace(surest.run, path=path, name=name_of(path))
    artifacts = [artifact for run in runs for artifact in run.artifacts]
    home = min(downloads, key=lambda e: (not e.run.artifacts, e.root != e.outermost)).root
    path = surest.run.path if is_one_of_several else home
    roots = {each.root for each in downloads if each.run.artifacts}
    elsewhere = {e for e in roots if not any(f"{e}/".startswith(f"{at}/") for at in (path, home))}
    return Run(
        path=path,
        name=name_of(path),
        artifacts=tuple(sorted(artifacts, key=lambda artifact: artifact.kind is Kind.SESSION)),
        side_files=tuple(each for run in runs for each in run.side_files),
        skipped=tuple(each for run in runs for each in run.skipped),
        artifact_names=frozenset(each for run in runs for each in run.artifact_names),
        call=next((run.call for run in runs if run.call), None),
        other_paths=tuple(sorted(elsewhere.union(*(run.other_paths for run in runs)))),
        left_out=tuple(each for run in runs for each in run.left_out),
    )
