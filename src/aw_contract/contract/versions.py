"""Released contract versions, and the pins that choose among them."""

from __future__ import annotations

from functools import cache

from aw_contract.errors import UnknownContract
from aw_contract.resources import RELEASES


def version_key(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


@cache
def released_versions() -> tuple[str, ...]:
    """Every contract that this package carries, oldest first."""
    folders = (folder.name for folder in RELEASES.iterdir() if folder.is_dir())
    return tuple(sorted(folders, key=version_key))


def resolve_pin(pin: str) -> str:
    """The newest release that matches `1.0.0`, `1.0` or `1`."""
    versions = released_versions()
    matching = [version for version in versions if f"{version}.".startswith(f"{pin}.")]
    if not matching:
        raise UnknownContract(pin, versions)
    return matching[-1]
