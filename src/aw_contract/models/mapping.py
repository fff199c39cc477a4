"""Keeps a payload readable as the dictionary that it was before its event had a class."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from aw_contract.models.base import ContractModel


class MappingModel(ContractModel, Mapping[str, Any]):
    """Also a read-only mapping of its JSON, whose values are plain dictionaries and lists."""

    def __getitem__(self, key: str) -> Any:
        return self.model_dump()[key]

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        return iter(self.model_dump())

    def __len__(self) -> int:
        return len(self.model_dump())

    def __eq__(self, other: object) -> bool:
        return Mapping.__eq__(self, other)
