"""Counts the lines in which each thing was seen. A tally does not grow with their number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from aw_contract.artifacts import BadLine, Line
from aw_contract.drifting.releases import Release
from aw_contract.drifting.shapes import Description, Place
from aw_contract.drifting.walking import ChangeKind, LineWalk, Novelty
from aw_contract.values import Json

MOST_OF_A_KIND = 250


class Writer(NamedTuple):
    """What wrote a line. None is unknown."""

    release: Release | None = None
    engine: str | None = None
    """Only for an event that an engine wrote, since engines differ in what they write."""
    model: str | None = None
    """Only for the proxy's account of a request, since it cannot price every model."""


UNKNOWN_WRITER = Writer()


class NewSeen(NamedTuple):
    novelty: Novelty
    types: frozenset[str]
    release: Release | None = None


class ObjectSeen(NamedTuple):
    place: Place
    lacking: frozenset[str]
    """The essential fields that it does not have."""
    writer: Writer = UNKNOWN_WRITER


@dataclass
class Tally:
    new: Counter[NewSeen] = field(default_factory=Counter)
    objects: Counter[ObjectSeen] = field(default_factory=Counter)
    lines: int = 0
    bad_lines: int = 0
    is_cut: bool = False
    """More was new than is kept."""

    def add(self, other: Tally) -> None:
        """Take in other lines."""
        self.new.update(other.new)
        self.objects.update(other.objects)
        self.lines += other.lines
        self.bad_lines += other.bad_lines
        self._bound(other.is_cut)

    def could_be_copy_of(self, other: Tally) -> bool:
        """What different releases wrote is no copy."""
        mine, theirs = ({e.writer.release for e in t.objects} - {None} for t in (self, other))
        return not (mine and theirs and mine.isdisjoint(theirs))

    def add_copy(self, other: Tally) -> None:
        """Take in a copy of the same file. Either may be cut short, or have fields taken out."""
        mine, theirs = self.lines_by_novelty(), other.lines_by_novelty()
        self.new = Counter(
            {e: n for e, n in self.new.items() if mine[e.novelty] >= theirs[e.novelty]}
            | {e: n for e, n in other.new.items() if mine[e.novelty] < theirs[e.novelty]}
        )
        if other.lines > self.lines:
            self.objects, self.lines = other.objects, other.lines
        self.bad_lines = max(self.bad_lines, other.bad_lines)
        self._bound(other.is_cut)

    def lines_by_novelty(self) -> Counter[Novelty]:
        lines = Counter[Novelty]()
        for seen, count in self.new.items():
            lines[seen.novelty] += count
        return lines

    def written_by(self, writer: Writer) -> Tally:
        """The same tally, of lines whose writer was not yet known."""
        return replace(
            self,
            new=Counter({e._replace(release=writer.release): n for e, n in self.new.items()}),
            objects=Counter({e._replace(writer=writer): n for e, n in self.objects.items()}),
        )

    def _bound(self, was_cut: bool) -> None:
        dropped = _beyond_bound(self.new) if len(self.new) > MOST_OF_A_KIND else []
        for seen in dropped:
            del self.new[seen]
        self.is_cut = self.is_cut or was_cut or bool(dropped)


def tally_by(
    writer_of: Callable[[Json], Writer], batches: Iterable[list[Line]], description: Description
) -> dict[Writer, Tally]:
    """A tally for each writer's lines."""
    tallies: defaultdict[Writer, Tally] = defaultdict(Tally)
    for batch in batches:
        walks = defaultdict(list)
        for _, line in batch:
            if isinstance(line, BadLine):
                tallies[UNKNOWN_WRITER].bad_lines += 1
            else:
                walks[writer_of(line)].append(LineWalk(line, description))
        for writer, own in walks.items():
            tallies[writer].add(_tally_of(own))
    return tallies


def _tally_of(walks: list[LineWalk]) -> Tally:
    new = Counter(chain.from_iterable([walk.new.items() for walk in walks]))
    lacking = Counter(chain.from_iterable([walk.lacking.items() for walk in walks]))
    return Tally(
        new=Counter({NewSeen(*each): lines for each, lines in new.items()}),
        objects=Counter({ObjectSeen(*each): lines for each, lines in lacking.items()}),
        lines=len(walks),
    )


def _beyond_bound(sightings: Iterable[NewSeen]) -> list[NewSeen]:
    """Each kind has its own bound, so that a flood of names hides no new type or value."""
    kept: dict[ChangeKind, set[Novelty]] = {kind: set() for kind in ChangeKind}
    dropped = []
    for seen in sightings:
        if len(of_kind := kept[seen.novelty.kind]) < MOST_OF_A_KIND:
            of_kind.add(seen.novelty)
        elif seen.novelty not in of_kind:
            dropped.append(seen)
    return dropped
