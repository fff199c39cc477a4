"""The ways a call can fail. Each exception keeps its facts as attributes."""

from __future__ import annotations

from collections.abc import Sequence


class ContractError(Exception):
    """The work could not be done. The command line shows the message and exits with 2."""


class UnknownContract(ContractError):
    """No released contract matches a pin."""

    def __init__(self, pin: str, available: Sequence[str]) -> None:
        super().__init__(pin, available)
        self.pin = pin
        self.available = tuple(available)

    def __str__(self) -> str:
        return f"no contract matches {self.pin!r}; there are: {', '.join(self.available)}"


class UnknownSchema(ContractError):
    """The contract has no schema of that name."""

    def __init__(self, name: str, available: Sequence[str]) -> None:
        super().__init__(name, available)
        self.name = name
        self.available = tuple(available)

    def __str__(self) -> str:
        return f"no schema is named {self.name!r}; there are: {', '.join(self.available)}"


class PathError(ContractError):
    """Something is wrong with one path."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class UnreadablePath(PathError):
    """The path is missing, forbidden, or not what its name says."""


class UnwritablePath(PathError):
    """The output cannot be written there. Whatever was there is unchanged."""


class NoArtifacts(PathError):
    """The path holds neither a token log nor a session."""


class SeveralRuns(PathError):
    """The path holds more than the one run that was asked for."""


class InvalidLine(ContractError, ValueError):
    """A line that a reader cannot turn into a model."""

    def __init__(self, path: str, line: int, reasons: Sequence[str]) -> None:
        super().__init__(path, line, reasons)
        self.path = path
        self.line = line
        self.reasons = tuple(reasons)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {'; '.join(self.reasons)}"


class InvalidOption(ContractError, ValueError):
    """An option has a value that cannot be meant."""

    def __init__(self, option: str, reason: str) -> None:
        super().__init__(option, reason)
        self.option = option
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.option} {self.reason}"
