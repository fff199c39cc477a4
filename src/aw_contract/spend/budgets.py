"""Limits and budgets as people type them. One that cannot mean what was typed never passes."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable
from decimal import Decimal, DecimalException

from aw_contract.caller import MAIN, NOBODY, SUBAGENT_PREFIX
from aw_contract.errors import InvalidOption
from aw_contract.requests.request import PHASES
from aw_contract.spend.costs import PHASE_PREFIX

EVERY_OTHER = "*"
_UNITS = {"K": 1_000, "M": 1_000_000}
_BUDGET = re.compile(r"[\s,;]*([^=\s,;][^=]*?)\s*=\s*([^\s,;]+)[\s,;]*")
_NOT_IN_A_NAME = re.compile(r"[^\w.:/-]")
_SEVERAL_CALLERS = ("total", "all", "run", "awf", "subagent", "subagents")
_NEAR_MISS = 0.75


def credits_in(option: str, limit: float | str) -> float:
    """A number, or text that spells one as gh-aw does, such as `1.5K`."""
    if isinstance(limit, str):
        text = limit.strip().upper()
        try:
            limit = float(Decimal(text[:-1]) * _UNITS[text[-1]] if text[-1:] in _UNITS else text)
        except (ValueError, DecimalException):
            raise InvalidOption(option, "must be a number of credits, such as 2.5 or 1K") from None
    check_limit(option, limit)
    return limit


def check_limit(option: str, limit: float | None, most: float = math.inf) -> None:
    """NaN fails every comparison, so a gate with it would never fail."""
    if limit is not None and not 0 <= limit <= most:
        bounds = "of at least 0" if most == math.inf else f"from 0 to {most}"
        raise InvalidOption(option, f"must be a number {bounds}")


def budgets_in(texts: Iterable[str]) -> dict[str, float]:
    """From texts such as `reader=5,checker=2`. Of two budgets for one name, the lower holds."""
    budgets: dict[str, float] = {}
    for text in texts:
        if not text or _BUDGET.sub("", text):
            form = "must be callers with their credits, such as reader=5 or reader=5,checker=1K"
            raise InvalidOption("max_agent_aic", form)
        for name, number in _BUDGET.findall(text):
            limit = credits_in("max_agent_aic", number)
            budgets[name] = min(limit, budgets.get(name, limit))
    return budgets


def caller_named(name: str, seen: Collection[str]) -> str:
    """A sub-agent's prefix may be left out, unless it is named like another caller."""
    is_whole = name.startswith((SUBAGENT_PREFIX, PHASE_PREFIX, "awf/"))
    as_subagent = SUBAGENT_PREFIX + name
    if name in (str(MAIN), str(NOBODY), *seen) or (is_whole and as_subagent not in seen):
        return name
    return as_subagent


def probable_slip(name: str, unbudgeted: Collection[str]) -> str | None:
    """For a name that was never seen, why it may be meant for something that did spend."""
    from difflib import get_close_matches

    if _NOT_IN_A_NAME.search(name):
        return "it looks like several names, or a pattern"
    if name.casefold() in _SEVERAL_CALLERS:
        return "it is no single caller; --max-aic limits the total"
    candidates = [*(PHASE_PREFIX + each for each in PHASES), *unbudgeted]
    by_stem = {_stem(each): each for each in candidates}
    if close := get_close_matches(_stem(name), by_stem, n=1, cutoff=_NEAR_MISS):
        return f"{by_stem[close[0]]} may be meant"
    for caller in unbudgeted:
        own, other = _words(name), _words(caller)
        if not caller.startswith(PHASE_PREFIX) and (own <= other or other <= own):
            return f"{caller} may be meant"
    return "there is no such phase" if name.startswith(PHASE_PREFIX) else None


def _stem(name: str) -> str:
    return re.sub(r"[\W_]", "", _last_part(name))


def _words(name: str) -> set[str]:
    return set(re.split(r"[\W_]+", _last_part(name)))


def _last_part(name: str) -> str:
    return re.split("[/:]", name.rstrip("/:"))[-1].casefold()
