"""Reads a file or a run as the newest contract's models."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from aw_contract.artifacts import Kind, PathArgument
from aw_contract.models.streaming import OnInvalid, read_models
from aw_contract_models import AnyEvent, SessionEvent, TokenUsageRecord


def read_token_usage(
    path: PathArgument, *, on_invalid: OnInvalid | None = None
) -> Iterator[TokenUsageRecord]:
    """Each record of a token log, or of every phase of one run.

    Copies of a record give it once. Raises SeveralRuns if `path` holds more than one run.
    An invalid line raises InvalidLine. With `on_invalid`, it is passed there and reading goes on.
    """
    return read_models(path, Kind.TOKEN_USAGE, TokenUsageRecord, on_invalid)


def read_session(path: PathArgument, *, on_invalid: OnInvalid | None = None) -> Iterator[AnyEvent]:
    """Each event of a unified session, header included, read as `read_token_usage` reads.

    Comparing an event's `type` narrows its `data` for a type checker.
    """
    return cast(Iterator[AnyEvent], read_models(path, Kind.SESSION, SessionEvent, on_invalid))
