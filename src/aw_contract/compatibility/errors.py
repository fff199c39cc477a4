"""The ways a comparison can fail to start."""

from __future__ import annotations

from collections.abc import Sequence

from aw_contract.errors import ContractError, PathError


class NotASchema(PathError):
    """The file is not JSON, or not a JSON Schema; or the folder holds none."""


class UnresolvedReference(PathError):
    """A `$ref` names something that is not there, or that would have to be fetched."""


class UnreadableRevision(PathError):
    """Git cannot give the files of `git:REF`."""


class TooDeep(ContractError):
    def __str__(self) -> str:
        return "a schema nests its references or patterns too deeply to be compared"


class AmbiguousSchema(ContractError):
    """One file is compared with several schemas, and nothing says with which."""

    def __init__(self, file: str, available: Sequence[str]) -> None:
        super().__init__(file, available)
        self.file = file
        self.available = tuple(available)

    def __str__(self) -> str:
        return f"say with --schema which to compare with {self.file}: {', '.join(self.available)}"
