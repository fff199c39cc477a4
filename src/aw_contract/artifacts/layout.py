"""Where gh-aw's downloads keep things: which run and phase a file's path belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

# A reusable workflow puts a hash before an artifact's name. Most numbers are a run's id instead.
CALL_PREFIX = r"(?:[0-9]{8}|(?=[0-9]*[a-f])[0-9a-f]{4,})-"
_ARTIFACT_NAME = (
    r"agent(?:-artifacts|-output-fallback)?|detection|evals|usage|activation|(?:aw-)?info"
    r"|safe-outputs-items|firewall(?:-audit)?-logs[^/]*?"
)
# A browser, or the Finder, numbers a name that is taken.
_NUMBER = r"[ ]?\([0-9]+\)|[ ][0-9]{1,2}"
_ARTIFACT = rf"(?P<call>{CALL_PREFIX})?(?P<name>{_ARTIFACT_NAME})(?P<number>{_NUMBER})?(?i:\.zip)?/"
_FIREWALL = (
    r"(?:(?:sandbox/firewall/)?(?:logs|audit)|sandbox/firewall-audit-logs"
    r"|firewall(?:-audit)?-logs[^/]*(?:/logs|/audit)?)/"
)
# A search skips quickly to a literal first character, so each pattern begins with its slash.
_IN_RUN = re.compile(
    rf"""
    /
    (?:{_ARTIFACT} (?:tmp/gh-aw/)?)?
    (?:(?:usage/)?(?:agent|detection|evals)/ | usage/ | runtime/ | threat-detection/)?
    (?:(?:(?(name)|(?!logs/|audit/)){_FIREWALL})?api-proxy-logs/)?
    [^/]* \Z
    """,
    re.VERBOSE,
)
_ARTIFACT_FOLDER = re.compile(_ARTIFACT)
_ARCHIVE_FOLDER = re.compile(r"\.zip/", re.IGNORECASE)
_FILE_IN_ARTIFACT = re.compile(
    r"/(?:(?<!usage/)(?<!usage\.zip/)usage(?:\.zip)?/(?:aw_session|agent/token_usage)\.jsonl(?:\.gz)?"
    r"|activation(?:\.zip)?/aw_info\.json)\Z"
)
_DETECTION = re.compile(rf"(?:^|/)(?:{CALL_PREFIX}|threat-)?detection(?:{_NUMBER})?/")
_EVALS = re.compile(rf"(?:^|/)(?:(?:{CALL_PREFIX})?evals(?:{_NUMBER})?/|evals_token_usage[. ])")
RUN_FOLDER = re.compile(r"run-([0-9]+)")


class ArtifactFolder(NamedTuple):
    """A folder or an archive that one of a run's artifacts was downloaded into."""

    call: str | None = None
    name: str | None = None
    number: str | None = None


class Place(NamedTuple):
    """Where a file lies in its run."""

    root: str
    path_in_run: str

    @property
    def phase(self) -> str:
        return _phase_at(self.path_in_run)

    @property
    def folder(self) -> ArtifactFolder:
        return _folder_at(self.path_in_run)


# Every run has much the same paths inside it, so these two are cached.
@lru_cache(maxsize=1024)
def _phase_at(path_in_run: str) -> str:
    path = unpacked(path_in_run)
    return "detection" if _DETECTION.search(path) else "evals" if _EVALS.search(path) else "agent"


@lru_cache(maxsize=1024)
def _folder_at(path_in_run: str) -> ArtifactFolder:
    found = _ARTIFACT_FOLDER.match(path_in_run)
    return ArtifactFolder(*found.groups()) if found else ArtifactFolder()


def location_of(path: str) -> str:
    return os.path.abspath(path).replace(os.sep, "/")


def unpacked(path: str) -> str:
    """The path as if each archive were unpacked into a folder named after it."""
    return _ARCHIVE_FOLDER.sub("/", path)


def place_of(location: str, sure_roots: Container[str] = ()) -> Place:
    """The place of an absolute, slash-separated path. Outside any layout, its folder is its run."""
    found = _IN_RUN.search(location)
    start = found.start() + 1 if found else 0
    if (inside := location.find("/", start) + 1) and location[:inside] in sure_roots:
        start = inside
    return Place(location[:start], location[start:])


def run_root_shown_by(location: str) -> str | None:
    """A folder with `usage` or `activation` inside is a run, even if it has an artifact's name."""
    found = _FILE_IN_ARTIFACT.search(location)
    return location[: found.start() + 1] if found else None


def is_artifact_folder(name: str) -> bool:
    return bool(_ARTIFACT_FOLDER.fullmatch(f"{name}/"))


def is_made_by_proxy(path_in_run: str) -> bool:
    """Whether an empty log here shows that a proxy started. gh-aw makes the others itself."""
    return "api-proxy-logs/" in path_in_run


def name_of(path: str) -> str:
    name = os.path.basename(os.path.abspath(path)).removesuffix(".zip")
    numbered = RUN_FOLDER.fullmatch(name)
    return numbered[1] if numbered else name


def is_placeholder_log(path_in_run: str) -> bool:
    """The usage artifact has a detection log even if detection never ran."""
    return f"/{path_in_run}".endswith("detection/token_usage.jsonl")
