"""Writes the source of each model class of one contract."""

from __future__ import annotations

import ast
import json
import re
import subprocess
import sys

from aw_contract.contract import Contract
from tools.model_schemas import class_schemas, mapping_classes

_GENERATOR = (
    *("datamodel_code_generator", "--input-file-type", "jsonschema"),
    *("--output-model-type", "pydantic_v2.BaseModel", "--target-python-version", "3.11"),
    *("--base-class", "aw_contract.models.base.ContractModel"),
    *("--enum-field-as-literal", "all", "--use-missing-sentinel", "--skip-root-model"),
    *("--use-schema-description", "--use-field-description", "--formatters", "builtin"),
    *("--field-extra-keys", "union_mode", "--use-default-kwarg"),
)
_OR_MISSING = " | MISSING"
_CALLER_OF = {
    "TokenUsageRecord": "record_caller(self)",
    "TokenUsagePayload": "payload_caller(self)",
    "UsageReportPayload": "payload_caller(self)",
    "FirewallTokenUsageEvent": "self.data.caller",
    "UsageReportEvent": "self.data.caller",
}
_CALLER = '''

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return {}'''
_OTHER_EVENT = '''class OtherEvent(SessionEvent):
    """An event of a type that the contract does not describe."""

    if TYPE_CHECKING:
        # Any string, really. As `str` it would stay in the union whatever `type` is compared with.
        type: Literal["<another type>"]
    data: dict[str, Any]'''


def class_sources(contract: Contract) -> tuple[dict[str, str], list[str]]:
    """Each class's source, after those that it needs, and the names of the event classes."""
    schemas, events = class_schemas(contract)
    module = run_module(_GENERATOR, json.dumps({"$defs": schemas}))
    lines, mappings = module.splitlines(), mapping_classes(contract)
    sources = {
        node.name: _class_source(lines, node, node.name in mappings)
        for node in ast.parse(module).body
        if isinstance(node, ast.ClassDef)
    }
    for name, expression in _CALLER_OF.items():
        if "caller" in schemas[name]["properties"]:
            raise SystemExit(f"{name} has a property named caller, so no field can have that name")
        sources[name] += _CALLER.format(expression)
    return sources | {"OtherEvent": _OTHER_EVENT}, ["OtherEvent", *events]


def _class_source(module_lines: list[str], model: ast.ClassDef, is_mapping: bool) -> str:
    """The class, with our own `MISSING`, and with both names of a renamed field as parameters.

    Type checkers call a parameter by an alias in the default, and overlook one in `Annotated`.
    """
    lines = dict(enumerate(module_lines, start=1))
    if is_mapping:
        groups = [name for name in map(ast.unparse, model.bases) if name != "ContractModel"]
        lines[model.lineno] = f"class {model.name}({', '.join([*groups, 'MappingModel'])}):"
    parameters = []
    for field in (each for each in model.body if isinstance(each, ast.AnnAssign)):
        name, kind = ast.unparse(field.target), ast.unparse(field.annotation)
        keywords = field.value.keywords if isinstance(field.value, ast.Call) else []
        options = {e.arg: ast.unparse(e.value) for e in keywords if e.arg != "default"}
        default = " = MISSING" if _OR_MISSING in kind else ""
        kind = f"Maybe[{kind.replace(_OR_MISSING, '')}]" if default else kind
        settings = ", ".join(f"{key}={value}" for key, value in options.items())
        annotation = f"Annotated[{kind}, Field({settings})]" if options else kind
        lines |= dict.fromkeys(_line_numbers(field), "")
        lines[field.lineno] = f"    {name}: {annotation}{default}"
        if default and re.fullmatch(r"'\w+'", options.get("alias", "")):
            alias = f"Field(default=MISSING, alias={options['alias']})"
            parameters.append(f"        _alias_of_{name}: InitVar[{kind}] = {alias}")
    checked = ["    if TYPE_CHECKING:", *parameters] if parameters else []
    return "\n".join([*filter(None, map(lines.get, _line_numbers(model))), *checked])


def _line_numbers(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def run_module(arguments: tuple[str, ...], text: str) -> str:
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{arguments[0]} failed:\n{done.stderr}")
    return done.stdout
