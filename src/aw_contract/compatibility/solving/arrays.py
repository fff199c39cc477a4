"""Builds an array that meets a set of facts, by breadth-first search over counts of items."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any

from aw_contract.compatibility.solving.builders import Facts, Searching, steps_of
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome, first_found
from aw_contract.compatibility.solving.terms import Term, all_of, negate, one_of_values

_LONGEST = 20_000
_PLANS = 12


@dataclass(frozen=True)
class _Tally:
    """The items from `start` on that satisfy `term` must reach `limit`, or must stay below it."""

    start: int
    term: Term
    limit: int
    must_reach: bool


def build_array(facts: Facts, search: Searching) -> Outcome:
    least, most = facts.sizes()
    must_differ, must_repeat = bool(facts.true("unique")), bool(facts.false("unique"))
    least = max([least, 2 * must_repeat, *(index + 1 for index, _ in facts.true("item"))])
    if least > min(most, _LONGEST):
        return EMPTY if least > most else UNKNOWN

    def attempt(plan: list[Term]) -> Outcome:
        values = _with_a_repeat(plan, search) if must_repeat else _fill(plan, must_differ, search)
        # An early item may have taken the only value that a later one can have.
        if values is None and must_differ:
            backwards = _fill(plan[::-1], must_differ, search)
            values = backwards and backwards[::-1]
        # Plans take no account of uniqueness, so one that fails rules nothing out.
        return UNKNOWN if values is None else Found(values)

    plans = islice(_plans(facts, least, most, search), _PLANS)
    return first_found(attempt(plan.value) if isinstance(plan, Found) else plan for plan in plans)


def _plans(facts: Facts, least: int, most: float, search: Searching) -> Iterator[Outcome]:
    """A satisfiable goal for each item, shortest arrays first; UNKNOWN once, if in doubt."""
    placed = facts.true("item") + [(index, negate(term)) for index, term in facts.false("item")]
    tallies = [_Tally(start, term, n, True) for start, term, n in facts.true("count")]
    tallies += [_Tally(start, term, n, False) for start, term, n in facts.false("count")]
    # Past `settled` all places are alike, so an item that no tally needs can be left out.
    settled = max([least, *(index + 1 for index, _ in placed), *(t.start for t in tallies)])
    longest = min(most, settled + sum(t.limit for t in tallies if t.must_reach) + 2)
    queue: deque[tuple[int, tuple[int, ...], Any]] = deque([(0, (0,) * len(tallies), ())])
    seen, in_doubt = set(), False
    while queue:
        index, counts, path = queue.popleft()
        pairs = list(zip(tallies, counts, strict=True))
        if index >= least and all(n == tally.limit for tally, n in pairs if tally.must_reach):
            yield Found(steps_of(path))
        if index >= longest:
            continue
        own = [term for place, term in placed if place == index]
        for choice in product(*(_options(tally, n, index) for tally, n in pairs)):
            search.spend()
            after = (index + 1, tuple(n for _, n in choice))
            if after in seen:
                continue
            goal = all_of([*own, *(term for terms, _ in choice for term in terms)])
            outcome = search.solve(goal)
            in_doubt |= outcome is UNKNOWN
            if isinstance(outcome, Found):
                seen.add(after)
                queue.append((*after, (goal, path)))
    if in_doubt:
        yield UNKNOWN


def _options(tally: _Tally, count: int, index: int) -> list[tuple[tuple[Term, ...], int]]:
    """What the next item may be asked for the sake of one tally, with the count after it."""
    if index < tally.start or count == tally.limit:
        return [((), count)]
    if tally.must_reach:
        return [((tally.term,), count + 1), ((), count)]
    avoid = ((negate(tally.term),), count)
    return [avoid, ((), count + 1)] if count + 1 < tally.limit else [avoid]


def _fill(plan: list[Term], must_differ: bool, search: Searching) -> list[Any] | None:
    values: list[Any] = []
    for goal in plan:
        if must_differ:
            goal = all_of([goal, negate(one_of_values(values))])
        outcome = search.solve(goal)
        if not isinstance(outcome, Found):
            return None
        values.append(outcome.value)
    return values


def _with_a_repeat(plan: list[Term], search: Searching) -> list[Any] | None:
    for pair in combinations(range(len(plan)), 2):
        search.spend()
        both = all_of(plan[index] for index in pair)
        if isinstance(search.solve(both), Found):
            return _fill(
                [both if at in pair else own for at, own in enumerate(plan)], False, search
            )
    return None
