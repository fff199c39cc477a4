"""Checks a token log."""

from __future__ import annotations

from collections.abc import Iterable

from aw_contract.artifacts import Artifact, BadLine, Line
from aw_contract.artifacts.kinds import is_evals_summary
from aw_contract.contract import Contract
from aw_contract.contract.checking import record_checker
from aw_contract.contract.explaining import pointer_to
from aw_contract.findings import FindingLog
from aw_contract.validation.copies import Copy, compared_keys
from aw_contract.validation.near_miss import near_misses
from aw_contract.validation.requests import IN_RECORD, RequestSequence


def check_token_log(
    artifact: Artifact,
    lines: Iterable[Line],
    contract: Contract,
    log: FindingLog,
    copy: Copy | None,
) -> int:
    """Check each record, note it in `copy` if there is one, and say how many there were."""
    file = artifact.source.name
    checker = record_checker(contract)
    known = frozenset(checker.schema["properties"])
    compared = compared_keys(contract).in_record if copy else ()
    sequence = RequestSequence(file, IN_RECORD, log)
    count = 0
    for number, record in lines:
        count += 1
        if isinstance(record, BadLine):
            log.add("line-json", file, number, "", record.reason)
            continue
        if not checker.accepts(record):
            if artifact.phase == "evals" and is_evals_summary(record):
                continue
            for problem in checker.problems(record):
                rule = problem.rule or ("record-required" if problem.is_missing else "record-field")
                log.add(rule, file, number, problem.pointer, problem.message)
        if not known.issuperset(record):
            for key, message in near_misses(record, known):
                log.add("field-near-miss", file, number, pointer_to([key]), message)
        sequence.follow(number, record.get("request_id"), record.get("ai_credits_total"))
        if copy and "request_id" in record:
            copy.add(number, [*map(record.get, compared)])
    if not count:
        log.add("log-empty", file, None, "", "the log has no records, so its usage is unknown")
    return count
