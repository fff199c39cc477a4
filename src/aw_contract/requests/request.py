"""One call to a model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import compress
from math import inf
from operator import attrgetter

from aw_contract.requests.figures import UNKNOWN, Figures, sum_credits, sum_known
from aw_contract.requests.labels import UNLABELLED, Label
from aw_contract.requests.matching import Counts, Identity

AGENT, DETECTION, EVALS = PHASES = ("agent", "detection", "evals")
_counts_of, _credits_of = attrgetter("identity.counts"), attrgetter("aic")
_prompt_of, _fallback_of = attrgetter("prompt_tokens"), attrgetter("fallback_price")


class Origin(IntEnum):
    """Where a request's figures come from. The highest is believed."""

    REPRICED = auto()
    """An event whose credits gh-aw, and not the proxy, may have set."""
    SESSION = auto()
    TOKEN_LOG = auto()


@dataclass(slots=True, eq=False)
class Request:
    """One call to a model. Merging its copies and finding its caller both fill it in."""

    identity: Identity
    timestamp: str | float | None
    label: Label
    model: str | None
    provider: str | None
    aic: float | None
    running_total: float | None
    endpoint: str | None
    duration_ms: float | None
    phase: str
    file: str
    line: int
    origin: Origin
    is_in_session: bool
    is_named_in_session: bool
    fallback_price: bool | None = None
    requested_model: str | None = None
    """What was asked for, if the proxy fell back to another model."""
    prompt_tokens: int | None = None
    """All of its input, once it is known whether the record's count includes the cache."""

    @property
    def id(self) -> str | None:
        return self.identity.id

    @property
    def epoch_ms(self) -> int | None:
        return self.identity.time

    @property
    def counts(self) -> Counts:
        return self.identity.counts

    @property
    def is_decision(self) -> bool:
        """gh-aw's harness asks, with no header, whether to start the engine for an attempt."""
        return self.label == UNLABELLED and _is_decisions_path(self.endpoint or "")

    @property
    def is_agents(self) -> bool:
        """False for a call of the proxy's or of gh-aw's own, which no engine sees."""
        return self.label.agent_type != "awf" and not self.is_decision

    @property
    def is_whole(self) -> bool:
        """Whether all of its figures are known."""
        return self.aic is not None and None not in self.identity.counts


@lru_cache(maxsize=256)
def _is_decisions_path(endpoint: str) -> bool:
    return endpoint.partition("?")[0].rstrip("/").endswith("/decisions")


def figures_of(requests: Sequence[Request]) -> Figures:
    if not requests:
        return UNKNOWN
    counts = map(sum_known, zip(*map(_counts_of, requests), strict=True))
    credits, prompts = sum_credits(map(_credits_of, requests)), list(map(_prompt_of, requests))
    prompt = None if None in prompts else sum(prompts)
    return Figures._make((len(requests), *counts, credits, prompt, _fallback_credits(requests)))


def _fallback_credits(requests: Sequence[Request]) -> float | None:
    """Only the proxy's own log says how a request was priced, and only in newer releases."""
    flags = list(map(_fallback_of, requests))
    if any(flags):
        return sum_credits(map(_credits_of, compress(requests, flags)))
    return None if None in flags else 0.0


def models_of(requests: Iterable[Request]) -> tuple[str, ...]:
    return tuple(sorted({each.model for each in requests if each.model}))


def counts_of(figures: Figures) -> Counts:
    return Counts._make(getattr(figures, name) for name in Counts._fields)


def in_time_order(requests: Iterable[Request]) -> list[Request]:
    """Undated requests come last."""
    return sorted(requests, key=lambda request: request.identity.time or inf)


def first_time(requests: Iterable[Request]) -> int | None:
    return min(filter(None, [each.identity.time for each in requests]), default=None)
