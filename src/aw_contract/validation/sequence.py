"""Follows one proxy's requests, in a token log or in a session."""

from __future__ import annotations

from typing import Any, NamedTuple

from aw_contract.contract.findings import FindingLog


class Spelling(NamedTuple):
    """Where a record, or an event, keeps its request id and its running total."""

    id_pointer: str
    total_pointer: str


IN_RECORD = Spelling("/request_id", "/ai_credits_total")
IN_EVENT = Spelling("/data/requestId", "/data/totalAic")


class RequestSequence:
    """Checks that ids do not repeat and that the running total does not fall."""

    __slots__ = ("_file", "_ids", "_log", "_spelling", "_total")

    def __init__(self, file: str, spelling: Spelling, log: FindingLog) -> None:
        self._file, self._spelling, self._log = file, spelling, log
        self._ids: set[str] = set()
        self._total: float = 0

    def follow_if_clean(self, ids: list[str], totals: list[float]) -> bool:
        """Take in several valid requests at once, unless `follow` would report one of them."""
        new_ids, totals = set(ids), [self._total, *totals]
        is_clean = (
            len(new_ids) == len(ids) and self._ids.isdisjoint(new_ids) and totals == sorted(totals)
        )
        if is_clean:
            self._ids |= new_ids
            self._total = totals[-1]
        return is_clean

    def follow(self, number: int, request_id: Any, total: Any) -> None:
        if type(request_id) is str:
            if request_id in self._ids:
                message = "an earlier request has the same id, so joins on it are unsafe"
                self._log.add(
                    "request-id-repeated", self._file, number, self._spelling.id_pointer, message
                )
            self._ids.add(request_id)
        if (type(total) is float or type(total) is int) and total >= 0:
            if total < self._total:
                message = "the running total fell; the proxy restarted, or logs were joined"
                self._log.add(
                    "running-total", self._file, number, self._spelling.total_pointer, message
                )
            self._total = total
