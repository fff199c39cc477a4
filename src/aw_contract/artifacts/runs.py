"""A run, and the files that belong to it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.sources import Source, in_memory


class Artifact(NamedTuple):
    """A token log or a session: a file that can hold requests."""

    source: Source
    kind: Kind | None
    """What its name or its first lines suggest. Reading it settles the matter."""
    phase: str
    path_in_run: str
    is_stream: bool = False
    """It can be read only once, and only by this process."""


class SideFile(NamedTuple):
    """A file that holds no requests, but says something about them or about the run."""

    source: Source
    role: Role
    phase: str


class UnreadFile(NamedTuple):
    """A file or a folder that may hold requests, and is not read."""

    path: str
    reason: str
    kind: Kind | None
    """What its name says that it is, or holds."""
    phase: str | None
    """None if its place says nothing."""


@dataclass(frozen=True, slots=True)
class Run:
    """One execution of one workflow, as it was found on disk."""

    path: str
    name: str
    """What to call it if its files hold no run id."""
    artifacts: tuple[Artifact, ...] = ()
    """Token logs before sessions."""
    side_files: tuple[SideFile, ...] = ()
    skipped: tuple[UnreadFile, ...] = ()
    artifact_names: frozenset[str] = frozenset()
    """The artifacts that have a folder or a zip of their own, such as `usage`."""
    call: str | None = None
    """For a reusable workflow, the prefix of its artifacts' names."""
    other_paths: tuple[str, ...] = ()
    """The other downloads of this run, whose files are among its own."""
    left_out: tuple[str, ...] = ()
    """Its folders that hold other runs' data."""

    @property
    def sources(self) -> list[Source]:
        return [each.source for each in self.artifacts] + [e.source for e in self.side_files]

    @property
    def is_history(self) -> bool:
        """If so, it stands for all the runs in the file at its path."""
        return len(self.side_files) == 1 and self.side_files[0].role is Role.HISTORY

    @property
    def has_stream(self) -> bool:
        return any(artifact.is_stream for artifact in self.artifacts)

    @property
    def has_session(self) -> bool:
        return any(artifact.kind is Kind.SESSION for artifact in self.artifacts)

    def rereadable(self) -> Run:
        """The same run, with any stream held in memory."""
        if not self.has_stream:
            return self
        held = (e._replace(source=in_memory(e.source), is_stream=False) for e in self.artifacts)
        return replace(self, artifacts=(*held,))

    def sources_of(self, role: Role) -> list[Source]:
        """The agent job's side files of one kind."""
        return [e.source for e in self.side_files if e.role is role and e.phase == "agent"]
