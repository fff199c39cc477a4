"""Joins what belongs to one run, where the layout alone cannot say so."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from aw_contract.artifacts.identity import RunIdentity, differ, first_known, peek_identity
from aw_contract.artifacts.kinds import VAGUE_ROLES, Kind
from aw_contract.artifacts.layout import location_of, name_of, unpacked
from aw_contract.artifacts.lines import objects_matching
from aw_contract.artifacts.runs import Run
from aw_contract.values import as_object

_REQUEST = re.compile(rb'"output_?[tT]okens"')


@dataclass(frozen=True)
class Part:
    """Files that surely belong together, in a folder that may hold several runs."""

    run: Run
    root: str
    artifact_names: frozenset[str] = frozenset()
    number: str | None = None
    """What a browser added to its name."""
    is_loose: bool = False
    """It is one file under a name of the user's."""
    is_guest: bool = False
    """It lies in a folder of its own, so it joins only on evidence."""

    @cached_property
    def identity(self) -> RunIdentity:
        return peek_identity(self.run)

    @cached_property
    def has_session(self) -> bool:
        return any(each.kind is Kind.SESSION for each in self.run.artifacts)

    @cached_property
    def ids_and_times(self) -> frozenset[str]:
        """Enough to tell that two parts have requests in common."""
        return frozenset(
            f"{request_id} {line.get('timestamp')}"
            for artifact in self.run.artifacts
            for line in objects_matching(artifact.source, _REQUEST)
            if (
                request_id := line.get("request_id") or as_object(line.get("data")).get("requestId")
            )
        )


def join_parts(parts: Sequence[Part]) -> Iterator[Run]:
    """The runs in one folder. A part joins the one run that it fits best, or starts another."""
    groups: list[list[Part]] = []
    is_all_loose_logs = all(p.is_loose and p.run.artifacts and not p.has_session for p in parts)
    for part in sorted(parts, key=_surest_first) if len(parts) > 1 else parts:
        fits = [] if is_all_loose_logs else [(_fit(part, group), group) for group in groups]
        best = max((fit for fit, _ in fits), default=0)
        chosen = [group for fit, group in fits if fit == best]
        if best and len(chosen) == 1:
            chosen[0].append(part)
        else:
            groups.append([part])
    for first, *others in groups:
        run = _joined([each.run for each in (first, *others)])
        # A run goes by its folder, unless it is one renamed file or one of several downloads.
        is_one_file = first.is_loose and len(run.artifacts) == 1
        if not (is_one_file or ((first.is_loose or first.number) and len(groups) > 1)):
            run = replace(run, path=first.root, name=name_of(first.root))
        if _is_run(run):
            yield run


def _surest_first(part: Part) -> tuple[bool, ...]:
    is_unread = not (part.run.artifacts or part.run.side_files)
    return part.is_guest, is_unread, not part.run.call, not part.has_session, part.is_loose


def _fit(part: Part, group: list[Part]) -> int:
    """How well a part fits a run: 0 for not at all, and more for stronger evidence."""
    rivals = [each for each in group if _fills_same_place(part, each)]
    if any(
        part.identity.contradicts(each.identity) or differ(part.run.call, each.run.call)
        for each in group
    ) or any(differ(part.identity.attempt, each.identity.attempt) for each in rivals):
        return 0
    if any(not part.ids_and_times.isdisjoint(each.ids_and_times) for each in group):
        return 4
    if part.identity.run_id and any(each.identity.run_id for each in group):
        return 3
    has_layout = not all(each.is_loose for each in group)
    if part.is_guest or group[0].is_guest or (rivals and not (part.is_loose and has_layout)):
        return 0
    return 2 if any(each.number == part.number for each in group) else 1


def _fills_same_place(one: Part, other: Part) -> bool:
    """Whether a run would have just one of the two."""
    if one.is_loose and other.is_loose and one.run.artifacts and other.run.artifacts:
        return one.has_session == other.has_session
    same_names = one.artifact_names & other.artifact_names if one.run.call == other.run.call else ()
    return bool(same_names) or (one.has_session and other.has_session)


def _is_run(run: Run) -> bool:
    """Other tools also write an execution.json. Alone, it is gh-aw's only if it names a run."""
    is_sure = run.artifacts or run.skipped or any(e.role not in VAGUE_ROLES for e in run.side_files)
    return bool(is_sure or peek_identity(run).run_id)


class Download(NamedTuple):
    """A folder or an archive that holds a run, and what it says of itself."""

    run: Run
    identity: RunIdentity


def join_downloads(downloads: Sequence[Download]) -> list[Run]:
    """Makes one run of the downloads that have one identity, and gives each run its own name."""
    groups: list[list[Download]] = []
    candidates: defaultdict[str, list[list[Download]]] = defaultdict(list)
    for download in downloads:
        keys = [_unpacked_folder(download.run.path), *filter(None, [download.identity.run_id])]
        fitting = {
            id(group): group
            for key in keys
            for group in candidates[key]
            if _is_same_run(download, group)
        }
        group = fitting.popitem()[1] if len(fitting) == 1 else []
        if not group:
            groups.append(group)
        group.append(download)
        for key in keys:
            candidates[key].append(group)
    runs = [_downloads_joined([each.run for each in group]) for group in groups]
    paths = Counter(name for name, _ in {(run.name, run.path) for run in runs})
    return [run if paths[run.name] == 1 else replace(run, name=run.path) for run in runs]


def _unpacked_folder(path: str) -> str:
    """The same for an archive and the folder that it unpacks to, with or without a top folder."""
    return re.sub(r"(/[^/]+)\1/\Z", r"\1/", unpacked(f"{location_of(path)}/"))


def _is_same_run(download: Download, group: list[Download]) -> bool:
    run, identity = download
    known = first_known(each.identity for each in group)
    return not (
        identity.contradicts(known)
        or differ(identity.attempt, known.attempt)
        # Within one folder, `join_parts` has had the last word.
        or any(differ(run.call, other.call) or run.path == other.path for other, _ in group)
    )


def _downloads_joined(runs: list[Run]) -> Run:
    if len(runs) == 1:
        return runs[0]
    runs.sort(key=lambda run: not run.artifacts)
    return replace(_joined(runs), other_paths=tuple(run.path for run in runs[1:] if run.artifacts))


def _joined(runs: list[Run]) -> Run:
    if len(runs) == 1:
        return runs[0]
    artifacts = [artifact for run in runs for artifact in run.artifacts]
    return replace(
        runs[0],
        artifacts=tuple(sorted(artifacts, key=lambda artifact: artifact.kind is Kind.SESSION)),
        info=next((run.info for run in runs if run.info), None),
        skipped=tuple(each for run in runs for each in run.skipped),
        side_files=tuple(each for run in runs for each in run.side_files),
        call=next((run.call for run in runs if run.call), None),
    )
