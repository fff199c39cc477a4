"""Turns the runs' tallies into a list of changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from aw_contract.contract import NEWEST, Contract
from aw_contract.drifting.fleet import Fleet
from aw_contract.drifting.gone import gone_fields
from aw_contract.drifting.releases import oldest
from aw_contract.drifting.report import Change
from aw_contract.drifting.shapes import description_of
from aw_contract.drifting.tally import NewSeen
from aw_contract.drifting.walking import ChangeKind, Novelty


def changes_in(fleet: Fleet, contract: Contract) -> tuple[Change, ...]:
    new = list(_new(fleet))
    return tuple(sorted([*gone_fields(fleet, new, contract), *new], key=_order))


def _order(change: Change) -> tuple[int | str, ...]:
    rank = list(ChangeKind).index(change.kind)
    return rank, change.schema, change.event_type or "", change.pointer, str(change.value)


def _new(fleet: Fleet) -> Iterator[Change]:
    sightings: defaultdict[Novelty, list[NewSeen]] = defaultdict(list)
    for seen in fleet.tally.new:
        sightings[seen.novelty].append(seen)
    for novelty, all_seen in sightings.items():
        yield Change(
            kind=novelty.kind,
            place=novelty.place,
            types=tuple(sorted({name for seen in all_seen for name in seen.types})),
            lines=sum(fleet.tally.new[seen] for seen in all_seen),
            runs=fleet.runs_with(novelty),
            first_seen=oldest(seen.release for seen in all_seen),
            value=novelty.value,
            described_by=NEWEST.version if _is_in_newest(novelty) else None,
        )


def _is_in_newest(novelty: Novelty) -> bool:
    place = novelty.place
    description = description_of(NEWEST, place.schema)
    if novelty.kind is ChangeKind.EVENT_TYPE_NEW:
        return description.knows_type(place.event_type or "")
    if novelty.kind is ChangeKind.VALUE_NEW:
        return bool((shape := description.at(place)) and novelty.value in shape.values)
    return bool((holder := description.at(place.parent)) and place.path[-1] in holder.fields)
