"""Pydantic models of the newest contract, generated from its schemas."""

from aw_contract_models import *  # noqa: F403
from aw_contract_models import __all__ as __all__
