"""Adds the runs' tallies up."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aw_contract.contract.findings import Skipped
from aw_contract.drifting.reading import RunTally
from aw_contract.drifting.shapes import Place
from aw_contract.drifting.tally import ObjectSeen, Tally
from aw_contract.drifting.walking import Novelty


@dataclass
class Fleet:
    """The runs' tallies together, with the number of runs behind each count."""

    tally: Tally = field(default_factory=Tally)
    skipped: list[Skipped] = field(default_factory=list)
    _fingerprints: set[int] = field(default_factory=set)
    _runs_with: Counter[Novelty] = field(default_factory=Counter)
    _runs_by_objects: Counter[frozenset[ObjectSeen]] = field(default_factory=Counter)
    """By all that a run has at one place."""

    def add(self, run: RunTally) -> None:
        """A folder that holds the same files as another is a second download, and adds nothing."""
        self.skipped += run.skipped
        new, objects = run.tally.new, run.tally.objects
        fingerprint = hash((run.digests, frozenset(new.items()), frozenset(objects.items())))
        if not run.digests or fingerprint in self._fingerprints:
            return
        self._fingerprints.add(fingerprint)
        self.tally.add(run.tally)
        self._runs_with.update({seen.novelty for seen in new if seen in self.tally.new})
        self._runs_by_objects.update(map(frozenset, by_place(objects).values()))

    @property
    def runs(self) -> int:
        return len(self._fingerprints)

    def runs_with(self, novelty: Novelty) -> int:
        return self._runs_with[novelty]

    def runs_with_any(self, objects: set[ObjectSeen]) -> int:
        return sum(runs for own, runs in self._runs_by_objects.items() if own & objects)


def by_place(objects: Counter[ObjectSeen]) -> dict[Place, list[ObjectSeen]]:
    grouped = defaultdict(list)
    for seen in objects:
        grouped[seen.place].append(seen)
    return grouped
