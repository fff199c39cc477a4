"""Released contract versions, and the pins that choose among them."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from aw_contract.contract.resources import RELEASES
from aw_contract.errors import UnknownContract

VERSION = re.compile(r"[0-9]+(\.[0-9]+){0,2}")


@cache
def version_key(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def releases_in(released: Path) -> list[Path]:
    """The frozen releases in a `released` folder, oldest first."""
    folders = (each for each in released.glob("*") if VERSION.fullmatch(each.name))
    return sorted(folders, key=lambda folder: version_key(folder.name))


@cache
def released_versions() -> tuple[str, ...]:
    """Every contract that this package carries, oldest first."""
    return tuple(folder.name for folder in releases_in(RELEASES))


def resolve_pin(pin: str) -> str:
    """The newest release that matches `1.0.0`, `1.0` or `1`."""
    versions = released_versions()
    matching = [version for version in versions if f"{version}.".startswith(f"{pin}.")]
    if not matching:
        raise UnknownContract(pin, versions)
    return matching[-1]
