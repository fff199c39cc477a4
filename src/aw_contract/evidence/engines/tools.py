"""What a tool's name says about who else may have called a model."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache


class ToolKind(Enum):
    DELEGATES = auto()
    """It may start an agent inside the engine, which the engine's totals may then count."""
    RUNS_A_PROGRAM = auto()
    """It may start an agent outside the engine, as a shell can."""
    PLAIN = auto()
    UNKNOWN = auto()


_DELEGATING = re.compile(r"agent|task|delegat|spawn|collab(?!orator)|hand_?off|transfer_to")
# These only sound like delegation: gh-aw's own tools, and the engines' lists of things to do.
_LOOKALIKE = re.compile(
    r"safe_?outputs|agentic|assign_to_agent|create_agent_(?:session|task)"
    r"|^task_(?:create|update|list|get|output|stop|complete|boundary)$"
)
_PROGRAM = re.compile(r"bash|shell|terminal|python|(?:^|_)(?:sh|exec\w*|command|script|run)(?:_|$)")
_PLAIN = re.compile(
    r"(?:^|_)(?:read|view|write|edit|replace|patch|grep|glob|ls|list|find|get|create|add|update"
    r"|noop|(?:web)?(?:search|fetch)|todo\w*)(?:_|$)"
)
_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+")


@lru_cache(maxsize=1024)
def kind_of_tool(name: str, has_server: bool) -> ToolKind:
    """`has_server` says that the call names an MCP server, which runs outside the engine."""
    words = _WORD_BREAK.sub("_", name).lower()
    is_outside = has_server or words.startswith("mcp_")
    if _LOOKALIKE.search(words):
        return ToolKind.PLAIN
    if _DELEGATING.search(words):
        return ToolKind.RUNS_A_PROGRAM if is_outside else ToolKind.DELEGATES
    if _PROGRAM.search(words):
        return ToolKind.RUNS_A_PROGRAM
    return ToolKind.PLAIN if is_outside or _PLAIN.search(words) else ToolKind.UNKNOWN
