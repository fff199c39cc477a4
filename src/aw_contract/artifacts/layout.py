"""Where gh-aw's downloads keep things: which run and phase a file's path belongs to."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

# A reusable workflow puts a hash before an artifact's name. Most numbers are a run's id instead.
_PREFIX = r"(?:(?:[0-9]{8}|(?=[0-9]*[a-f])[0-9a-f]{4,})-)?"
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


def place_of(path: str, run_roots: Container[str] = ()) -> Place:
    """The place of an absolute, slash-separated path. Outside any layout, its folder is its run."""
    found = _IN_RUN.search(path)
    start = found.start() if found else 0
    if (inside := path.find("/", start) + 1) and path[:inside] in run_roots:
        start = inside
    in_run = path[start:]
    phase = "detection" if _DETECTION.search(in_run) else "evals" if _EVALS.search(in_run) else None
    return Place(path[:start], in_run, phase or "agent")


def run_root_shown_by(path: str) -> str | None:
    """A folder with the usage artifact inside is a run, even if it has an artifact's name."""
    root, usage, inside = path.rpartition("/usage/")
    is_usage_file = inside.removesuffix(".gz") in ("aw_session.jsonl", "agent/token_usage.jsonl")
    return f"{root}/" if usage and is_usage_file and not root.endswith("usage") else None


def is_placeholder_path(path_in_run: str) -> bool:
    """Whether an empty file here may be one that gh-aw made, rather than a proxy that started."""
    return "api-proxy-logs/" not in path_in_run
