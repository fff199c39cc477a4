"""What to download or do when a phase is not measured."""

from __future__ import annotations

from enum import Enum

from aw_contract.artifacts.inventory import Inventory
from aw_contract.requests.request import PHASES


class Remedy(Enum):
    """Each has what to do if no other artifact can help, and whether one could."""

    FIND_ELSEWHERE = "look the cost up on the provider's bill", True
    ASK_PROVIDER = "look the cost up on the provider's bill", False
    DOWNLOAD_AGAIN = "get the damaged file again", True
    MEND_SKIPPED = "unpack, mend or move what is listed as skipped", False
    COLLECT_AGAIN = "run `aw-contract collect --repository` again", False
    TURN_FIREWALL_ON = "turn the firewall on for later runs", False


def advice(remedy: Remedy, run: Inventory, phase: str) -> str:
    """It never names an artifact that is there already."""
    action, may_be_elsewhere = remedy.value
    useful = ("usage", phase) if phase in PHASES else ("usage",)
    missing = [f"`{name}`" for name in useful if may_be_elsewhere and name not in run.artifacts]
    if not missing:
        return action
    return f"download the {' and '.join(missing)} artifact{'s' * (len(missing) - 1)}, or {action}"
