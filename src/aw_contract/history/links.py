"""Finds the runs that must be judged together, without opening their evidence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aw_contract.artifacts.layout import name_of
from aw_contract.history.downloads import Download
from aw_contract.requests.repeats import Fingerprints, fingerprints_of, overlapping


class Links(NamedTuple):
    """What a run can have in common with another download of it, or with another attempt."""

    fingerprints: Fingerprints
    names: tuple[str, ...]
    """Its id or else its folder's name, and the ids of its artifacts on GitHub."""
    places: tuple[str, ...]
    watched_places: tuple[str, ...]
    """Where a file was skipped or nothing named the run, so that a later download may be of it."""


def links_of(downloads: Sequence[Download]) -> Links:
    # Each download's requests are listed apart, which links no more than their merger would.
    requests = (request for each in downloads for request in each.evidence.every_request)
    return Links(
        fingerprints=fingerprints_of(requests),
        names=(*{name: None for each in downloads for name in _names_of(each)},),
        places=(*{each.place: None for each in downloads},),
        watched_places=(*{each.place: None for each in downloads if _is_watched(each)},),
    )


def _names_of(download: Download) -> Iterator[str]:
    run_id = download.evidence.identity.run_id
    yield f"run {run_id}" if run_id else f"folder {name_of(download.evidence.run.path)}"
    yield from sorted(download.attempt.artifacts) if download.attempt else ()
    if download.missing:
        yield download.missing.key


def _is_watched(download: Download) -> bool:
    evidence = download.evidence
    is_named = evidence.identity.run_id or any(each.id for each in evidence.every_request)
    return bool(evidence.log.skipped) or not is_named


def linked(runs: Sequence[Links], by_name: bool) -> list[list[int]]:
    """The positions of the runs in each set. Runs that were found together need no `by_name`."""
    return overlapping([each.fingerprints for each in runs], _by_name(runs) if by_name else ())


def _by_name(runs: Sequence[Links]) -> Iterator[tuple[int, int]]:
    watched, first = {place for each in runs for place in each.watched_places}, dict[str, int]()
    for number, run in enumerate(runs):
        for name in (*run.names, *watched.intersection(run.places)):
            yield number, first.setdefault(name, number)
