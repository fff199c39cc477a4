"""The data contract for gh-aw artifacts.

Each name is imported on first use, so that a command pays only for what it runs.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aw_contract.errors import ContractError
from aw_contract.version import __version__

if TYPE_CHECKING:
    from aw_contract.attribution import audit, logs
    from aw_contract.compatibility import diff
    from aw_contract.projection import project
    from aw_contract.readers import read_session, read_token_usage
    from aw_contract.validation import validate

__all__ = [
    "ContractError",
    "__version__",
    "audit",
    "diff",
    "logs",
    "project",
    "read_session",
    "read_token_usage",
    "validate",
]

_HOMES = {
    "audit": "attribution",
    "diff": "compatibility",
    "logs": "attribution",
    "project": "projection",
    "read_session": "readers",
    "read_token_usage": "readers",
    "validate": "validation",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
