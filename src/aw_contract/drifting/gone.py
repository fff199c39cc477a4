"""Finds the fields that an older release always wrote, and that the newest never does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from aw_contract.contract import Contract
from aw_contract.drifting.essentials import CREDITS
from aw_contract.drifting.fleet import Fleet, by_place
from aw_contract.drifting.releases import Release, oldest
from aw_contract.drifting.renames import with_new_names
from aw_contract.drifting.report import Change
from aw_contract.drifting.shapes import Description, Shape, description_of
from aw_contract.drifting.tally import ObjectSeen
from aw_contract.drifting.walking import ChangeKind


def gone_fields(fleet: Fleet, new: list[Change], contract: Contract) -> Iterator[Change]:
    """Where ordinary runs differ in a field too, only a new name shows that it is gone."""
    for place, objects in by_place(fleet.tally.objects).items():
        description = description_of(contract, place.schema)
        if holder := description.at(place):
            gone = list(_no_longer_written(holder, objects, description, fleet))
            for change in with_new_names(gone, new):
                if change.renamed_to or change.place.path[-1] in holder.steady:
                    yield change


def _no_longer_written(
    holder: Shape, objects: list[ObjectSeen], description: Description, fleet: Fleet
) -> Iterator[Change]:
    for name in {name for seen in objects for name in seen.lacking}:
        evidence = _of_priced_models(holder, objects) if name in CREDITS else objects
        if stopped := _stopped_writing(name, evidence):
            yield Change(
                kind=ChangeKind.FIELD_GONE,
                place=holder.place.child(name),
                types=tuple(sorted(description.types_of(holder, name))),
                lines=sum(fleet.tally.objects[seen] for seen in stopped),
                runs=fleet.runs_with_any(stopped),
                first_seen=oldest(seen.writer.release for seen in stopped),
            )


def _of_priced_models(holder: Shape, objects: list[ObjectSeen]) -> list[ObjectSeen]:
    """A model for which no release gives any credits has no price, which is no drift."""
    credits = CREDITS & holder.essential
    priced = {seen.writer.model for seen in objects if credits - seen.lacking}
    return [seen for seen in objects if seen.writer.model in priced]


def _stopped_writing(name: str, objects: list[ObjectSeen]) -> set[ObjectSeen]:
    """The objects of each engine's newest releases, if they lack what an older one always had."""
    by_engine: defaultdict[str | None, defaultdict[Release, list[ObjectSeen]]]
    by_engine = defaultdict(lambda: defaultdict(list))
    for seen in objects:
        if seen.writer.release:
            by_engine[seen.writer.engine][seen.writer.release].append(seen)
    stopped = set()
    for by_release in by_engine.values():
        older, newest = [by_release[release] for release in sorted(by_release)], set()
        while older and all(name in seen.lacking for seen in older[-1]):
            newest.update(older.pop())
        if any(all(name not in seen.lacking for seen in own) for own in older):
            stopped |= newest
    return stopped
