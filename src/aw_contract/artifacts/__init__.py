"""Finds a run's files in folders and archives, and reads their lines."""

from aw_contract.artifacts.discovery import PathArgument, find_runs
from aw_contract.artifacts.kinds import Kind
from aw_contract.artifacts.lines import BadLine, Line
from aw_contract.artifacts.reading import read_artifact, read_artifact_batches
from aw_contract.artifacts.sources import Artifact, Run, Source

__all__ = [
    "Artifact",
    "BadLine",
    "Kind",
    "Line",
    "PathArgument",
    "Run",
    "Source",
    "find_runs",
    "read_artifact",
    "read_artifact_batches",
]
