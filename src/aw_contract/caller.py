"""The grammar of the `x-awf-caller` header."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Literal

from aw_contract.contract.resources import SCHEMAS

HEADER_NAME = "x-awf-caller"

_MAIN = "main"
SUBAGENT_PREFIX = "subagent/"
_NAME = json.loads((SCHEMAS / "caller.schema.json").read_bytes())["$defs"]["AgentName"]
_ILLEGAL_CHARACTER = re.compile(_NAME["not"]["pattern"])


@dataclass(frozen=True)
class Caller:
    """Who a header says is calling."""

    purpose: Literal["agent", "subagent"]
    agent_name: str | None = None

    def record_fields(self) -> dict[str, str]:
        """The fields that the proxy writes on this caller's token-usage record."""
        name = {} if self.agent_name is None else {"agent_name": self.agent_name}
        return {"purpose": self.purpose, **name, "caller_source": "caller_header"}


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
        return _MAIN
    return SUBAGENT_PREFIX + agent_name if is_legal_name(agent_name) else None


def parse_header(value: object) -> Caller | None:
    """The caller that a header value declares, or None if the value is absent or rejected."""
    if value == _MAIN:
        return Caller("agent")
    if isinstance(value, str) and value.startswith(SUBAGENT_PREFIX):
        name = value.removeprefix(SUBAGENT_PREFIX)
        if is_legal_name(name):
            return Caller("subagent", name)
    return None
