"""Sorts the files that were found into runs, by where they lie."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from aw_contract.artifacts.identity import peek_identity, read_document
from aw_contract.artifacts.joining import Download, Part, join_downloads, join_parts
from aw_contract.artifacts.kinds import ENGINE_ROLES, KNOWN_NAMES, Kind, Role
from aw_contract.artifacts.layout import (
    ArtifactFolder,
    Place,
    name_of,
    place_of,
    run_root_shown_by,
    unpacked,
)
from aw_contract.artifacts.recognising import Found
from aw_contract.artifacts.runs import Artifact, Run, SideFile
from aw_contract.contract.findings import Skipped

Placed = tuple[Found, Place]


def group_into_runs(files: Sequence[Found]) -> list[Run]:
    runs = runs_at(files_by_root(files))
    if len(runs) < 2:
        return runs
    return join_downloads([Download(run, peek_identity(run)) for run in runs])


def runs_at(roots: Mapping[str, list[Placed]]) -> list[Run]:
    """The runs that the layout shows. Two of them may still be downloads of one run."""
    parts: defaultdict[str, list[Part]] = defaultdict(list)
    for root, placed in roots.items():
        # An artifact of a name that is not known looks like a run inside a run.
        outer = _parent(root)
        is_guest = any(place.folder.name for _, place in roots.get(outer, ())) and not any(
            found.kind is Kind.SESSION for found, _ in placed
        )
        parts[outer if is_guest else root] += _parts_of(placed, is_guest)
    return [run for each in parts.values() for run in join_parts(each)]


def files_by_root(files: Sequence[Found]) -> dict[str, list[Placed]]:
    sure_roots = {sure for each in files if (sure := run_root_shown_by(each.entry.location))}
    roots: defaultdict[str, list[Placed]] = defaultdict(list)
    placed = [(found, place_of(found.entry.location, sure_roots)) for found in files]
    run_roots = {place.root for found, place in placed if not _is_stray(found, place)}
    for found, place in placed:
        location = found.entry.location
        # A post-step can put files anywhere, so a stray goes to the nearest run above it.
        if _is_stray(found, place) and (root := next(_above(location, run_roots), None)):
            roots[root].append((found, Place(root, location.removeprefix(root))))
        elif found.role not in ENGINE_ROLES:
            roots[place.root].append((found, place))
    holders = {outer for root in roots for outer in _above(root, roots)}
    return {
        root: placed
        for root, placed in roots.items()
        if root not in holders or any(found.role is not Role.RUN_FOLDER for found, _ in placed)
    }


def _is_stray(found: Found, place: Place) -> bool:
    """An engine's file shows no run, nor does an unreadable one of no known name or place."""
    is_unknown = bool(found.entry.fault) and found.kind is None and "/" not in place.path_in_run
    return is_unknown or found.role in ENGINE_ROLES


def _parent(location: str) -> str:
    return location[: location.rfind("/", 0, -1) + 1]


def _above(location: str, roots: Container[str]) -> Iterator[str]:
    while location := _parent(location):
        if location in roots:
            yield location


def _parts_of(placed: list[Placed], is_guest: bool) -> Iterator[Part]:
    """One layout is one part. A renamed file, a call and a numbered download each make another."""
    is_numbered = any(place.folder.number for _, place in placed)
    groups: defaultdict[ArtifactFolder | str, list[Placed]] = defaultdict(list)
    for found, place in placed:
        folder = place.folder if is_numbered else ArtifactFolder(place.folder.call)
        groups[found.entry.source.name if _is_loose(found, place) else folder].append(
            (found, place)
        )
    for key, group in groups.items():
        found, place = group[0]
        root = shown_root(found, place)
        if isinstance(key, str):
            yield Part(run_of(key, group), root, is_loose=True, is_guest=is_guest)
        else:
            own = f"{root}/{place.path_in_run.partition('/')[0]}" if key.name else root
            run = replace(run_of(own, group), call=key.call)
            names = frozenset(filter(None, (each.folder.name for _, each in group)))
            yield Part(run, root, names, key.number, is_guest=is_guest)


def _is_loose(found: Found, place: Place) -> bool:
    is_renamed = not found.role and place.path_in_run.removesuffix(".gz") not in KNOWN_NAMES
    return is_renamed and "/" not in place.path_in_run


def shown_root(found: Found, place: Place) -> str:
    """The run's folder as the user spelt it, where the path that they gave holds it."""
    name = found.entry.source.name
    is_inside = name.endswith(f"/{place.path_in_run}")
    return (name.removesuffix(place.path_in_run) if is_inside else place.root).rstrip("/") or "/"


def run_of(path: str, placed: Sequence[Placed]) -> Run:
    artifacts, side_files, skipped = [], [], []
    phase = _phase_of_lone_artifact(placed)
    for found, place in placed:
        source = found.entry.source
        if found.entry.fault:
            skipped.append(Skipped(source.name, found.entry.fault))
        elif not found.role:
            path_in_run = unpacked(place.path_in_run).removesuffix(".gz")
            artifacts.append(Artifact(source, found.kind, phase or place.phase, path_in_run))
        else:
            side_files.append(SideFile(source, found.role, phase or place.phase))
    artifacts.sort(key=lambda artifact: artifact.kind is Kind.SESSION)
    info = next((each.source for each in side_files if each.role is Role.INFO), None)
    return Run(path, name_of(path), (*artifacts,), info, (*skipped,), (*side_files,))


def _phase_of_lone_artifact(placed: Sequence[Placed]) -> str | None:
    """One artifact can be downloaded with no folder of its name. Then it says whose it is."""
    naming = [
        (found, place)
        for found, place in placed
        if found.kind is Kind.SESSION or found.role in (Role.EXECUTION, Role.INFO, Role.STDIO)
    ]
    if [place.path_in_run for _, place in naming] != ["execution.json"]:
        return None
    execution = read_document(naming[0][0].entry.source) or {}
    is_other_phase = execution.get("component") in ("detection", "evals")
    return (
        execution["component"] if is_other_phase and execution.get("state") == "started" else None
    )
