"""Sorts linked downloads into runs, and drops what a better download has made up for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from aw_contract.artifacts.identity import differ
from aw_contract.evidence.combining import runs_among
from aw_contract.history.downloads import Download, Missing, digest_of, to_plain


def settle(downloads: Sequence[Download]) -> list[list[Download]]:
    """The downloads of each run. They are given in the order in which they were collected."""
    read = _without_repeats([each for each in downloads if not each.missing])
    by_evidence = {
        id(each.evidence): each
        for at, each in enumerate(read)
        if not (each.evidence.log.skipped and _is_mended(at, read))
    }
    found = runs_among([each.evidence for each in by_evidence.values()])
    runs = [[by_evidence[id(each)] for each in run] for run in found]
    fetched = {key for each in read for key in each.fetched}
    # The latest word on an artifact says why it is missing.
    latest = {each.missing.key: (each.missing, each) for each in downloads if each.missing}
    stand_ins = set[tuple[int, str | None]]()
    for missing, download in (latest[key] for key in sorted(latest.keys() - fetched)):
        _place(missing, download, runs, stand_ins)
    return runs


def _without_repeats(downloads: Sequence[Download]) -> list[Download]:
    """A folder can be read beside a history that has it already."""
    places, first = Counter(each.place for each in downloads), dict[Hashable, Download]()
    for each in downloads:
        first.setdefault((each.place, places[each.place] > 1 and digest_of(to_plain(each))), each)
    return list(first.values())


def _is_mended(at: int, downloads: Sequence[Download]) -> bool:
    """Whether its place gave all that it holds and more, which is what mending a file leads to."""
    own = downloads[at].evidence
    return any(
        other.place == downloads[at].place
        and (number > at or other.evidence.identity.run_id == own.run.name)
        and not own.identity.contradicts(other.evidence.identity)
        and not differ(own.identity.attempt, other.evidence.identity.attempt)
        and _holdings(downloads[at]) < _holdings(other)
        for number, other in enumerate(downloads)
    )


def _holdings(download: Download) -> set[Hashable]:
    evidence = download.evidence
    whole_files = (
        *(each.file for each in evidence.ledger.copies if not each.is_cut),
        *(each.file for each in evidence.sessions if not each.is_cut),
    )
    return {
        *evidence.run.artifacts,
        *(each.removeprefix(evidence.run.path) for each in whole_files),
        *(each.identity for each in evidence.every_request),
        *((each.role, each.phase) for each in evidence.proxy_logs),
    }


def _place(
    missing: Missing,
    download: Download,
    runs: list[list[Download]],
    stand_ins: set[tuple[int, str | None]],
) -> None:
    """An attempt has one artifact of each name, so a run makes up for only one of those."""
    for number, run in enumerate(runs):
        if _may_be_of(download, run) and (number, missing.artifact) not in stand_ins:
            if any(missing.artifact in each.fetched.values() for each in run):
                continue
            stand_ins.add((number, missing.artifact))
            if not any(_makes_up_for(download, each) for each in run):
                run.append(download)
            return
    stand_ins.add((len(runs), missing.artifact))
    runs.append([download])


def _may_be_of(missing: Download, run: list[Download]) -> bool:
    run_id, call = missing.evidence.identity.run_id, missing.evidence.run.call
    is_named = run_id and any(each.evidence.identity.run_id == run_id for each in run)
    return bool(is_named) and not any(differ(call, each.evidence.run.call) for each in run)


def _makes_up_for(missing: Download, download: Download) -> bool:
    """If it has the phase's records, its own files say whether they are all of them."""
    (phase,), evidence = missing.evidence.phases, download.evidence
    return phase in evidence.requests or not evidence.run.artifacts.isdisjoint(("usage", phase))
