"""A search holds a path as (last step, the rest), so that long ones share their beginnings."""

from __future__ import annotations

from typing import Any


def unwound(trail: Any) -> list[Any]:
    """The trail's steps, first to last."""
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]
