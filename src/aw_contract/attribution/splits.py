"""Finds every way to deal items out so that each target's sums are met exactly.

This is multi-dimensional subset sum, solved for one target after another by meeting in the middle
(Horowitz and Sahni). Work is counted in steps, not seconds, so every machine gives the same answer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from math import comb, prod
from typing import NamedTuple

Vector = tuple[int, ...]
Owners = set[int | None]
"""The targets that get an item in some split. None is for a split that leaves it over."""

# A vector is packed into one integer. The top bit of each field shows when it has gone below zero.
_FIELD_BITS = 80


class Item(NamedTuple):
    """Something to deal out, and the positions of the targets that may take it."""

    vector: Vector
    takers: frozenset[int]


class GaveUp(Exception):
    """The search would pass its bound."""


class Budget:
    """The steps that a search has left."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise GaveUp
        self.steps -= steps


def owners_over_all_splits(
    items: Sequence[Item], targets: Sequence[Vector], budget: Budget
) -> list[Owners] | None:
    """For each item, who can get it. None if there is no split. Items may be left over."""
    search = _Search(items, targets, budget)
    if not search.deal(0, (1 << len(items)) - 1):
        return None
    # Equal items can change places, although the search tries them in one order only.
    by_value: defaultdict[Item, Owners] = defaultdict(set)
    for owner, members in search.dealt.items():
        for at in _positions(members):
            by_value[items[at]].add(owner)
    return [by_value[item] for item in items]


class _Search:
    def __init__(self, items: Sequence[Item], targets: Sequence[Vector], budget: Budget) -> None:
        self._items, self._targets, self._budget = items, targets, budget
        self._vectors = [each.vector for each in items]
        # Small targets have few subsets, and leave fewer items for the large ones.
        self._order = sorted(range(len(targets)), key=lambda at: targets[at])
        self._guards = _packed((1 << _FIELD_BITS - 1,) * len(targets[0]))
        self._known: dict[tuple[int, int], bool] = {}
        self.dealt: defaultdict[int | None, int] = defaultdict(int)

    def deal(self, level: int, pool: int) -> bool:
        """Whether the targets from this level on can be met from `pool`. Notes each way."""
        if level == len(self._order):
            self.dealt[None] |= pool
            return True
        if (level, pool) not in self._known:
            owner, is_possible = self._order[level], False
            for members in self._subsets(pool, owner):
                if self.deal(level + 1, pool & ~members):
                    self.dealt[owner] |= members
                    is_possible = True
            self._known[level, pool] = is_possible
        return self._known[level, pool]

    def _subsets(self, pool: int, owner: int) -> Iterator[int]:
        """Those that meet the target, found through what they leave out if that is less work."""
        self._budget.spend(20 * pool.bit_count())
        target = self._targets[owner]
        usable = self._within(
            [e for e in _positions(pool) if owner in self._items[e].takers], target
        )
        if not usable:
            return
        columns = zip(*(self._vectors[at] for at in usable), strict=True)
        rest = tuple(sum(column) - wanted for column, wanted in zip(columns, target, strict=True))
        if min(rest) < 0:
            return
        spare = self._within(usable, rest)
        to_choose, to_leave_out = self._work(usable, target), self._work(spare, rest)
        if min(to_choose, to_leave_out) > self._budget.steps:
            raise GaveUp
        if to_choose <= to_leave_out:
            yield from self._meet_in_the_middle(usable, target)
        else:
            everything = sum(1 << at for at in usable)
            yield from (everything & ~each for each in self._meet_in_the_middle(spare, rest))

    def _within(self, positions: Sequence[int], limit: Vector) -> list[int]:
        return [at for at in positions if all(map(int.__le__, self._vectors[at], limit))]

    def _work(self, positions: list[int], target: Vector) -> int:
        """At most how many subsets of half of the items stay within the target."""
        columns = zip(*(self._vectors[at] for at in positions), strict=True)
        most = min(map(_most_that_fit, columns, target), default=0)
        work = 0
        for half in self._halves(positions):
            size = sum(map(len, half))
            # Past this size, the count is far beyond any budget.
            by_size = sum(comb(size, chosen) for chosen in range(min(most, 64) + 1))
            work += min(by_size, prod(len(equal) + 1 for equal in half))
        return work

    def _halves(self, positions: list[int]) -> tuple[list[list[int]], list[list[int]]]:
        """The items as sets of equal ones, in two halves."""
        equal: defaultdict[Item, list[int]] = defaultdict(list)
        for at in positions:
            equal[self._items[at]].append(at)
        sets = list(equal.values())
        return sets[::2], sets[1::2]

    def _meet_in_the_middle(self, positions: list[int], target: Vector) -> Iterator[int]:
        left, right = (self._sums(half, target) for half in self._halves(positions))
        goal, left_sums = _packed(target), {total for total, _ in left}
        partners: defaultdict[int, list[int]] = defaultdict(list)
        for total, members in [each for each in right if goal - each[0] in left_sums]:
            partners[goal - total].append(members)
        for total, members in [each for each in left if each[0] in partners]:
            for partner in partners[total]:
                self._budget.spend(5)
                yield members | partner

    def _sums(self, half: list[list[int]], target: Vector) -> list[tuple[int, int]]:
        """The packed sum and the members of each subset that stays within the target."""
        guards = self._guards
        room = _packed(target) | guards
        smallest = _packed(tuple(map(min, zip(*(self._vectors[e[0]] for e in half), strict=True))))
        found, growing = [(0, 0)], [(0, 0)]
        for equal in half:
            value, latest, added = _packed(self._vectors[equal[0]]), growing, []
            for at in equal:
                self._budget.spend(len(latest))
                bit, left = 1 << at, room - value
                latest = [(s + value, m | bit) for s, m in latest if (left - s) & guards == guards]
                added += latest
            found += added
            growing += [(s, m) for s, m in added if (room - smallest - s) & guards == guards]
        return found


def _most_that_fit(values: Sequence[int], limit: int) -> int:
    return sum(1 for _ in takewhile(lambda total: total <= limit, accumulate(sorted(values))))


def _packed(vector: Vector) -> int:
    return sum(value << _FIELD_BITS * at for at, value in enumerate(vector))


def _positions(members: int) -> list[int]:
    return [at for at, bit in enumerate(reversed(f"{members:b}")) if bit == "1"]
