"""When two spellings name one model, as `gh aw audit` has it, and how providers count."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from aw_contract.requests.request import Request

MODEL_LINES = ("haiku", "sonnet", "opus")
"""Aliases that name a line of models."""
_DATE_SUFFIX = re.compile(r"-(?:[0-9]{8}|[0-9]{4}-[0-9]{2}-[0-9]{2})\Z")
_CLAUDE_VERSION = re.compile(r"-([0-9]+)-([0-9]+)\Z")
_COPILOT = re.compile(
    r"github|copilot|github-copilot|copilot-(?:responses|completions)(?:-[0-9]+)?"
)
_SAME_PROVIDER = {"codex": "openai", "google": "gemini"}


class ModelName(NamedTuple):
    """A model's name without its date, and the provider that its prefix names."""

    provider: str | None
    identity: str

    def allows(self, provider: str | None) -> bool:
        return not (self.provider and provider) or self.provider == _provider(provider.lower())

    def covers(self, family: str) -> bool:
        """Whether this name, or glob pattern, stands for that model."""
        return family == self.identity or fnmatchcase(family, self.identity)


@lru_cache(maxsize=1024)
def model_name(spelling: str) -> ModelName:
    name = spelling.strip().lower().partition("?")[0]
    prefix, slash, rest = name.partition("/")
    if slash:
        name = rest.removesuffix(f":{prefix}")
    name = _DATE_SUFFIX.sub("", name)
    if name.startswith("claude-"):
        name = _CLAUDE_VERSION.sub(r"-\1.\2", name)
    return ModelName(_provider(prefix) if slash else None, name)


def _provider(name: str) -> str:
    return "copilot" if _COPILOT.fullmatch(name) else _SAME_PROVIDER.get(name, name)


@lru_cache(maxsize=1024)
def family_of(spelling: str | None) -> str | None:
    """The model that a spelling names. None for an alias or a placeholder, which has no version."""
    identity = model_name(spelling or "").identity
    return identity if any(character.isdigit() for character in identity) else None


def may_be_same_model(one: str | None, other: str | None) -> bool:
    return one is None or len({family_of(one), family_of(other)} - {None}) < 2


def may_have_served(spelling: str | None, record: Request) -> bool:
    if spelling == record.model:
        return True
    is_allowed = model_name(spelling or "").allows(record.provider)
    return is_allowed and may_be_same_model(spelling, record.model)


def input_includes_cache(provider: str | None) -> bool | None:
    """In the proxy's records. None for Copilot, where it differs by model and by endpoint."""
    return None if provider in ("copilot", "unknown", None) else provider != "anthropic"


def leaves_out_reasoning(record: Request) -> bool:
    """The proxy takes Gemini's count of its answer, which has no thinking in it."""
    return record.provider in ("gemini", "vertex") and "claude" not in (record.model or "")
