"""Turns the runs' tallies into a list of changes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aw_contract.contract import NEWEST, Contract
from aw_contract.drifting.releases import Release
from aw_contract.drifting.renames import with_new_names
from aw_contract.drifting.report import Change
from aw_contract.drifting.shapes import Place, description_of
from aw_contract.drifting.tally import NewSeen, Tally, Writer
from aw_contract.drifting.walking import ChangeKind, Novelty


@dataclass
class Fleet:
    """The runs' tallies together, with the number of runs behind each count."""

    tally: Tally = field(default_factory=Tally)
    runs_with: Counter[Novelty] = field(default_factory=Counter)
    runs_lacking: Counter[tuple[Place, frozenset[Writer]]] = field(default_factory=Counter)
    """By the field, and by who left it out in that run."""

    def add(self, run: Tally) -> None:
        self.tally.add(run)
        self.runs_with.update({seen.novelty for seen in run.new if seen in self.tally.new})
        self.runs_lacking.update((place, frozenset(by)) for place, by in _lacking(run).items())


def changes_in(fleet: Fleet, contract: Contract) -> tuple[Change, ...]:
    new = list(_new(fleet))
    gone = with_new_names(list(_gone(fleet, contract)), new)
    return tuple(sorted([*gone, *new], key=_order))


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
            runs=fleet.runs_with[novelty],
            first_seen=_oldest(seen.release for seen in all_seen),
            value=novelty.value,
            described_by=NEWEST.version if _is_described(novelty, NEWEST) else None,
        )


def _is_described(novelty: Novelty, contract: Contract) -> bool:
    place = novelty.place
    description = description_of(contract, place.schema)
    if novelty.kind is ChangeKind.EVENT_TYPE_NEW:
        return description.knows_type(place.event_type or "")
    if novelty.kind is ChangeKind.VALUE_NEW:
        return bool((shape := description.at(place)) and novelty.value in shape.values)
    return bool((holder := description.at(place.parent)) and place.path[-1] in holder.fields)


def _lacking(tally: Tally) -> dict[Place, Counter[Writer]]:
    """For each essential field, each writer's lines that lack it."""
    lacking: defaultdict[Place, Counter[Writer]] = defaultdict(Counter)
    for seen, lines in tally.objects.items():
        for name in seen.lacking:
            lacking[seen.place.child(name)][seen.writer] += lines
    return lacking


def _gone(fleet: Fleet, contract: Contract) -> Iterator[Change]:
    objects: defaultdict[Place, Counter[Writer]] = defaultdict(Counter)
    for seen, lines in fleet.tally.objects.items():
        objects[seen.place][seen.writer] += lines
    for place, without in _lacking(fleet.tally).items():
        if stopped := _who_stopped(objects[place.parent], without):
            yield Change(
                kind=ChangeKind.FIELD_GONE,
                place=place,
                types=tuple(sorted(description_of(contract, place.schema).types_of(place))),
                lines=sum(without[writer] for writer in stopped),
                runs=sum(
                    runs
                    for (lacked, by), runs in fleet.runs_lacking.items()
                    if lacked == place and by & stopped
                ),
                first_seen=_oldest(writer.release for writer in stopped),
            )


def _who_stopped(lines: Counter[Writer], without: Counter[Writer]) -> set[Writer]:
    """The newest releases, if they never wrote a field that an older one always wrote."""
    stopped = set()
    for engine in {writer.engine for writer in lines}:
        by_age = sorted(each for each in lines if each.release and each.engine == engine)
        newest = set()
        while by_age and without[by_age[-1]] == lines[by_age[-1]]:
            newest.add(by_age.pop())
        if any(not without[older] for older in by_age):
            stopped |= newest
    return stopped


def _oldest(releases: Iterable[Release | None]) -> str | None:
    oldest = min(filter(None, releases), default=None)
    return str(oldest) if oldest else None
