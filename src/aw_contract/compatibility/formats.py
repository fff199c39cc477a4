"""Makes example records honour `format`, for the validators that enforce it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from aw_contract.compatibility.changes.views import Context
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.strings import FORMAT_SAMPLES


def formatted(value: Any, context: Context, patterns: Automaton) -> Any:
    """`value` with each string that has a known format replaced by a sample of that format."""
    if isinstance(value, dict):
        return {n: formatted(v, context.of_field(n, patterns), patterns) for n, v in value.items()}
    if isinstance(value, list):
        items = context.inside("prefixItems", "items")
        return [formatted(each, items, patterns) for each in value]
    return next(_samples(context), value) if isinstance(value, str) else value


def _samples(context: Context) -> Iterator[str]:
    formats = (str(part.annotations.get("format")) for part in context.parts)
    return (FORMAT_SAMPLES[name] for name in formats if name in FORMAT_SAMPLES)
