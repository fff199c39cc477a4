"""The folders that gh-aw's downloads have, and what a place in them says of a file."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from typing import NamedTuple

# A reusable workflow puts a hash before an artifact's name. Most numbers are a run's id instead.
_CALL = r"(?:[0-9]{8}|(?=[0-9]*[a-f])[0-9a-f]{4,})-"
# A browser, or the Finder, numbers a name that is taken.
_NUMBER = r" ?\([0-9]+\)| [0-9]{1,2}"
_FOLDER = re.compile(
    rf"(?P<call>{_CALL})?(?P<name>.*?)(?P<number>{_NUMBER})?(?i:\.zip)?", re.DOTALL
)
_FIREWALL_LOGS = re.compile(r"firewall(?:-audit)?-logs.*")
_OTHER_RUNS = ("baseline-", "cache-memory", "repo-memory")
_SAME_LAYOUT_AS = {
    "agent-artifacts": "agent",
    "agent-output-fallback": "agent",
    "aw-info": "info",
}
_ARTIFACTS = frozenset(
    {"activation", "info", "agent", "detection", "evals", "usage", "safe-outputs-items"}
)
_PROXY = frozenset({"sandbox", "firewall-logs", "api-proxy-logs"})
_COMMON = _PROXY | {"runtime", "threat-detection", "aw-prompts", "mcp-logs"}
# The folders that each folder holds, from a run's own. A zip often wraps a folder of its name.
_HOLDS: dict[str, frozenset[str]] = {
    "": _COMMON | _ARTIFACTS,
    **{name: _COMMON | {name, "tmp"} for name in _ARTIFACTS},
    "usage": _COMMON | {"usage", "agent", "detection", "evals"},
    "tmp": frozenset({"gh-aw"}),
    "gh-aw": _COMMON | {"usage", "agent", "detection", "evals"},
    "threat-detection": _PROXY,
    "sandbox": frozenset({"firewall", "firewall-logs", "agent"}),
    "firewall": frozenset({"logs", "audit", "api-proxy-logs"}),
    "firewall-logs": frozenset({"logs", "audit", "api-proxy-logs"}),
    "logs": frozenset({"api-proxy-logs"}),
    "audit": frozenset({"api-proxy-logs"}),
}
_PHASE_OF_FOLDER = {"detection": "detection", "threat-detection": "detection", "evals": "evals"}
_AGENTS_OWN_FILES = frozenset(
    {
        "aw_info.json",
        "aw_session.jsonl",
        "agent_execution.json",
        "agent_usage.json",
        "agent-stdio.log",
    }
)
RUN_FOLDER = re.compile(r"run-([0-9]+)")


class FolderName(NamedTuple):
    """The name of a folder or a zip, taken apart."""

    call: str | None
    name: str
    number: str | None
    kind: str
    """What the layout calls it."""

    @property
    def is_artifact(self) -> bool:
        return self.kind in _ARTIFACTS or self.kind == "firewall-logs"

    @property
    def holds_other_runs(self) -> bool:
        """Inside a run, these keep earlier runs for comparison, or what the agent remembers."""
        return self.name.startswith(_OTHER_RUNS)


@lru_cache(maxsize=1024)
def folder_name(text: str) -> FolderName:
    found = _FOLDER.fullmatch(text)
    call, name, number = found.groups() if found else (None, text, None)
    kind = "firewall-logs" if _FIREWALL_LOGS.fullmatch(name) else _SAME_LAYOUT_AS.get(name, name)
    return FolderName(call, name, number, kind)


class Place(NamedTuple):
    """A folder, by where it lies in its run."""

    path: str = ""
    """From the run's own folder, with each zip as if it were unpacked. It ends in a slash."""
    kind: str = ""
    phase: str = "agent"
    top: str = ""
    """The name of the outermost folder on the way."""


RUN_ROOT = Place()


# Every run has much the same places, so they are cached.
@lru_cache(maxsize=1024)
def place_below(outer: Place, text: str) -> Place:
    kind = folder_name(text).kind
    path = f"{outer.path}{without_zip(text)}/"
    return Place(path, kind, _PHASE_OF_FOLDER.get(kind, outer.phase), outer.top or text)


@lru_cache(maxsize=1024)
def is_in_layout(outer: Place, text: str) -> bool:
    return folder_name(text).kind in _HOLDS.get(outer.kind, ())


@lru_cache(maxsize=1024)
def is_run_by_that_name(kind: str, folders: tuple[str, ...], files: tuple[str, ...]) -> bool:
    """Whether a folder with a name from the layout holds what only a run's own folder can."""
    inner = {folder_name(each).kind for each in folders} & _ARTIFACTS
    is_later_phase = kind in _PHASE_OF_FOLDER
    return not inner <= _HOLDS.get(kind, frozenset()) or (
        is_later_phase and not _AGENTS_OWN_FILES.isdisjoint(files)
    )


def split_at_run(location: str) -> tuple[str, Place]:
    """The folder of the run that a folder's path suggests, and the folder's place in that run."""
    names = location.split("/")
    start, place = len(names), RUN_ROOT
    for first in reversed(range(1, len(names))):
        if names[first + 1 :] and not is_in_layout(
            place_below(RUN_ROOT, names[first]), names[first + 1]
        ):
            break
        if is_in_layout(RUN_ROOT, names[first]):
            start = first
    for name in names[start:]:
        place = place_below(place, name)
    return "/".join(names[:start]) or "/", place


def location_of(path: str) -> str:
    return os.path.abspath(path).replace(os.sep, "/")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def without_zip(name: str) -> str:
    return name[: -len(".zip")] if is_zip(name) else name


def is_made_by_proxy(path_in_run: str) -> bool:
    """Whether an empty log here shows that a proxy started. gh-aw makes the others itself."""
    return "api-proxy-logs/" in path_in_run


def name_of(path: str) -> str:
    name = without_zip(os.path.basename(os.path.abspath(path)))
    numbered = RUN_FOLDER.fullmatch(name)
    return numbered[1] if numbered else name


def is_placeholder_log(path_in_run: str) -> bool:
    """The usage artifact has a detection log even if detection never ran."""
    return f"/{path_in_run}".endswith("detection/token_usage.jsonl")
