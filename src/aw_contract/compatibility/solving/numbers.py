"""Builds a number that meets a set of facts, by scanning multiples in exact arithmetic."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice

from aw_contract.compatibility.solving.builders import Facts
from aw_contract.compatibility.solving.outcomes import EMPTY, UNKNOWN, Found, Outcome, first_found
from aw_contract.compatibility.values import exact

_TRIES = 300


def build_number(facts: Facts, kind: str) -> Outcome:
    allowed, refused = facts.listed()
    above, at_most = ([n for (n,) in side("above")] for side in (facts.true, facts.false))
    below, at_least = ([n for (n,) in side("below")] for side in (facts.true, facts.false))
    divisors, barred = ([n for (n,) in side("multiple")] for side in (facts.true, facts.false))
    (barred if kind == "fraction" else divisors).append(Fraction(1))
    low, high = max(above + at_least, default=None), min(below + at_most, default=None)

    def attempt(number: Fraction) -> Outcome:
        fits = (
            (low is None or (number >= low and number not in above))
            and (high is None or (number <= high and number not in below))
            and number not in refused
            and all(number % divisor == 0 for divisor in divisors)
            and all(number % divisor != 0 for divisor in barred)
        )
        return _written(number, kind, divisors + barred) if fits else EMPTY

    def scan(step: Fraction) -> Iterator[Outcome]:
        multiples = _multiples(step, low, high)
        yield from map(attempt, islice(multiples, _TRIES + len(refused)))
        yield EMPTY if next(multiples, None) is None else UNKNOWN

    if allowed is not None:
        return first_found(map(attempt, allowed))
    if low is not None and high is not None and low >= high:
        return attempt(low)
    if divisors:
        step = Fraction(
            math.lcm(*(each.numerator for each in divisors)),
            math.gcd(*(each.denominator for each in divisors)),
        )
        return EMPTY if any(step % divisor == 0 for divisor in barred) else first_found(scan(step))
    # Between two bounds there is always a fraction, so failing to write one proves nothing.
    steps = (Fraction(1, 2), *(Fraction(1, 10**digits) for digits in range(1, 18)))
    return first_found(o for step in steps for o in (UNKNOWN, first_found(scan(step))))


def _multiples(step: Fraction, low: Fraction | None, high: Fraction | None) -> Iterator[Fraction]:
    """Every multiple of `step` within the bounds, nearest to zero first."""
    first = -math.inf if low is None else math.ceil(low / step)
    last = math.inf if high is None else math.floor(high / step)
    start = int(min(max(0, first), last))
    for distance in count():
        near = [
            n for n in dict.fromkeys((start + distance, start - distance)) if first <= n <= last
        ]
        if not near:
            return
        yield from (n * step for n in near)


def _written(number: Fraction, kind: str, divisors: list[Fraction]) -> Outcome:
    """The number as JSON, unless a validator that uses floats would see it differently."""
    if abs(number) > sys.float_info.max:
        return UNKNOWN
    value = int(number) if kind == "integer" else float(number)
    agrees = exact(value) == number and all(
        (value / float(divisor)).is_integer() == (number % divisor == 0)
        for divisor in divisors
        if divisor.denominator != 1
    )
    return Found(value) if agrees else UNKNOWN
