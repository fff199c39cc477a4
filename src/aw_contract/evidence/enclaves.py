"""Calls to `enclave_run_agent`, which starts an agent behind a proxy whose log is not kept."""

from __future__ import annotations

import re
from typing import Any

from aw_contract.artifacts import Source
from aw_contract.artifacts.lines import objects_matching

_TOOL = "enclave_run_agent"
_MENTION = re.compile(f'{_TOOL}"'.encode())
_NAME_KEYS = ("toolName", "tool_name", "tool", "name")


def is_enclave_tool(name: object) -> bool:
    """Engines put the name of the tool's server before it."""
    return type(name) is str and name.endswith(_TOOL)


def has_enclave_call(source: Source) -> bool:
    """In the log of the MCP gateway, or in that of any engine."""
    pending: list[Any] = list(objects_matching(source, _MENTION))
    for value in pending:
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            if "description" not in value and any(map(is_enclave_tool, map(value.get, _NAME_KEYS))):
                return True
            # To list a tool, or to describe it, is not to call it.
            pending += (inner for key, inner in value.items() if key != "tools")
    return False
