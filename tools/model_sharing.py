"""Decides which model classes of an older contract are those of the next one."""

from __future__ import annotations

import ast
from collections.abc import Mapping

import jsonschema_rs

from aw_contract.contract import Contract
from aw_contract.contract.checking import shared_bundle
from aw_contract.contract.fields import standalone
from aw_contract.models.verdicts import schema_of


def shared_classes(
    old: Contract, old_sources: Mapping[str, str], new: Contract, new_sources: Mapping[str, str]
) -> set[str]:
    """Those with the same fields, types and verdicts, which use only classes that are shared."""
    uses = {name: _names_in(source) & old_sources.keys() for name, source in old_sources.items()}
    shared = {
        name
        for name in old_sources.keys() & new_sources.keys()
        if _code(old_sources[name]) == _code(new_sources[name]) and _same_verdicts(name, old, new)
    }
    while apart := {name for name in shared if uses[name] - shared}:
        shared -= apart
    return shared


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def _code(source: str) -> list[str]:
    """A class without its descriptions."""
    (model,) = (each for each in ast.parse(source).body if isinstance(each, ast.ClassDef))
    statements = [each for each in model.body if not isinstance(each, ast.Expr)]
    return [ast.dump(each) for each in (*model.bases, *statements)]


def _same_verdicts(name: str, old: Contract, new: Contract) -> bool:
    if name == "SessionEvent":
        # It gives each line the class of its type, and those classes are its own subclasses.
        return False
    places = [(contract, schema_of(contract, name)) for contract in (old, new)]
    schemas = [
        standalone(place.node, shared_bundle(contract, place.bundle))
        for contract, place in places
        if place
    ]
    if len(schemas) < 2:
        return False
    if schemas[0] == schemas[1]:
        return True
    was, now = map(jsonschema_rs.canonicalize, schemas)
    return was == now
