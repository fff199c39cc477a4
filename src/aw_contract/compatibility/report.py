"""The result of a comparison."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Bump = Literal["none", "patch", "minor", "major"]
Verdict = Literal["compatible", "incompatible", "unknown"]
Upgrade = Literal["either", "consumers", "producers", "together", "unknown"]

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
class Change:
    rule: str
    # Into a record, not into the schema. `*` is any item, or any field that is not named.
    pointer: str
    message: str
    location: str | None = None
    # True if `witness["backward"]` uses nothing newly described: this change is a major one.
    breaking: bool = False
    witness: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"witness": dict(self.witness)}


@dataclass(frozen=True)
class SchemaDiff:
    name: str
    backward: Verdict
    forward: Verdict
    bump: Bump
    upgrade_first: Upgrade
    # False if something is unknown; `bump` is then major.
    decided: bool
    witness: Mapping[str, Any]
    changes: tuple[Change, ...]
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "witness": dict(self.witness),
            "changes": [change.to_json() for change in self.changes],
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class DiffReport:
    contract: str
    old: str
    new: str
    schemas: tuple[SchemaDiff, ...]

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
        return {
            "contract": self.contract,
            "old": self.old,
            "new": self.new,
            "bump": self.bump,
            "decided": self.decided,
            "upgrade_first": self.upgrade_first,
            "schemas": [schema.to_json() for schema in self.schemas],
        }
