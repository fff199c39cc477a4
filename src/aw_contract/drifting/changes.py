"""Turns the runs' tallies into a list of changes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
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
    runs_lacking: Counter[tuple[Place, Writer]] = field(default_factory=Counter)

    def add(self, run: Tally) -> None:
        self.tally.add(run)
        self.runs_with.update({seen.novelty for seen in run.new if seen in self.tally.new})
        self.runs_lacking.update(
            {(seen.place.child(name), seen.writer) for seen in run.objects for name in seen.lacking}
        )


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
        oldest = min((seen.release for seen in all_seen if seen.release), default=None)
        yield Change(
            kind=novelty.kind,
            place=novelty.place,
            types=tuple(sorted({name for seen in all_seen for name in seen.types})),
            lines=sum(fleet.tally.new[seen] for seen in all_seen),
            runs=fleet.runs_with[novelty],
            first_seen=str(oldest) if oldest else None,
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


def _gone(fleet: Fleet, contract: Contract) -> Iterator[Change]:
    objects: defaultdict[Place, Counter[Writer]] = defaultdict(Counter)
    lacking: defaultdict[Place, Counter[Writer]] = defaultdict(Counter)
    for seen, lines in fleet.tally.objects.items():
        if seen.writer.release:
            objects[seen.place][seen.writer] += lines
            for name in seen.lacking:
                lacking[seen.place.child(name)][seen.writer] += lines
    for place, without in lacking.items():
        if stopped := _who_stopped(objects[place.parent], without):
            yield Change(
                kind=ChangeKind.FIELD_GONE,
                place=place,
                types=tuple(sorted(description_of(contract, place.schema).types_of(place))),
                lines=sum(without[writer] for writer in stopped),
                runs=sum(fleet.runs_lacking[place, writer] for writer in stopped),
                first_seen=str(min(map(_age, stopped))),
            )


def _who_stopped(lines: Counter[Writer], without: Counter[Writer]) -> list[Writer]:
    """The newest releases, if they never wrote a field that an older one always wrote."""
    stopped = []
    for engine in {writer.engine for writer in lines}:
        writers = sorted((each for each in lines if each.engine == engine), key=_age)
        newest = []
        while writers and without[writers[-1]] == lines[writers[-1]]:
            newest.append(writers.pop())
        if any(not without[older] for older in writers):
            stopped += newest
    return stopped


def _age(writer: Writer) -> Release:
    assert writer.release
    return writer.release
