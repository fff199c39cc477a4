"""What a download of a run held. It is all that is known of the files once they have been read."""

from __future__ import annotations

from dataclasses import dataclass

from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.layout import is_made_by_proxy
from aw_contract.artifacts.runs import Run

_NAMES = ("usage", "agent", "detection", "evals")
_ONLY_IN_OWN_ARTIFACT = (Role.TRACKER, Role.SPANS, Role.STDIO, Role.COPILOT_LOG)


@dataclass(frozen=True)
class Inventory:
    """Where a run was found, and which of its artifacts were there."""

    path: str
    name: str
    """What to call it if its files hold no run id."""
    call: str | None = None
    """For a reusable workflow, the prefix of its artifacts' names."""
    artifacts: frozenset[str] = frozenset()
    """Of `usage` and those that are named after a phase. Several can be in one folder."""
    has_engine_files: bool = False
    has_side_files: bool = False
    has_unplaced_file: bool = False
    """A file was not read that could be any phase's, or another run's."""
    is_one_file: bool = False
    other_paths: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


def inventory_of(run: Run) -> Inventory:
    return Inventory(
        path=run.path,
        name=run.name,
        call=run.call,
        artifacts=frozenset([name for name in _NAMES if _has_artifact(run, name)]),
        has_engine_files=_has_engine_files(run),
        has_side_files=bool(run.side_files),
        has_unplaced_file=any(each.phase is None for each in run.skipped),
        is_one_file=any(each.source.name == run.path for each in run.artifacts),
        other_paths=run.other_paths,
        left_out=run.left_out,
    )


def _has_artifact(run: Run, name: str) -> bool:
    if name == "usage":
        has_session = run.has_session or any(each.kind is Kind.SESSION for each in run.skipped)
        has_copy = any(each.path_in_run.endswith("/token_usage.jsonl") for each in run.artifacts)
        return has_session or has_copy or _has_folder_of(run, name)
    return (
        _has_folder_of(run, name)
        or any(e.phase == name and is_made_by_proxy(e.path_in_run) for e in run.artifacts)
        or any(e.phase == name and e.role in _ONLY_IN_OWN_ARTIFACT for e in run.side_files)
    )


def _has_engine_files(run: Run) -> bool:
    """For the part of `agent` that the engine wrote. The proxy's logs can come without it."""
    is_unpacked = any(each.role in (Role.STDIO, Role.COPILOT_LOG) for each in run.side_files)
    return is_unpacked or _has_folder_of(run, "agent")


def _has_folder_of(run: Run, name: str) -> bool:
    # Where `usage` was unpacked with no folder of its own, `agent` is a folder of that artifact.
    is_in_usage = any(each.path_in_run == f"{name}/token_usage.jsonl" for each in run.artifacts)
    return name in run.artifact_names and not is_in_usage
