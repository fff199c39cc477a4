"""What is on disk? Runs, their files and their lines. Start at `discovery`."""

from aw_contract.artifacts.discovery import PathArgument, find_runs
from aw_contract.artifacts.kinds import Kind
from aw_contract.artifacts.lines import BadLine, Line
from aw_contract.artifacts.reading import read_artifact, read_artifact_batches
from aw_contract.artifacts.runs import Artifact, Run
from aw_contract.artifacts.sources import Source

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
