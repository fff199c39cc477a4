"""Which event of a session does a record of the proxy become? Start at `project`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Protocol

from aw_contract.contract import Contract, load_contract
from aw_contract.projection.session import project_event

__all__ = ["project"]


class _Model(Protocol):
    """Stands for the models, so that projecting a dictionary does not import pydantic."""

    def model_dump(self) -> dict[str, Any]: ...


def project(record: Mapping[str, Any] | _Model, *, contract: str | None = None) -> dict[str, Any]:
    """The `firewall.token_usage` event for one record: its `type`, `timestamp` and `data`.

    The record may be in either spelling, or already an event, whose envelope is then kept.
    It may be a mapping or a model. An illegal label or a mistyped field is left out.
    `contract` pins a version.
    """
    line = record.model_dump() if hasattr(record, "model_dump") else dict(record)
    return project_event(line, _contract_for(contract, os.getcwd()))[0]


@lru_cache(maxsize=16)
def _contract_for(pin: str | None, working_folder: str) -> Contract:
    """Records come one by one, and looking for the project's pin costs more than projecting."""
    return load_contract(pin)
