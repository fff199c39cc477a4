"""Pi: one label for each process, sent by the extension beside this file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from aw_contract.caller import header_value
from aw_contract.engines.arguments import as_words
from aw_contract.engines.launch import PI_CALLER, Launch, unlabelled

PI_EXTENSION = Path(__file__).with_name("pi_caller.mjs")


def pi_launch(
    agent_name: str | None, args: Sequence[str] = (), *, env: Mapping[str, str] | None = None
) -> Launch:
    """Start `pi ARGS` as that sub-agent, or as the main agent when `agent_name` is None.

    A process with an illegal name runs unlabelled. `env` defaults to this process's environment.
    """
    value = header_value(agent_name)
    label = {} if value is None else {PI_CALLER: value}
    # First, so that the label has left the environment before another extension can copy it.
    return Launch(("--extension", str(PI_EXTENSION), *as_words(args)), unlabelled(env) | label)
