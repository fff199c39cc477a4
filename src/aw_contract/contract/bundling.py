"""Turns a folder of hand-written schema files into self-contained bundles.

The files keep their subjects under `$defs`, by names that are unique across the folder, and
refer to them as `file#/$defs/Name`. A bundle is one entry file plus the definitions it reaches.
"""

from __future__ import annotations

import json
import posixpath
from collections.abc import Callable, Mapping
from typing import Any

from aw_contract.errors import UnreadablePath

Schema = dict[str, Any]
ReadFile = Callable[[str], bytes]

MANIFEST = "contract.json"
DEFINITION = "#/$defs/"
ID_PREFIX = "urn:aw-contract:"


def read_manifest(read: ReadFile) -> tuple[str, Mapping[str, str]]:
    """A folder's contract version, and the entry file of each of its schemas."""
    manifest = json.loads(read(MANIFEST))
    return manifest["version"], manifest["schemas"]


def bundle(read: ReadFile, name: str, version: str, entry: str) -> Schema:
    files: dict[str, Schema] = {}
    definitions: dict[str, Any] = {}
    homes: dict[str, str] = {}

    def load(file: str) -> Schema:
        if file not in files:
            files[file] = json.loads(read(file))
        return files[file]

    def include(reference: str, referrer: str) -> str:
        relative, _, defined = reference.partition(DEFINITION)
        file = posixpath.normpath(posixpath.join(posixpath.dirname(referrer), relative))
        file = file if relative else referrer
        if not defined or defined not in load(file).get("$defs", {}):
            raise UnreadablePath(referrer, f"{reference} is not a definition under $defs")
        if homes.setdefault(defined, file) != file:
            raise UnreadablePath(file, f"{defined} is also defined in {homes[defined]}")
        if defined not in definitions:
            definitions[defined] = None  # Taken first, so that a recursive definition ends.
            definitions[defined] = localize(load(file)["$defs"][defined], file)
        return DEFINITION + defined

    def localize(node: Any, file: str) -> Any:
        if isinstance(node, dict):
            return {
                key: include(value, file) if key == "$ref" else localize(value, file)
                for key, value in node.items()
            }
        return [localize(item, file) for item in node] if isinstance(node, list) else node

    root: Schema = localize(
        {key: value for key, value in load(entry).items() if key != "$defs"}, entry
    )
    identity = {"$schema": root["$schema"], "$id": f"{ID_PREFIX}{version}:{name}"}
    return identity | root | {"$defs": dict(sorted(definitions.items()))}


def bundle_text(schema: Schema) -> str:
    """A bundle as it is frozen, printed and exported."""
    return json.dumps(schema, indent=2) + "\n"
