"""Gives a model the caller that `audit` takes as its line's declared label."""

from __future__ import annotations

from aw_contract.caller import NOBODY, Caller
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.records import RequestReader
from aw_contract.models.base import ContractModel
from aw_contract.models.verdicts import contract_of
from aw_contract.requests.request import Request

__all__ = ["Caller", "payload_caller", "record_caller"]


def record_caller(record: ContractModel) -> Caller | None:
    reader = _reader(record, is_session=False)
    return _caller(reader.from_record(record.model_dump(), number=1, phase="agent"))


def payload_caller(payload: ContractModel) -> Caller | None:
    reader = _reader(payload, is_session=True)
    return _caller(reader.from_payload(payload.model_dump(), None, number=1, phase="agent"))


def _reader(model: ContractModel, is_session: bool) -> RequestReader:
    contract = contract_of(type(model))
    return RequestReader("", contract, FindingLog(contract.version), is_session)


def _caller(request: Request | None) -> Caller | None:
    return request.label.caller if request and request.label.caller != NOBODY else None
