"""What OLD and NEW may be, and which of their schemas are compared with which."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from aw_contract.compatibility.errors import NotASchema
from aw_contract.compatibility.reading.documents import DESCRIBING, parse
from aw_contract.compatibility.reading.keywords import CONSTRAINTS, LAYOUT
from aw_contract.compatibility.reading.references import ABSENT, Schema, read_schema
from aw_contract.compatibility.reading.trees import Disk, Revision, Tree
from aw_contract.contract.bundling import MANIFEST
from aw_contract.contract.resources import RELEASES, SCHEMAS
from aw_contract.contract.versions import VERSION, releases_in, resolve_pin
from aw_contract.errors import InvalidOption, UnknownSchema, UnreadablePath

SchemaSource = str | os.PathLike[str] | Mapping[str, Any] | bool
# Reading a schema can take long, so it is left until the schema is to be compared.
Unread = Callable[[], Schema]

_KEYWORDS = CONSTRAINTS | LAYOUT - {"id"} | DESCRIBING


@dataclass(frozen=True)
class Side:
    """OLD or NEW: its schemas by name."""

    label: str
    schemas: Mapping[str, Unread]
    is_file: bool = False


def read_side(source: SchemaSource) -> Side:
    if isinstance(source, Mapping | bool):
        return _given(source)
    text = os.fspath(source)
    if isinstance(source, str) and text.startswith("git:"):
        name, _, inside = text.removeprefix("git:").partition(":")
        inside, _, fragment = inside.partition("#")
        revision, path = Revision.named(name), _absolute(Revision.ROOT / (inside or "schemas"))
        if revision.is_file(path):
            return _file(text, revision, path, fragment)
        return _folder(text, revision, path)
    if not os.path.lexists(text):
        if isinstance(source, str) and VERSION.fullmatch(text):
            version = resolve_pin(text)
            return _folder(version, Disk(), RELEASES / version)
        file, _, fragment = text.partition("#")
        if not os.path.lexists(file):
            raise UnreadablePath(text, "not a file, a folder, a released version or git:REF")
        return _file(text, Disk(), _absolute(file), fragment)
    read = _folder if os.path.isdir(text) else _file  # Path.is_dir can raise.
    return read(text, Disk(), _absolute(text))


def working_tree() -> Side:
    return _folder("the working tree", Disk(), _working_folder())


def last_release() -> Side:
    releases = releases_in(_working_folder() / "released") or releases_in(RELEASES)
    return _folder(releases[-1].name, Disk(), releases[-1])


def paired(old: Side, new: Side, only: str | None) -> dict[str, tuple[Unread, Unread]]:
    """The schemas to compare, by name. One that a side lacks is `ABSENT` there."""
    if old.is_file and new.is_file:
        [before], [(name, after)] = old.schemas.values(), new.schemas.items()
        return {only or name: (before, after)}
    names = list(dict.fromkeys(n for side in (new, old) if not side.is_file for n in side.schemas))
    if only is not None and only not in names:
        raise UnknownSchema(only, names)
    if old.is_file or new.is_file:
        file = old if old.is_file else new
        [(name, schema)] = file.schemas.items()
        name = only or (names[0] if len(names) == 1 else name)
        if name not in names:
            choices = ", ".join(names)
            reason = f"is needed; say with --schema which to compare with {file.label}: {choices}"
            raise InvalidOption("schema", reason)
        return {name: (schema, new.schemas[name]) if old.is_file else (old.schemas[name], schema)}
    return {
        name: (old.schemas.get(name, lambda: ABSENT), new.schemas.get(name, lambda: ABSENT))
        for name in names
        if only in (None, name)
    }


def _working_folder() -> Path:
    """The schemas of the checkout that holds the current folder, or else the installed ones."""
    candidates = (folder / "schemas" for folder in (Path.cwd(), *Path.cwd().parents))
    return next((each for each in candidates if Disk().is_file(each / MANIFEST)), SCHEMAS)


def _absolute(path: str | Path) -> Path:
    return Path(os.path.normpath(Path(path).absolute()))


def _given(schema: Mapping[str, Any] | bool) -> Side:
    document = parse(json.dumps(schema, default=dict).encode(), "schema")
    read = partial(read_schema, Disk(), Path.cwd() / "schema", document)
    return Side("schema", {_own_name(document) or "schema": read}, is_file=True)


def _file(label: str, tree: Tree, path: Path, fragment: str = "") -> Side:
    document = parse(tree.read(path), label)
    if isinstance(document, dict) and document and not fragment and _KEYWORDS.isdisjoint(document):
        raise NotASchema(label, "not a JSON Schema: it has none of the keywords")
    name = _own_name(document) or _name(Path(path.name))
    return Side(label, {name: partial(read_schema, tree, path, document, fragment)}, is_file=True)


def _folder(label: str, tree: Tree, folder: Path) -> Side:
    @cache
    def load(path: Path) -> Any:
        return parse(tree.read(path), tree.label(path))

    if tree.is_file(folder / MANIFEST) and _is_manifest(manifest := load(folder / MANIFEST)):
        paths = {name: _absolute(folder / file) for name, file in manifest["schemas"].items()}
    else:
        files = filter(tree.is_file, tree.json_files(folder))
        paths = {_name(p.relative_to(folder)): p for p in files if _is_entry(p, load(p))}
    if not paths:
        raise NotASchema(label, "no schemas there")
    return Side(label, {n: partial(read_schema, tree, p, load(p)) for n, p in paths.items()})


def _is_manifest(document: Any) -> bool:
    match document:
        case {"version": str(), "schemas": dict(entries)}:
            return all(isinstance(file, str) and file.isprintable() for file in entries.values())
    return False


def _is_entry(path: Path, document: Any) -> bool:
    """Whether a file of a plain folder describes records, and is neither data nor a library."""
    is_named = path.name.endswith(".schema.json")
    if not isinstance(document, dict):
        return is_named
    if not CONSTRAINTS.isdisjoint(document):
        return True
    is_library = "$defs" in document or "definitions" in document
    return not is_library and (is_named or "$schema" in document or not document)


def _name(path: Path) -> str:
    return path.as_posix().removesuffix(".json").removesuffix(".schema")


def _own_name(document: Any) -> str | None:
    """The name that one of our bundles carries, whatever its file is called."""
    identifier = str(document.get("$id")) if isinstance(document, dict) else ""
    return identifier.rpartition(":")[2] if identifier.startswith("urn:aw-contract:") else None
