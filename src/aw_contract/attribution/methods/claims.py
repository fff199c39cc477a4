"""The interface of an attribution method."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from aw_contract.caller import MAIN, Caller
from aw_contract.evidence.engines.evidence import MAIN_AGENT, Agent
from aw_contract.requests.labels import EvidenceName
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request

EQUAL_COUNTS = "they have the same model and counts as other requests"


class Claim(NamedTuple):
    """The evidence allows this request no other caller. NOBODY says that it names two."""

    request: Request
    caller: Caller
    evidence: EvidenceName


class Obstacle(NamedTuple):
    """Why a method left these requests alone."""

    reason: str
    requests: Sequence[Request]


class Remark(NamedTuple):
    """A finding to report. Without a file, it is about the run."""

    rule: str
    message: str
    file: str | None = None
    line: int | None = None


Outcome = Claim | Obstacle | Remark
Method = Callable[[RecordedRun, Sequence[Request]], Iterable[Outcome]]
"""Given a run and its agents' requests, with the labels so far, says whose the others are."""


def caller_of(agent: Agent | None) -> Caller | None:
    """None for an agent that has no name."""
    if agent is MAIN_AGENT:
        return MAIN
    return Caller("subagent", agent.name) if agent and agent.name else None
