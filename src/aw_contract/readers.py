"""Streams a file as models."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from aw_contract.artifacts import BadLine, Kind, PathArgument, find_runs, read_artifact
from aw_contract.errors import InvalidLine, PathError, UnreadablePath
from aw_contract.model_base import ContractModel
from aw_contract_models import AnyEvent, SessionEvent, TokenUsageRecord

Model = TypeVar("Model", bound=ContractModel)
OnInvalid = Callable[[InvalidLine], Any]


def read_token_usage(
    path: PathArgument, *, on_invalid: OnInvalid | None = None
) -> Iterator[TokenUsageRecord]:
    """Each record of a token log: a file, or a folder or archive that holds just one.

    An invalid line raises InvalidLine. With `on_invalid`, it is passed there and reading goes on.
    """
    return _read(path, Kind.TOKEN_USAGE, TokenUsageRecord, on_invalid)


def read_session(path: PathArgument, *, on_invalid: OnInvalid | None = None) -> Iterator[AnyEvent]:
    """Each event of a unified session, header included, read as `read_token_usage` reads.

    Comparing an event's `type` narrows its `data` for a type checker.
    """
    return cast(Iterator[AnyEvent], _read(path, Kind.SESSION, SessionEvent, on_invalid))


def _read(
    path: PathArgument, kind: Kind, model: type[Model], on_invalid: OnInvalid | None
) -> Iterator[Model]:
    runs = find_runs(path)
    artifacts = [artifact for run in runs for artifact in run.artifacts]
    for skipped in (skipped for run in runs for skipped in run.skipped):
        raise UnreadablePath(skipped.path, skipped.reason)
    if len(artifacts) > 1:
        artifacts = [artifact for artifact in artifacts if artifact.kind is kind]
    if len(artifacts) != 1:
        raise PathError(str(path), f"holds {len(artifacts)} {kind} files; name the one to read")
    file = artifacts[0].source.name
    for number, value in read_artifact(artifacts[0], kind)[1]:
        parsed = [value.reason] if isinstance(value, BadLine) else _model_or_reasons(model, value)
        if not isinstance(parsed, list):
            yield parsed
        elif on_invalid:
            on_invalid(InvalidLine(file, number, parsed))
        else:
            raise InvalidLine(file, number, parsed)


def _model_or_reasons(model: type[Model], value: dict[str, Any]) -> Model | list[str]:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        return [each["msg"] for each in error.errors()]
