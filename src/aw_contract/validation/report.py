"""The report that `validate` gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from aw_contract.contract.findings import Finding, FindingLog, Repeats, Skipped, errors_first
from aw_contract.contract.rules import RULES
from aw_contract.errors import InvalidOption
from aw_contract.version import __version__


@dataclass(frozen=True)
class ValidationReport:
    """What `validate` found."""

    contract: str
    valid: bool
    files: int
    records: int
    errors: int
    warnings: int
    findings: tuple[Finding, ...]
    repeats: tuple[Repeats, ...]
    """The findings again, with each one's recurrences in a file as a single entry."""
    skipped: tuple[Skipped, ...]
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The number of findings for each rule, the most first. It includes the ignored ones."""
    ignored: tuple[str, ...] = ()
    """The rules whose findings are in `counts` only."""
    left_out: tuple[str, ...] = ()
    """The folders inside runs that hold other runs' data. They are not checked."""

    def to_json(self) -> dict[str, Any]:
        return {
            "contract": self.contract,
            "package": __version__,
            "valid": self.valid,
            "files": self.files,
            "records": self.records,
            "errors": self.errors,
            "warnings": self.warnings,
            "counts": dict(self.counts),
            "ignored": list(self.ignored),
            "findings": [finding.to_json() for finding in self.findings],
            "skipped": [skipped.to_json() for skipped in self.skipped],
        }


def rules_to_ignore(names: str | Iterable[str]) -> tuple[str, ...]:
    rules = tuple(dict.fromkeys([names] if isinstance(names, str) else names))
    for name in rules:
        if name not in RULES:
            raise InvalidOption(
                "ignore", f"names {name!r}, which is no rule; `aw-contract rules` lists them"
            )
    return rules


def report_of(log: FindingLog, files: int, records: int, strict: bool) -> ValidationReport:
    errors, warnings = log.counts["error"], log.counts["warning"]
    return ValidationReport(
        contract=log.contract_version,
        valid=not (errors or log.skipped or (strict and warnings)),
        files=files,
        records=records,
        errors=errors,
        warnings=warnings,
        findings=errors_first(log.findings, log.limit or 0),
        repeats=errors_first(list(log.repeats.values()), log.limit or 0),
        skipped=tuple(log.skipped),
        counts=dict(sorted(log.by_rule.items(), key=lambda item: (-item[1], item[0]))),
        ignored=tuple(log.ignored),
    )
