"""Projects one record. The schema's `x-projects-from` annotations are the allow-list."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aw_contract.contract.caller_rule import drop_illegal_caller
from aw_contract.contract.explaining import Problem
from aw_contract.contract.spellings import Json, Projection, copy_fields, is_raw_record


def project_payload(record: Mapping[str, Any], rules: Projection) -> tuple[Json, list[Problem]]:
    """A valid payload, and what had to be left out of it."""
    payload = copy_fields(record, rules)
    for name, checker in rules.object_checkers.items():
        # The collector drops a steering object that it cannot use, without a word.
        if name in payload and not checker.accepts(payload[name]):
            del payload[name]
    problems = drop_illegal_caller(payload, rules.contract, is_raw=is_raw_record(record))
    if not rules.payload_checker.accepts(payload):
        for problem in rules.payload_checker.problems(payload):
            in_usage = problem.path[0] == "usage" and len(problem.path) > 1
            (payload["usage"] if in_usage else payload).pop(str(problem.path[in_usage]), None)
            problems.append(problem)
    return payload, problems
