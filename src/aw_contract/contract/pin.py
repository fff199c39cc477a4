"""Finds the contract version that a project pins in its pyproject.toml."""

from __future__ import annotations

from pathlib import Path

from aw_contract.errors import UnreadablePath


def project_pin() -> str | None:
    """`contract` under `[tool.aw-contract]`, from the nearest pyproject.toml that has it."""
    try:
        return _nearest_pin(Path.cwd())
    except OSError as error:
        reason = f"cannot be searched for a pinned contract: {error.strerror}"
        raise UnreadablePath("the current folder", reason) from error


def _nearest_pin(here: Path) -> str | None:
    for folder in (here, *here.parents):
        file = folder / "pyproject.toml"
        if file.is_file() and (pin := _pin_in(file)):
            return pin
        if (folder / ".git").exists():
            break
    return None


def _pin_in(file: Path) -> str | None:
    import tomllib

    try:
        tools = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("tool", {})
    except (OSError, ValueError) as error:
        raise UnreadablePath(str(file), f"cannot be read as UTF-8 TOML: {error}") from error
    settings = tools.get("aw-contract", {}) if isinstance(tools, dict) else {}
    if not isinstance(settings, dict) or settings.keys() - {"contract"}:
        raise UnreadablePath(str(file), "[tool.aw-contract] has one setting, which is contract")
    pin = settings.get("contract")
    if pin is not None and not (isinstance(pin, str) and pin):
        raise UnreadablePath(str(file), 'contract must be a version in quotes, such as "1.0"')
    return pin
