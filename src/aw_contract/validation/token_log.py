"""Checks a token log."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from aw_contract.artifacts import Artifact, BadLine, Line, Source
from aw_contract.artifacts.kinds import is_evals_summary
from aw_contract.artifacts.lines import read_batches
from aw_contract.artifacts.parts import count_line_feeds
from aw_contract.artifacts.spreading import WithinRun
from aw_contract.contract import Contract
from aw_contract.contract.checking import closed_record_checker, record_checker, record_problems
from aw_contract.contract.explaining import Problem
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.pointers import pointer_to
from aw_contract.validation.copies import ComparedCopy, compared_keys
from aw_contract.validation.near_miss import near_misses
from aw_contract.validation.sequence import IN_RECORD, RequestSequence

IdsAndTotals = tuple[list[str], list[float]]


class TokenLogCheck:
    """Lines are passed a batch at a time. Only a batch with something to report is gone through."""

    def __init__(self, artifact: Artifact, contract: Contract, log: FindingLog) -> None:
        self._artifact, self._contract, self._log = artifact, contract, log
        self._sequence = RequestSequence(artifact.source.name, IN_RECORD, log)
        self.records = 0

    def check(self, batches: Iterable[list[Line]], copy: ComparedCopy | None = None) -> None:
        """Check each record, and note it in `copy` if there is one."""
        for batch in batches:
            if not self._passes(_if_faultless([batch], self._contract)):
                self.records += len(batch)
                self._report(batch)
            if copy:
                keys = compared_keys(self._contract).in_record
                for number, record in batch:
                    if isinstance(record, dict) and "request_id" in record:
                        copy.add(number, [*map(record.get, keys)])

    def check_parts(self, parts: Sequence[Source], within: WithinRun) -> None:
        """The same findings as `check`, with other processes clearing the faultless parts."""
        first_number, uncounted = 1, list[Source]()
        scans = within.map(partial(_scan, self._contract), parts)
        for part, summary in zip(parts, scans, strict=True):
            if not self._passes(summary):
                # Only a finding needs a line's number, so lines are counted only now.
                first_number += sum(map(count_line_feeds, uncounted))
                uncounted.clear()
                self.check(read_batches(part, first_number))
            uncounted.append(part)

    def _passes(self, summary: IdsAndTotals | None) -> bool:
        if summary and self._sequence.follow_if_clean(*summary):
            self.records += len(summary[0])
            return True
        return False

    def _report(self, batch: list[Line]) -> None:
        file, log = self._artifact.source.name, self._log
        checker = record_checker(self._contract)
        known = frozenset(checker.schema["properties"])
        for number, record in batch:
            if isinstance(record, BadLine):
                log.add("line-json", file, number, "", record.reason)
                continue
            if not checker.accepts(record):
                for each in self._problems(record):
                    rule = each.rule or ("record-required" if each.is_missing else "record-field")
                    log.add(rule, file, number, each.pointer, each.message)
            if not known.issuperset(record) and not self._is_gh_aws_own(record):
                for key, message in near_misses(record, known):
                    log.add("field-near-miss", file, number, pointer_to([key]), message)
            self._sequence.follow(number, record.get("request_id"), record.get("ai_credits_total"))

    def _is_gh_aws_own(self, record: dict[str, Any]) -> bool:
        return is_evals_summary(record, self._artifact.phase)

    def _problems(self, record: dict[str, Any]) -> list[Problem]:
        problems = record_problems(self._contract, record)
        return [each for each in problems if not (each.is_missing and self._is_gh_aws_own(record))]


def _scan(contract: Contract, part: Source) -> IdsAndTotals | None:
    return _if_faultless(read_batches(part), contract)


def _if_faultless(batches: Iterable[list[Line]], contract: Contract) -> IdsAndTotals | None:
    """The ids and running totals, if no line taken by itself has anything to report."""
    ids: list[str] = []
    totals: list[float] = []
    for batch in batches:
        records: list[Any] = [record for _, record in batch]
        if not (
            closed_record_checker(contract).accepts_all(records)
            or _are_valid_and_well_spelt(records, contract)
        ):
            return None
        ids += [record["request_id"] for record in records]
        totals += [record["ai_credits_total"] for record in records if "ai_credits_total" in record]
    return ids, totals


def _are_valid_and_well_spelt(records: list[Any], contract: Contract) -> bool:
    checker = record_checker(contract)
    known = frozenset(checker.schema["properties"])
    return checker.accepts_all(records) and not any(
        near_misses(dict.fromkeys(set().union(*records) - known), known)
    )
