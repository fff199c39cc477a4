"""An exported ledger among the runs adds nothing, as long as they hold all of its requests."""

from __future__ import annotations

from collections.abc import Sequence

from aw_contract.artifacts.grouping import Download
from aw_contract.artifacts.peeking import requests_in, requests_in_ledger
from aw_contract.artifacts.sources import Source
from aw_contract.errors import UnreadablePath
from aw_contract.parallel import map_in_order
from aw_contract.requests.matching import Identity, Matcher


def without_known_ledgers(downloads: Sequence[Download], jobs: int) -> list[Download]:
    """The ledgers that are left are listed as skipped."""
    rows = {each.ledger: _rows_of(each.ledger) for each in downloads if each.ledger}
    if not rows:
        return list(downloads)
    unheld = set().union(*rows.values())
    matcher = Matcher[Identity](needs_id=False)
    for row in filter(None, unheld):
        matcher.add(row, row)
    for requests in map_in_order(requests_in, [each.run for each in downloads], jobs, None):
        unheld.difference_update(row for each in requests for row in matcher.find(each))
    return [each for each in downloads if not each.ledger or rows[each.ledger] & unheld]


def _rows_of(ledger: Source) -> set[Identity | None]:
    try:
        return set(requests_in_ledger(ledger))
    except UnreadablePath:
        return {None}
