"""What is allowed? The released bundles, pins, validators and rules. Start at `Contract`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aw_contract.contract.bundling import Schema, bundle, read_manifest
from aw_contract.contract.pin import project_pin
from aw_contract.contract.resources import RELEASES, SCHEMAS
from aw_contract.contract.versions import released_versions, resolve_pin, version_key
from aw_contract.errors import UnknownSchema

__all__ = ["NEWEST", "Contract", "load_contract", "released_versions"]


@dataclass(frozen=True)
class Contract:
    """A folder with a manifest: the hand-written schemas, or one frozen release."""

    folder: Path

    @property
    def version(self) -> str:
        return _manifest(self)[0]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(_manifest(self)[1])

    def includes(self, version: str) -> bool:
        """Whether this contract has what `version` added."""
        return version_key(self.version) >= version_key(version)

    def bundle(self, name: str) -> Schema:
        """A fresh copy of one self-contained schema."""
        version, entries = _manifest(self)
        if name not in entries:
            raise UnknownSchema(name, self.names)
        return bundle(self.read, name, version, entries[name])

    def read(self, file: str) -> bytes:
        return (self.folder / file).read_bytes()


@cache
def _manifest(contract: Contract) -> tuple[str, Mapping[str, str]]:
    return read_manifest(contract.read)


NEWEST = Contract(SCHEMAS)


def load_contract(pin: str | None = None) -> Contract:
    """The newest release that matches `pin`, else the project's pin, else the newest contract."""
    pin = project_pin() if pin is None else pin
    return NEWEST if pin is None else Contract(RELEASES / resolve_pin(pin))
