"""The result of a comparison."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from aw_contract.contract.pointers import pointer_to
from aw_contract.version import __version__

Bump = Literal["none", "patch", "minor", "major"]
Verdict = Literal["compatible", "incompatible", "unknown"]
Upgrade = Literal["either", "consumers", "producers", "together", "unknown"]
Audience = Literal["writers", "readers"]

BUMPS: tuple[Bump, ...] = get_args(Bump)


def largest(bumps: Iterable[Bump]) -> Bump:
    return max(bumps, key=BUMPS.index, default="none")


def upgrade_order(orders: Iterable[Upgrade]) -> Upgrade:
    """The order that suits all of `orders`."""
    needed: set[Upgrade] = {order for order in orders if order != "either"}
    if "together" in needed or needed >= {"consumers", "producers"}:
        return "together"
    return "unknown" if "unknown" in needed else next(iter(needed), "either")


@dataclass(frozen=True)
class _Part:
    def to_json(self) -> dict[str, Any]:
        return dict(json.loads(json.dumps(asdict(self))))


@dataclass(frozen=True)
class Source:
    """A place in a schema file."""

    file: str
    pointer: str

    def inside(self, *path: str | int) -> Source:
        return Source(self.file, self.pointer + pointer_to(path))


@dataclass(frozen=True)
class UnknownKeyword:
    """A keyword that its draft does not have, and the one that was probably meant."""

    keyword: str
    meant: str | None
    source: Source


@dataclass(frozen=True)
class Change(_Part):
    """One change at one position in a record."""

    rule: str
    # Into a record, not into the schema. `*` is any item, or any field that is not named.
    pointer: str
    message: str
    location: str | None = None
    # True if this change alone is a major one for the report's audience.
    breaking: bool = False
    witness: Mapping[str, Any] = field(default_factory=dict)
    # The start of the message, without the conditions that lead to this position.
    summary: str = ""
    # Where NEW was edited. For something removed, this is what held it.
    source: Source | None = None
    # False if it is unknown whether this change is breaking.
    decided: bool = True


@dataclass(frozen=True)
class SchemaDiff(_Part):
    """The old and the new form of one schema, compared."""

    name: str
    backward: Verdict
    forward: Verdict
    bump: Bump
    upgrade_first: Upgrade
    # False if the bump depends on something that is undecided; it is then major.
    decided: bool
    witness: Mapping[str, Any]
    changes: tuple[Change, ...]
    notes: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    # Each audience's bump, or None if it is undecided.
    bumps: Mapping[Audience, Bump | None] = field(default_factory=dict)
    unknown_keywords: tuple[UnknownKeyword, ...] = ()


@dataclass(frozen=True)
class DiffReport(_Part):
    """Every schema that was compared, and the bump that they need together."""

    contract: str
    old: str
    new: str
    schemas: tuple[SchemaDiff, ...]
    audience: Audience = "writers"

    @property
    def bump(self) -> Bump:
        return largest(schema.bump for schema in self.schemas)

    @property
    def decided(self) -> bool:
        return all(schema.decided for schema in self.schemas)

    @property
    def upgrade_first(self) -> Upgrade:
        return upgrade_order(schema.upgrade_first for schema in self.schemas)

    def to_json(self) -> dict[str, Any]:
        totals = {"bump": self.bump, "decided": self.decided, "upgrade_first": self.upgrade_first}
        return {**super().to_json(), **totals, "package": __version__}
