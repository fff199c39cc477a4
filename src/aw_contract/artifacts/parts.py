"""Cuts a long, plain file into parts of whole lines, which processes can read side by side."""

from __future__ import annotations

import os
from itertools import pairwise

from aw_contract.artifacts.lines import MAX_LINE_BYTES
from aw_contract.artifacts.runs import Artifact
from aw_contract.artifacts.sources import Source, open_source

PART_BYTES = 1 << 20


def parts_of(artifact: Artifact) -> list[Source]:
    """The file's parts in order, or none if it cannot be cut."""
    source = artifact.source
    if artifact.is_stream or source.is_packed:
        return []
    with open_source(source) as stream:
        size = stream.seek(0, os.SEEK_END)
        cuts = [0]
        while cuts[-1] < size:
            stream.seek(cuts[-1] + PART_BYTES)
            if len(stream.readline(MAX_LINE_BYTES)) == MAX_LINE_BYTES:
                return []
            cuts.append(min(stream.tell(), size))
    return [source._replace(span=span) for span in pairwise(cuts)]


def count_line_feeds(part: Source) -> int:
    with open_source(part) as stream:
        return stream.read().count(b"\n")
