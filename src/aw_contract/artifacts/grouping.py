"""Sorts the files that were found into runs."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aw_contract.artifacts.kinds import KNOWN_NAMES, Kind
from aw_contract.artifacts.layout import place_of, run_root_shown_by
from aw_contract.artifacts.sources import Artifact, Run, Source
from aw_contract.artifacts.walking import Entry
from aw_contract.findings import Skipped

_NUMBERED_RUN = re.compile(r"\Arun-(?=[0-9]+\Z)")


class Found(NamedTuple):
    entry: Entry
    kind: Kind | None
    is_info: bool = False


@dataclass
class _Root:
    path: str
    artifacts: list[Artifact] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    info: Source | None = None


def group_into_runs(files: Sequence[Found]) -> list[Run]:
    sure_roots = {sure for each in files if (sure := run_root_shown_by(each.entry.location))}
    roots: dict[str, _Root] = {}
    for (source, location, fault), kind, is_info in files:
        place = place_of(location, sure_roots)
        if place.root not in roots:
            is_inside = source.name.endswith(f"/{place.path_in_run}")
            shown = source.name[: -len(place.path_in_run)] if is_inside else place.root
            roots[place.root] = _Root(shown.rstrip("/") or "/")
        root = roots[place.root]
        if is_info:
            root.info = root.info or source
        elif fault:
            root.skipped.append(Skipped(source.name, fault))
        else:
            path_in_run = place.path_in_run.removesuffix(".gz")
            root.artifacts.append(Artifact(source, kind, place.phase, path_in_run))
    runs = [run for root in roots.values() for run in _runs_at(root)]
    names = Counter(run.name for run in runs)
    return [run if names[run.name] == 1 else replace(run, name=run.path) for run in runs]


def _runs_at(root: _Root) -> Iterator[Run]:
    """One run, unless the folder holds only renamed files and more than one of a kind."""
    artifacts = sorted(root.artifacts, key=lambda artifact: artifact.kind is Kind.SESSION)
    is_loose = not any(each.path_in_run.rpartition("/")[2] in KNOWN_NAMES for each in artifacts)
    if is_loose and len(artifacts) > len({each.kind for each in artifacts}):
        yield from (_run(each.source.name, (each,)) for each in root.artifacts)
        artifacts = []
    if artifacts or root.skipped:
        path = artifacts[0].source.name if is_loose and len(artifacts) == 1 else root.path
        yield replace(_run(path, tuple(artifacts)), info=root.info, skipped=tuple(root.skipped))


def _run(path: str, artifacts: tuple[Artifact, ...]) -> Run:
    name = os.path.basename(os.path.abspath(path)).removesuffix(".zip")
    return Run(path, _NUMBERED_RUN.sub("", name), artifacts)
