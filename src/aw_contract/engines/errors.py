"""The ways that setting up an engine can fail."""

from __future__ import annotations

from aw_contract.errors import ContractError


class LaunchRefused(ContractError):
    """A main-only launch could not promise that only the main agent would send `main`."""

    def __init__(self, engine: str, reason: str) -> None:
        super().__init__(engine, reason)
        self.engine = engine
        self.reason = reason

    def __str__(self) -> str:
        return f"cannot launch {self.engine} as main-only: {self.reason}"


class MissingExtra(ContractError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, extra: str, package: str) -> None:
        super().__init__(extra, package)
        self.extra = extra
        self.package = package

    def __str__(self) -> str:
        return f"this needs {self.package}: install aw-contract with its [{self.extra}] extra"
