"""Callers, and the grammar of the `x-awf-caller` header."""

from __future__ import annotations

import json
import re
from typing import Literal, NamedTuple

from aw_contract.contract.resources import SCHEMAS

HEADER_NAME = "x-awf-caller"

SUBAGENT_PREFIX = "subagent/"
_NAME = json.loads((SCHEMAS / "caller.schema.json").read_bytes())["$defs"]["AgentName"]
_ILLEGAL_CHARACTER = re.compile(_NAME["not"]["pattern"])


AgentType = Literal["main", "subagent", "awf", "unattributed"]


class Caller(NamedTuple):
    """Who made a request."""

    agent_type: AgentType
    agent_name: str | None = None

    def __str__(self) -> str:
        """One text that no two callers share."""
        is_named = self.agent_type in ("subagent", "awf") and self.agent_name is not None
        return f"{self.agent_type}/{self.agent_name}" if is_named else self.agent_type

    def record_fields(self) -> dict[str, str]:
        """What the proxy writes on the record of a request whose header declares this caller."""
        if self == MAIN:
            return {"purpose": "agent", "caller_source": "caller_header"}
        if self.agent_type == "subagent" and (name := self.agent_name):
            return {"purpose": "subagent", "agent_name": name, "caller_source": "caller_header"}
        return {}


MAIN = Caller("main", "main")
NOBODY = Caller("unattributed")


def is_legal_name(name: object) -> bool:
    """Whether the header can carry this sub-agent name unchanged."""
    return (
        isinstance(name, str)
        and _NAME["minLength"] <= len(name) <= _NAME["maxLength"]
        and not _ILLEGAL_CHARACTER.search(name)
    )


def header_value(agent_name: str | None) -> str | None:
    """The value for a sub-agent, or for the main agent when `agent_name` is None.

    An illegal name gives None: send no header then. A shortened name could be another agent's.
    """
    if agent_name is None:
        return str(MAIN)
    return SUBAGENT_PREFIX + agent_name if is_legal_name(agent_name) else None


def parse_header(value: object) -> Caller | None:
    """The caller that a header value declares, or None if the value is absent or rejected."""
    if value == str(MAIN):
        return MAIN
    if isinstance(value, str) and value.startswith(SUBAGENT_PREFIX):
        name = value.removeprefix(SUBAGENT_PREFIX)
        if is_legal_name(name):
            return Caller("subagent", name)
    return None
