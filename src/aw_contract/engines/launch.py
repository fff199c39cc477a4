"""The arguments and environment for one engine process, and the variables that carry a label."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from aw_contract.caller import HEADER_NAME, header_value

PI_CALLER = "AW_CONTRACT_PI_CALLER"
CLAUDE_HEADERS = "ANTHROPIC_CUSTOM_HEADERS"
COPILOT_HEADERS = "COPILOT_PROVIDER_HEADERS"

# Copilot also reads a backslash and an n as a line break.
_LINE_BREAKS = {CLAUDE_HEADERS: r"\r?\n", COPILOT_HEADERS: r"\r?\n|\\n"}


@dataclass(frozen=True)
class Launch:
    """Use as `subprocess.run([program, *launch.args], env=launch.env)`."""

    args: tuple[str, ...]
    # The whole environment, so it holds keys that a log must not.
    env: Mapping[str, str] = field(repr=False)


def unlabelled(env: Mapping[str, str] | None) -> dict[str, str]:
    """A copy of `env`, or of this process's environment, without any label meant for another."""
    clean = dict(os.environ if env is None else env)
    clean.pop(PI_CALLER, None)
    for variable, line_break in _LINE_BREAKS.items():
        lines = re.split(line_break, clean.pop(variable, ""))
        if kept := [line for line in lines if line and not _is_label(line)]:
            clean[variable] = "\n".join(kept)
    return clean


def with_main_header(env: Mapping[str, str], variable: str) -> dict[str, str]:
    """A copy of `env` whose list of headers in `variable` ends with the main agent's label."""
    others = [env[variable]] if variable in env else []
    return {**env, variable: "\n".join([*others, f"{HEADER_NAME}: {header_value(None)}"])}


def _is_label(line: str) -> bool:
    return line.partition(":")[0].strip().lower() == HEADER_NAME
