"""What changed from one run to another, in total and for each caller."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple

from aw_contract.artifacts.identity import repository_key
from aw_contract.contract.findings import Finding
from aw_contract.evidence.engines.model_names import model_name
from aw_contract.requests.figures import NOTHING, UNKNOWN, rounded
from aw_contract.spend.costs import Cost, cost_of
from aw_contract.spend.parts import Gate, Group
from aw_contract.spend.values import Audit
from aw_contract.version import __version__

# Smaller changes are the ordinary difference between two runs.
_NOTABLE_CHANGE = 0.1


@dataclass(frozen=True)
class CreditChange:
    """Some credits in the base run and in the other. None is unknown."""

    base_aic: float | None
    aic: float | None

    @property
    def change_aic(self) -> float | None:
        return (
            None if self.aic is None or self.base_aic is None else rounded(self.aic - self.base_aic)
        )

    @property
    def change_percent(self) -> float | None:
        change = self.change_aic
        return (
            None if change is None or not self.base_aic else rounded(100 * change / self.base_aic)
        )

    def to_json(self) -> dict[str, Any]:
        return {
            key: getattr(self, key) for key in ("base_aic", "aic", "change_aic", "change_percent")
        }


@dataclass(frozen=True)
class Movement:
    """One thing that differs between a caller's requests in the two runs."""

    what: Literal["requests", "tokens", "output tokens", "cache hits", "model"]
    """Tokens are those of an average request."""
    base: str
    run: str


@dataclass(frozen=True)
class CallerChange(CreditChange):
    """The change for one caller, or for a later phase, and what moved."""

    caller: str
    moved: tuple[Movement, ...]

    def to_json(self) -> dict[str, Any]:
        moved = [{"what": each.what, "base": each.base, "run": each.run} for each in self.moved]
        return {"caller": self.caller, **super().to_json(), "moved": moved}


@dataclass(frozen=True)
class Comparison:
    """How one run's spend differs from a base run's."""

    base: Audit
    run: Audit
    base_runs: int
    """How many runs the base was chosen from."""
    callers: tuple[CallerChange, ...]
    """The largest change first."""
    gates: tuple[Gate, ...]
    is_from_tree: bool = False
    """If not, the base was given as one run, and may be another workflow's."""

    @property
    def contract(self) -> str:
        return self.run.contract

    @property
    def total(self) -> CreditChange:
        return CreditChange(self.base.total.aic, self.run.total.aic)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(dict.fromkeys([*self.base.findings, *self.run.findings]))

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "package": __version__,
            "base": _side(self.base),
            "run": _side(self.run),
            "base_runs": self.base_runs,
            "total": self.total.to_json(),
            "callers": [each.to_json() for each in self.callers],
            "gates": [gate.to_json() for gate in self.gates],
            "findings": [finding.to_json() for finding in self.findings],
        }


def _side(audit: Audit) -> dict[str, str]:
    return {"run": audit.run, "path": audit.path, "status": audit.total.status}


def is_same_workflow(one: Audit, other: Audit) -> bool:
    """Runs that name no repository or workflow match only each other."""
    names = {(repository_key(each.repository), each.workflow) for each in (one, other)}
    return len(names) == 1


def of_workflow(run: Audit) -> str:
    """Words to follow "a run"."""
    where = f" in {run.repository}" if run.repository else ""
    return f"of {run.workflow or 'an unnamed workflow'}{where}"


def compare_audits(
    base: Audit, run: Audit, base_runs: int, max_increase: float | None
) -> Comparison:
    callers = dict.fromkeys(str(group.key) for group in (*run.groups, *base.groups))
    changes = [_change(each, _group(base, each), _group(run, each)) for each in callers]
    changes.sort(key=lambda each: -abs(each.change_aic or 0))
    gates = () if max_increase is None else (_increase_gate(base, run, max_increase),)
    return Comparison(base, run, base_runs, tuple(changes), gates)


def _group(audit: Audit, caller: str) -> Group:
    """A caller with no group spent nothing, unless some spend is missing or unattributed."""
    if group := next((each for each in audit.groups if each.key == caller), None):
        return group
    return Group(caller, NOTHING if cost_of(audit, caller).most == 0 else UNKNOWN)


def _change(caller: str, base: Group, run: Group) -> CallerChange:
    return CallerChange(base.aic, run.aic, caller, tuple(_movements(base, run)))


def _movements(base: Group, run: Group) -> Iterator[Movement]:
    if base.requests is None or run.requests is None:
        return
    if base.requests != run.requests:
        yield Movement("requests", f"{base.requests:,}", f"{run.requests:,}")
    if not (base.requests and run.requests):
        return
    yield from _token_movements(_typical_request(base), _typical_request(run))
    if base.models and run.models and _families(base) != _families(run):
        yield Movement("model", _families(base), _families(run))


def _token_movements(before: _TypicalRequest, after: _TypicalRequest) -> Iterator[Movement]:
    """A figure that is unknown on either side has not been seen to move."""
    if _differ(before.tokens, after.tokens):
        yield Movement("tokens", f"{before.tokens:,.0f}", f"{after.tokens:,.0f}")
    if _differ(before.output_tokens, after.output_tokens):
        yield Movement(
            "output tokens", f"{before.output_tokens:,.0f}", f"{after.output_tokens:,.0f}"
        )
    old, new = before.cache_hit_rate, after.cache_hit_rate
    if old is not None and new is not None and abs(new - old) >= _NOTABLE_CHANGE:
        yield Movement("cache hits", f"{old:.0%}", f"{new:.0%}")


class _TypicalRequest(NamedTuple):
    tokens: float | None
    output_tokens: float | None
    cache_hit_rate: float | None


def _typical_request(group: Group) -> _TypicalRequest:
    prompt, output, requests = group.prompt_tokens, group.output_tokens, group.requests or 1
    return _TypicalRequest(
        tokens=None if prompt is None or output is None else (prompt + output) / requests,
        output_tokens=None if output is None else output / requests,
        cache_hit_rate=group.cache_hit_rate,
    )


def _differ(before: float | None, after: float | None) -> bool:
    if before is None or after is None:
        return False
    return abs(after - before) > _NOTABLE_CHANGE * before


def _families(group: Group) -> str:
    return " and ".join(sorted({model_name(each).identity for each in group.models}))


def _increase_gate(base: Audit, run: Audit, limit: float) -> Gate:
    gate, before, after = f"--max-increase {limit:.12g}", cost_of(base), cost_of(run)
    if before.doubt:
        return Gate(gate, "unsettled", f"the base run's total is {base.total.status}")
    least, most = (_percent_more(before.least, each) for each in (after.least, after.most))
    if (status := Cost(least, most).against(limit)) == "unsettled":
        return Gate(gate, status, f"the run's total is {run.total.status}")
    what = f"the total changed by {least:+.4g}%" if before.least else "the base run cost nothing"
    return Gate(gate, status, what)


def _percent_more(base: float, credits: float) -> float:
    percent = CreditChange(base, credits).change_percent
    return percent if percent is not None else inf if credits else 0
