"""Which of a run's artifacts were downloaded. Several can be unpacked into one folder."""

from __future__ import annotations

from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.layout import is_made_by_proxy
from aw_contract.artifacts.runs import Run

_ONLY_IN_OWN_ARTIFACT = (Role.TRACKER, Role.SPANS, Role.STDIO, Role.COPILOT_LOG)


def has_artifact(run: Run, name: str) -> bool:
    """For `usage`, or for the artifact that is named after a phase."""
    if name == "usage":
        has_session = run.has_session or any(each.kind is Kind.SESSION for each in run.skipped)
        has_copy = any(each.path_in_run.endswith("/token_usage.jsonl") for each in run.artifacts)
        return has_session or has_copy or _has_folder_of(run, name)
    return (
        _has_folder_of(run, name)
        or any(e.phase == name and is_made_by_proxy(e.path_in_run) for e in run.artifacts)
        or any(e.phase == name and e.role in _ONLY_IN_OWN_ARTIFACT for e in run.side_files)
    )


def has_engine_files(run: Run) -> bool:
    """For the part of `agent` that the engine wrote. The proxy's logs can come without it."""
    is_unpacked = any(each.role in (Role.STDIO, Role.COPILOT_LOG) for each in run.side_files)
    return is_unpacked or _has_folder_of(run, "agent")


def _has_folder_of(run: Run, name: str) -> bool:
    # Where `usage` was unpacked with no folder of its own, `agent` is a folder of that artifact.
    is_in_usage = any(each.path_in_run == f"{name}/token_usage.jsonl" for each in run.artifacts)
    return name in run.artifact_names and not is_in_usage
