"""A run, and the files that belong to it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.sources import STANDARD_INPUT, Source, in_memory
from aw_contract.contract.findings import Skipped


@dataclass(frozen=True, slots=True)
class Artifact:
    """A token log or a session: a file that can hold requests."""

    source: Source
    kind: Kind | None
    """What its name or its first lines suggest. Reading it settles the matter."""
    phase: str
    path_in_run: str
    is_stream: bool = False
    """It can be read only once, and only by this process."""

    def __reduce__(self) -> tuple[Any, ...]:
        # For speed, as in `Source`.
        return Artifact, (self.source, self.kind, self.phase, self.path_in_run, self.is_stream)


class SideFile(NamedTuple):
    """A file that holds no requests, but says something about them or about the run."""

    source: Source
    role: Role
    phase: str


@dataclass(frozen=True, slots=True)
class Run:
    """One execution of one workflow, as it was found on disk."""

    path: str
    name: str
    """What to call it if its files hold no run id."""
    artifacts: tuple[Artifact, ...]
    """Token logs before sessions."""
    info: Source | None = None
    """Its aw_info.json; the first, if it has several."""
    skipped: tuple[Skipped, ...] = ()
    side_files: tuple[SideFile, ...] = ()
    call: str | None = None
    """For a reusable workflow, the prefix of its artifacts' names."""
    other_paths: tuple[str, ...] = ()
    """The other downloads of this run, whose files are among its own."""

    @property
    def files(self) -> list[str | int]:
        """The paths that reading it opens; 0 is standard input's descriptor."""
        sources = [each.source for each in self.artifacts] + [
            each.source for each in self.side_files
        ]
        sources += [self.info] if self.info else []
        return [0 if source.path == STANDARD_INPUT else source.path for source in sources]

    @property
    def has_stream(self) -> bool:
        return any(artifact.is_stream for artifact in self.artifacts)

    @property
    def is_one_file(self) -> bool:
        return any(each.source.name == self.path for each in self.artifacts)

    def rereadable(self) -> Run:
        """The same run, with any stream held in memory."""
        if not self.has_stream:
            return self
        held = (replace(e, source=in_memory(e.source), is_stream=False) for e in self.artifacts)
        return replace(self, artifacts=(*held,))

    def sources_of(self, role: Role) -> list[Source]:
        """The agent job's side files of one kind."""
        return [e.source for e in self.side_files if e.role is role and e.phase == "agent"]
