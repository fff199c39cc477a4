"""Tidies an example: fields in the schema's order, and strings that honour their `format`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from aw_contract.compatibility.changes.views import Context
from aw_contract.compatibility.solving.automaton import Automaton
from aw_contract.compatibility.solving.strings import FORMAT_SAMPLES


def formatted(value: Any, context: Context, patterns: Automaton) -> Any:
    if isinstance(value, dict):
        described = (name for part in context.parts for name in part.keywords.get("properties", ()))
        names = dict.fromkeys([*(name for name in described if name in value), *value])
        return {n: formatted(value[n], context.of_field(n, patterns), patterns) for n in names}
    if isinstance(value, list):
        items = context.inside("prefixItems", "items")
        return [formatted(each, items, patterns) for each in value]
    return next(_samples(context), value) if isinstance(value, str) else value


def _samples(context: Context) -> Iterator[str]:
    formats = (str(part.annotations.get("format")) for part in context.parts)
    return (FORMAT_SAMPLES[name] for name in formats if name in FORMAT_SAMPLES)
