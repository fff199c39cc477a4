"""Pydantic models of the newest contract, generated from its schemas."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aw_contract.contract.resources import GENERATED as _GENERATED

# A wheel has `v1_0` and its like beside this file. A checkout keeps them with the generated code.
__path__ = [*__path__, str(_GENERATED / "aw_contract" / "models")]

if TYPE_CHECKING:
    from aw_contract_models import *  # noqa: F403
else:
    # The generated package imports its base class from this one, so it loads on first use.
    def __getattr__(name: str) -> Any:
        if name.startswith("_") and name != "__all__":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("aw_contract_models"), name)

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))
