"""Turns the proxy's records into a session's events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aw_contract.contract import load_contract
from aw_contract.projection.session import project_event

__all__ = ["project"]


def project(record: Mapping[str, Any], *, contract: str | None = None) -> dict[str, Any]:
    """The `firewall.token_usage` event for one record: its `type`, `timestamp` and `data`.

    The record may be in either spelling, or already an event, whose envelope is then kept.
    An illegal label or a mistyped field is left out. `contract` pins a version.
    """
    return project_event(dict(record), load_contract(contract))[0]
