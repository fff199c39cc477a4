"""Where gh-aw's downloads keep things: which run and phase a file's path belongs to."""

from __future__ import annotations

import re
from typing import NamedTuple

# A reusable workflow puts a hash before an artifact's name.
_PREFIX = r"(?:[0-9a-f]{4,}-)?"
_FIREWALL = (
    r"(?:sandbox/firewall/(?:logs|audit)|sandbox/firewall-audit-logs"
    rf"|{_PREFIX}firewall(?:-audit)?-logs[^/]*)/"
)
_ARTIFACT = rf"{_PREFIX}(?:agent|agent-artifacts|detection|evals|usage|activation|info)/"
_IN_RUN = re.compile(
    rf"""
    (?<=/)
    (?:{_ARTIFACT} (?:tmp/gh-aw/)?)?
    (?:(?:usage/)?(?:agent|detection|evals)/ | usage/ | runtime/ | threat-detection/)?
    (?:(?:{_FIREWALL})?api-proxy-logs/)?
    [^/]+ \Z
    """,
    re.VERBOSE,
)
_DETECTION = re.compile(rf"(?:^|/)(?:{_PREFIX}|threat-)detection/")
_EVALS = re.compile(rf"(?:^|/)(?:{_PREFIX}evals/|evals_token_usage\.)")


class Place(NamedTuple):
    root: str
    path_in_run: str
    phase: str


def place_of(path: str) -> Place:
    """The place of an absolute, slash-separated path. Outside any layout, its folder is its run."""
    found = _IN_RUN.search(path)
    start = found.start() if found else 0
    in_run = path[start:]
    phase = "detection" if _DETECTION.search(in_run) else "evals" if _EVALS.search(in_run) else None
    return Place(path[:start], in_run, phase or "agent")


def is_placeholder_path(path_in_run: str) -> bool:
    """Whether an empty file here may be one that gh-aw made, rather than a proxy that started."""
    return "api-proxy-logs/" not in path_in_run
