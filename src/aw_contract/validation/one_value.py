"""Checks one record or event that is already in memory."""

from __future__ import annotations

import json
from collections.abc import Iterable

from aw_contract.artifacts import Artifact, BadLine, Kind, Source
from aw_contract.artifacts.kinds import likely_kind
from aw_contract.artifacts.lines import parse_line
from aw_contract.contract import load_contract
from aw_contract.contract.findings import FindingLog
from aw_contract.validation.report import ValidationReport, report_of, rules_to_ignore
from aw_contract.validation.session import check_event
from aw_contract.validation.token_log import TokenLogCheck
from aw_contract.values import Json

_FILE = "<value>"


def validate_record(
    value: object,
    *,
    contract: str | None = None,
    strict: bool = False,
    kind: Kind | str | None = None,
    ignore: Iterable[str] = (),
) -> ValidationReport:
    """Check one line's value, as `validate` would check that line: a record, an event or a model.

    The options are those of `validate`. The rules that compare lines do not apply.
    """
    applied = load_contract(contract)
    log, line = FindingLog(applied.version, 0, rules_to_ignore(ignore)), _as_line(value)
    if isinstance(line, BadLine):
        log.add("line-json", _FILE, 1, "", line.reason)
    elif (Kind(kind) if kind else likely_kind(line)) is Kind.SESSION:
        check_event(line, _FILE, applied, log)
    else:
        artifact = Artifact(Source(_FILE), Kind.TOKEN_USAGE, "agent", _FILE)
        TokenLogCheck(artifact, applied, log).check([[(1, line)]])
    return report_of(log, files=0, records=1, strict=strict)


def _as_line(value: object) -> Json | BadLine:
    """The value as a reader would get it back from a file."""
    dump = getattr(value, "model_dump", None)
    try:
        text = json.dumps(dump() if dump else value)
    except (TypeError, ValueError, RecursionError):
        return BadLine("the value cannot be written as JSON")
    return parse_line(text.encode()) or {}
