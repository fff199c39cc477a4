"""The one walk: it finds each run's folder from the top down, and then its files by place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from aw_contract.artifacts.folders import Folder, Listing, list_folder
from aw_contract.artifacts.identity import named_by_document, read_document
from aw_contract.artifacts.kinds import ENGINE_ROLES, Role
from aw_contract.artifacts.layout import (
    RUN_FOLDER,
    RUN_ROOT,
    Place,
    folder_name,
    is_in_layout,
    is_run_by_that_name,
    place_below,
)
from aw_contract.artifacts.recognising import (
    Found,
    Recognised,
    recognise,
    recognise_unreadable,
    suggests_requests,
)
from aw_contract.artifacts.sources import Source
from aw_contract.errors import UnreadablePath

_name_of = attrgetter("name")
_BROKEN = "is a broken or looping link, or no regular file"
# Other tools write these names too. They show a run only if they name one.
_VAGUE_ROLES = (Role.EXECUTION, Role.RUN_SUMMARY)
# These show a run only in the folder of an artifact.
_SHOW_NO_RUN = ENGINE_ROLES | {Role.EVAL_ANSWERS, *_VAGUE_ROLES}


class Start(NamedTuple):
    """What may be a run's folder, and the folders and files of it to take."""

    root: str
    folders: tuple[tuple[Folder, Place], ...] = ()
    files: tuple[Found, ...] = ()


def start_at(folder: Folder) -> Start:
    return Start(folder.shown, ((folder, RUN_ROOT),))


@dataclass
class Holdings:
    """What lies under one folder, in the places that a run's layout has."""

    root: str
    files: list[Found]
    others: list[tuple[Folder, Place]] = field(default_factory=list)
    """The folders that the layout does not have, each with the place that it lies in."""
    links: list[Folder] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    has_layout: bool = False
    """It has a file under one of gh-aw's own names."""
    is_tree: bool = False
    """It is no run's own folder, although renamed files lie in it."""


class Walked(NamedTuple):
    """A run's folder and those inside it; or, below a folder that is none, where to go on."""

    runs: list[Holdings]
    later: list[Folder]
    links: list[Folder]


def walk(start: Start) -> Walked:
    top = _holdings(start)
    if not (shows_a_run(top.files) or _is_numbered(top)):
        top.files = [each for each in top.files if each.what.fault or _is_ours(each)]
        return Walked([top] if top.files else [], [each for each, _ in top.others], top.links)
    runs, links, pending = [top], [], [(top, top, RUN_ROOT)]
    for run, held, outer in pending:
        links += _without_other_runs(held.links, run)
        places = dict(held.others)
        for folder in _without_other_runs(list(places), run):
            inner = _holdings(start_at(folder))
            if _is_another_run(inner, run):
                runs.append(inner)
                pending.append((inner, inner, RUN_ROOT))
            else:
                # A post-step can put files anywhere, so they go to the nearest run above them.
                place = place_below(places[folder] if held is run else outer, folder.name)
                run.files += (each._replace(place=place) for each in inner.files)
                pending.append((run, inner, place))
    for run in runs:
        packed = [each for each in run.files if _packs_other_runs(each) and not run.is_tree]
        run.left_out += [each.source.name for each in packed]
        run.files = [each for each in run.files if each not in packed]
        inside = (each.root.startswith(f"{run.root}/") for each in runs)
        if not (shows_a_run(run.files) or any(inside)):
            sign = Recognised(role=Role.SIGN_OF_RUN)
            run.files.append(Found(Source(run.root), "", RUN_ROOT, sign))
    return Walked(runs, [], links)


def _holdings(start: Start) -> Holdings:
    held = Holdings(start.root, list(start.files))
    pending = [(folder, place, RUN_ROOT) for folder, place in start.folders]
    for number, (folder, place, outer) in enumerate(pending):
        try:
            listing = list_folder(folder)
        except UnreadablePath as error:
            what = recognise_unreadable(folder.name, outer, error.reason)
            held.files.append(Found(Source(folder.path), folder.name, place, what))
            continue
        if number >= len(start.folders) and is_named_like_layout(place, listing):
            held.others.append((folder, outer))
            continue
        held.links += listing.links
        _add_files(listing, place, held)
        for inner in sorted(listing.folders):
            if is_in_layout(place, inner.name):
                pending.append((inner, place_below(place, inner.name), place))
            else:
                held.others.append((inner, place))
    held.has_layout = not all(each.what.is_renamed for each in held.files)
    beside = (e for e, at in held.others if not (at.path or folder_name(e.name).holds_other_runs))
    held.is_tree = (
        not held.has_layout
        and (sum(not e.what.fault for e in held.files) > 1 or any(beside))
        and not _is_numbered(held)
    )
    return held


def is_named_like_layout(place: Place, listing: Listing) -> bool:
    """Whether the folder is a run's own, and only has the name of one of a run's folders."""
    return is_run_by_that_name(place.kind, (*map(_name_of, listing.folders),), (*listing.files,))


def _add_files(listing: Listing, place: Place, held: Holdings) -> None:
    for name, source in listing.files.items():
        if what := recognise(source, name, place):
            held.files.append(Found(source, name, place, what))
    for name, source in listing.broken.items():
        if suggests_requests(name) or is_in_layout(place, name):
            own = place_below(place, name) if is_in_layout(place, name) else place
            held.files.append(Found(source, name, own, recognise_unreadable(name, place, _BROKEN)))


def _without_other_runs(folders: list[Folder], run: Holdings) -> list[Folder]:
    if run.is_tree:
        return folders
    run.left_out += [each.shown for each in folders if folder_name(each.name).holds_other_runs]
    return [each for each in folders if not folder_name(each.name).holds_other_runs]


def _packs_other_runs(found: Found) -> bool:
    is_archive = bool(found.what.fault) and folder_name(found.name).holds_other_runs
    return is_archive or found.what.role is Role.HISTORY


def _is_ours(found: Found) -> bool:
    return found.what.role in (Role.LEDGER, Role.HISTORY)


def shows_a_run(files: Sequence[Found]) -> bool:
    return any(map(_is_sure_sign, files)) or any(map(_names_a_run, files))


def _is_sure_sign(found: Found) -> bool:
    what = found.what
    if _is_ours(found) or (what.fault and what.is_renamed):
        return False
    return what.role not in _SHOW_NO_RUN or folder_name(found.place.top).is_artifact


def _names_a_run(found: Found) -> bool:
    role = found.what.role
    if role not in _VAGUE_ROLES:
        return False
    return bool(named_by_document(role, read_document(found.source) or {}).run_id)


def _is_numbered(held: Holdings) -> bool:
    """`gh aw logs` makes such a folder for a run even if it finds no artifact."""
    return bool(RUN_FOLDER.fullmatch(held.root.rstrip("/").rpartition("/")[2]))


def _is_another_run(inner: Holdings, outer: Holdings) -> bool:
    """Inside a run, a few side files in a folder of their own are just more of its files."""
    if _is_numbered(inner):
        return True
    if not outer.has_layout:
        return shows_a_run(inner.files)
    return shows_a_run(
        [e for e in inner.files if e.place.path or e.what.role in (None, Role.INFO, *_VAGUE_ROLES)]
    )
