"""Describes what a program can depend on: names, parameters, attributes and flags.

To record a release, run this file with that release's Python and keep what it prints.
"""

import dataclasses
import importlib
import inspect
import json
import pkgutil

import click

import aw_contract
from aw_contract.cli import main

# Modules that the manual names, and that have no __all__.
DOCUMENTED = {
    "aw_contract.caller": [
        "HEADER_NAME",
        "Caller",
        "header_value",
        "is_legal_name",
        "parse_header",
    ],
    "aw_contract.engines.copilot_sdk": ["CallerHandler"],
}


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def describe(value):
    if hasattr(value, "model_fields"):
        return {"attributes": sorted(value.model_fields)}
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    if not inspect.isclass(value):
        return {}
    own = [each for each in value.__mro__ if each.__module__.startswith("aw_contract")]
    names = {name for each in own for name in [*vars(each), *inspect.get_annotations(each)]}
    is_record = dataclasses.is_dataclass(value) or hasattr(value, "_fields")
    described = {"attributes": sorted(name for name in names if not name.startswith("_"))}
    return described | ({"parameters": parameters(value)} if is_record else {})


def names():
    packages = pkgutil.iter_modules(aw_contract.__path__, "aw_contract.")
    found = {}
    for name in ["aw_contract", *(each.name for each in packages), *DOCUMENTED]:
        module = importlib.import_module(name)
        for public in getattr(module, "__all__", DOCUMENTED.get(name, ())):
            found[f"{name}:{public}"] = describe(getattr(module, public))
    return found


def flags():
    """Each command's options and arguments, with their choices where they have a list."""
    context = click.Context(main)
    return {
        f"{command} {flag}": sorted(getattr(parameter.type, "choices", ()))
        for command in main.list_commands(context)
        for parameter in main.get_command(context, command).params
        for flag in parameter.opts
    }


if __name__ == "__main__":
    for key, value in (names() | flags()).items():
        print(json.dumps([key, value]))
