"""All that is kept of a run's files while they are read. No prompt or output is among it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aw_contract.artifacts.identity import RunIdentity
from aw_contract.artifacts.inventory import Inventory
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts
from aw_contract.evidence.proxy import ProxyLog
from aw_contract.requests.figures import Figures
from aw_contract.requests.ledger import Copy, Ledger
from aw_contract.requests.request import DETECTION, EVALS, Request
from aw_contract.values import NOT_STORED, Json, as_credits

Aliases = dict[str, list[str]]
"""The model patterns that each sub-agent's model stands for."""


class Summary(NamedTuple):
    """gh-aw's own sums of a phase's token log."""

    file: str
    figures: Figures | None
    """None if the file cannot be read."""


class CreditLimit(NamedTuple):
    """The most that the agent may spend. Of several, the greatest in this order holds."""

    is_admitted: bool
    """It was set when the run was admitted, in place of the workflow's."""
    credits: float


class Unfetched(NamedTuple):
    """Something that GitHub has or had, and that a history lacks."""

    what: str
    is_expired: bool


@dataclass
class PhaseEvidence:
    """What a run's files say of one phase, apart from its requests and its proxy's logs."""

    may_have_run: bool = False
    has_job_run: bool = False
    is_job_skipped: bool = False
    is_engine_skipped: bool = False
    """Its job says that it had nothing to do."""
    states: set[str] = field(default_factory=set)
    """What its execution.json files say of this run and attempt."""
    summaries: list[Summary] = field(default_factory=list)
    reports_usage: bool = False
    has_enclave_call: bool = False
    unread_files: int = 0
    """Files that cannot be read, and whose names do not say what they held."""
    unfetched: list[Unfetched] = field(default_factory=list)

    def note_job(self, is_skipped: bool) -> None:
        self.may_have_run = True
        self.is_job_skipped |= is_skipped
        self.has_job_run |= not is_skipped

    def note_verdict(self, verdict: Json) -> None:
        """Take in a detection result, in the file's spelling or in the session's."""
        results = map(verdict.get, ("result", "jobResult", "job_result", "conclusion"))
        if "skipped" in results or verdict.get("reason") == "detection_skipped":
            self.is_engine_skipped = True
        else:
            self.note_job(is_skipped=False)


@dataclass
class SessionEvidence:
    """How much of itself one session file has kept."""

    file: str
    events: int = 0
    identity: RunIdentity | None = None
    copies: dict[str, Copy] = field(default_factory=dict, metadata=NOT_STORED)
    """By phase."""
    is_cut: bool = False
    has_bad_line: bool = False
    has_collection: bool = False
    has_engine_events: bool = False
    lacks_engine_events: bool = False
    """By the collector's own account."""
    lists_engine_events: bool = False
    shows_noop: bool = False
    outcome: str | None = None
    """The agent job's result."""
    empty_logs: set[str] = field(default_factory=set)
    """The phases whose token log the collector found, with nothing in it."""

    @property
    def is_damaged(self) -> bool:
        return self.is_cut or self.has_bad_line

    @property
    def has_every_engine_event(self) -> bool:
        return self.has_engine_events and not (self.is_damaged or self.lacks_engine_events)

    @property
    def may_lack_a_phase(self) -> bool:
        """The collector's list of sources would name a phase that a bad line hid."""
        return self.is_cut or (self.has_bad_line and not self.has_collection)


@dataclass
class RunFacts:
    """What a run's files say, apart from its requests."""

    run: Inventory
    identity: RunIdentity = field(default_factory=RunIdentity)
    aliases: Aliases = field(default_factory=dict)
    subagent_models: dict[str, str] = field(default_factory=dict)
    has_read_an_artifact: bool = False
    phases: defaultdict[str, PhaseEvidence] = field(
        default_factory=lambda: defaultdict(PhaseEvidence)
    )
    sessions: list[SessionEvidence] = field(default_factory=list)
    engine: EngineFacts = field(default_factory=EngineFacts)
    """Once every file has been read."""
    proxy_logs: list[ProxyLog] = field(default_factory=list)
    has_outputs: bool = False
    lacks_firewall: bool = False
    routed_at: float | None = None
    """When the proxy first chose a model. Its classifier ran before then."""
    credit_limits: set[CreditLimit] = field(default_factory=set)
    summary_outcomes: set[str] = field(default_factory=set)
    """The agent job's result, by run_summary.json. It has one for each reusable workflow."""
    may_have_begun_at: str | None = None
    """A run that was not fetched is dated by its artifact, but may have begun as early as this."""


@dataclass(kw_only=True)
class Evidence(RunFacts):
    """What has been read of one run so far."""

    log: FindingLog
    ledger: Ledger
    requests: dict[str, list[Request]] = field(default_factory=dict)
    """By phase, once every file has been read."""
    engine_events: EngineEvents = field(default_factory=EngineEvents)

    def note_credit_limit(self, value: object, source: object, phase: object) -> None:
        if phase not in (DETECTION, EVALS) and (credits := as_credits(value)):
            self.credit_limits.add(CreditLimit(source == "admission", credits))

    def forget_skipped(self) -> None:
        """For when another download has the files that were skipped, mended."""
        paths = self.log.forget_skipped()
        self.run = replace(self.run, has_unplaced_file=False)
        self.sessions = [each for each in self.sessions if each.events or each.file not in paths]
        self.ledger.copies = [e for e in self.ledger.copies if e.requests or e.file not in paths]
        for phase in self.phases.values():
            phase.unread_files = 0

    @property
    def outcome(self) -> str | None:
        results = {each.outcome for each in self.sessions if each.outcome} or self.summary_outcomes
        return min(results) if len(results) == 1 else None

    @property
    def is_readable(self) -> bool:
        return self.has_read_an_artifact or bool(self.requests) or self.run.has_side_files

    @property
    def every_request(self) -> list[Request]:
        return [each for requests in self.requests.values() for each in requests]

    @property
    def session(self) -> SessionEvidence | None:
        """The fullest copy, which makes up for the others."""
        return max(self.sessions, key=lambda each: (each.events, not each.is_damaged), default=None)
