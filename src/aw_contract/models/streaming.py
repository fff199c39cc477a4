"""Streams a file as the models of any contract."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from aw_contract.artifacts import BadLine, Kind, PathArgument, read_artifact
from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.errors import InvalidLine, PathError, UnreadablePath
from aw_contract.models.base import ContractModel

Model = TypeVar("Model", bound=ContractModel)
OnInvalid = Callable[[InvalidLine], Any]


def read_models(
    path: PathArgument,
    kind: Kind,
    model: type[Model],
    on_invalid: OnInvalid | None,
) -> Iterator[Model]:
    runs = find_runs_with_artifacts(path)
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
