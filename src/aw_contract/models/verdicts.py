"""Finds the contract and the schema that give a model class its verdicts."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from aw_contract.contract import NEWEST, Contract, load_contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.checking import Checker, event_checker, shared_bundle

_NEWEST_CLASSES = "aw_contract_models.models"


class SchemaPlace(NamedTuple):
    """The schema that a model was generated from, and the bundle that holds it."""

    bundle: str
    node: Schema


def is_generated(model: type) -> bool:
    return model.__module__.startswith(_NEWEST_CLASSES)


@cache
def contract_of(model: type) -> Contract:
    """An older contract's classes are in a module that is named for it, such as `models_1_0`."""
    module = next((each.__module__ for each in model.__mro__ if is_generated(each)), "")
    pin = ".".join(module.removeprefix(_NEWEST_CLASSES).split("_")[1:])
    return load_contract(pin) if pin else NEWEST


def schema_of(contract: Contract, class_name: str) -> SchemaPlace | None:
    """A class has the name of its schema. None for an event, whose type chooses the schema."""
    record = shared_bundle(contract, "token-usage")
    if class_name == record["title"]:
        return SchemaPlace("token-usage", record)
    for name in ("token-usage", "session-event"):
        if class_name in shared_bundle(contract, name)["$defs"]:
            return SchemaPlace(name, {"$ref": DEFINITION + class_name})
    return None


def checker_for(model: type, value: Any) -> Checker:
    return _fixed_checker(model) or event_checker(
        contract_of(model), value.get("type") if isinstance(value, dict) else None
    )


@cache
def _fixed_checker(model: type) -> Checker | None:
    contract = contract_of(model)
    name = next((each.__name__ for each in model.__mro__ if is_generated(each)), "")
    place = schema_of(contract, name)
    return place and Checker(place.node, shared_bundle(contract, place.bundle))
