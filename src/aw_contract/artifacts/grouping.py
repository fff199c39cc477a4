"""Sorts the files of one folder into downloads: sets of files that surely belong together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from aw_contract.artifacts.identity import RunIdentity, peek_identity, read_document
from aw_contract.artifacts.kinds import Kind, Role
from aw_contract.artifacts.layout import folder_name
from aw_contract.artifacts.recognising import Found
from aw_contract.artifacts.runs import Artifact, Run, SideFile, UnreadFile
from aw_contract.artifacts.sources import Source
from aw_contract.artifacts.walking import Holdings, shows_a_run

_SHOW_THE_PHASE = (Kind.SESSION, Role.EXECUTION, Role.INFO, Role.STDIO)
_UNCOUNTED_LEDGER = (
    "is an exported ledger with requests that no run here holds; add those runs, or move it"
)


class Download(NamedTuple):
    """A run, or a part of one."""

    run: Run
    identity: RunIdentity
    root: str
    """The folder that it was found in."""
    outermost: str
    """The outermost run's folder above it. Requests are compared only under one of these."""
    number: str | None = None
    """What a browser added to its name."""
    is_renamed: bool = False
    """It is one file under a name of the user's."""
    shows_a_run: bool = True
    """If not, it can only add to a run, as an engine's own logs do."""
    ledger: Source | None = None
    """It is this exported ledger, which matters only if the runs lack one of its requests."""


class _Key(NamedTuple):
    renamed_file: str | None = None
    call: str | None = None
    numbered_folder: str | None = None


_IN_ROOT = _Key()


def downloads_in(held: Holdings, outermost: str) -> Iterator[Download]:
    """One layout is one download. A renamed file, a call and a numbered zip each make another."""
    tops = {top: folder_name(top) for top in {each.place.top for each in held.files}}
    artifact_folders = {top: name for top, name in tops.items() if name.is_artifact}
    is_numbered = any(each.number for each in artifact_folders.values())
    keys = {
        top: _Key(None, name.call, top if is_numbered else None)
        for top, name in artifact_folders.items()
    }
    groups: defaultdict[_Key, list[Found]] = defaultdict(list)
    for found in sorted(held.files, key=attrgetter("place.path", "name")):
        key = keys.get(found.place.top, _IN_ROOT)
        groups[_Key(found.source.name, key.call) if found.what.is_renamed else key].append(found)
    phase, left_out = _phase_of_lone_artifact(held.files), (*sorted(held.left_out),)
    for key, files in groups.items():
        in_root = key.numbered_folder and f"{held.root}/{key.numbered_folder}"
        own = () if key.renamed_file else {each.place.top for each in files} & keys.keys()
        run = Run(
            key.renamed_file or in_root or held.root,
            "",
            *_by_use(files, phase),
            artifact_names=frozenset(tops[each].name for each in own),
            call=key.call,
            left_out=left_out,
        )
        left_out = ()
        yield Download(
            run=run,
            identity=peek_identity(run),
            root=held.root,
            outermost=outermost,
            number=folder_name(key.numbered_folder or "").number,
            is_renamed=bool(key.renamed_file),
            shows_a_run=shows_a_run(files),
            ledger=files[0].source if files[0].what.role is Role.LEDGER else None,
        )


def _by_use(
    files: Sequence[Found], whole_phase: str | None
) -> tuple[tuple[Artifact, ...], tuple[SideFile, ...], tuple[UnreadFile, ...]]:
    artifacts, side_files, skipped = [], [], []
    for found in files:
        source, what, phase = found.source, found.what, whole_phase or found.phase
        if what.fault or what.role is Role.LEDGER:
            is_placed = what.kind or (found.place.path and what.role is not Role.LEDGER)
            reason = what.fault or _UNCOUNTED_LEDGER
            skipped.append(UnreadFile(source.name, reason, what.kind, phase if is_placed else None))
        elif what.role:
            side_files.append(SideFile(source, what.role, phase))
        else:
            path_in_run = found.place.path + found.name.removesuffix(".gz")
            artifacts.append(Artifact(source, what.kind, phase, path_in_run))
    artifacts.sort(key=lambda artifact: artifact.kind is Kind.SESSION)
    return (*artifacts,), (*side_files,), (*skipped,)


def _phase_of_lone_artifact(files: Sequence[Found]) -> str | None:
    """One artifact can be downloaded with no folder of its name. Then it says whose it is."""
    naming = [each for each in files if (each.what.role or each.what.kind) in _SHOW_THE_PHASE]
    if [each.place.path + each.name for each in naming] != ["execution.json"]:
        return None
    execution = read_document(naming[0].source) or {}
    is_other_phase = execution.get("component") in ("detection", "evals")
    return (
        execution["component"] if is_other_phase and execution.get("state") == "started" else None
    )
