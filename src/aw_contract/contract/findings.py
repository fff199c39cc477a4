"""Findings, and a log of them that stays small however many there are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self, TypeVar

from aw_contract.contract.rules import RULES, Severity, rules_of

_LINES_KEPT = 6


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong or doubtful, with its place and the rule that it breaks."""

    rule: str
    severity: Severity
    file: str
    line: int | None
    pointer: str
    message: str

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True)
class Skipped:
    """Something that could not be read."""

    path: str
    reason: str

    def to_json(self) -> dict[str, str]:
        return {"path": self.path, "reason": self.reason}


@dataclass(slots=True)
class Repeats:
    """One finding as it recurs in one file."""

    first: Finding
    count: int = 0
    lines: list[int] = field(default_factory=list)
    """The first few."""

    @property
    def severity(self) -> Severity:
        return self.first.severity

    def summary(self) -> Finding:
        if self.count == 1:
            return self.first
        return replace(self.first, message=f"{self.first.message} ({self.count:,} times)")


Listed = TypeVar("Listed", Finding, Repeats)


@cache
def _severities(contract_version: str) -> dict[str, Severity]:
    return {rule.id: rule.severity for rule in rules_of(contract_version)}


class FindingLog:
    """Counts every finding, and keeps the first `limit` of each severity (0 keeps all).

    Without a limit it keeps only the summaries, but all of them. The findings of an `ignored`
    rule are only counted, in `by_rule`.
    """

    def __init__(
        self, contract_version: str, limit: int | None = None, ignored: Collection[str] = ()
    ) -> None:
        self._severities = _severities(contract_version)
        self._limit = limit or float("inf")
        self.contract_version, self.limit, self.ignored = contract_version, limit, ignored
        self.by_rule: Counter[str] = Counter()
        self._kinds = {"error": 0, "warning": 0}
        self.counts = {"error": 0, "warning": 0}
        self.findings: list[Finding] = []
        self.repeats: dict[tuple[str, str, str, str], Repeats] = {}
        self.skipped: list[Skipped] = []

    def add(self, rule: str, file: str, line: int | None, pointer: str, message: str) -> None:
        if rule not in RULES:
            raise ValueError(f"a finding cites {rule!r}, which is no rule")
        severity = self._severities.get(rule)
        if severity is None:
            return  # The rule is newer than the pinned contract.
        self.by_rule[rule] += 1
        if rule in self.ignored:
            return
        self.counts[severity] += 1
        if self.limit is not None and self.counts[severity] <= self._limit:
            self.findings.append(Finding(rule, severity, file, line, pointer, message))
        key = (rule, file, pointer, message)
        if key not in self.repeats and self._kinds[severity] < self._limit:
            self._kinds[severity] += 1
            self.repeats[key] = Repeats(Finding(rule, severity, file, line, pointer, message))
        if repeats := self.repeats.get(key):
            repeats.count += 1
            if line and len(repeats.lines) < _LINES_KEPT:
                repeats.lines.append(line)

    def skip(self, path: str, reason: str) -> None:
        self.skipped.append(Skipped(path, reason))
        self.add("file-readable", path, None, "", reason)

    def forget_skipped(self) -> set[str]:
        """Gives their paths."""
        paths, self.skipped = {each.path for each in self.skipped}, []
        self.repeats = {key: e for key, e in self.repeats.items() if e.first.file not in paths}
        return paths

    def extend(self, other: Self) -> None:
        """Take in the findings of other files."""
        self.findings += (each for each in other.findings if self._has_room(self.counts, each))
        for severity, count in other.counts.items():
            listed = sum(each.severity == severity for each in other.findings)
            self.counts[severity] += count - listed
        for key, repeats in other.repeats.items():
            if self._has_room(self._kinds, repeats):
                self.repeats[key] = repeats
        self.by_rule += other.by_rule
        self.skipped += other.skipped

    def restore(self, found: Iterable[Repeats], skipped: Iterable[Skipped]) -> None:
        """Take in what was found earlier, perhaps in the same files or under a newer contract."""
        for repeats in found:
            first = repeats.first
            if first.rule in self._severities:
                key = (first.rule, first.file, first.pointer, first.message)
                self.repeats.setdefault(key, replace(repeats, lines=[*repeats.lines]))
        self.skipped = list(dict.fromkeys([*self.skipped, *skipped]))

    def summaries(self) -> tuple[Finding, ...]:
        """One finding for each set of repeats."""
        return tuple(repeats.summary() for repeats in self.repeats.values())

    def _has_room(self, counts: dict[str, int], item: Finding | Repeats) -> bool:
        counts[item.severity] += 1
        return counts[item.severity] <= self._limit


def errors_first(items: Sequence[Listed], limit: int) -> tuple[Listed, ...]:
    """Up to `limit` items (0 for all), in their order. Warnings never crowd out an error."""
    by_weight = sorted(range(len(items)), key=lambda at: items[at].severity != "error")
    return tuple(items[at] for at in sorted(by_weight[: limit or None]))
