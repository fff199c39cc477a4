"""What a record's caller fields say, and what several copies say together."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Literal, NamedTuple

from aw_contract.caller import AgentType, Caller
from aw_contract.contract import Contract
from aw_contract.contract.caller_rule import CALLER_FIELDS, drop_illegal_caller
from aw_contract.contract.explaining import Problem

Basis = Literal["declared", "correlated", "inferred", "native"]
EvidenceName = Literal[
    "header",
    "endpoint",
    "request-id",
    "token-counts",
    "engine-totals",
    "cache-lineage",
    "no-delegation",
    "leftover",
]
_BASIS_OF: dict[EvidenceName | None, Basis] = {
    "header": "declared",
    "endpoint": "correlated",
    "request-id": "correlated",
    "token-counts": "correlated",
    "engine-totals": "correlated",
    "cache-lineage": "inferred",
    "no-delegation": "inferred",
    "leftover": "inferred",
}


class Label(NamedTuple):
    """A request's caller, and the evidence for it."""

    agent_type: AgentType
    agent_name: str | None = None
    evidence: EvidenceName | None = None
    doubt: Literal["illegal", "nameless", "disputed"] | None = None
    """Why an unattributed request is not simply unlabelled. Such a request is never main's."""

    @property
    def caller(self) -> Caller:
        return Caller(self.agent_type, self.agent_name)

    @property
    def basis(self) -> Basis | None:
        return _BASIS_OF.get(self.evidence)


@lru_cache(maxsize=1024)
def label_for(caller: Caller, evidence: EvidenceName) -> Label:
    return Label(caller.agent_type, caller.agent_name, evidence)


UNLABELLED = Label("unattributed")
ILLEGAL = Label("unattributed", doubt="illegal")
NAMELESS_SUBAGENT = Label("unattributed", doubt="nameless")
DISPUTED = Label("unattributed", doubt="disputed")
DECISION = Label("awf", "decision", "endpoint")
DECLARED_MAIN = Label("main", "main", "header")

Reading = tuple[Label, tuple[Problem, ...]]


def read_label(contract: Contract, is_raw: bool, *fields: Any) -> Reading:
    """The label of a purpose, a name and a source, and what is illegal about them."""
    # What is not text is illegal whatever it is, and may not be hashable.
    return _read(contract, is_raw, *(v if v is None or type(v) is str else 0 for v in fields))


@lru_cache(maxsize=4096)
def _read(contract: Contract, is_raw: bool, *fields: Any) -> Reading:
    caller = {
        key: value for key, value in zip(CALLER_FIELDS, fields, strict=True) if value is not None
    }
    # Go programs write an empty string for a purpose that is not set.
    if caller.get("purpose") == "":
        del caller["purpose"]
    problems = tuple(drop_illegal_caller(caller, contract, is_raw))
    match caller.get("purpose"), caller.get("agentName"):
        case None, _:
            label = ILLEGAL if problems else UNLABELLED
        case "agent", _:
            label = DECLARED_MAIN
        case "subagent", name:
            label = Label("subagent", name, "header") if name else NAMELESS_SUBAGENT
        case purpose, _:
            label = Label("awf", purpose, "header")
    return label, problems


def merge_labels(one: Label, other: Label) -> tuple[Label, bool]:
    """The label of a request with these two copies, and whether they contradict each other."""
    weaker, stronger = sorted((one, other), key=_strength)
    if weaker == stronger or weaker in (UNLABELLED, ILLEGAL):
        return stronger, False
    if weaker.evidence and weaker.caller == stronger.caller:
        return min(one, other, key=lambda label: list(_BASIS_OF).index(label.evidence)), False
    if weaker == NAMELESS_SUBAGENT and stronger.agent_type == "subagent":
        return stronger, False
    is_only_awf = stronger.agent_type == "awf" and weaker.agent_type != "awf"
    return stronger if is_only_awf else DISPUTED, True


def _strength(label: Label) -> int:
    if label.agent_type == "unattributed":
        return (UNLABELLED, ILLEGAL, NAMELESS_SUBAGENT, DISPUTED).index(label)
    return 5 if label.agent_type == "awf" else 4
