"""Sorts linked downloads into runs, and takes back the doubts that a better one has settled."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import inf

from aw_contract.artifacts.identity import differ
from aw_contract.artifacts.layout import name_of
from aw_contract.evidence.combining import runs_among
from aw_contract.evidence.facts import Evidence
from aw_contract.history.downloads import Download, ListedAttempt, digest_of, to_plain
from aw_contract.requests.request import first_time
from aw_contract.times import request_ms


def settle(downloads: Sequence[Download]) -> list[list[Download]]:
    """The downloads of each run. They are given in the order in which they were collected."""
    read = _without_repeats([each for each in downloads if not each.missing])
    by_evidence = {id(each.evidence): each for each in read}
    found = runs_among([each.evidence for each in read])
    runs = _joined_by_place([[by_evidence[id(each)] for each in run] for run in found])
    for run in runs:
        for download in [each for each in run if _is_mended(each, run, read)]:
            download.evidence.forget_skipped()
    _name_apart(runs)
    fetched = {key for each in read for key in each.fetched}
    # The latest word on an artifact says why it is missing.
    latest = {each.missing.key: each for each in downloads if each.missing}
    for stand_in in (latest[key] for key in sorted(latest.keys() - fetched)):
        own = next((run for run in runs if _is_of(stand_in, run)), None)
        if own is None:
            runs.append([stand_in])
        elif not _makes_up_for(stand_in, own):
            own.append(stand_in)
    return runs


def _without_repeats(downloads: Sequence[Download]) -> list[Download]:
    """A folder can be read beside a history that has it already."""
    places, first = Counter(each.place for each in downloads), dict[Hashable, Download]()
    for each in downloads:
        first.setdefault((each.place, places[each.place] > 1 and digest_of(to_plain(each))), each)
    return list(first.values())


def _joined_by_place(runs: list[list[Download]]) -> list[list[Download]]:
    """A download with no id and no request can only be told by where it was found."""
    for run in [each for each in runs if all(map(_is_blank, each))]:
        others = (each for each in runs if each is not run)
        if home := next((e for e in others if any(_is_same_folder(run[0], d) for d in e)), None):
            home += run
            runs = [each for each in runs if each is not run]
    return runs


def _is_blank(download: Download) -> bool:
    return not (download.evidence.identity.run_id or download.evidence.requests)


def _is_same_folder(blank: Download, other: Download) -> bool:
    """A folder can be used again for another run, unless it is named after this one."""
    own, theirs = blank.evidence.run, other.evidence
    run_id = theirs.identity.run_id
    is_named_after_it = run_id is None or run_id in re.findall("[0-9]+", own.name)
    return blank.place == other.place and own.call == theirs.run.call and is_named_after_it


def _is_mended(download: Download, run: list[Download], order: list[Download]) -> bool:
    """Whether its place has since given more. To delete a skipped file is not to mend it."""
    return bool(download.evidence.log.skipped) and any(
        other.place == download.place
        and (_is_blank(download) or order.index(other) > order.index(download))
        and _holdings(other.evidence) - _holdings(download.evidence)
        and not _skips(other.evidence) & _skips(download.evidence)
        for other in run
    )


def _holdings(evidence: Evidence) -> set[Hashable]:
    whole_files = (
        *(each.file for each in evidence.ledger.copies if not each.is_cut),
        *(each.file for each in evidence.sessions if not each.is_cut),
    )
    return {
        *evidence.run.artifacts,
        *(each.removeprefix(evidence.run.path) for each in whole_files),
        *((each.role, each.phase) for each in evidence.proxy_logs),
    }


def _skips(evidence: Evidence) -> set[str]:
    return {each.path.removeprefix(evidence.run.path) for each in evidence.log.skipped}


def _name_apart(runs: list[list[Download]]) -> None:
    """Runs with no id go by their folders' names, which need not differ if they came one by one."""
    by_name = defaultdict[tuple[str, str | None], list[list[Evidence]]](list)
    for run in ([each.evidence for each in own] for own in runs):
        if not any(each.identity.run_id for each in run):
            by_name[name_of(run[0].run.path), run[0].run.call].append(run)
    for alike in (each for each in by_name.values() if each[1:]):
        seen = Counter[str]()
        for run in sorted(alike, key=lambda own: first_time(own[0].every_request) or 0):
            seen[path := run[0].run.path] += 1
            for each in run:
                name = path if seen[path] == 1 else f"{path} ({seen[path]})"
                each.run = replace(each.run, name=name)


def _is_of(stand_in: Download, run: list[Download]) -> bool:
    """Whether the run is the attempt that the missing artifact is of."""
    if not (attempt := stand_in.attempt):
        return False
    if listed := [each.attempt for each in run if each.attempt]:
        return any(each.artifacts & attempt.artifacts for each in listed)
    own, theirs = stand_in.evidence, [each.evidence for each in run]
    return (
        any(each.identity.run_id == own.identity.run_id for each in theirs)
        and not any(differ(each.run.call, own.run.call) for each in theirs)
        and _fits_in_time(attempt, theirs)
    )


def _fits_in_time(attempt: ListedAttempt, run: list[Evidence]) -> bool:
    times = [request.epoch_ms for each in run for request in each.every_request]
    times += (request_ms(each.identity.created_at) for each in run)
    last = max(filter(None, times), default=None)
    return last is not None and attempt.after_ms < last <= (attempt.until_ms or inf)


def _makes_up_for(stand_in: Download, run: list[Download]) -> bool:
    """If it has records of those phases, its own files say whether they are all of them."""
    held = {name for e in run for name in (*e.evidence.run.artifacts, *e.evidence.requests)}
    assert stand_in.missing
    return "usage" in held or held.issuperset(stand_in.missing.phases)
