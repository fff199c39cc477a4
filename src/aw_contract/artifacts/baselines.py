"""`gh aw audit` keeps earlier runs inside a run's folder. They are not that run's spend."""

from __future__ import annotations

import re

from aw_contract.artifacts.layout import RUN_FOLDER, place_of
from aw_contract.artifacts.walking import Entry

BASELINE_PREFIX = "baseline-"
_BASELINE = re.compile(rf"/{BASELINE_PREFIX}[^/]*/")


def without_baselines(entries: list[Entry], top: str) -> list[Entry]:
    """The entries under the location `top`, less those in a baseline folder of a run."""
    baselines = [_BASELINE.search(entry.location, len(top.rstrip("/"))) for entry in entries]
    if not any(baselines):
        return entries
    pairs = list(zip(entries, baselines, strict=True))
    roots = {
        place_of(entry.location).root
        for entry, baseline in pairs
        if not baseline and "/" in place_of(entry.location).path_in_run
    } | {e.location.removesuffix(e.name) for e in entries if e.name == "aw_info.json"}

    def is_run(folder: str) -> bool:
        return folder in roots or bool(RUN_FOLDER.fullmatch(folder[:-1].rpartition("/")[2]))

    return [
        entry
        for entry, baseline in pairs
        if not (baseline and is_run(entry.location[: baseline.start() + 1]))
    ]
