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
# These only sound like delegation: gh-aw's own tools, and lists of things to do.
_LOOKALIKE = re.compile(
    r"safe_?outputs|agentic_?workflows|assign_to_agent|create_agent_(?:session|task)"
    r"|list_(?:tasks|agents)$|(?:get|update|complete)_task$"
    r"|^task_(?:create|update|list|get|output|stop|complete|boundary)$"
)
_FROM_A_SERVER = re.compile(r"mcp_|github_")
# A name is known only if all of its words are.
_PROGRAM_WORD = re.compile(
    r"(?:ba)?sh|(?:power)?shell|terminal|python|exec(?:ute|ution)?|command|script|run"
)
_PLAIN_WORD = re.compile(
    r"read|view|write|edit(?:or)?|replace|apply|patch|grep|glob|ls|list|find|get|create|add|update"
    r"|(?:web)?(?:search|fetch)|web|noop|todo(?:s|read|write)?|tool|text|str|to|many|content"
    r"|files?|dir(?:ectory)?|issues?|comment|labels?|pull|request"
)
_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+")


@lru_cache(maxsize=1024)
def kind_of_tool(name: str, has_server: bool) -> ToolKind:
    """`has_server` says that the call names an MCP server, which runs outside the engine."""
    spelling = _WORD_BREAK.sub("_", name).lower()
    words, is_outside = spelling.split("_"), has_server or _FROM_A_SERVER.match(spelling)
    if _LOOKALIKE.search(spelling):
        return ToolKind.PLAIN
    if _DELEGATING.search(spelling):
        return ToolKind.RUNS_A_PROGRAM if is_outside else ToolKind.DELEGATES
    others = [each for each in words if not _PROGRAM_WORD.fullmatch(each)]
    if not (is_outside or all(map(_PLAIN_WORD.fullmatch, others))):
        return ToolKind.UNKNOWN
    return ToolKind.PLAIN if others == words else ToolKind.RUNS_A_PROGRAM
