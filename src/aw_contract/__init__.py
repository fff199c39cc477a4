"""The data contract for gh-aw artifacts.

Each name is imported on first use, so that a command pays only for what it runs.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aw_contract.errors import ContractError
from aw_contract.version import __version__

if TYPE_CHECKING:
    from aw_contract.compatibility import diff
    from aw_contract.drifting import drift
    from aw_contract.history.collecting import collect
    from aw_contract.models.readers import read_session, read_token_usage
    from aw_contract.projection import project
    from aw_contract.spend.audit import audit
    from aw_contract.spend.compare import compare
    from aw_contract.spend.logs import logs, read_ledger
    from aw_contract.validation import validate, validate_record

__all__ = [
    "ContractError",
    "__version__",
    "audit",
    "collect",
    "compare",
    "diff",
    "drift",
    "logs",
    "project",
    "read_ledger",
    "read_session",
    "read_token_usage",
    "validate",
    "validate_record",
]

_HOMES = {
    "audit": "spend.audit",
    "collect": "history.collecting",
    "compare": "spend.compare",
    "diff": "compatibility",
    "drift": "drifting",
    "logs": "spend.logs",
    "project": "projection",
    "read_ledger": "spend.logs",
    "read_session": "models.readers",
    "read_token_usage": "models.readers",
    "validate": "validation",
    "validate_record": "validation",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
