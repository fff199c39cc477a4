"""Writes the contract as it would be with a report's changes described."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from aw_contract.artifacts import Kind, Source
from aw_contract.artifacts.identity import read_document
from aw_contract.contract import Contract
from aw_contract.contract.bundling import DEFINITION, ID_PREFIX, Schema
from aw_contract.contract.export import bundle_file, write_bundles
from aw_contract.contract.fields import payload_choice
from aw_contract.drifting.report import Change, DriftReport
from aw_contract.drifting.shapes import Description, Place, Shape
from aw_contract.drifting.walking import LONGEST_NAME, ChangeKind
from aw_contract.errors import UnwritablePath

_NEW_PAYLOAD = "UndescribedPayload"
_NOT_YET = "Not yet described."


def write_draft(contract: Contract, report: DriftReport, folder: Path) -> None:
    _refuse_to_replace_others(folder, contract.names)
    bundles = {name: contract.bundle(name) for name in contract.names}
    for schema in Kind:
        changes = [e for e in report.changes if e.place.schema is schema and _can_be_named(e.place)]
        _describe(Description(schema, bundles[schema]), changes, knows_all=not report.truncated)
    write_bundles(contract.version, bundles, folder)


def _refuse_to_replace_others(folder: Path, names: Iterable[str]) -> None:
    """An earlier draft or export may be replaced, but not schemas that somebody wrote."""
    for file in (folder / bundle_file(name) for name in names):
        document = read_document(Source(str(file))) or {}
        if file.exists() and not str(document.get("$id")).startswith(ID_PREFIX):
            raise UnwritablePath(str(file), "is no exported schema; give the draft its own folder")


def _can_be_named(place: Place) -> bool:
    """Other names are cut, or hold what validators cannot. The schemas are open to them anyway."""
    names = (place.event_type or "", *place.path)
    return all(len(name) <= LONGEST_NAME and name.isprintable() for name in names)


def _describe(description: Description, changes: list[Change], knows_all: bool) -> None:
    """Edits the description's bundle."""
    shapes = {shape.place: shape for shape in description.shapes()}
    for change in changes:
        place = change.place
        match change.kind:
            case ChangeKind.EVENT_TYPE_NEW:
                _add_event_type(description.bundle, place.event_type or "")
            case ChangeKind.VALUE_NEW:
                if any({"enum", "const"} & part.keys() for part in shapes[place].parts):
                    _drop_rules_on(shapes[place.parent], place.path[-1])
                _add_value(shapes[place], change.value)
            case ChangeKind.FIELD_GONE:
                _make_optional(shapes[place.parent], place.path[-1])
            case ChangeKind.FIELD_NEW:
                holder, name = _own_definition(shapes[place.parent]), place.path[-1]
                sharers = [e for e in shapes.values() if any(p is holder for p in e.parts)]
                typed = _typed(_types_under(name, sharers, changes)) if knows_all else {}
                holder.setdefault("properties", {})[name] = {"description": _NOT_YET} | typed


def _add_event_type(session: Schema, event_type: str) -> None:
    session["$defs"][_NEW_PAYLOAD] = {"description": _NOT_YET, "type": "object"}
    session["allOf"].append(payload_choice(event_type, {"$ref": DEFINITION + _NEW_PAYLOAD}))


def _add_value(shape: Shape, value: str | float | None) -> None:
    for part in shape.parts:
        if "const" in part:
            part["enum"] = [part.pop("const")]
        if value is None and "enum" in part:
            # A value that cannot be shown cannot be listed, so the set is opened.
            part["examples"] = part.pop("enum")
        listed = part.get("enum") or part.get("examples")
        if listed and value is not None and value not in listed:
            listed.append(value)


def _drop_rules_on(holder: Shape, name: str) -> None:
    """A rule that links a closed set to other fields has no place for another value."""
    for part in holder.parts:
        rules = part.get("allOf", [])
        rules[:] = [e for e in rules if "if" not in e or json.dumps(name) not in json.dumps(e)]
        if not rules:
            part.pop("allOf", None)


def _make_optional(holder: Shape, name: str) -> None:
    for part in holder.parts:
        if name in part.get("required", ()):
            part["required"].remove(name)


def _own_definition(shape: Shape) -> Schema:
    return next(e for e in shape.parts if e.get("type") == "object" and "$ref" not in e)


def _types_under(name: str, sharers: list[Shape], changes: Iterable[Change]) -> set[str]:
    """A definition serves many places, so its field must fit them all. No types means any."""
    if any(name in shape.fields for shape in sharers):
        return set()
    places = {shape.place.child(name) for shape in sharers}
    return {each for change in changes if change.place in places for each in change.types}


def _typed(types: set[str]) -> Schema:
    # A field that was only ever null has not shown its type.
    if types <= {"null"}:
        return {}
    first, *others = sorted(types - {"integer"} if "number" in types else types)
    return {"anyOf": [{"type": e} for e in (first, *others)]} if others else {"type": first}
