"""Applies the schemas' rule for the three caller fields."""

from __future__ import annotations

from functools import cache

from aw_contract.contract import Contract
from aw_contract.contract.checking import (
    Checker,
    record_checker,
)
from aw_contract.contract.explaining import Problem
from aw_contract.contract.spellings import Json, projection_of

CALLER_FIELDS = ("purpose", "agentName", "callerSource")
RECORD_CALLER_FIELDS = ("purpose", "agent_name", "caller_source")


def drop_illegal_caller(payload: Json, contract: Contract, is_raw: bool) -> list[Problem]:
    """Take the label out of `payload` unless it is legal. AWF's own only loses its agent name."""
    problems = _caller_problems(payload, contract, is_raw)
    if problems:
        payload.pop("agentName", None)
        if payload.get("purpose") in ("agent", "subagent") or _caller_problems(
            payload, contract, is_raw=True
        ):
            for name in CALLER_FIELDS:
                payload.pop(name, None)
    return problems


def _caller_problems(payload: Json, contract: Contract, is_raw: bool) -> list[Problem]:
    names = RECORD_CALLER_FIELDS if is_raw else CALLER_FIELDS
    caller = {
        n: payload[key] for n, key in zip(names, CALLER_FIELDS, strict=True) if key in payload
    }
    checker = (
        _record_caller_checker(contract) if is_raw else projection_of(contract).payload_checker
    )
    return [] if checker.accepts(caller) else checker.problems(caller)


@cache
def _record_caller_checker(contract: Contract) -> Checker:
    record = record_checker(contract).schema
    return Checker({key: value for key, value in record.items() if key != "required"}, record)
