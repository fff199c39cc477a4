"""The pairs of tests/compatibility/pairs.json, alone and planted deep in the session schema."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aw_contract.contract import load_contract

PAIRS = Path(__file__).parents[1] / "tests" / "compatibility" / "pairs.json"


@dataclass(frozen=True)
class Case:
    name: str
    effect: str
    bump: str
    rule: str | None
    pointer: str | None
    old: dict[str, Any]
    new: dict[str, Any]

    @property
    def verdicts(self) -> dict[str, str]:
        breaks = {"backward": ("narrows", "both"), "forward": ("widens", "both")}
        return {
            direction: "incompatible" if self.effect in effects else "compatible"
            for direction, effects in breaks.items()
        }

    def planted(self) -> Case:
        """The same edit, made to a field of an object in one payload of the session schema."""
        pointer = None if self.pointer is None else f"/data/outer/inner{self.pointer}"
        return replace(self, old=_planted(self.old), new=_planted(self.new), pointer=pointer)


def cases() -> list[Case]:
    return [Case(**each) for each in json.loads(PAIRS.read_bytes())]


def _planted(schema: dict[str, Any]) -> dict[str, Any]:
    bundle = load_contract().bundle("session-event")
    inner = dict(schema)
    bundle["$defs"] |= inner.pop("$defs", {})
    outer = {"type": "object", "properties": {"inner": inner}}
    bundle["$defs"]["TokenUsagePayload"]["properties"]["outer"] = outer
    return bundle
