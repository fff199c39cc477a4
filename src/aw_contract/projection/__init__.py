"""Turns the proxy's records into a session's events."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from aw_contract.contract import Contract, load_contract
from aw_contract.projection.session import project_event

__all__ = ["project"]


def project(record: Mapping[str, Any], *, contract: str | None = None) -> dict[str, Any]:
    """The `firewall.token_usage` event for one record: its `type`, `timestamp` and `data`.

    The record may be in either spelling, or already an event, whose envelope is then kept.
    An illegal label or a mistyped field is left out. `contract` pins a version.
    """
    return project_event(dict(record), _contract_for(contract, os.getcwd()))[0]


@lru_cache(maxsize=16)
def _contract_for(pin: str | None, working_folder: str) -> Contract:
    """Records come one by one, and looking for the project's pin costs more than projecting."""
    return load_contract(pin)
