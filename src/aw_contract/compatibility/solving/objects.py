"""Builds an object that meets a set of facts, by backtracking over its fields."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from aw_contract.compatibility.solving.builders import Facts, Searching
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome, first_found
from aw_contract.compatibility.solving.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    is_kind,
    negate,
    one_of_values,
)

# The fields chosen so far, each with all that its value must satisfy.
Plan = dict[str, Term]

_LARGEST = 2_000


def build_object(facts: Facts, search: Searching) -> Outcome:
    return _Builder(facts, search).build()


class _Builder:
    def __init__(self, facts: Facts, search: Searching) -> None:
        self._search = search
        self._least, self._most = facts.sizes()
        self._needed = facts.true("field")
        self._demands = facts.true("some")
        self._bans = facts.false("some")
        self._named: dict[str, list[Term]] = {}
        for name, value in self._needed + [(n, negate(v)) for n, v in facts.false("field")]:
            self._named.setdefault(name, []).append(value)

    def build(self) -> Outcome:
        if self._least > self._most:
            return EMPTY
        plan = {name: self._goal(name) for name, _ in self._needed}
        if any(self._search.solve(goal) is EMPTY for goal in plan.values()):
            return EMPTY
        # One demand that nothing meets ends it, however the others could be met.
        if len(self._demands) > 1 and any(self._meet(plan, [d]) is EMPTY for d in self._demands):
            return EMPTY
        return self._meet(plan, self._demands)

    def _goal(self, name: str) -> Term:
        banned = (value for names, value in self._bans if self._search.holds(names, name))
        return all_of([*self._named.get(name, ()), *map(negate, banned)])

    def _meet(self, plan: Plan, demands: Sequence[tuple[Term, Term]]) -> Outcome:
        if len(plan) > self._most:
            return EMPTY
        if not demands:
            return self._finish(dict(plan))
        return first_found(
            self._meet(plan | option.value, demands[1:]) if isinstance(option, Found) else option
            for option in self._fields(plan, *demands[0], may_reuse=True)
        )

    def _finish(self, plan: Plan) -> Outcome:
        if self._least > _LARGEST:
            return UNKNOWN
        while len(plan) < self._least:
            extra = first_found(self._fields(plan, TRUE, TRUE, may_reuse=False))
            if not isinstance(extra, Found):
                return extra
            plan |= extra.value
        values = {}
        for name, goal in plan.items():
            outcome = self._search.solve(goal)
            if not isinstance(outcome, Found):
                return outcome
            values[name] = outcome.value
        return Found(values)

    def _fields(self, plan: Plan, names: Term, value: Term, may_reuse: bool) -> Iterator[Outcome]:
        """Each plan for one field that can have such a name and value; UNKNOWN for a doubt."""
        known = list(dict.fromkeys([*plan, *self._named]))
        free = known if may_reuse else [name for name in known if name not in plan]
        usable = (Found(name) for name in free if self._search.holds(names, name))
        fresh = all_of([is_kind("string"), names, negate(one_of_values(known))])
        selectors = list(dict.fromkeys(each for each, _ in (*self._bans, *self._demands)))
        for outcome in chain(usable, self._fresh_names(fresh, selectors, value)):
            self._search.spend()
            if isinstance(outcome, Found):
                name = outcome.value
                goal = all_of([plan.get(name) or self._goal(name), value])
                outcome = self._search.solve(goal)
            yield Found({name: goal}) if isinstance(outcome, Found) else outcome

    def _fresh_names(self, names: Term, selectors: list[Term], value: Term) -> Iterator[Outcome]:
        """One name from each group that the selectors treat alike, and that could hold `value`."""
        if value is FALSE or (outcome := self._search.solve(names)) is EMPTY:
            return
        if not selectors:
            yield outcome
            return
        selector, rest = selectors[0], selectors[1:]
        yield from self._fresh_names(all_of([names, negate(selector)]), rest, value)
        value = all_of([value, *(negate(ban) for each, ban in self._bans if each is selector)])
        yield from self._fresh_names(all_of([names, selector]), rest, value)
