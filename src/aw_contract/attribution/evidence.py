"""All that an audit keeps of a run's files. No payload is among it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from aw_contract.attribution.engine import EngineEvidence
from aw_contract.attribution.ledger import PhaseLedger
from aw_contract.attribution.run_info import RunInfo

LATER_PHASES = ("detection", "evals")


@dataclass
class Evidence:
    info: RunInfo
    phases: defaultdict[str, PhaseLedger] = field(default_factory=lambda: defaultdict(PhaseLedger))
    """The phases that ran."""
    engine: EngineEvidence = field(default_factory=EngineEvidence)
    files_read: int = 0
    has_session: bool = False
    is_session_damaged: bool = False
    session_breaks_off_at: float | None = None
    """For a session that ends in mid-line, the last time that it shows."""
    routed_at: float | None = None
    """When the proxy first chose a model. Its classifier ran before then."""
