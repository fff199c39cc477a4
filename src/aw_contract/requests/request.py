"""One call to a model, and what makes two lines copies of the same call."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from aw_contract.requests.figures import Figures, sum_credits, sum_known
from aw_contract.requests.labels import Label
from aw_contract.times import epoch_ms
from aw_contract.values import as_count, as_text

AGENT, DETECTION, EVALS = PHASES = ("agent", "detection", "evals")


class Counts(NamedTuple):
    """A request's four token counts. None is unknown."""

    input_tokens: int | None
    output_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None


class Identity(NamedTuple):
    """What the copies of a request share. A copy that lacks the time agrees with any time."""

    id: str | None
    time: float | None
    """In epoch milliseconds, so that its spelling makes no difference."""
    counts: Counts

    @property
    def without_time(self) -> Identity:
        return Identity(self.id, None, self.counts)


def identity_of(request_id: Any, timestamp: Any, counts: Iterable[Any]) -> Identity:
    """The identity of a line with these values. One that cannot be read is taken as absent."""
    return Identity(as_text(request_id), epoch_ms(timestamp), Counts._make(map(as_count, counts)))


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
    is_in_session: bool
    is_named_in_session: bool
    follows_lost_line: bool = False
    fallback_price: bool | None = None
    requested_model: str | None = None
    """What was asked for, if the proxy fell back to another model."""

    @property
    def id(self) -> str | None:
        return self.identity.id

    @property
    def epoch_ms(self) -> float | None:
        return self.identity.time

    @property
    def counts(self) -> Counts:
        return self.identity.counts

    @property
    def is_whole(self) -> bool:
        """Whether all of its figures are known."""
        return self.aic is not None and None not in self.identity.counts


def figures_of(requests: Sequence[Request]) -> Figures:
    columns = zip(*[each.identity.counts for each in requests], strict=True)
    counts = [sum_known(column) for column in columns] or [None] * len(Counts._fields)
    credits = sum_credits([each.aic for each in requests])
    return Figures._make((len(requests) or None, *counts, credits))


def models_of(requests: Iterable[Request]) -> tuple[str, ...]:
    return tuple(sorted({each.model for each in requests if each.model}))


def counts_of(figures: Figures) -> Counts:
    return Counts._make(getattr(figures, name) for name in Counts._fields)


def in_time_order(requests: Iterable[Request]) -> list[Request]:
    """Undated requests come last."""
    return sorted(requests, key=lambda request: request.identity.time or inf)
