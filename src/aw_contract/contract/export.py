"""Writes the contract as plain files, for a release or for consumers in other languages."""

from __future__ import annotations

import json
from pathlib import Path

from aw_contract.contract import Contract
from aw_contract.contract.bundling import MANIFEST, bundle_text
from aw_contract.contract.versions import version_key
from aw_contract.resources import CONFORMANCE_CASES
from aw_contract.writing import make_folder, replacing


def export_bundles(contract: Contract, folder: Path, only: str | None = None) -> list[Path]:
    """Write each bundle, or `only` one, and a manifest that lists them."""
    files = {name: f"{name}.schema.json" for name in ([only] if only else contract.names)}
    texts = {file: bundle_text(contract.bundle(name)) for name, file in files.items()}
    manifest = bundle_text({"version": contract.version, "schemas": files})
    return _write(folder, texts | {MANIFEST: manifest})


def export_cases(contract: Contract, folder: Path) -> list[Path]:
    """Write the conformance cases, less those that a later contract added."""
    texts = {}
    for file in sorted(CONFORMANCE_CASES.glob("*.json")):
        cases = [
            case
            for case in json.loads(file.read_bytes())
            if version_key(case.get("since", "1.0.0")) <= version_key(contract.version)
        ]
        texts[file.name] = json.dumps(cases, indent=2) + "\n"
    return _write(folder, texts)


def _write(folder: Path, texts: dict[str, str]) -> list[Path]:
    make_folder(folder)
    for file, text in texts.items():
        with replacing(folder / file) as output:
            output.write(text)
    return [folder / file for file in texts]
