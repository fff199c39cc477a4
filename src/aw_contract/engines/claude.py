"""Claude Code: its headers are process-wide, and every process that it starts inherits them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from aw_contract.engines.arguments import as_words, has_option, option_values
from aw_contract.engines.errors import LaunchRefused
from aw_contract.engines.launch import CLAUDE_HEADERS, Launch, unlabelled, with_main_header

# The tools that start neither an agent nor a command. One that is not listed might.
_SAFE_TOOLS = ("Read", "Edit", "Write", "Glob", "Grep", "NotebookEdit", "WebFetch", "WebSearch")
# Skills, hooks and memory upkeep run agents without a tool call; MCP servers are processes.
_DELEGATION_OFF = (
    "--disable-slash-commands",
    '--settings={"disableAllHooks":true,"autoMemoryEnabled":false}',
    "--strict-mcp-config",
)
# A name, and the rule that may follow it, as in `Bash(git log:*)`.
_TOOL = re.compile(r"([^\s,()]+)(?:\([^)]*\))?")


def claude_launch(
    args: Sequence[str], *, main_only: bool = False, env: Mapping[str, str] | None = None
) -> Launch:
    """Start `claude ARGS` with no label, or with delegation off and the label `main`.

    Raises LaunchRefused if `main_only` is set and another agent could still send the label.
    """
    args, env = as_words(args), unlabelled(env)
    if not main_only:
        return Launch(args, env)
    if reason := next(_leaks(args), None):
        raise LaunchRefused("Claude Code", reason)
    tools = () if has_option(args, "--tools") else (f"--tools={','.join(_SAFE_TOOLS)}",)
    return Launch((*tools, *_DELEGATION_OFF, *args), with_main_header(env, CLAUDE_HEADERS))


def _leaks(args: Sequence[str]) -> Iterator[str]:
    if "Bash" in _tools(args, "--tools", "--allowedTools", "--allowed-tools"):
        yield "a claude started from the Bash tool inherits the header and would send main"
    for tool in _tools(args, "--tools"):
        if tool not in _SAFE_TOOLS:
            yield f"--tools {tool} may start another agent; choose from {', '.join(_SAFE_TOOLS)}"
    if not has_option(args, "-p", "--print"):
        yield "outside print mode, the user can start commands and agents; pass -p"
    if has_option(args, "--settings"):
        yield "a second --settings would turn agent hooks back on; use a settings file"
    for config in option_values(args, "--mcp-config"):
        for server in _local_servers(config):
            yield f"the MCP server {server!r} is a process that inherits the header; use HTTP"


def _tools(args: Sequence[str], *options: str) -> list[str]:
    return _TOOL.findall(",".join(option_values(args, *options)))


def _local_servers(config: str) -> list[str]:
    """The servers that are commands, in an MCP configuration given as JSON or as a path."""
    try:
        text = config if config.lstrip().startswith("{") else Path(config).read_bytes()
        servers = json.loads(text)["mcpServers"]
        return [name for name, server in servers.items() if "command" in server]
    except OSError as error:
        problem = f"{config}: {error.strerror}"
    except (ValueError, LookupError, TypeError, AttributeError):
        problem = "it is not JSON with an mcpServers object"
    raise LaunchRefused("Claude Code", f"cannot check --mcp-config: {problem}")
