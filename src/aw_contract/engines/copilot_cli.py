"""Copilot CLI: its headers are process-wide, so only a process that cannot delegate gets one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from aw_contract.engines.arguments import as_words, has_option
from aw_contract.engines.errors import LaunchRefused
from aw_contract.engines.launch import COPILOT_HEADERS, Launch, unlabelled, with_main_header

# `task` delegates. The rest run agents too, where a feature flag offers them.
_DELEGATING_TOOLS = ("task", "run_dynamic_workflow", "execution_subagent", "search_code_subagent")
# Each starts an agent in the background, with no tool call.
_SIDEKICK_FLAGS = (
    "SESSION_SEARCH_SIDEKICK_AGENT",
    "CLOUD_SESSION_SEARCH_SIDEKICK_AGENT",
    "GITHUB_CONTEXT_SIDEKICK_AGENT",
    "GITHUB_CONTEXT_SIDEKICK_AGENT_FULL",
    "COPILOT_SUBCONSCIOUS",
)
# The settings may hold comments, so they are searched and not parsed.
_SIDEKICK_ON = re.compile(rf'"({"|".join(_SIDEKICK_FLAGS)})"\s*:\s*true', re.IGNORECASE)
_SWITCHED_OFF = dict.fromkeys([*_SIDEKICK_FLAGS, "COPILOT_ASSISTED_APPROVAL"], "false")


def copilot_cli_launch(
    args: Sequence[str], *, main_only: bool = False, env: Mapping[str, str] | None = None
) -> Launch:
    """Start `copilot ARGS` with no label, or with delegation off and the label `main`.

    Raises LaunchRefused if `main_only` is set and another agent could still send the label.
    """
    args, env = as_words(args), unlabelled(env)
    if not main_only:
        return Launch(args, env)
    if reason := next(_leaks(args, env), None):
        raise LaunchRefused("Copilot CLI", reason)
    return unchecked_main_only(args, env)


def unchecked_main_only(args: Sequence[str], env: Mapping[str, str]) -> Launch:
    """The main-only launch, without a look at the arguments or at this machine's settings."""
    return Launch(
        (f"--excluded-tools={','.join(_DELEGATING_TOOLS)}", *args),
        with_main_header({**env, **_SWITCHED_OFF}, COPILOT_HEADERS),
    )


def _leaks(args: Sequence[str], env: Mapping[str, str]) -> Iterator[str]:
    if not has_option(args, "-p", "--prompt"):
        yield "outside prompt mode, commands and workflows can start agents; pass -p"
    if has_option(args, "--available-tools"):
        yield "--available-tools overrides the exclusion of the task tool; use --excluded-tools"
    if has_option(args, "--assisted-approval"):
        yield "--assisted-approval runs a judge, which would send main"
    for path in _settings_files(env):
        if enabled := _SIDEKICK_ON.search(_read(path)):
            yield f"{path} turns on {enabled[1]}, a background agent that would send main"


def _settings_files(env: Mapping[str, str]) -> list[Path]:
    home = Path(env.get("COPILOT_HOME") or Path(env.get("HOME") or Path.home(), ".copilot"))
    return [home / "settings.json", home / "config.json"]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise LaunchRefused("Copilot CLI", f"cannot check {path}: {error.strerror}") from error
