"""Reads a file or a run as the models of any contract."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from aw_contract.artifacts import Artifact, BadLine, Kind, PathArgument
from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.artifacts.distinct import distinct_lines
from aw_contract.artifacts.kinds import is_evals_summary
from aw_contract.errors import InvalidLine, NoArtifacts, SeveralRuns, UnreadablePath
from aw_contract.models.base import ContractModel
from aw_contract.requests.request import PHASES
from aw_contract.sentences import listed
from aw_contract.values import Json

Model = TypeVar("Model", bound=ContractModel)
OnInvalid = Callable[[InvalidLine], Any]

_NOUNS = {Kind.TOKEN_USAGE: "token log", Kind.SESSION: "session"}
_NO_RECORD = "the line is gh-aw's own summary of an evals call, and no record; `read_ledger` has it"


def read_models(
    path: PathArgument,
    kind: Kind,
    model: type[Model],
    on_invalid: OnInvalid | None,
) -> Iterator[Model]:
    for files in _files_of_one_run(path, kind):
        for artifact, number, value in distinct_lines(files, kind):
            parsed = _model_or_reasons(model, artifact, value)
            if not isinstance(parsed, list):
                yield parsed
            elif on_invalid:
                on_invalid(InvalidLine(artifact.source.name, number, parsed))
            else:
                raise InvalidLine(artifact.source.name, number, parsed)


def _files_of_one_run(path: PathArgument, kind: Kind) -> list[list[Artifact]]:
    """In the order of the phases. Each reusable workflow that the run called has its own list."""
    runs = find_runs_with_artifacts(path)
    for skipped in (skipped for run in runs for skipped in run.skipped):
        raise UnreadablePath(skipped.path, skipped.reason)
    artifacts = [artifact for run in runs for artifact in run.artifacts]
    if len(artifacts) == 1 and not Path(path).is_dir():
        # A file that the caller names is read as the kind that they ask for.
        return [artifacts]
    holding = [run for run in runs if any(each.kind is kind for each in run.artifacts)]
    places = sorted({run.path for run in holding})
    if not places:
        raise NoArtifacts(os.fspath(path), f"holds no {_NOUNS[kind]}")
    if len(places) > 1:
        reason = f"holds {len(places):,} runs; name one of {listed(places)}"
        raise SeveralRuns(os.fspath(path), reason)
    return [
        sorted((e for e in run.artifacts if e.kind is kind), key=lambda e: PHASES.index(e.phase))
        for run in holding
    ]


def _model_or_reasons(
    model: type[Model], artifact: Artifact, value: Json | BadLine
) -> Model | list[str]:
    if isinstance(value, BadLine):
        return [value.reason]
    try:
        return model.model_validate(value)
    except ValidationError as error:
        is_summary = is_evals_summary(value, artifact.phase)
        return [_NO_RECORD] if is_summary else [each["msg"] for each in error.errors()]
