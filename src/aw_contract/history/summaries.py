"""A run's frozen value in a history. It saves judging the evidence again at every reading."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from aw_contract.contract import NEWEST, Contract
from aw_contract.contract.rules import rules_of
from aw_contract.history.packing import Codec, compressed, decompressed, record_codec
from aw_contract.requests.completeness import RecordedPhase
from aw_contract.spend.groups import cells_of
from aw_contract.spend.parts import Cell
from aw_contract.spend.summary import RunSummary
from aw_contract.version import __version__


@cache
def _codec(kind: type) -> Codec:
    return record_codec(kind, by_position=True)


def packed_summary(
    summary: RunSummary, phases: Mapping[str, RecordedPhase]
) -> tuple[str, bytes, bytes, bytes]:
    """A row of `summaries`."""
    whole, divided = ([*map(_codec(Cell).to_plain, cells_of(phases, e))] for e in (False, True))
    packed = compressed(_codec(RunSummary).to_plain(summary))
    return __version__, packed, compressed(whole), compressed(divided)


def unpacked_summary(data: bytes, contract: Contract) -> RunSummary:
    summary: RunSummary = _codec(RunSummary).from_plain(decompressed(data))
    return summary if contract.version == NEWEST.version else _under(contract, summary)


def _under(contract: Contract, summary: RunSummary) -> RunSummary:
    """Runs are collected under the newest contract, and a pin chooses only the rules."""
    rules = {rule.id for rule in rules_of(contract.version)}
    findings = tuple(each for each in summary.audit.findings if each.rule in rules)
    audit = replace(summary.audit, contract=contract.version, findings=findings)
    return summary._replace(audit=audit)


def unpacked_cells(data: bytes) -> list[Cell]:
    return [*map(_codec(Cell).from_plain, decompressed(data))]
