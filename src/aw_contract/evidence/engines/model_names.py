"""Tells when two spellings name one model, as `gh aw audit` does."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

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

    def matches(self, model: str, provider: str | None) -> bool:
        """Whether this name, or glob pattern, covers a request's model."""
        identity = model_name(model).identity
        is_same = identity == self.identity or fnmatchcase(identity, self.identity)
        return is_same and self.allows(provider)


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


@lru_cache(maxsize=1024)
def looks_like_alias(spelling: str) -> bool:
    """Aliases are words such as `small`; a model's name has a version in it."""
    return not any(character.isdigit() for character in model_name(spelling).identity)


def _provider(name: str) -> str:
    return "copilot" if _COPILOT.fullmatch(name) else _SAME_PROVIDER.get(name, name)


def family_of(spelling: str | None) -> str | None:
    """The model that a spelling names. None for an alias, or a placeholder such as `copilot`."""
    return None if not spelling or looks_like_alias(spelling) else model_name(spelling).identity


def may_be_same_model(one: str | None, other: str | None) -> bool:
    return len({family_of(one), family_of(other)} - {None}) < 2
