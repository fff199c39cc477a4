"""Writes the contract as plain files, for a release or for consumers in other languages."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aw_contract.contract import Contract
from aw_contract.contract.bundling import MANIFEST, Schema, bundle_text
from aw_contract.contract.resources import CONFORMANCE_CASES
from aw_contract.contract.union import as_union
from aw_contract.contract.versions import version_key
from aw_contract.writing import make_folder, replacing

UNION_SCHEMA = "session-event"


def schema_text(contract: Contract, name: str, union: bool = False) -> str:
    """One bundle as a file. With `union`, the session's is a union on `type`."""
    return bundle_text(_exported(contract, name, union))


def _exported(contract: Contract, name: str, union: bool) -> Schema:
    bundle = contract.bundle(name)
    return as_union(bundle) if union and name == UNION_SCHEMA else bundle


def export_bundles(
    contract: Contract, folder: Path, only: str | None = None, union: bool = False
) -> list[Path]:
    """Write each bundle, or `only` one, and a manifest that lists them."""
    names = [only] if only else contract.names
    bundles = {name: _exported(contract, name, union) for name in names}
    return write_bundles(contract.version, bundles, folder)


def bundle_file(name: str) -> str:
    return f"{name}.schema.json"


def write_bundles(version: str, bundles: Mapping[str, Schema], folder: Path) -> list[Path]:
    files = {name: bundle_file(name) for name in bundles}
    texts = {file: bundle_text(bundles[name]) for name, file in files.items()}
    manifest = bundle_text({"version": version, "schemas": files})
    return _write(folder, texts | {MANIFEST: manifest})


def export_cases(contract: Contract, folder: Path) -> list[Path]:
    """Write the conformance cases and the vectors that hold under `contract`."""
    # Vectors have other shapes, so they are kept from those who run every `*.json` as cases.
    return [
        *_export_holding(contract, CONFORMANCE_CASES, folder),
        *_export_holding(contract, CONFORMANCE_CASES / "vectors", folder / "vectors"),
    ]


def _export_holding(contract: Contract, source: Path, folder: Path) -> list[Path]:
    texts = {}
    for file in sorted(source.glob("*.json")):
        cases = [case for case in json.loads(file.read_bytes()) if holds_under(contract, case)]
        texts[file.name] = json.dumps(cases, indent=2) + "\n"
    return _write(folder, texts)


def holds_under(contract: Contract, case: Mapping[str, Any]) -> bool:
    """A case holds from its `since` up to, but not in, its `until`."""
    version = version_key(contract.version)
    is_reversed = "until" in case and version_key(case["until"]) <= version
    return version_key(case.get("since", "1.0.0")) <= version and not is_reversed


def _write(folder: Path, texts: dict[str, str]) -> list[Path]:
    make_folder(folder)
    for file, text in texts.items():
        with replacing(folder / file) as output:
            output.write(text)
    return [folder / file for file in texts]
