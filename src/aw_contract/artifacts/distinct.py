"""Reads the files of one kind in a run as if they were one, with each line once."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aw_contract.artifacts.kinds import Kind
from aw_contract.artifacts.lines import BadLine
from aw_contract.artifacts.reading import read_artifact
from aw_contract.artifacts.runs import Artifact
from aw_contract.requests.matching import NO_COUNTS, Identity, Matcher, identity_in
from aw_contract.values import Json


class PlacedLine(NamedTuple):
    artifact: Artifact
    number: int
    value: Json | BadLine


@dataclass(slots=True)
class _Kept:
    identity: Identity
    line: PlacedLine
    before: _Kept | None
    is_followed: bool = False
    """In some copy, the next line is good."""

    @property
    def is_made_up_for(self) -> bool:
        """A bad line, such as a cut one, in whose place another copy has a good one."""
        is_bad = isinstance(self.line.value, BadLine)
        return is_bad and self.before is not None and self.before.is_followed


def distinct_lines(artifacts: Sequence[Artifact], kind: Kind) -> Iterator[PlacedLine]:
    """Of a line's copies, the one with the most fields. Only a lone file is streamed."""
    if len(artifacts) == 1:
        return _lines_of(artifacts[0], kind)
    kept: list[_Kept] = []
    for artifact in artifacts:
        earlier, before = Matcher[_Kept](needs_id=False), None
        for each in kept:
            earlier.add(each.identity, each)
        for line in _lines_of(artifact, kind):
            identity = _identity(line, kind)
            if not (same := earlier.take(identity)):
                kept.append(same := _Kept(identity, line, before))
            same.line = max(same.line, line, key=_fields)
            if before and not isinstance(line.value, BadLine):
                before.is_followed = True
            before = same
    return (each.line for each in kept if not each.is_made_up_for)


def _lines_of(artifact: Artifact, kind: Kind) -> Iterator[PlacedLine]:
    _, lines = read_artifact(artifact, kind)
    return (PlacedLine(artifact, number, value) for number, value in lines)


def _identity(line: PlacedLine, kind: Kind) -> Identity:
    """What is no request is known by its content."""
    if isinstance(line.value, BadLine):
        content = f"{line.artifact.phase} {line.number} {line.value.reason}"
    elif kind is Kind.SESSION:
        content = json.dumps(line.value, sort_keys=True)
    else:
        return identity_in(line.value, line.value.get("timestamp"))
    return Identity(hashlib.sha256(content.encode()).hexdigest(), None, NO_COUNTS)


def _fields(line: PlacedLine) -> int:
    return 0 if isinstance(line.value, BadLine) else len(line.value)
