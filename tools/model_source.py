"""Lays out the generated modules: the classes, and each contract version's names and readers."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import pairwise

from aw_contract.contract import Contract
from aw_contract.contract.versions import releases_in
from tools.model_classes import class_sources, run_module
from tools.model_sharing import shared_classes

NOTICE = "# Generated from schemas/ by `python -m tools.generate`. Do not edit."
_PACKAGE = "aw_contract_models"
_NEWEST_CLASSES = f"{_PACKAGE}.models"
MODULE_PATTERNS = (f"generated/{_PACKAGE}/*.py", "generated/aw_contract/models/*.py")
_IMPORTS = """
from __future__ import annotations

from dataclasses import InitVar
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aw_contract.models.base import ContractModel
from aw_contract.models.callers import Caller, payload_caller, record_caller
from aw_contract.models.mapping import MappingModel
from aw_contract.models.missing import MISSING, Maybe
"""
_HAND_WRITTEN = {
    "Caller": "aw_contract.models.callers",
    "MISSING": "aw_contract.models.missing",
    "Missing": "aw_contract.models.missing",
}
_NEWEST_READERS = "from aw_contract.models.readers import read_session, read_token_usage"
_READERS = '''
from collections.abc import Iterator
from typing import cast

from aw_contract.artifacts import Kind, PathArgument
from aw_contract.models.streaming import OnInvalid, read_models


def read_token_usage(
    path: PathArgument, *, on_invalid: OnInvalid | None = None
) -> Iterator[TokenUsageRecord]:
    """As `aw_contract.read_token_usage`, with this contract's verdicts and models."""
    return read_models(path, Kind.TOKEN_USAGE, TokenUsageRecord, on_invalid)


def read_session(path: PathArgument, *, on_invalid: OnInvalid | None = None) -> Iterator[AnyEvent]:
    """As `aw_contract.read_session`, with this contract's verdicts and models."""
    events = read_models(path, Kind.SESSION, SessionEvent, on_invalid)
    return cast(Iterator[AnyEvent], events)
'''


def model_files(working: Contract) -> dict[str, str]:
    """The text of each generated module, by its path from the project's root.

    A class is defined by the newest version that has it, and older versions import it.
    """
    releases = map(Contract, releases_in(working.folder / "released"))
    contracts = {_series(each): each for each in (*releases, working)}
    newest = _series(working)
    homes = {series: f"{_NEWEST_CLASSES}_{series}" for series in contracts}
    homes[newest] = _NEWEST_CLASSES
    generated = {series: class_sources(contract) for series, contract in contracts.items()}
    sources = {series: classes for series, (classes, _) in generated.items()}
    shared = {
        old: shared_classes(contracts[old], sources[old], contracts[new], sources[new])
        for old, new in pairwise(contracts)
    }
    files = {
        f"generated/{_PACKAGE}/__init__.py": _public(dict.fromkeys(sources[newest], homes[newest]))
    }
    home_of: dict[str, str] = {}
    for series, (classes, events) in reversed(generated.items()):
        borrowed = {name: home_of[name] for name in shared.get(series, ())}
        home_of = dict.fromkeys(classes, homes[series]) | borrowed
        own = [source for name, source in classes.items() if name not in borrowed]
        files[f"generated/{homes[series].replace('.', '/')}.py"] = "\n".join(
            [_IMPORTS, *_imports(borrowed), *own, f"AnyEvent = ({' | '.join(events)})"]
        )
        pin = series.replace("_", ".")
        summary = f'"""The models and readers of contract {pin}."""'
        readers = _NEWEST_READERS if series == newest else _READERS
        files[f"generated/aw_contract/models/v{series}.py"] = summary + _public(
            home_of, readers, ("read_session", "read_token_usage")
        )
    return {path: _tidy(path, f"{NOTICE}\n{text}") for path, text in files.items()}


def _series(contract: Contract) -> str:
    """`1_0` for 1.0.3. A patch changes only wording, so it has no models of its own."""
    return "_".join(contract.version.split(".")[:2])


def _public(home_of: dict[str, str], readers: str = "", functions: Iterable[str] = ()) -> str:
    homes = home_of | _HAND_WRITTEN | {"AnyEvent": home_of["SessionEvent"]}
    names = json.dumps(sorted([*homes, *functions]))
    return "\n".join(["", *_imports(homes), readers, f"__all__ = {names}"])


def _imports(home_of: dict[str, str]) -> list[str]:
    return [f"from {home} import {name}" for name, home in sorted(home_of.items())]


def _tidy(path: str, source: str) -> str:
    name = ("--stdin-filename", path)
    fixed = run_module(("ruff", "check", "--fix-only", *name), source)
    return run_module(("ruff", "format", *name), fixed)
