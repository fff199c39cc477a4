"""Generates the models' source from the schemas."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from typing import Any

from aw_contract.contract import Contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import payloads

NOTICE = "# Generated from schemas/ by `python -m tools.generate`. Do not edit."
_GENERATOR = (
    *("datamodel_code_generator", "--input-file-type", "jsonschema"),
    *("--output-model-type", "pydantic_v2.BaseModel", "--target-python-version", "3.11"),
    *("--base-class", "aw_contract.model_base.ContractModel", "--custom-file-header", NOTICE),
    *("--enum-field-as-literal", "all", "--use-missing-sentinel", "--skip-root-model"),
    *("--use-schema-description", "--use-field-description", "--formatters", "builtin"),
)


def model_files(contract: Contract) -> dict[str, str]:
    """The text of each file of the generated package."""
    classes, events = _class_schemas(contract)
    models = _run(_GENERATOR, json.dumps({"$defs": classes}))
    # The generator still names the sentinel's deprecated home.
    models = models.replace("pydantic.experimental.missing_sentinel", "pydantic")
    union = "\n".join(f"    | {name}" for name in events)
    names = sorted(classes)
    package = f"""{NOTICE}
from typing import TYPE_CHECKING, Any, Literal

from pydantic import MISSING

from aw_contract_models.models import {", ".join(names)}


class OtherEvent(SessionEvent):
    \"""An event of a type that the contract does not describe.\"""

    if TYPE_CHECKING:
        # Any string, really. As `str` it would stay in the union whatever `type` is compared with.
        type: Literal["<another type>"]
    data: dict[str, Any]


AnyEvent = (
    OtherEvent
{union}
)

__all__ = {json.dumps(sorted([*names, "AnyEvent", "MISSING", "OtherEvent"]))}
"""
    return {"models.py": _tidy(models), "__init__.py": _tidy(package)}


def _class_schemas(contract: Contract) -> tuple[dict[str, Schema], list[str]]:
    """A schema of names and types for each class, and the names of the event classes."""
    record, session = contract.bundle("token-usage"), contract.bundle("session-event")
    definitions = record["$defs"] | session["$defs"]
    objects = {name: each for name, each in definitions.items() if _is_class(each)}
    objects = {record["title"]: record, session["title"]: session} | objects
    classes = {name: _as_class(each, definitions) for name, each in objects.items()}
    # Each event's class gives `data` its own type.
    del classes[session["title"]]["properties"]["data"]["type"]
    events = {
        _event_class_name(kind): {
            "description": f"A `{kind}` event.",
            "allOf": [{"$ref": DEFINITION + session["title"]}],
            "type": "object",
            "required": ["type", "data"],
            "properties": {"type": {"type": "string", "enum": [kind]}, "data": payload},
        }
        for kind, payload in payloads(session).items()
    }
    return classes | events, list(events)


def _is_class(definition: Schema) -> bool:
    return definition.get("type") == "object"


def _as_class(node: Schema, definitions: Schema) -> Schema:
    groups = [
        group
        for group in node.get("allOf", ())
        if "$ref" in group and _is_class(definitions[group["$ref"].removeprefix(DEFINITION)])
    ]
    fields = node.get("properties", {})
    return {
        "type": "object",
        "description": node["description"],
        "required": node.get("required", []),
        "properties": {
            name: _as_type(field, definitions) | {"description": field["description"]}
            for name, field in fields.items()
        },
        **({"allOf": groups} if groups else {}),
    }


def _as_type(node: Schema, definitions: Schema) -> Schema:
    """Only the type. The base class applies the constraints."""
    if "$ref" in node:
        target = definitions[node["$ref"].removeprefix(DEFINITION)]
        return {"$ref": node["$ref"]} if _is_class(target) else _as_type(target, definitions)
    if "anyOf" in node:
        return {"anyOf": [_as_type(option, definitions) for option in node["anyOf"]]}
    if "type" not in node:
        return {}
    kinds = node["type"] if isinstance(node["type"], list) else [node["type"]]
    # A whole number must come back as it was written, without a fraction.
    kinds = ["integer", *kinds] if "number" in kinds else kinds
    options = [_as_one_type(kind, node, definitions) for kind in kinds]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _as_one_type(kind: str, node: Schema, definitions: Schema) -> Schema:
    result: dict[str, Any] = {"type": kind}
    values = node.get("enum", [node["const"]] if "const" in node else [])
    if kind == "string" and values:
        result["enum"] = [value for value in values if value is not None]
    for key in {"array": ["items"], "object": ["additionalProperties"]}.get(kind, []):
        if key in node:
            result[key] = _as_type(node[key], definitions)
    return result


def _event_class_name(kind: str) -> str:
    words = re.split(r"[._]", kind.removesuffix(".event"))
    return "".join(word[0].upper() + word[1:] for word in words).removesuffix("Event") + "Event"


def _tidy(source: str) -> str:
    name = ("--stdin-filename", "generated/aw_contract_models/models.py")
    return _run(("ruff", "format", *name), _run(("ruff", "check", "--fix-only", *name), source))


def _run(arguments: tuple[str, ...], text: str) -> str:
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{arguments[0]} failed:\n{done.stderr}")
    return done.stdout
