"""Which files contract 1.0.0's `validate` checks, and which it compares with each other.

This is frozen, with its mistakes, so that a check that is pinned to 1.0 keeps its verdict.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from aw_contract.artifacts.grouping import Placed, group_into_runs, run_of, shown_root
from aw_contract.artifacts.kinds import KNOWN_NAMES
from aw_contract.artifacts.layout import CALL_PREFIX, place_of, run_root_shown_by, unpacked
from aw_contract.artifacts.recognising import Found
from aw_contract.artifacts.runs import Run
from aw_contract.contract import Contract

_IN_RUN = re.compile(
    rf"""
    /
    (?:(?:{CALL_PREFIX})?(?:agent|agent-artifacts|detection|evals|usage|activation|info)/
        (?:tmp/gh-aw/)?)?
    (?:(?:usage/)?(?:agent|detection|evals)/ | usage/ | runtime/ | threat-detection/)?
    (?:(?:(?:sandbox/firewall/(?:logs|audit) | sandbox/firewall-audit-logs
        | (?:{CALL_PREFIX})?firewall(?:-audit)?-logs[^/]*)/)?api-proxy-logs/)?
    [^/]+ \Z
    """,
    re.VERBOSE,
)


def grouping_under(contract: Contract) -> Callable[[Sequence[Found]], list[Run]]:
    return group_into_runs if contract.includes("1.1.0") else group_as_1_0


def group_as_1_0(files: Sequence[Found]) -> list[Run]:
    seen: dict[str, Found] = {}
    for found in files:
        if found.was_seen_by_1_0:
            seen.setdefault(unpacked(found.entry.location), found)
    sure_roots = set(filter(None, map(run_root_shown_by, seen)))
    roots: defaultdict[str, list[Placed]] = defaultdict(list)
    for location, found in seen.items():
        place = place_of(location, sure_roots, _IN_RUN)
        roots[place.root].append((found, place))
    return [run for placed in roots.values() for run in _runs_at(placed)]


def _runs_at(placed: list[Placed]) -> Iterator[Run]:
    """One run, unless the folder holds only renamed files and more than one of a kind."""
    readable = [found for found, _ in placed if not found.entry.fault]
    is_loose = not any(each.entry.name.removesuffix(".gz") in KNOWN_NAMES for each in readable)
    if is_loose and len(readable) > len({each.kind for each in readable}):
        yield from (run_of(found.entry.source.name, [(found, place)]) for found, place in placed)
    else:
        yield run_of(shown_root(*placed[0]), placed)
