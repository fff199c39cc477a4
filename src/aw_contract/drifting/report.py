"""The report that `drift` gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from aw_contract.contract.findings import Skipped
from aw_contract.contract.pointers import pointer_to
from aw_contract.drifting.shapes import Place
from aw_contract.drifting.walking import ChangeKind
from aw_contract.version import __version__


@dataclass(frozen=True)
class Change:
    """One way in which the runs differ from the contract."""

    kind: ChangeKind
    place: Place
    types: tuple[str, ...]
    lines: int
    """Those that have it. For a field that is gone, those that lack it."""
    runs: int
    first_seen: str | None
    """The oldest release of gh-aw, or for a record of AWF, that wrote such a line."""
    value: str | float | None = None
    renamed_to: str | None = None
    """The pointer of a new field that looks like this one's new name."""
    described_by: str | None = None
    """A newer contract that describes it."""

    @property
    def schema(self) -> str:
        return self.place.schema.value

    @property
    def event_type(self) -> str | None:
        return self.place.event_type

    @property
    def pointer(self) -> str:
        return pointer_to(self.place.path)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "schema": self.schema,
            "event_type": self.event_type,
            "pointer": self.pointer,
            "types": list(self.types),
            "lines": self.lines,
            "runs": self.runs,
            "first_seen": self.first_seen,
            "value": self.value,
            "renamed_to": self.renamed_to,
            "described_by": self.described_by,
        }


@dataclass(frozen=True)
class DriftReport:
    """What `drift` found."""

    contract: str
    runs: int
    lines: int
    bad_lines: int
    """The lines that are no JSON object, in which nothing can be looked for."""
    changes: tuple[Change, ...]
    truncated: bool
    """There are more changes than are listed."""
    skipped: tuple[Skipped, ...]
    package: str = __version__

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "package": self.package,
            "runs": self.runs,
            "lines": self.lines,
            "bad_lines": self.bad_lines,
            "changes": [change.to_json() for change in self.changes],
            "truncated": self.truncated,
            "skipped": [skipped.to_json() for skipped in self.skipped],
        }
