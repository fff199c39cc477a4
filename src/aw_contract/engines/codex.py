"""Codex: its headers belong to a provider, which every agent in the process shares."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from aw_contract.caller import HEADER_NAME, header_value
from aw_contract.engines.arguments import as_words, before_dashes, has_option, option_values
from aw_contract.engines.errors import LaunchRefused
from aw_contract.engines.launch import Launch, unlabelled

_AGENT_FEATURES = ("multi_agent_v2", "memories")
_DELEGATION_OFF = (
    "agents.enabled=false",
    *(f"features.{feature}=false" for feature in _AGENT_FEATURES),
    # The other reviewer is a sub-agent.
    'approvals_reviewer="user"',
)
# Codex splits a -c key at every dot, quoted or not.
_PROVIDER_ID = re.compile(r"[A-Za-z0-9_-]+")


def codex_launch(
    args: Sequence[str],
    *,
    main_only: bool = False,
    provider: str | None = None,
    env: Mapping[str, str] | None = None,
) -> Launch:
    """Start `codex ARGS` with no label, or with delegation off and the label `main`.

    `provider` is the id of the `model_providers` entry that points at the proxy.
    Raises LaunchRefused if `main_only` is set and another agent could still send the label.
    """
    args, env = as_words(args), unlabelled(env)
    if not main_only:
        return Launch(args, env)
    if reason := next(_obstacles(args, provider), None):
        raise LaunchRefused("Codex", reason)
    # An argument, unlike a line in config.toml, does not reach a codex that the shell tool starts.
    header = f'model_providers.{provider}.http_headers.{HEADER_NAME}="{header_value(None)}"'
    overrides = [word for setting in (*_DELEGATION_OFF, header) for word in ("-c", setting)]
    # After the caller's own, because the last -c for a key wins.
    options = before_dashes(args)
    return Launch((*options, *overrides, *args[len(options) :]), env)


def _obstacles(args: Sequence[str], provider: str | None) -> Iterator[str]:
    words = before_dashes(args)
    if "review" in words:
        yield "codex review runs as a sub-agent even with delegation off, and would send main"
    if words[:1] not in (["exec"], ["e"]):
        # Codex drops every -c before a sub-command that has one of its own.
        yield "the arguments must start with exec, and every option must follow it"
    if "resume" in words or "fork" in words:
        yield "a resumed or forked thread may be a sub-agent's"
    if has_option(args, "--approve-for-me", "--not-so-yolo"):
        yield "automatic approval review runs as a sub-agent, and would send main"
    for feature in option_values(args, "--enable"):
        if feature.partition(".")[0] in _AGENT_FEATURES:
            yield f"--enable {feature} turns sub-agents back on"
    if not _PROVIDER_ID.fullmatch(provider or ""):
        yield (
            "provider must be the id of the proxy's entry in model_providers, "
            f"in letters, digits, _ and -, not {provider!r}"
        )
